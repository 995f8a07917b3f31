package marked

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/phases"
)

type (
	Position = components.Position
	Velocity = components.Velocity
	Vec3     = components.Vec3
)

// crowd is bodies that drift through a box that wraps.
type crowd struct {
	name               string
	bodies, dimensions int
	neighbours         float64
	speed              float64 // in radii a step
	churn              int     // bodies that are replaced in a step
	sorted             bool
}

var crowds = []crowd{
	{"30_slow_in_3D", 32_000, 3, 30, 0.003, 0, false},
	{"30_slow_in_3D_sorted", 32_000, 3, 30, 0.003, 0, true},
	{"30_with_churn_in_3D", 32_000, 3, 30, 0.003, 50, false},
	{"2_with_churn_in_2D", 50_000, 2, 2, 0.05, 100, false},
	{"2_with_churn_in_2D_sorted", 50_000, 2, 2, 0.05, 100, true},
}

func repelWithin(r *phases.Rows, at []Position, pushes []Push) {
	index := phases.ReadResource[components.Index[Body]](r)
	for i := range pushes {
		var sum Vec3
		for n := range index.Within(at[i], Radius) { // a body adds nothing to its own sum
			sum = sum.Add(n.Offset.Scale(n.Offset.Dot(n.Offset) - Radius*Radius))
		}
		pushes[i] = Push(sum)
	}
}

// start returns a func that runs steps of the crowd on one worker, with a rebuild and
// then the given system in each.
func (c crowd) start(t testing.TB, feel phases.System) (*ecs.Scene, func(steps int)) {
	ball := map[int]float64{2: math.Pi, 3: 4 * math.Pi / 3}[c.dimensions]
	side, depth := math.Pow(float64(c.bodies)*ball/c.neighbours, 1/float64(c.dimensions)), float64(c.dimensions-2)
	box, s, rng := components.Box{Max: Vec3{X: side, Y: side, Z: side * depth}}, ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	random := func() Vec3 { return Vec3{X: rng.Float64(), Y: rng.Float64(), Z: rng.Float64() * depth} }
	spawn := func() ecs.Entity {
		return ecs.Spawn4(s, Position(random().Scale(side)), Velocity(random().Sub(random()).Unit().Scale(c.speed)), Body{}, Push{})
	}
	all := make([]ecs.Entity, c.bodies)
	for i := range all {
		all[i] = spawn()
	}
	require.NoError(t, components.AddIndex[Body](s, components.Grid{Box: box, Cell: Radius, Wrap: true}))
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	rt.AddFunc(phases.FixedUpdate, "churn", func(*phases.Context) error {
		for range c.churn {
			i := rng.IntN(len(all))
			s.Despawn(all[i])
			all[i] = spawn()
		}
		return nil
	})
	if c.sorted {
		rt.Add(phases.FixedUpdate, "sort", components.SortByPosition(Radius), phases.Every(50))
	}
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "wrap", components.Wrap(box))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Body]())
	if feel != nil {
		rt.Add(phases.FixedUpdate, "feel", feel)
	}
	require.NoError(t, rt.Start(s))
	t.Cleanup(func() { require.NoError(t, rt.Stop()) })
	return s, func(steps int) {
		_, err := rt.RunFrame(phases.Frame{Steps: steps, Fixed: time.Second})
		require.NoError(t, err)
	}
}

func pushes(s *ecs.Scene) (all []float64) {
	ecs.Each1(s, func(_ ecs.Entity, p *Push) { all = append(all, p.X, p.Y, p.Z) })
	return all
}

func TestTheTwinFeelsWhatItsFuncDoes(t *testing.T) {
	for _, c := range crowds {
		c.bodies, c.churn = 1001, c.churn/25
		want, plain := c.start(t, phases.Rows1(Repel))
		got, twin := c.start(t, phases.Rows1(RepelVec))
		for range 4 {
			plain(3)
			twin(3)
			require.True(t, slices.Equal(pushes(want), pushes(got)), c.name)
		}
		require.NotZero(t, slices.Max(pushes(got)))
	}
}

// BenchmarkAgainstWithin gives each rival the time that it adds to a step without it. So
// Neighbours is charged with what a rebuild does for its lists.
func BenchmarkAgainstWithin(b *testing.B) {
	for _, c := range crowds {
		b.Run(c.name, func(b *testing.B) {
			_, bare := c.start(b, nil)
			want, within := c.start(b, phases.Rows2(repelWithin))
			_, plain := c.start(b, phases.Rows1(Repel))
			got, twin := c.start(b, phases.Rows1(RepelVec))
			times := sidebyside.Run(b, 5, 25, bare, within, plain, twin)
			require.InDeltaSlice(b, pushes(want)[:3000], pushes(got)[:3000], 1e-9)
			b.ReportMetric(times.Ratio(1, 3), "x-whole-step")
			for _, rival := range times[1:] {
				for round := range rival {
					rival[round] -= times[0][round]
				}
			}
			b.ReportMetric(times.Median(1)/float64(c.bodies), "ns/row-within")
			b.ReportMetric(times.Ratio(1, 2), "x-plain")
			b.ReportMetric(times.Ratio(1, 3), "x-marked")
		})
	}
}
