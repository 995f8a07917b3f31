package components_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/phases"
)

// populate spawns n entities at random, with perCell of them in a cell of side 1.
func populate(s *ecs.Scene, n, dimensions int, perCell float64, wrap bool) (components.Grid, []Position) {
	side := math.Pow(float64(n)/perCell, 1/float64(dimensions))
	size := Vec3{X: side, Y: side, Z: side * float64(dimensions-2)}
	rng, all := rand.New(rand.NewPCG(1, 2)), make([]Position, n)
	ecs.SpawnMany2(s, n, func(i int, p *Position, _ *Velocity) {
		*p = Position{X: rng.Float64() * size.X, Y: rng.Float64() * size.Y, Z: rng.Float64() * size.Z}
		all[i] = *p
	})
	return components.Grid{Box: Box{Max: size}, Cell: 1, Wrap: wrap}, all
}

// BenchmarkWithin asks for the neighbours of each entity, which lie in no order.
func BenchmarkWithin(b *testing.B) {
	for _, c := range []struct {
		name          string
		n, dimensions int
		perCell       float64
		wrap          bool
	}{
		{"55_in_3D", 32_000, 3, 13.2, true},
		{"1.5_in_2D", 50_000, 2, 0.16, false},
		{"2.5_in_2D", 50_000, 2, 0.48, true},
		{"2.5_in_2D_of_a_million", 1_000_000, 2, 0.48, false},
		{"13_in_2D", 50_000, 2, 4, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := ecs.NewScene()
			grid, asked := populate(s, c.n, c.dimensions, c.perCell, c.wrap)
			asked = asked[:min(len(asked), 100_000)]
			require.NoError(b, components.AddIndex[Velocity](s, grid))
			old, index := newReference[Velocity](grid), ecs.Resource[components.Index[Velocity]](s)
			old.Rebuild(s)
			index.Rebuild(s)
			var want, got, each float64
			times := sidebyside.Run(b, 1, 1, func(int) {
				sum := 0.0
				for _, p := range asked {
					for n := range old.Within(p, 1) {
						sum += n.Offset.Dot(n.Offset)
					}
				}
				want = sum
			}, func(int) {
				sum := 0.0
				for _, p := range asked {
					for n := range index.Within(p, 1) {
						sum += n.Offset.Dot(n.Offset)
					}
				}
				got = sum
			}, func(int) {
				sum := 0.0
				for _, n := range index.WithinEach(asked, 1) {
					sum += n.Offset.Dot(n.Offset)
				}
				each = sum
			})
			require.Equal(b, []float64{want, want}, []float64{got, each})
			b.ReportMetric(times.Median(1)/float64(len(asked)), "ns/search")
			b.ReportMetric(times.Ratio(0, 1), "x-reference")
			b.ReportMetric(times.Ratio(0, 2), "x-reference-each")
		})
	}
}

func BenchmarkReindex(b *testing.B) {
	for _, n := range []int{50_000, 1_000_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d/workers=%d", n, workers), func(b *testing.B) {
				s := startStage(b, phases.NewSceneRuntime(phases.WithWorkers(workers)), components.Reindex[Velocity]())
				grid, _ := populate(s.Scene, n, 2, 2, false)
				require.NoError(b, components.AddIndex[Velocity](s.Scene, grid))
				old := newReference[Velocity](grid)
				times := sidebyside.Run(b, 1, max(1, 500_000/n), func(steps int) {
					for range steps {
						old.Rebuild(s.Scene)
					}
				}, s.run)
				b.ReportMetric(times.Median(1)/float64(n), "ns/entity")
				b.ReportMetric(times.Ratio(0, 1), "x-reference")
			})
		}
	}
}

// BenchmarkFollowParents has 10,000 trees of ten, three deep.
func BenchmarkFollowParents(b *testing.B) {
	const n = 100_000
	on := func(workers int) func(steps int) {
		s := startStage(b, phases.NewSceneRuntime(phases.WithWorkers(workers)), components.FollowParents())
		all := make([]ecs.Entity, n)
		for i := range all {
			all[i] = ecs.Spawn2(s.Scene, Position{}, components.Previous{})
			if i%10 > 0 {
				ecs.Add(s.Scene, all[i], components.Parent{Entity: all[i-i%10+i%10/4], Offset: Vec3{X: 1}})
			}
		}
		return s.run
	}
	times := sidebyside.Run(b, 1, 5, on(1), on(2))
	b.ReportMetric(times.Median(0)/(0.9*n), "ns/child")
	b.ReportMetric(times.Ratio(0, 1), "x-two-workers")
}
