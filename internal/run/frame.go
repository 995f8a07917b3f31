package run

import (
	"fmt"
	"runtime/trace"
	"time"

	"github.com/tactus/tactus/internal/exec"
)

// Frame is the work of one frame. phases.Frame describes its fields.
type Frame struct {
	Steps                   int
	Fixed, Delta, RealDelta time.Duration
	Alpha                   float64
}

func (f *Frame) check() error {
	if f.Steps < 0 || f.Fixed < 0 || f.Delta < 0 || f.RealDelta < 0 {
		return fmt.Errorf("phases: the frame %+v has a negative count or time", *f)
	}
	return nil
}

// runFrame is the order of a frame.
func (l *Loop) runFrame() error {
	r, f := l.Runtime, &l.due.Frame
	defer l.count() // in case a system exits the goroutine

	r.rollBack(f)
	r.TakeSwitches()
	r.tellFrame(f, func(o *Observer) func(Frame) error { return o.BeforeFrame })
	if r.Running.Load() { // a system may have stopped the runtime during the rollback
		r.Exec.Faults.Add(r.deliverInbox())
		r.tellDelivered()
		r.beginFrame()
		r.takeFirstProbes()
		r.runSteps(f.Steps, f.Fixed)
		r.endSteps()
		r.runUpdates(f)
		r.endFrame()
	}
	done := r.stopIfEnded()
	l.count()
	r.TakeSwitches()
	r.keepFrame(f)
	r.tellFrame(f, func(o *Observer) func(Frame) error { return o.AfterFrame })
	return r.tellOutcome(r.outcome(done))
}

// RunFrame runs the steps of f and then the given phases, without a loop.
func (r *Runtime) RunFrame(f Frame, then ...Phase) (steps int, err error) {
	if err := f.check(); err != nil {
		return 0, err
	}
	err = r.direct(func() {
		if !r.Running.Load() {
			r.Exec.Faults.Add(ErrNotRunning)
			return
		}
		r.TakeSwitches()
		r.beginFrame()
		r.takeFirstProbes()
		if f.Steps > 0 || f.Fixed > 0 {
			steps = r.runSteps(f.Steps, f.Fixed)
		}
		for _, p := range then {
			r.runUpdate(p, &f)
		}
		r.endFrame()
	})
	return steps, err
}

// beginFrame lets edits, switches and the profile's setting take effect.
func (r *Runtime) beginFrame() {
	r.refresh()
	r.Exec.BeginFrame(exec.Settings{Seed: r.Seed, TileRows: r.tileRows, Auditing: r.afterSystem != nil})
	watch := &r.Exec.Watch
	r.measuring = r.activeProfiler()
	if r.onDetour {
		r.measuring = nil
	}
	watch.Profiling, watch.Tracing = r.measuring != nil, trace.IsEnabled()
	if watch.Profiling {
		watch.Lap()
		r.began = watch.LapEnd()
	}
	r.CloseLeaks()
	if r.leaked {
		r.leaked = false
		r.Exec.Faults.Add(errOldLeak)
	}
}

func (r *Runtime) endFrame() {
	if r.measuring != nil && r.replay == nil && r.Turn.Phase != Startup && r.Turn.Phase != Shutdown {
		r.measuring.frames.Add(r.Exec.Watch.LapEnd() - r.began + r.measuring.uncounted)
		r.measuring.uncounted = 0
	}
	if r.Exec.Faults.Any() {
		if torn := r.Exec.Faults.TakeTorn(); torn != nil {
			r.MarkUnrepeatable(fmt.Errorf("a panic left some rows undone, and another run may leave others: %w", torn))
		}
	}
	if r.overflowed {
		r.reportLostEvents()
	}
}

// stopIfEnded stops the run if a system has ended it, and reports whether that was by ErrDone.
func (r *Runtime) stopIfEnded() (done bool) {
	done = r.Done
	if done || r.stop.Load() == stopAfterPhases {
		r.shutDown()
	}
	return done
}

// outcome takes the faults. Without any, it returns ErrDone if done is set.
func (r *Runtime) outcome(done bool) error {
	switch {
	case r.Exec.Faults.Any():
		return r.Exec.Faults.Take()
	case done:
		return ErrDone
	}
	return nil
}

// runUpdates runs Update and LateUpdate.
func (r *Runtime) runUpdates(f *Frame) {
	done := r.Done
	r.runUpdate(Update, f)
	r.runUpdate(LateUpdate, f)
	if r.Script.Muted {
		r.Done = done || r.Script.Ends
	}
}

// HasUpdates reports whether Update or LateUpdate has anything to run in this frame.
func (r *Runtime) HasUpdates() bool {
	return len(r.plans[Update].tasks) > 0 || len(r.plans[LateUpdate].tasks) > 0
}

// runUpdate runs Update or LateUpdate.
func (r *Runtime) runUpdate(p Phase, f *Frame) {
	count := &r.Now.Updates
	if p == LateUpdate {
		count = &r.Now.LateUpdates
	}
	r.runPhase(p, f, *count)
	*count++
}

// runPhase runs a phase other than FixedUpdate.
func (r *Runtime) runPhase(p Phase, f *Frame, ordinal uint64) {
	turn, plan := &r.Turn, &r.plans[p]
	turn.Phase = p
	if len(plan.tasks) == 0 {
		return
	}
	turn.ordinal = ordinal
	turn.Time = exec.Time{Delta: f.Delta, Dt: f.Delta.Seconds(), RealDelta: f.RealDelta, Elapsed: r.Now.Elapsed, Step: r.Now.Step, Alpha: f.Alpha}
	r.dispatch(plan)
	r.dispatch(&endOfPhase)
}
