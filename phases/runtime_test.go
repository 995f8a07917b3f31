package phases_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

func allPhases(ran *diary) *phases.SceneRuntime {
	rt := phases.NewSceneRuntime()
	for p := phases.Shutdown; p >= phases.Startup; p-- {
		ran.add(rt, p, p.String())
	}
	return rt
}

func TestShutdownRunsOnceForEachSuccessfulStart(t *testing.T) {
	var ran diary
	rt := allPhases(&ran)
	assert.ErrorIs(t, rt.Update(step), phases.ErrNotRunning)
	require.NoError(t, rt.Start(ecs.NewScene()))
	require.NoError(t, errors.Join(rt.FixedUpdate(step), rt.Update(step), rt.LateUpdate(step)))
	scene := ecs.NewScene()
	require.NoError(t, errors.Join(rt.Start(scene), rt.Stop(), rt.Stop()))
	assert.Equal(t, []string{"Startup", "FixedUpdate", "Update", "LateUpdate", "Shutdown", "Startup", "Shutdown"}, ran.take())
	assert.Same(t, scene, rt.Scene())

	rt.AddFunc(phases.Startup, "fail", func(*phases.Context) error { return errBoom })
	assert.ErrorIs(t, rt.Start(scene), errBoom)
	assert.False(t, rt.IsRunning())
	assert.NoError(t, rt.Stop())
	assert.Equal(t, []string{"Startup"}, ran.take())
}

func TestEachPhaseSeesItsOwnTime(t *testing.T) {
	var seen []phases.Time
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "rows", phases.Rows1(func(r *phases.Rows, _ []counter) { seen = append(seen, r.Time) }))
	rt.AddFunc(phases.Update, "plain", func(c *phases.Context) error { seen = append(seen, c.Time); return nil })
	start(t, rt, 1)
	steps, err := rt.RunFrame(phases.Frame{Steps: 2, Fixed: step, Delta: 50 * step, RealDelta: 60 * step, Alpha: 0.25})
	require.NoError(t, err)
	assert.Equal(t, 2, steps)
	assert.Equal(t, []phases.Time{
		{Delta: step, Dt: 0.02},
		{Delta: step, Dt: 0.02, Step: 1, Elapsed: step},
		{Delta: 50 * step, Dt: 1, RealDelta: 60 * step, Step: 2, Elapsed: 2 * step, Alpha: 0.25},
	}, seen)
	assert.ErrorContains(t, rt.FixedUpdate(-step), "negative")
}

func TestAFaultNeverTearsAFrame(t *testing.T) {
	var ran diary
	rt := allPhases(&ran)
	rt.AddFunc(phases.FixedUpdate, "fails", func(c *phases.Context) error {
		if c.Step == 1 {
			ecs.Each1(c.Scene, func(ecs.Entity, *counter) { c.Scene.Spawn(&tag{}) })
		}
		return errBoom
	}, phases.Before("FixedUpdate"))
	rt.AddFunc(phases.Update, "doubts", idle, phases.If(func(*phases.Context) bool { panic(errBoom) }))
	s := start(t, rt, 1)

	faults := faultsIn(t, frame(rt, 2))
	assert.Equal(t, []string{"Startup", "FixedUpdate", "FixedUpdate", "Update", "LateUpdate"}, ran.take())
	require.Len(t, faults, 3)
	assert.Equal(t, &phases.SystemError{System: "fails", Phase: phases.FixedUpdate, Err: errBoom}, faults[0])
	assert.ErrorContains(t, faults[1], `system "fails" failed in FixedUpdate at step 1: panic: ecs: *phases_test.tag is a pointer`)
	assert.Contains(t, string(faults[1].Stack), "runtime_test.go")
	assert.ErrorIs(t, faults[2], errBoom)
	s.Spawn(tag{})
	assert.Equal(t, 1, ecs.Count(s, ecs.With[tag]()))
}

func TestFaultsPastTheLimitAreCounted(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.FixedUpdate, "fails", func(*phases.Context) error { return errBoom })
	start(t, rt, 0)
	assert.ErrorContains(t, frame(rt, 1500), "and 500 more faults")
}

func TestACrashOnAWorkerIsReportedOnceAndHangsNothing(t *testing.T) {
	for want, crash := range map[string]func(){"panic: boom": func() { panic("boom") }, "runtime.Goexit": runtime.Goexit} {
		rt := phases.NewSceneRuntime(phases.WithWorkers(3))
		rt.Add(phases.FixedUpdate, "crash", phases.Rows1(func(r *phases.Rows, _ []counter) {
			if r.Step >= 1 && r.Step < 4 {
				crash()
			}
		}))
		rt.Add(phases.FixedUpdate, "count", increment)
		rt.AddFunc(phases.FixedUpdate, "barrier", idle, phases.Every(2))
		s := start(t, rt, 30_000)

		faults := faultsIn(t, frame(rt, 4))
		require.Len(t, faults, 1)
		assert.ErrorContains(t, faults[0], want)
		assert.Equal(t, "crash at 1", fmt.Sprint(faults[0].System, " at ", faults[0].Step))
		require.NoError(t, frame(rt, 4))
		ecs.Each1(s, func(e ecs.Entity, c *counter) { require.Equal(t, e.ID()+7, uint32(*c)) })
	}
}

func TestGoexitOnTheTickingGoroutineIsReportedByTheNextFrame(t *testing.T) {
	first := true
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "exit", phases.Rows1(func(*phases.Rows, []counter) {
		if first {
			first = false
			runtime.Goexit()
		}
	}))
	s := start(t, rt, 1)
	gone := make(chan struct{})
	go func() { defer close(gone); _ = frame(rt, 1) }()
	<-gone
	assert.ErrorContains(t, frame(rt, 1), "Goexit")
	assert.NoError(t, frame(rt, 1))
	s.Spawn(tag{})
	assert.Equal(t, 2, ecs.Count(s))
}

func TestAnOpenRawQueryIsBlamedOnItsSystem(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.FixedUpdate, "leaky", func(c *phases.Context) error {
		q := c.Scene.World().Query(arche.All())
		for q.Next() {
			if c.Step == 0 {
				return nil
			}
		}
		return nil
	})
	rt.AddFunc(phases.FixedUpdate, "spawner", func(c *phases.Context) error { c.Scene.Spawn(tag{}); return nil })
	s := start(t, rt, 2)
	faults := faultsIn(t, frame(rt, 2))
	require.Len(t, faults, 1)
	assert.ErrorContains(t, faults[0], `"leaky" failed in FixedUpdate at step 0: it left a raw Arche query open`)
	assert.Equal(t, 4, s.Len())

	s.World().Query(arche.All())
	assert.ErrorContains(t, frame(rt, 1), "outside any system")
	assert.Equal(t, 5, s.Len())
}

func TestErrDoneFinishesTheStepAndTheFrame(t *testing.T) {
	for _, end := range []error{phases.ErrDone, fmt.Errorf("extinct: %w", phases.ErrDone), errors.Join(phases.ErrDone, errBoom)} {
		var ran diary
		rt := allPhases(&ran)
		rt.AddFunc(phases.FixedUpdate, "end", func(*phases.Context) error { return end }, phases.Before("FixedUpdate"))
		rt.Add(phases.FixedUpdate, "count", increment)
		s := start(t, rt, 1)
		steps, err := rt.RunFrame(phases.Frame{Steps: 4, Fixed: step})
		if errors.Is(end, errBoom) {
			assert.Len(t, faultsIn(t, err), 1)
		} else {
			assert.Same(t, phases.ErrDone, err)
		}
		assert.Equal(t, 1, steps)
		assert.Equal(t, []string{"Startup", "FixedUpdate", "Update", "LateUpdate", "Shutdown"}, ran.take())
		assert.False(t, rt.IsRunning())
		ecs.Each1(s, func(_ ecs.Entity, c *counter) { assert.Equal(t, counter(1), *c) })
	}
}

func TestAFaultOutranksErrDone(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Update, "end", func(*phases.Context) error { return phases.ErrDone })
	rt.AddFunc(phases.Shutdown, "fail", func(*phases.Context) error { return errBoom })
	start(t, rt, 0)
	err := frame(rt, 1)
	assert.ErrorIs(t, err, errBoom)
	assert.NotErrorIs(t, err, phases.ErrDone)
}

func TestStopInsideAFrameWaitsForItsEnd(t *testing.T) {
	var ran diary
	rt := allPhases(&ran)
	rt.AddFunc(phases.FixedUpdate, "stop", func(c *phases.Context) error {
		assert.Error(t, rt.Update(step))
		assert.Error(t, rt.Start(c.Scene))
		return rt.Stop()
	})
	start(t, rt, 0)
	require.NoError(t, frame(rt, 2))
	assert.Equal(t, []string{"Startup", "FixedUpdate", "FixedUpdate", "Update", "LateUpdate", "Shutdown"}, ran.take())
}

func TestAProbeSeesTheFirstEveryNthAndLastStep(t *testing.T) {
	var seen []counter
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "count", increment)
	seam.Open(rt).AddProbe(run.Probe{Name: "probe", Every: 3, Take: func(uint64, time.Duration) error {
		ecs.Each1(rt.Scene(), func(_ ecs.Entity, c *counter) { seen = append(seen, *c) })
		return nil
	}})
	start(t, rt, 1)
	require.NoError(t, errors.Join(frame(rt, 4), frame(rt, 4), rt.Stop()))
	assert.Equal(t, []counter{0, 3, 6, 8}, seen)
}
