package components_test

import (
	"iter"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// exactly lists answers so that only the same bits in the same order are equal.
func exactly(answers iter.Seq[components.Neighbour[Label]]) (list [][8]uint64) {
	for n := range answers {
		list = append(list, bitsOf(n))
	}
	return list
}

func bitsOf(n components.Neighbour[Label]) [8]uint64 {
	f := math.Float64bits
	return [8]uint64{uint64(n.Entity.ID()), uint64(n.Value), f(n.Position.X), f(n.Position.Y), f(n.Position.Z), f(n.Offset.X), f(n.Offset.Y), f(n.Offset.Z)}
}

func TestWithinKeepsItsOrderAndBitsAtWallsAndSeams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t, false)
		want := newReference[Label](f.Grid)
		want.Rebuild(f.scene)
		for range 20 {
			p, radius := f.drawPosition(t), rapid.SampledFrom([]float64{1, 2.5, 0.7, 0.1, 3.65, 5, 15, 0, 1e6, 1e200, inf}).Draw(t, "radius")
			require.Equal(t, exactly(want.Within(p, radius)), exactly(f.index.Within(p, radius)))
		}
	})
}

// Each question has an entry at just its radius, which rounding must not lose.
func TestWithinKeepsItsOrderAndBitsAtAnyScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		cell := rapid.SampledFrom([]float64{1, 0.3, 1e-9, 1e-160, 1e-310, 1e30, 1e160, 1e302}).Draw(t, "cell")
		size := rapid.SampledFrom([]Vec3{{X: 9.5, Y: 7, Z: 5}, {X: 100, Y: 90}, {X: 40, Z: 40}, {Y: 1e4}, {X: 0.5, Y: 0.5}, {}}).Draw(t, "size").Scale(cell)
		corner := Vec3{X: 1, Y: -1, Z: 1}.Scale(cell * rapid.SampledFrom([]float64{0, -3.1, 1e5, min(1e14, 1e305/cell)}).Draw(t, "corner"))
		grid := components.Grid{Box: Box{Min: corner, Max: corner.Add(size)}, Cell: cell, Wrap: rapid.Bool().Draw(t, "wrap")}
		somewhere := func() Position {
			on := func(side float64) float64 { return side * (rng.Float64()*1.1 - 0.05) }
			return Position(corner.Add(Vec3{X: on(size.X), Y: on(size.Y), Z: on(size.Z)}))
		}
		s := ecs.NewScene()
		ecs.SpawnMany2(s, 500, func(i int, p *Position, label *Label) { *p, *label = somewhere(), Label(i) })
		require.NoError(t, components.AddIndex[Label](s, grid))
		want, index := newReference[Label](grid), ecs.Resource[components.Index[Label]](s)
		want.Rebuild(s)
		index.Rebuild(s)
		for range 10 {
			p, radius := somewhere(), cell*math.Pow(40, rng.Float64())/2
			for n := range want.Within(p, radius) {
				d := n.Offset.Len()
				if rng.IntN(4) == 0 {
					radius = min(d, radius)
					break
				}
			}
			require.Equal(t, exactly(want.Within(p, radius)), exactly(index.Within(p, radius)))
		}
	})
}

func TestReindexKeepsItsOrderOnAnyWorkers(t *testing.T) {
	for _, c := range []struct {
		n, workers int
		perCell    float64
	}{{9000, 3, 2}, {9000, 1, 5000}, {5000, 2, 0.02}, {10, 2, 0.0001}} {
		s := startStage(t, phases.NewSceneRuntime(phases.WithWorkers(c.workers)), components.Reindex[Label]())
		grid, _ := populate(s.Scene, c.n, 2, c.perCell, c.workers == 2)
		ecs.Each1(s.Scene, func(e ecs.Entity, p *Position) {
			ecs.Add(s.Scene, e, Label(e.ID()))
			switch e.ID() % 50 {
			case 1:
				p.X = nan
			case 2:
				p.Y, p.Z = -p.Y, 4
			case 3, 4, 5:
				ecs.Add(s.Scene, e, Frozen{})
			}
		})
		require.NoError(t, components.AddIndex[Label](s.Scene, grid))
		want, index := newReference[Label](grid), ecs.Resource[components.Index[Label]](s.Scene)
		for range 2 {
			s.run(1)
			want.Rebuild(s.Scene)
			require.Equal(t, exactly(want.Within(Position{}, inf)), exactly(index.Within(Position{}, inf)))
			for i := 0; i < len(want.entries); i += 97 {
				p := want.entries[i].Position
				require.Equal(t, exactly(want.Within(p, 0.2)), exactly(index.Within(p, 0.2)))
				s.Despawn(want.entries[i].Entity)
			}
		}
	}
}
