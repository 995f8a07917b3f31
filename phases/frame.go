package phases

import (
	"fmt"
	"log/slog"
	"math"
	"runtime/trace"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/run"
)

func (rt *SceneRuntime) now() Time {
	return Time{Step: rt.inner.Now.Step, Elapsed: rt.inner.Now.Elapsed}
}

// turn numbers the runs of a phase, for Every and for random streams.
func (rt *SceneRuntime) turn(p Phase) uint64 {
	switch p {
	case FixedUpdate:
		return rt.inner.Now.Step
	case Update:
		return rt.inner.Now.Updates
	case LateUpdate:
		return rt.inner.Now.LateUpdates
	default:
		return 0
	}
}

// RunFrame runs a burst of fixed steps, then Update, then LateUpdate. It is what
// a loop calls. It returns how many steps ran, which is fewer than f.Steps only
// with [ErrDone], and the frame's faults as [*SystemError] values.
func (rt *SceneRuntime) RunFrame(f Frame) (steps int, err error) {
	err = rt.frame(&f, true, func() { steps = rt.runPhases(&f) })
	return steps, err
}

// runFrame is RunFrame for a loop, which takes the switches itself.
func (rt *SceneRuntime) runFrame(planned run.Frame) error {
	f := Frame(planned)
	return rt.frame(&f, false, func() { rt.runPhases(&f) })
}

func (rt *SceneRuntime) runPhases(f *Frame) (steps int) {
	if steps = rt.burst(f.Steps, f.Fixed); !rt.inner.Replaying() {
		rt.update(Update, f)
		rt.update(LateUpdate, f)
	}
	return steps
}

// FixedUpdate runs one fixed step of length dt, without a loop.
func (rt *SceneRuntime) FixedUpdate(dt time.Duration) error {
	return rt.frame(&Frame{Fixed: dt}, true, func() { rt.burst(1, dt) })
}

// Update runs that phase once, without a loop.
func (rt *SceneRuntime) Update(dt time.Duration) error { return rt.updateAlone(Update, dt) }

// LateUpdate runs that phase once, without a loop.
func (rt *SceneRuntime) LateUpdate(dt time.Duration) error { return rt.updateAlone(LateUpdate, dt) }

func (rt *SceneRuntime) updateAlone(p Phase, dt time.Duration) error {
	f := Frame{Delta: dt, RealDelta: dt}
	return rt.frame(&f, true, func() { rt.update(p, &f) })
}

// frame does what surrounds every call that runs systems on a started runtime.
func (rt *SceneRuntime) frame(f *Frame, takeSwitches bool, work func()) error {
	if f.Steps < 0 || f.Fixed < 0 || f.Delta < 0 || f.RealDelta < 0 {
		return fmt.Errorf("phases: the frame %+v has a negative count or time", *f)
	}
	if !rt.claim() {
		return errBusy
	}
	return rt.holding(func() {
		if !rt.inner.Running.Load() {
			rt.faults.add(ErrNotRunning)
			return
		}
		if takeSwitches {
			rt.inner.TakeSwitches()
		}
		rt.refresh()
		rt.beginFrame()
		watch := &rt.executor.watch
		start := watch.lapEnd
		rt.takeFirstProbes()
		if work(); watch.profiler != nil {
			watch.profiler.frames.Add(watch.lapEnd - start)
		}
		rt.endFrame()
	})
}

func (rt *SceneRuntime) beginFrame() {
	x := &rt.executor
	x.frame++
	x.seed, x.tiling.fixedRows, x.auditing = rt.inner.Seed, rt.inner.TileRows, rt.inner.AfterSystem != nil
	x.watch.profiler, x.watch.tracing = rt.activeProfiler(), trace.IsEnabled()
	if rt.inner.Profiling = x.watch.profiler != nil; rt.inner.Profiling {
		x.watch.lap()
	}
	if rt.inner.CloseLeaks(); rt.inner.Leaked {
		rt.inner.Leaked = false
		rt.faults.add(errOldLeak)
	}
}

func (rt *SceneRuntime) endFrame() {
	if len(rt.faults.list) > 0 {
		rt.noteTornRows()
	}
	for _, err := range rt.inner.Lost() {
		rt.faults.add(err)
	}
}

// noteTornRows tells a recording of a panic on tiles. Which rows that has left
// undone depends on the size of the tiles, which differs from run to run.
func (rt *SceneRuntime) noteTornRows() {
	for _, err := range rt.faults.list {
		fault, ok := err.(*SystemError) //nolint:errorlint // one that a system has wrapped is another runtime's
		if ok && fault.Stack != nil && slices.ContainsFunc(rt.schedule[fault.Phase], func(s *system) bool {
			_, onTiles := s.body.(tiled)
			return onTiles && s.name == fault.System
		}) {
			rt.inner.Spoil(fmt.Errorf("a panic left some rows undone, and another run may leave others: %w", fault))
			return
		}
	}
}

// burst runs fixed steps.
func (rt *SceneRuntime) burst(steps int, fixed time.Duration) (ran int) {
	rt.inner.Fixed = fixed
	r, t := rt.inner, rt.stepTime()
	t.Replaying, r.InStep = r.Replaying(), true
	for ; ran < steps && !r.Done && (t.Replaying || !r.Interrupted.Load()); ran++ {
		t.Step, t.Elapsed = r.Now.Step, r.Now.Elapsed
		if r.BeginStep(); rt.switched(FixedUpdate) {
			rt.replan(FixedUpdate)
		}
		if rt.dispatch(FixedUpdate, t); rt.flushEachStep {
			rt.executor.flush()
		}
		r.Now.Step++
		rt.noteReduces()
		if r.Now.Elapsed += fixed; r.Now.Elapsed < 0 {
			rt.stopElapsed()
		}
		if len(r.Probes) > 0 {
			rt.takeDueProbes()
		}
	}
	rt.executor.flush()
	r.InStep = false
	return ran
}

// stepTime returns rt.fixed, with the Delta and Dt of a step.
func (rt *SceneRuntime) stepTime() *Time {
	t := &rt.fixed
	if rt.dt != nil {
		t.Delta, t.Dt = rt.inner.Fixed, *rt.dt
	} else if t.Delta != rt.inner.Fixed {
		t.Delta, t.Dt = rt.inner.Fixed, rt.inner.Fixed.Seconds()
	}
	return t
}

// stopElapsed holds Elapsed at the longest Duration, and says so once.
func (rt *SceneRuntime) stopElapsed() {
	if rt.inner.Now.Elapsed = math.MaxInt64; !rt.warnedOfElapsed {
		rt.warnedOfElapsed = true
		slog.Warn("phases: Elapsed has reached 292 years, the longest Duration, and stays there; for a model's own time, use WithDt and Step",
			"step", rt.inner.Now.Step)
	}
}

func (rt *SceneRuntime) update(p Phase, f *Frame) {
	if len(rt.stages[p]) > 0 {
		t := rt.now()
		t.Delta, t.Dt, t.RealDelta, t.Alpha = f.Delta, f.Delta.Seconds(), f.RealDelta, f.Alpha
		rt.runPhase(p, t)
	}
	if p == Update {
		rt.inner.Now.Updates++
	} else {
		rt.inner.Now.LateUpdates++
	}
}

func (rt *SceneRuntime) runPhase(p Phase, t Time) {
	rt.dispatch(p, &t)
	rt.executor.flush()
}
