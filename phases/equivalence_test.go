package phases_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

type (
	total   struct{ Sum float64 }
	hatched struct{ N int }
)

// Each of these leaves a mark that depends on the order of everything before it.
var assorted = []phases.System{
	phases.Rows2(func(r *phases.Rows, ps []position, vs []velocity) {
		for i := range ps {
			ps[i].X += vs[i].X * r.Dt
			vs[i].X = vs[i].X*0.9 + float64(r.Step) + r.Elapsed.Seconds()
		}
	}),
	phases.Rows1(func(r *phases.Rows, ps []position) {
		for i := range ps {
			ps[i].Y = ps[i].Y/2 + r.Rand(i).Float64() + r.Rand(i).Float64() + float64(r.Entity(i).ID())
		}
	}, ecs.Without[tag]()),
	phases.Rows1(func(r *phases.Rows, ps []position) {
		for i := range slices.Backward(ps) {
			if r.Rand(i).IntN(20) == 0 {
				r.Despawn(i)
				r.Despawn(i)
			}
		}
	}),
	phases.Rows1(func(r *phases.Rows, vs []velocity) {
		for i := range vs {
			vs[i].Z += phases.ReadResource[total](r).Sum / 1e3
			if math.Float64bits(vs[i].X+vs[i].Z)%31 == 7 {
				r.Despawn(i)
			}
		}
	}, ecs.With[tag]()),
	phases.Reduce1(func(_ *phases.Rows, acc *total, ps []position) {
		for _, p := range ps {
			acc.Sum += p.X + p.Y/3
		}
	}, func(sum *total, part total) { sum.Sum = sum.Sum*0.75 + part.Sum }),
	phases.Func(func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(e ecs.Entity, p *position) {
			switch c.Rand().IntN(30) {
			case 0:
				ecs.Spawn2(c.Scene, *p, velocity{X: 1})
			case 1:
				ecs.Add(c.Scene, e, tag{})
			case 2:
				ecs.Remove[velocity](c.Scene, e)
			}
		})
		if c.Rand().IntN(3) == 0 {
			c.Emit(hatched{c.Scene.Len() % 5})
		}
		return nil
	}),
	phases.On(func(c *phases.Context, h hatched) error {
		ecs.SpawnMany2(c.Scene, h.N, func(_ int, p *position, _ *velocity) { p.X = c.Rand().Float64() })
		return nil
	}),
}

// dump lists every entity and bit of a scene in row order, then the next ids.
func dump(s *ecs.Scene) (words []uint64) {
	bits := func(xs ...float64) {
		for _, x := range xs {
			words = append(words, math.Float64bits(x))
		}
	}
	ecs.Each1(s, func(e ecs.Entity, p *position) {
		words = append(words, uint64(e.ID()), uint64(e.Generation()))
		bits(p.X, p.Y, p.Z)
		if v := ecs.Get[velocity](s, e); v != nil {
			bits(v.X, v.Y, v.Z)
		}
	})
	bits(ecs.Resource[total](s).Sum)
	for range 50 {
		words = append(words, uint64(s.Spawn().ID()))
	}
	return words
}

func TestEveryModeLeavesTheBitsOfSerialMode(t *testing.T) {
	type entry struct{ System, Phase, Every, Gate int }
	entries := rapid.Custom(func(t *rapid.T) entry {
		return entry{
			System: rapid.SampledFrom([]int{0, 0, 1, 1, 2, 2, 3, 4, 5, 6}).Draw(t, "system"),
			Phase:  rapid.SampledFrom([]int{1, 1, 1, 1, 1, 2, 3}).Draw(t, "phase"),
			Every:  rapid.SampledFrom([]int{1, 1, 1, 2, 3}).Draw(t, "every"),
			Gate:   rapid.IntRange(0, 7).Draw(t, "gate"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		schedule := rapid.SliceOfN(entries, 1, 7).Draw(t, "schedule")
		bursts := rapid.SliceOfN(rapid.IntRange(0, 6), 1, 4).Draw(t, "bursts")
		size := rapid.SampledFrom([]int{0, 1, 40, 40, 300, 300, 2500, 11_000}).Draw(t, "size")
		tileRows := rapid.SampledFrom([]int{0, 1, 7, 64}).Draw(t, "tile")
		seed := rapid.Uint64().Draw(t, "seed")

		run := func(mode phases.RuntimeOption) []uint64 {
			rt := phases.NewSceneRuntime(mode, phases.WithSeed(seed))
			for i, e := range schedule {
				opts := []phases.Option{phases.Every(e.Every)}
				if e.Gate == 7 {
					opts = append(opts, phases.If(func(c *phases.Context) bool { return c.Scene.Len()%2 == 0 }))
				}
				rt.Add(phases.Phase(e.Phase), fmt.Sprint("s", i), assorted[e.System], opts...)
			}
			s := ecs.NewScene()
			ecs.SetResource(s, total{})
			ecs.SpawnMany2(s, size, func(i int, _ *position, v *velocity) { v.X = float64(i) })
			ecs.SpawnMany3(s, size/3, func(i int, _ *position, v *velocity, _ *tag) { v.X = 1 / float64(i+1) })
			ecs.SpawnMany1[position](s, size/7, nil)
			seam.Open(rt).SetTileRows(tileRows)
			require.NoError(t, rt.Start(s))
			defer func() { require.NoError(t, rt.Stop()) }()
			for _, steps := range bursts {
				require.NoError(t, frame(rt, steps))
			}
			return dump(s)
		}
		want := run(phases.WithSerial())
		for _, workers := range []int{1, 2, 7} {
			require.True(t, slices.Equal(want, run(phases.WithWorkers(workers))), "%d workers differ", workers)
		}
	})
}

// Only a scene of megabytes is read ahead and taken in long strips.
func TestALargeSceneLeavesTheBitsOfSerialMode(t *testing.T) {
	run := func(mode phases.RuntimeOption) []uint64 {
		rt := phases.NewSceneRuntime(mode)
		for i, system := range assorted[:3] {
			rt.Add(phases.FixedUpdate, fmt.Sprint("s", i), system)
		}
		s := start(t, rt, 0)
		ecs.SetResource(s, total{})
		ecs.SpawnMany2(s, 90_001, func(i int, _ *position, v *velocity) { v.X = float64(i) })
		ecs.SpawnMany2[position, tag](s, 30_001, nil)
		require.NoError(t, frame(rt, 3))
		return dump(s)
	}
	require.True(t, slices.Equal(run(phases.WithSerial()), run(phases.WithWorkers(3))))
}

func TestSerialModeDespawnsByIDAfterEachSystem(t *testing.T) {
	doomed := func(c counter, step uint64) bool { return (uint64(c)*7+step)%5 == 0 }
	run := func(cull phases.System) []ecs.Entity {
		rt := phases.NewSceneRuntime(phases.WithSerial())
		rt.Add(phases.FixedUpdate, "cull", cull)
		s := start(t, rt, 200)
		require.NoError(t, frame(rt, 3))
		return append(slices.Collect(ecs.Entities(s)), s.Spawn(), s.Spawn())
	}
	byHand := phases.Func(func(c *phases.Context) error {
		for _, e := range slices.SortedFunc(ecs.Entities(c.Scene), func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) }) {
			if doomed(*ecs.Get[counter](c.Scene, e), c.Step) {
				c.Scene.Despawn(e)
			}
		}
		return nil
	})
	require.Equal(t, run(byHand), run(phases.Rows1(func(r *phases.Rows, cs []counter) {
		for i, c := range cs {
			if doomed(c, r.Step) {
				r.Despawn(i)
			}
		}
	})))
}
