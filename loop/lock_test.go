package loop_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

func spawnOne(s *ecs.Scene) error { s.Spawn(); return nil }

func TestDoWorksUnderEveryDriverAndWhilePaused(t *testing.T) {
	ctx := context.Background()
	for name, drive := range map[string]func(r *rig) error{
		"Advance": func(r *rig) error { return r.Advance(ctx, 1<<30) },
		"Run":     func(r *rig) error { return r.Run(ctx) },
		"paused":  func(r *rig) error { r.Pause(); return r.Run(ctx) },
		"none":    func(*rig) error { return nil },
		"Tick": func(r *rig) (err error) {
			for err == nil && r.IsRunning() {
				err = r.Tick(ms)
			}
			return err
		},
	} {
		r := newRig(t)
		require.NoError(t, r.Runtime().Remove("times"))
		result := make(chan error)
		go func() { result <- drive(r) }()
		for range 100 {
			require.NoError(t, r.Do(ctx, spawnOne), name)
		}
		assert.ErrorIs(t, r.Do(ctx, func(*ecs.Scene) error { return assert.AnError }), assert.AnError)
		require.NoError(t, r.Stop())
		if err := <-result; !errors.Is(err, loop.ErrNotRunning) { // it may have begun after the Stop
			require.NoError(t, err, name)
		}
		assert.Equal(t, 100, r.Scene().Len())
	}
}

func TestDoGivesUpWhenItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.Runtime().AddFunc(phases.Update, "slow", func(*phases.Context) error { time.Sleep(time.Minute); return nil })
		go func() { assert.NoError(t, r.Tick(ms)) }()
		synctest.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		assert.ErrorIs(t, r.Do(ctx, spawnOne), context.DeadlineExceeded)
		require.NoError(t, r.Do(context.Background(), spawnOne))
		assert.ErrorIs(t, r.Do(ctx, spawnOne), context.DeadlineExceeded)
		assert.Equal(t, 1, r.Scene().Len())
	})
}

func TestStopFromAnotherGoroutineDoesNotWaitForTheFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		r.Runtime().AddFunc(phases.Update, "slow", func(*phases.Context) error { time.Sleep(time.Minute); return nil })
		r.Runtime().AddFunc(phases.Shutdown, "fail", func(*phases.Context) error { return assert.AnError })
		result := make(chan error)
		go func() { result <- r.Run(context.Background()) }()
		pass(time.Second)
		asked := time.Now()
		assert.NoError(t, r.Stop())
		assert.Zero(t, time.Since(asked))
		assert.ErrorIs(t, r.Send(press{}), loop.ErrNotRunning)
		assert.ErrorIs(t, <-result, assert.AnError)
	})
}

func TestCallsInsideDoNeverWaitForThemselves(t *testing.T) {
	r, ctx := newRig(t), context.Background()
	assert.Panics(t, func() { _ = r.Do(ctx, func(*ecs.Scene) error { panic("boom") }) })
	assert.Error(t, r.Do(ctx, nil))
	require.NoError(t, r.Do(ctx, func(*ecs.Scene) error {
		assert.Error(t, r.Do(ctx, spawnOne))
		assert.Error(t, r.Tick(ms))
		assert.NoError(t, newRig(t).Do(ctx, spawnOne))
		return r.Stop()
	}))
	assert.False(t, r.IsRunning())
}

func TestGoexitInASystemLeavesTheLoopUsable(t *testing.T) {
	r := newRig(t)
	var exit sync.Once
	r.Runtime().AddFunc(phases.Update, "exit", func(*phases.Context) error { exit.Do(runtime.Goexit); return nil })
	var driver sync.WaitGroup
	driver.Go(func() { _ = r.Tick(50 * ms) })
	driver.Wait()
	assert.ErrorContains(t, r.Tick(10*ms), "Goexit")
	assert.Equal(t, loop.Stats{Frames: 2, Steps: 3, Offered: 60 * ms, Simulated: 60 * ms}, r.Stats())
}

func TestSixtyFourGoroutinesShareARunningLoop(t *testing.T) {
	defer goleak.VerifyNone(t)
	const goroutines, rounds = 64, 50
	ctx := context.Background()
	r := newRig(t, func(s *loop.Settings) { s.FixedDeltaTime = 200 * time.Microsecond })
	ecs.SpawnMany1[int](r.Scene(), 20_000, nil)
	r.Runtime().Add(phases.FixedUpdate, "spread", phases.Rows1(func(_ *phases.Rows, ns []int) { ns[0]++ }))
	stop := running(t, r)

	var crowd sync.WaitGroup
	var inside atomic.Int32
	for g := range goroutines {
		crowd.Go(func() {
			for i := range rounds {
				assert.NoError(t, r.Send(press{g*rounds + i}))
				r.Pause()
				r.StepFixed()
				assert.NoError(t, r.Do(ctx, func(s *ecs.Scene) error {
					defer inside.Add(-1)
					assert.Equal(t, int32(1), inside.Add(1))
					return spawnOne(s)
				}))
				r.Resume()
				r.Runtime().SetProfiling(i%2 == 0)
				stats := r.Stats()
				assert.Equal(t, stats.Offered, stats.Simulated+stats.Pending+stats.Dropped)
				assert.NotEmpty(t, r.Var().String())
			}
		})
	}
	crowd.Wait()
	for sent := r.Stats().Steps; r.Stats().Steps <= sent+4; { // past the frame that may be under way
		runtime.Gosched()
	}
	stop()

	assert.Equal(t, 20_000+goroutines*rounds, r.Scene().Len())
	next := make([]int, goroutines)
	for _, got := range r.read {
		require.Equal(t, next[got.Key/rounds], got.Key%rounds, "each sender's events come once and in order")
		next[got.Key/rounds]++
	}
	assert.Len(t, r.read, goroutines*rounds)
}

func TestASystemOfAnotherLoopWaitsForItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := newRig(t), newRig(t)
		b.Runtime().AddFunc(phases.Update, "slow", func(*phases.Context) error { time.Sleep(time.Minute); return nil })
		a.Runtime().AddFunc(phases.Update, "visit", func(*phases.Context) error { return b.Do(context.Background(), spawnOne) })
		go func() { assert.NoError(t, b.Tick(ms)) }()
		synctest.Wait()
		require.NoError(t, a.Tick(ms))
		assert.Equal(t, 1, b.Scene().Len())
	})
}

func TestAWorkerNeverWaitsForItsOwnLoop(t *testing.T) {
	r := newRig(t)
	ecs.SpawnMany1[int](r.Scene(), 50_000, nil)
	r.Runtime().Add(phases.Update, "visit", phases.Rows1(func(*phases.Rows, []int) {
		assert.ErrorContains(t, r.Do(context.Background(), spawnOne), "inside one")
	}))
	r.tick(ms)
	require.NoError(t, r.Stop())
}

func TestTheRuntimesOwnCallsShareTheLoopsLock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ctx := newRig(t), context.Background()
		go func() {
			assert.NoError(t, r.Do(ctx, func(*ecs.Scene) error {
				time.Sleep(time.Minute)
				return r.Runtime().Emit(press{1})
			}))
		}()
		synctest.Wait()
		require.NoError(t, r.Runtime().Emit(press{2}), "it waits for the Do")
		require.NoError(t, r.Do(ctx, func(*ecs.Scene) error { return r.Runtime().FixedUpdate(ms) }))
		require.Len(t, r.read, 2)
		assert.Equal(t, []int{1, 2}, []int{r.read[0].Key, r.read[1].Key})
	})
}
