package phases_test

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

// passes counts how often a burst goes through the scene: how often a Rows
// system comes back to the first entity after it has been to the last.
func passes(t *testing.T, steps int, add func(rt *phases.SceneRuntime)) int {
	const size = 20_000
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	seen, rows, n := map[uint64]int{}, 0, 0
	rt.Add(phases.FixedUpdate, "watch", phases.Rows1(func(r *phases.Rows, cs []counter) {
		seen[r.Step] += len(cs)
		rows += len(cs)
		if rows == size*len(seen) {
			n++ // every step begun so far is complete
		}
	}))
	add(rt)
	start(t, rt, size)
	require.NoError(t, frame(rt, steps))
	require.Equal(t, steps*size, rows)
	return n
}

func TestABurstCrossesMemoryOnceUnlessPlainCodeIsDue(t *testing.T) {
	fixed := func(s phases.System, opts ...phases.Option) func(*phases.SceneRuntime) {
		return func(rt *phases.SceneRuntime) { rt.Add(phases.FixedUpdate, "other", s, opts...) }
	}
	always := phases.If(func(*phases.Context) bool { return true })
	assert.Equal(t, 1, passes(t, 8, fixed(increment)))
	assert.Equal(t, 1, passes(t, 8, fixed(increment, phases.Every(3))))
	assert.Equal(t, 1, passes(t, 8, fixed(phases.On(func(*phases.Context, tag) error { return nil }), always)))
	assert.Equal(t, 3, passes(t, 8, fixed(phases.Func(idle), phases.Every(4))))
	assert.Equal(t, 8, passes(t, 8, fixed(phases.Func(idle))))
	assert.Equal(t, 8, passes(t, 8, fixed(increment, always)))
}

func TestALongBurstRunsEveryStepOnce(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "count", increment)
	s := start(t, rt, 3)
	require.NoError(t, frame(rt, 1000))
	ecs.Columns1(s, func(_ ecs.Table, cs []counter) { assert.Equal(t, []counter{1000, 1001, 1002}, cs) })
}

// meeting is a Rows system whose calls wait a while for a second worker.
func meeting(met *atomic.Bool, patience time.Duration) phases.System {
	var inside atomic.Int32
	return phases.Rows1(func(*phases.Rows, []counter) {
		defer inside.Add(-1)
		if inside.Add(1) > 1 {
			met.Store(true)
		}
		for begun := time.Now(); !met.Load() && time.Since(begun) < patience; {
			time.Sleep(time.Millisecond)
		}
	})
}

func TestLargeScenesAreSpreadOverWorkers(t *testing.T) {
	var met atomic.Bool
	rt := phases.NewSceneRuntime(phases.WithWorkers(2))
	rt.Add(phases.FixedUpdate, "meet", meeting(&met, 5*time.Second))
	start(t, rt, 20_000)
	require.NoError(t, frame(rt, 1))
	assert.True(t, met.Load())
}

func TestFewRowsStayOnTheCallerUntilTheyProveHeavy(t *testing.T) {
	var met atomic.Bool
	rt := phases.NewSceneRuntime(phases.WithWorkers(2))
	rt.Add(phases.FixedUpdate, "meet", meeting(&met, 20*time.Millisecond))
	start(t, rt, 8)
	before := runtime.NumGoroutine()
	require.NoError(t, frame(rt, 1))
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
	for i := 0; i < 20 && !met.Load(); i++ {
		require.NoError(t, frame(rt, 1))
	}
	assert.True(t, met.Load())
}

func TestManyRuntimesInOneProcessAllFinish(t *testing.T) {
	var wg sync.WaitGroup
	for range 8 {
		rt := phases.NewSceneRuntime(phases.WithWorkers(2))
		rt.Add(phases.FixedUpdate, "count", increment)
		rt.AddFunc(phases.FixedUpdate, "barrier", idle)
		s := start(t, rt, 12_000)
		wg.Go(func() {
			assert.NoError(t, frame(rt, 100))
			ecs.Each1(s, func(e ecs.Entity, c *counter) {
				if uint32(*c) != e.ID()+99 {
					t.Errorf("%v counted to %d", e, *c)
				}
			})
		})
	}
	wg.Wait()
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for _, size := range []int{100, 30_000} {
		for _, profiling := range []bool{false, true} {
			rt := phases.NewSceneRuntime(phases.WithWorkers(2))
			rt.Add(phases.FixedUpdate, "count", increment)
			rt.Add(phases.FixedUpdate, "draw", phases.Rows1(func(r *phases.Rows, cs []counter) { cs[0] += counter(r.Rand(0).Uint64()) }))
			rt.Add(phases.FixedUpdate, "read", phases.On(func(*phases.Context, tag) error { return nil }))
			rt.Add(phases.Update, "sum", phases.Reduce1(
				func(_ *phases.Rows, acc *total, cs []counter) { acc.Sum += float64(len(cs)) },
				func(sum *total, part total) { sum.Sum += part.Sum }))
			rt.AddFunc(phases.LateUpdate, "look", func(c *phases.Context) error {
				ecs.Columns1(c.Scene, func(ecs.Table, []counter) { c.Rand().Uint64() })
				c.Emit(tag{})
				return nil
			})
			rt.SetProfiling(profiling)
			s := start(t, rt, size)
			s.World()
			for range 20 {
				require.NoError(t, frame(rt, 4))
			}
			assert.Zero(t, testing.AllocsPerRun(100, func() { _ = frame(rt, 4) }), "%d rows, profiling %t", size, profiling)
			assert.Equal(t, float64(size), ecs.Resource[total](s).Sum)
		}
	}
}

func TestReduceMergesFixedBlocksInOrder(t *testing.T) {
	type firsts struct{ Of []counter }
	rt := phases.NewSceneRuntime()
	rt.Add(phases.Update, "firsts", phases.Reduce1(
		func(_ *phases.Rows, acc *firsts, cs []counter) { acc.Of = append(acc.Of, cs[0]) },
		func(all *firsts, part firsts) { all.Of = append(all.Of, part.Of...) }))
	s := start(t, rt, 2500)
	ecs.Spawn2(s, counter(7), tag{})
	require.NoError(t, frame(rt, 0))
	require.NoError(t, frame(rt, 0))
	assert.Equal(t, []counter{0, 1024, 2048, 7}, ecs.Resource[firsts](s).Of)

	for e := range ecs.Entities(s) {
		s.Despawn(e)
	}
	require.NoError(t, frame(rt, 0))
	assert.Empty(t, ecs.Resource[firsts](s).Of)
}

func TestRowsPanicsAtTheCallOnBadTypes(t *testing.T) {
	assert.Panics(t, func() { phases.Rows2(func(*phases.Rows, []tag, []tag) {}) })
	assert.Panics(t, func() { phases.Rows1(func(*phases.Rows, []*tag) {}) })
	assert.Panics(t, func() { phases.Reduce1(func(*phases.Rows, **tag, []tag) {}, func(**tag, *tag) {}) })
}

func TestSnapshotsAndHashesUseTheWorkersOfTheRuntime(t *testing.T) {
	for workers, mode := range map[int]phases.RuntimeOption{1: phases.WithSerial(), 3: phases.WithWorkers(3)} {
		rt := phases.NewSceneRuntime(mode)
		s := start(t, rt, 600_000)
		created := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
		runtime.GC() // which starts goroutines of its own
		metrics.Read(created)
		if created[0].Value.Kind() == metrics.KindBad {
			t.Skip("this Go does not count the goroutines that it has made")
		}
		before := created[0].Value.Uint64()
		_, err := s.Snapshot()
		require.NoError(t, err)
		_, err = s.Hash()
		require.NoError(t, err)
		metrics.Read(created)
		assert.Equal(t, workers > 1, created[0].Value.Uint64() > before)
		assert.Equal(t, workers, seam.Open(s).Workers.Width())
	}
}
