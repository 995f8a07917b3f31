package replay_test

import (
	"bytes"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// metered is a loop whose system "count" counts the steps until a push switches it off.
func metered(t *testing.T) *loop.RuntimeLoop {
	return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		ecs.SetResource(s, tally{})
		ecs.SpawnMany1[spot](s, 2000, nil)
		rt.Add(phases.FixedUpdate, "switch", phases.On(func(*phases.Context, push) error { return rt.SetEnabled("count", false) }))
		rt.AddFunc(phases.FixedUpdate, "count", func(c *phases.Context) error { ecs.Resource[tally](c.Scene).Sum++; return nil })
		rt.Add(phases.FixedUpdate, "echo", phases.On(func(*phases.Context, echo) error { return nil }))
	})
}

func counted(l *loop.RuntimeLoop) int { return int(ecs.Resource[tally](l.Scene()).Sum) }

// fromElsewhere calls fn on another goroutine, and waits for it.
func fromElsewhere(fn func() error) error {
	result := make(chan error)
	go func() { result <- fn() }()
	return <-result
}

// record records what run does to l, and returns the file and the verdict of Close.
func record(t *testing.T, l *loop.RuntimeLoop, run func()) (*bytes.Buffer, error) {
	var file bytes.Buffer
	recorder, err := replay.Record(&file, l)
	require.NoError(t, err)
	run()
	return &file, recorder.Close()
}

func TestAStepsSwitchTakesEffectAtTheNextStepInAnyFrames(t *testing.T) {
	for _, burst := range []int{1, 2, 4} {
		l := metered(t)
		require.NoError(t, l.Send(push{}))
		for range 4 / burst {
			require.NoError(t, l.Advance(t.Context(), burst))
		}
		require.Equal(t, 1, counted(l))
	}
}

func TestARollbackMakesAStepsSwitchAgain(t *testing.T) {
	for _, sentAt := range []int{0, 5, 20} {
		l := metered(t)
		h := historyOf(t, l, 30)
		require.NoError(t, l.Advance(t.Context(), sentAt))
		require.NoError(t, h.SendAt(2, push{}))
		require.NoError(t, l.Advance(t.Context(), 21-sentAt))
		require.Equal(t, 3, counted(l))

		require.NoError(t, h.Rewind(2))
		require.NoError(t, l.Advance(t.Context(), 8))
		require.Equal(t, 10, counted(l), "the switch went with the step that made it")
	}
}

func TestASwitchFromOutsideIsKeptWithItsStep(t *testing.T) {
	build := func(meddle bool) *loop.RuntimeLoop {
		l := metered(t)
		l.Runtime().AddFunc(phases.FixedUpdate, "meddle", func(c *phases.Context) error {
			if !meddle || c.Replaying || c.Step != 1 && c.Step != 5 {
				return nil
			}
			return fromElsewhere(func() error { return l.Runtime().SetEnabled("count", c.Step == 5) })
		})
		return l
	}
	l, again := build(true), build(false)
	h := historyOf(t, l, 30)
	file, err := record(t, l, func() { require.NoError(t, l.Advance(t.Context(), 8)) })
	require.NoError(t, err)
	require.Equal(t, 4, counted(l))
	require.NoError(t, replay.Play(t.Context(), file, again))
	require.Equal(t, 4, counted(again))

	require.NoError(t, h.SendAt(0, echo{}))
	require.NoError(t, l.Tick(0))
	require.Equal(t, 4, counted(l))
	require.NoError(t, h.Rewind(3))
	require.NoError(t, l.Advance(t.Context(), 2))
	require.Equal(t, 2, counted(l))
}

func TestASwitchFromOutsideOutlivesARollbackAndARewind(t *testing.T) {
	l := metered(t)
	l.Runtime().AddFunc(phases.FixedUpdate, "meddle", func(c *phases.Context) error {
		if !c.Replaying {
			return nil
		}
		return fromElsewhere(func() error { return l.Runtime().SetEnabled("count", false) })
	})
	h := historyOf(t, l, 30)
	require.NoError(t, l.Advance(t.Context(), 12))
	require.NoError(t, h.SendAt(1, echo{}))
	require.NoError(t, l.Advance(t.Context(), 4))
	require.Equal(t, 12, counted(l))

	require.NoError(t, l.Runtime().SetEnabled("count", false))
	require.NoError(t, h.Rewind(4))
	require.NoError(t, l.Advance(t.Context(), 4))
	require.Equal(t, 4, counted(l))
}

func TestAChangeOfScheduleEitherPlaysOrEndsTheRecording(t *testing.T) {
	tear := phases.Rows1(func(r *phases.Rows, spots []spot) {
		for i := range spots {
			spots[i].X++
			if r.Entity(i).ID() == 700 && r.Step == 5 {
				panic("torn")
			}
		}
	})
	for cause, change := range map[string]func(rt *phases.SceneRuntime){
		`"extra" was added`:   func(rt *phases.SceneRuntime) { rt.Add(phases.FixedUpdate, "extra", tear, phases.Every(99)) },
		`"count" was removed`: func(rt *phases.SceneRuntime) { require.NoError(t, rt.Remove("count")) },
		"torn":                func(rt *phases.SceneRuntime) { require.NoError(t, rt.SetEnabled("tear", true)) },
		"without its loop":    func(rt *phases.SceneRuntime) { require.NoError(t, rt.FixedUpdate(step)) },
		"":                    func(rt *phases.SceneRuntime) { require.NoError(t, rt.Emit(nudge{})) },
	} {
		build := func() *loop.RuntimeLoop {
			l := metered(t)
			l.Runtime().Add(phases.FixedUpdate, "tear", tear)
			l.Runtime().Add(phases.FixedUpdate, "remove", phases.On(func(*phases.Context, nudge) error { return l.Runtime().Remove("count") }))
			require.NoError(t, l.Runtime().SetEnabled("tear", false))
			return l
		}
		l := build()
		file, err := record(t, l, func() {
			require.NoError(t, l.Advance(t.Context(), 4))
			change(l.Runtime())
			_ = l.Advance(t.Context(), 8) // the panic is a fault
		})
		played := replay.Play(t.Context(), file, build())
		if cause == "torn" {
			require.EqualError(t, played, `phases: system "tear" failed in FixedUpdate at step 5: panic: torn`)
		} else {
			require.NoError(t, played)
		}
		if cause == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, cause)
		}
	}
}

func TestInputThatALoadHasPassedIsReportedAndFreesItsPlace(t *testing.T) {
	ahead, l := metered(t), metered(t)
	require.NoError(t, ahead.Advance(t.Context(), 100))
	h := historyOf(t, l, 8)
	for range 1 << 16 {
		require.NoError(t, h.SendAt(50, echo{}))
	}
	require.NoError(t, l.Tick(0))
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, ahead)), l))
	err := l.Tick(step)
	require.ErrorIs(t, err, replay.ErrTooOld)
	require.ErrorContains(t, err, "step 50, nor 65535 more")
	require.NoError(t, h.SendAt(101, echo{}))
	require.NoError(t, l.Tick(step))
}

func TestTheLedgerFollowsARunThatLateInputHasEnded(t *testing.T) {
	l := metered(t)
	var lastUpdate uint64
	l.Runtime().Add(phases.FixedUpdate, "quit", phases.On(func(*phases.Context, echo) error { return phases.ErrDone }))
	l.Runtime().AddFunc(phases.Update, "note", func(c *phases.Context) error { lastUpdate = c.Step; return nil })
	h := historyOf(t, l, 20)
	require.NoError(t, l.Advance(t.Context(), 10))
	require.NoError(t, h.SendAt(3, echo{}))
	require.Equal(t, phases.ErrDone, l.Tick(step))
	require.Equal(t, 4, counted(l))
	require.EqualValues(t, 4, lastUpdate)
	require.Equal(t, loop.Stats{Frames: 4, Steps: 4, Offered: 11 * step, Simulated: 4 * step, Dropped: 7 * step}, l.Stats())
}

func TestEveryTypeThatASystemNamesIsKnownFromStart(t *testing.T) {
	build := func() *loop.RuntimeLoop {
		return started(t, func(_ *ecs.Scene, rt *phases.SceneRuntime) {
			rt.Add(phases.Update, "sum", phases.Reduce1(func(*phases.Rows, *tally, []spot) {}, func(*tally, tally) {}, ecs.Without[drift]()))
			rt.Add(phases.Update, "enter", phases.OnEnter(push{}, func(*phases.Context) error { return nil }), phases.InState(echo{}))
			rt.Add(phases.Update, "read", phases.On(func(*phases.Context, nudge) error { return nil }))
			rt.Add(phases.Update, "mourn", phases.On(func(*phases.Context, phases.Removed[amulet]) error { return nil }))
			require.NoError(t, rt.SetEnabled("sum", false))
		})
	}
	l := build()
	l.Scene().Spawn(spot{}, drift{}, nudge{}, amulet{})
	l.Scene().Despawn(l.Scene().Spawn(amulet{}))
	ecs.SetResource(l.Scene(), tally{})
	ecs.SetResource(l.Scene(), push{})
	ecs.SetResource(l.Scene(), echo{})
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, l)), build()))
}

func TestARollbackLeavesOtherPhasesTheirStatesAndKeepsTheirDelayedEvents(t *testing.T) {
	l := metered(t)
	entered := 0
	ecs.SetResource(l.Scene(), nudge{})
	l.Runtime().Add(phases.Update, "enter", phases.OnEnter(nudge{}, func(c *phases.Context) error {
		entered++
		c.EmitAfter(6, push{})
		return nil
	}))
	h := historyOf(t, l, 20)
	for range 2 { // with the event waiting, and after it has come
		require.NoError(t, l.Advance(t.Context(), 8))
		require.NoError(t, h.SendAt(1, echo{}))
	}
	require.NoError(t, l.Advance(t.Context(), 1))
	require.Equal(t, 1, entered)
	require.Equal(t, 11, counted(l))
}

func TestCheckComparesFramesOnlyWhereThePromiseCoversThem(t *testing.T) {
	check := func(update func(c *phases.Context, l *loop.RuntimeLoop) error, peek bool) error {
		return replay.Check(t.Context(), 12, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
			rt, scene := phases.NewSceneRuntime(opts...), ecs.NewScene()
			l := loop.New(rt, loop.DefaultSettings())
			ecs.SetResource(scene, tally{})
			rt.Add(phases.FixedUpdate, "echo", phases.On(func(c *phases.Context, _ echo) error { c.Scene.Spawn(); return nil }))
			rt.AddFunc(phases.FixedUpdate, "count", func(c *phases.Context) error {
				ecs.Resource[tally](c.Scene).Sum++
				if peek {
					ecs.Resource[tally](c.Scene).Sum += l.Stats().Frames
				}
				return nil
			})
			rt.AddFunc(phases.Update, "update", func(c *phases.Context) error { return update(c, l) })
			return l, l.Start(scene)
		})
	}
	var d *replay.Divergence
	require.ErrorAs(t, check(func(*phases.Context, *loop.RuntimeLoop) error { return nil }, true), &d)
	require.Equal(t, []any{"count", uint64(1)}, []any{d.System, d.Step})
	require.ErrorContains(t, d, "frames of one step")

	for name, update := range map[string]func(c *phases.Context, l *loop.RuntimeLoop) error{
		"writes":   func(c *phases.Context, _ *loop.RuntimeLoop) error { c.Scene.Spawn(); return nil },
		"emits":    func(c *phases.Context, _ *loop.RuntimeLoop) error { c.Emit(echo{}); return nil },
		"delays":   func(c *phases.Context, _ *loop.RuntimeLoop) error { c.EmitAfter(2, echo{}); return nil },
		"sends":    func(_ *phases.Context, l *loop.RuntimeLoop) error { return l.Send(echo{}) },
		"switches": func(_ *phases.Context, l *loop.RuntimeLoop) error { return l.Runtime().SetEnabled("count", false) },
		"ends":     func(*phases.Context, *loop.RuntimeLoop) error { return phases.ErrDone },
	} {
		require.NoError(t, check(update, false), name)
	}
}

func TestCheckComparesDelayedEventsThatNeverCome(t *testing.T) {
	builds := uint64(0)
	for want, emit := range map[string]func(c *phases.Context){
		"field From":        func(c *phases.Context) { c.EmitAfter(99, echo{builds}) },
		"an event for step": func(c *phases.Context) { c.EmitAfter(99+builds, echo{}) },
	} {
		err := replay.Check(t.Context(), 4, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
			l := loop.New(phases.NewSceneRuntime(opts...), loop.DefaultSettings())
			l.Runtime().AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error { builds++; emit(c); return nil })
			return l, l.Start(ecs.NewScene())
		})
		require.ErrorContains(t, err, `in system "emit"`)
		require.ErrorContains(t, err, want)
	}
}

func TestSwitchesFromManyGoroutinesAreNeverLostToRollbacks(t *testing.T) {
	l := metered(t)
	rt, h := l.Runtime(), historyOf(t, l, 8)
	rt.SetProfiling(true)
	var crowd sync.WaitGroup
	var ran [4]uint64 // the last step of each goroutine's system
	for g := range ran {
		rt.AddFunc(phases.FixedUpdate, fmt.Sprint(g), func(c *phases.Context) error { ran[g] = c.Step; return nil })
		crowd.Go(func() {
			for i := range 200 {
				assert.NoError(t, rt.SetEnabled(fmt.Sprint(g), (i+g)%2 == 0))
				_ = h.SendAt(h.Oldest()+4, echo{}) // it may be too old by now
				assert.NotEmpty(t, rt.Profile().Systems)
				runtime.Gosched()
			}
		})
	}
	for range 100 {
		require.NoError(t, l.Advance(t.Context(), 3))
		runtime.Gosched()
	}
	crowd.Wait()
	require.NoError(t, l.Advance(t.Context(), 1))
	for g, step := range ran {
		assert.Equal(t, g%2 == 1, step == 300)
	}
}
