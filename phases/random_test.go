package phases_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// draws runs two steps, in each of which a system of the given name draws twice.
func draws(t *testing.T, seed uint64, name string, others ...phases.System) (numbers []uint64) {
	rt := phases.NewSceneRuntime(phases.WithSeed(seed))
	for _, other := range others {
		rt.Add(phases.FixedUpdate, "other", other)
	}
	rt.AddFunc(phases.FixedUpdate, name, func(c *phases.Context) error {
		numbers = append(numbers, c.Rand().Uint64(), c.Rand().Uint64())
		return nil
	})
	start(t, rt, 0)
	require.NoError(t, frame(rt, 2))
	return numbers
}

func TestAStreamDependsOnSeedNameAndStepAlone(t *testing.T) {
	base := draws(t, 1, "a")
	assert.Equal(t, base, draws(t, 1, "a", phases.Func(func(c *phases.Context) error { c.Rand().Uint64(); return nil })))
	distinct := map[uint64]bool{}
	for _, numbers := range [][]uint64{base, draws(t, 2, "a"), draws(t, 1, "b")} {
		for _, n := range numbers {
			distinct[n] = true
		}
	}
	assert.Len(t, distinct, 12)
}

func TestOneStreamRunsThroughAReadersEvents(t *testing.T) {
	var numbers []uint64
	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	rt.Add(phases.FixedUpdate, "a", phases.On(func(c *phases.Context, _ tag) error {
		numbers = append(numbers, c.Rand().Uint64())
		return nil
	}))
	start(t, rt, 0)
	require.NoError(t, rt.Emit(tag{}))
	require.NoError(t, rt.Emit(tag{}))
	require.NoError(t, frame(rt, 1))
	assert.Equal(t, draws(t, 1, "a")[:2], numbers)
}

func rowDraws(t *testing.T, rows ...int) (numbers []uint64) {
	rt := phases.NewSceneRuntime(phases.WithSeed(1))
	rt.Add(phases.FixedUpdate, "a", phases.Rows1(func(r *phases.Rows, _ []counter) {
		for _, i := range rows {
			numbers = append(numbers, r.Rand(i).Uint64())
		}
	}))
	start(t, rt, 2)
	require.NoError(t, frame(rt, 1))
	return numbers
}

// eachKind makes a Rows system, a job and a Reduce of one func.
func eachKind(fn func(r *phases.Rows, cs []counter)) map[string]phases.System {
	return map[string]phases.System{
		"Rows":   phases.Rows1(fn),
		"job":    phases.Job1(func(j *phases.Job, cs []counter) { fn(j.Rows, cs) }),
		"Reduce": phases.Reduce1(func(r *phases.Rows, _ *tag, cs []counter) { fn(r, cs) }, func(*tag, tag) {}),
	}
}

// folded runs a system for three frames, and returns what it has left in 300 rows.
func folded(t *testing.T, rt *phases.SceneRuntime, s phases.System) (cs []counter) {
	rt.Add(phases.FixedUpdate, "a", s)
	scene := start(t, rt, 300)
	require.NoError(t, errors.Join(frame(rt, 2), frame(rt, 1), frame(rt, 3)))
	ecs.Each1(scene, func(_ ecs.Entity, c *counter) { cs = append(cs, *c) })
	return cs
}

func TestARowsStreamContinuesAcrossLoopsInEveryKindOfSystem(t *testing.T) {
	for source, draw := range map[string]func(r *phases.Rows, i int) uint64{
		"Rand":    func(r *phases.Rows, i int) uint64 { return r.Rand(i).Uint64() },
		"Streams": func(r *phases.Rows, i int) uint64 { return r.Streams()[i].Uint64() },
	} {
		fold := func(r *phases.Rows, cs []counter, i int) { cs[i] = cs[i]*31 + counter(draw(r, i)) }
		want := folded(t, phases.NewSceneRuntime(phases.WithSerial()), phases.Rows1(func(r *phases.Rows, cs []counter) {
			for i := range 3 * len(cs) {
				fold(r, cs, i/3)
			}
		}))
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(want))), len(want))
		for kind, s := range eachKind(func(r *phases.Rows, cs []counter) {
			for i := range cs { // a third of the rows, in no order that a tile could show
				if r.Entity(i).ID()%3 == 0 {
					fold(r, cs, i)
					defer fold(r, cs, i)
				} else {
					defer fold(r, cs, i)
					defer fold(r, cs, i)
				}
			}
			for i := range cs {
				fold(r, cs, i)
			}
		}) {
			t.Run(source+"/"+kind, func(t *testing.T) {
				inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) { assert.Equal(t, want, folded(t, rt, s)) })
			})
		}
	}
}

func TestStreamsFollowTheEntityAndNotItsRow(t *testing.T) {
	draws := func(seed uint64, name string, cull bool) map[ecs.Entity]counter {
		rt := phases.NewSceneRuntime(phases.WithSeed(seed))
		rt.Add(phases.FixedUpdate, name, phases.Rows1(func(r *phases.Rows, cs []counter) {
			for i, e := range r.Entities() {
				assert.Equal(t, r.Entity(i), e)
				cs[i] = counter(r.Streams()[i].Uint64())
				if cull && r.Step == 2 && e.ID() < 5 {
					r.Despawn(i)
				}
			}
		}))
		scene, byEntity := start(t, rt, 9), map[ecs.Entity]counter{}
		for range 5 {
			require.NoError(t, frame(rt, 1))
		}
		ecs.Each1(scene, func(e ecs.Entity, c *counter) { byEntity[e] = *c })
		return byEntity
	}
	all, seeded, named, left := draws(1, "a", false), draws(2, "a", false), draws(1, "b", false), draws(1, "a", true)
	require.Len(t, left, 5)
	for e, n := range left {
		assert.Equal(t, all[e], n)
		assert.NotContains(t, []counter{seeded[e], named[e]}, n)
	}
}

func TestStreamsAllocateNothingInASteadyFrame(t *testing.T) {
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	rt.Add(phases.FixedUpdate, "a", phases.Rows1(func(r *phases.Rows, cs []counter) { cs[0] = counter(r.Streams()[0].Uint64()) }))
	start(t, rt, 5000)
	require.NoError(t, errors.Join(frame(rt, 2), frame(rt, 2)))
	assert.Zero(t, testing.AllocsPerRun(20, func() { _ = frame(rt, 2) }))
}

// Users' recorded results depend on these numbers.
func TestRandomStreamsNeverChange(t *testing.T) {
	assert.Equal(t, []uint64{0xb72ff690e5c5e310, 0xc7842c14faa11858, 0x21fd306a164fee97, 0xce08f2a2ed5dde83}, draws(t, 1, "a"))
	assert.Equal(t, []uint64{0xbd6d6d5b095ce013, 0x97e1b0fd63247234}, rowDraws(t, 0, 1))
}
