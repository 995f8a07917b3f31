package run

import (
	"fmt"
	"log/slog"
	"math"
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

	for _, t := range r.timelines {
		t.beginFrame(f)
	}
	if len(r.timelines) > 0 {
		r.releaseConfirmed()
	}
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
	for _, t := range r.timelines {
		t.endFrame(f)
	}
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
			r.Spoil(fmt.Errorf("a panic left some rows undone, and another run may leave others: %w", torn))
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

// runSteps runs a burst of fixed steps.
func (r *Runtime) runSteps(steps int, fixed time.Duration) (ran int) {
	turn, plan := &r.Turn, &r.plans[FixedUpdate]
	r.Fixed, r.InStep, turn.Phase, turn.Time = fixed, true, FixedUpdate, r.stepTime(fixed)
	for ; ran < steps && !r.Done && (r.replay != nil || !r.interrupted.Load()); ran++ {
		turn.Time.Step, turn.Time.Elapsed, turn.ordinal = r.Now.Step, r.Now.Elapsed, r.Now.Step
		r.beginStep()
		if plan.switches != r.Switches.Load() {
			r.replan(FixedUpdate)
		}
		r.dispatch(plan)
	}
	r.dispatch(&endOfPhase)
	r.InStep = false
	return ran
}

func (r *Runtime) stepTime(fixed time.Duration) exec.Time {
	t := exec.Time{Delta: fixed, Dt: fixed.Seconds(), Step: r.Now.Step, Elapsed: r.Now.Elapsed, Replaying: r.replay != nil}
	if r.Dt != nil {
		t.Dt = *r.Dt
	}
	return t
}

// beginStep takes in what has waited for the step that comes now: switches,
// input, and delayed events, in that order.
func (r *Runtime) beginStep() {
	step := r.Now.Step
	if r.replay != nil {
		r.replay(step)
	} else {
		if r.requested.Load() {
			r.takeSwitches(true)
		}
		for _, t := range r.timelines {
			t.deliver(step)
		}
		for _, o := range r.observers {
			if o.BeforeStep != nil {
				o.BeforeStep(step)
			}
		}
		r.tellDelivered()
	}
	if r.delayed.count > 0 {
		for _, event := range r.delayed.due.of[step] {
			post(r, event, fromStep)
		}
		r.delayed.drop(step)
	}
	for _, s := range r.reduces {
		s.reduced = false
	}
}

// endStep counts a step. Elapsed stops at the longest Duration, which is said once.
func (r *Runtime) endStep() {
	now := &r.Now
	now.Step++
	if now.Elapsed <= math.MaxInt64-r.Fixed {
		now.Elapsed += r.Fixed
		return
	}
	now.Elapsed = math.MaxInt64
	r.warnOfElapsed.Do(func() {
		slog.Warn("phases: Elapsed has reached 292 years, the longest Duration, and stays there; for a model's own time, use WithDt and Step",
			"step", now.Step)
	})
}

// endSteps comes between a frame's steps and its Update.
func (r *Runtime) endSteps() {
	if len(r.netted) > 0 {
		r.cancelNetChanges()
	}
	for _, t := range r.timelines {
		t.setPresent(r.Now.Step) // so that Update can confirm the steps of its own frame
	}
	r.Tell(func(o *Observer) func() { return o.AfterSteps })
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

// runAgain runs FixedUpdate alone, and calls feed ahead of each step. What the
// steps emit reaches only the readers in FixedUpdate. ErrDone only sets Done.
func (r *Runtime) runAgain(steps int, fixed time.Duration, feed func(step uint64)) {
	r.replay = feed
	defer func() { r.replay = nil }()
	r.beginFrame()
	ran := r.runSteps(steps, fixed)
	r.endFrame()
	if r.measuring != nil {
		r.replayed += r.Exec.Watch.LapEnd() - r.began
		r.measuring.repeated.Add(uint64(ran))
	}
}
