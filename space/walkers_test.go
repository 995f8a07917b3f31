package space_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Walker remembers where it was, to count its moves.
type Walker struct {
	X, Y, Moves int32
}

var compass = [4]space.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

// wander makes a job in which each walker tries to move to one of four cells, in the given way.
func wander(byClaim bool) phases.System {
	return phases.Job2(func(j *phases.Job, at []space.Cell, walkers []Walker) {
		l, rng := phases.ReadResource[space.Grid[Ground]](j.Rows).Lattice(), j.Streams()
		for i := range at {
			w, d := &walkers[i], compass[rng[i].Uint64()%4]
			w.Moves += min(((w.X ^ int32(at[i].X)) | (w.Y ^ int32(at[i].Y))), 1)
			w.X, w.Y = int32(at[i].X), int32(at[i].Y)
			to, _ := l.Step(at[i], d.X, d.Y)
			if byClaim {
				space.Claim[Ground](j, i, to)
				continue
			}
			phases.Defer(j, i, step{j.Entity(i), to}, func(c *phases.Context, s step) {
				ecs.Resource[space.Grid[Ground]](c.Scene).Move(s.ant, s.to)
			})
		}
	})
}

const sortEvery = 50

// walkers starts n of them on a torus of twice as many cells.
func walkers(t testing.TB, n, capacity int, byClaim bool, opts ...phases.RuntimeOption) *loop.RuntimeLoop {
	s, rt, rng := ecs.NewScene(), phases.NewSceneRuntime(opts...), rand.New(rand.NewPCG(1, 2))
	side := int(math.Sqrt(float64(2 * n)))
	g := addGrid[Ground](t, s, space.Lattice{Width: side, Height: side, WrapX: true, WrapY: true}, capacity)
	for range n {
		at, _ := g.RandomEmpty(rng)
		g.Move(ecs.Spawn2(s, at, Walker{X: int32(at.X), Y: int32(at.Y)}), at)
	}
	if byClaim {
		rt.Add(phases.FixedUpdate, "sort", space.SortByCell(), phases.Every(sortEvery))
	}
	rt.Add(phases.FixedUpdate, "wander", wander(byClaim))
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(s))
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func TestTwoEqualSpeciesAreAsMobile(t *testing.T) {
	const n, steps = 10_000, 40
	l := walkers(t, n, 1, true)
	require.NoError(t, l.Advance(t.Context(), steps+1))
	var byID, byRow [2]float64
	row := 0
	ecs.Each1(l.Scene(), func(e ecs.Entity, w *Walker) {
		byID[(e.ID()-1)/(n/2)] += float64(w.Moves) / (steps * n / 2)
		byRow[row/(n/2)] += float64(w.Moves) / (steps * n / 2)
		row++
	})
	for _, mobility := range append(byID[:], byRow[:]...) {
		assert.InDelta(t, 0.424, mobility, 0.006) // moves in the order of rows would give 0.476 and 0.375
	}
}

func stepper(b *testing.B, l *loop.RuntimeLoop) func(steps int) {
	return func(steps int) { require.NoError(b, l.Advance(b.Context(), steps)) }
}

// BenchmarkWalkers reports how many times as fast a million walkers are with Claim
// and SortByCell as with Defer and Move, on one worker. Each round has one sort.
func BenchmarkWalkers(b *testing.B) {
	for _, capacity := range []int{1, 0} {
		b.Run(fmt.Sprint("capacity ", capacity), func(b *testing.B) {
			const fewer = 10 // Defer's steps are all alike
			deferring := stepper(b, walkers(b, 1e6, capacity, false, phases.WithWorkers(1)))
			l := walkers(b, 1e6, capacity, true, phases.WithWorkers(1))
			claiming := stepper(b, l)
			times := sidebyside.Run(b, fewer, sortEvery, func(steps int) { deferring(steps / fewer) }, claiming)
			b.ReportMetric(times.Median(1)/1e6, "ns/walker")
			b.ReportMetric(times.Ratio(0, 1)*fewer, "x-defer")
			l.Runtime().SetProfiling(true)
			claiming(sortEvery)
			b.ReportMetric(100*l.Runtime().Profile().WorkerShare(), "%-on-workers")
		})
	}
}

// BenchmarkWalkersScale reports the time and memory for each of ten times as many
// walkers, as multiples of those for each of 100,000 and of a million.
func BenchmarkWalkersScale(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, n := range []int{1e5, 1e6} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var rivals []func(int)
			heaps := []float64{heap()}
			for _, size := range []int{n, 10 * n} {
				rivals = append(rivals, stepper(b, walkers(b, size, 1, true, phases.WithWorkers(2))))
				rivals[len(rivals)-1](2)
				heaps = append(heaps, heap())
			}
			b.ReportMetric(sidebyside.Run(b, 0, sortEvery, rivals...).Ratio(1, 0)/10, "x-per-walker")
			b.ReportMetric((heaps[2]-heaps[1])/(heaps[1]-heaps[0])/10, "x-memory")
			b.ReportMetric((heaps[2]-heaps[1])/float64(10*n), "B/walker")
		})
	}
}
