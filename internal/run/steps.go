package run

import (
	"log/slog"
	"math"
	"time"

	"github.com/tactus/tactus/internal/exec"
)

// runSteps runs a burst of fixed steps.
func (r *Runtime) runSteps(steps int, fixed time.Duration) (ran int) {
	turn, plan := &r.Turn, &r.plans[FixedUpdate]
	r.Fixed, r.InStep, turn.Phase = fixed, true, FixedUpdate
	r.setStepTime(&turn.Time)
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

// setStepTime makes t the time of the next step. It fills t in place: building it aside
// and copying would be a tenth of an empty frame.
func (r *Runtime) setStepTime(t *exec.Time) {
	switch {
	case r.Dt != nil:
		t.Dt = *r.Dt
	case t.Delta != r.Fixed: // else Dt is right already, whichever phase has set it
		t.Dt = r.Fixed.Seconds()
	}
	t.Delta, t.RealDelta, t.Alpha = r.Fixed, 0, 0
	t.Step, t.Elapsed, t.Replaying = r.Now.Step, r.Now.Elapsed, r.replay != nil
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
			if _, unread := event.(DelayedDigest); !unread {
				post(r, event, fromStep)
			}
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
