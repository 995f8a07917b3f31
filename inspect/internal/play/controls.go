package play

import (
	"context"
	"math"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
)

// Play resumes the loop.
func (s *Session) Play(ctx context.Context) error { return s.proceed(ctx, 0, s.loop.Resume) }

// StepFrame asks the driver for one frame.
func (s *Session) StepFrame(ctx context.Context) error { return s.proceed(ctx, 0, s.loop.StepFrame) }

// StepFixed asks the driver for one fixed step.
func (s *Session) StepFixed(ctx context.Context) error { return s.proceed(ctx, 0, s.loop.StepFixed) }

// RunTo plays until so many steps are complete.
func (s *Session) RunTo(ctx context.Context, step uint64) error {
	if step == 0 {
		return refuse("step 0 is not ahead; stop or rewind to go back")
	}
	return s.proceed(ctx, step, s.loop.Resume)
}

// proceed keeps the state that the loop is about to leave, and lets it go.
func (s *Session) proceed(ctx context.Context, target uint64, release func()) error {
	return s.inner.Hold(ctx, func() error {
		if err := s.controllable(); err != nil {
			return err
		}
		if now := s.runtime.Step(); target != 0 && target <= now {
			return refuse("step %d is not ahead of step %d; stop or rewind to go back", target, now)
		}
		if s.loop.IsPaused() {
			s.dropBacklog()
			s.series.dropAfter(s.runtime.Step())
			s.remeasure()
		}
		s.history.settle()
		if s.loop.IsPaused() || s.history.empty() {
			s.history.keep(nil)
		}
		if target != 0 || !s.target.faulted {
			s.aim(target)
		}
		s.faults.latest = ""
		release()
		s.describe()
		return nil
	})
}

// target is where RunTo pauses.
type target struct {
	step    uint64 // or zero
	faulted bool   // a fault came on the way, so that going on does not call it off
}

// aim sets the target of RunTo. Zero withdraws ours, and leaves alone a PauseAt
// that the program has made since we had one.
func (s *Session) aim(step uint64) {
	if step != 0 {
		s.loop.PauseAt(step)
	} else if s.target.step > s.runtime.Step() {
		s.loop.PauseAt(math.MaxUint64)
	}
	s.target = target{step: step}
}

// dropBacklog drops the pending time if it is more than one frame can run. A
// model that has fallen behind would otherwise run flat out when it next can.
func (s *Session) dropBacklog() {
	if c := s.inner.Clock(); c.Pending/c.Fixed > time.Duration(c.MaxSteps) {
		s.inner.DropPending()
	}
}

// Pause pauses the loop ahead of its next step. It does not wait for that.
func (s *Session) Pause() error {
	err := s.controllable()
	if err == nil {
		s.inner.Interrupt()
	}
	return err
}

// SetSpeed sets the time scale, and drops the steps that are owed at the old one.
func (s *Session) SetSpeed(scale float64) error {
	if err := s.notAdvancing(); err != nil {
		return err
	}
	changed := scale != s.loop.TimeScale()
	err := s.loop.SetTimeScale(scale)
	if err == nil && changed {
		s.inner.DropPending()
	}
	return err
}

// Switch switches a system on or off. A host that calls Advance again and again
// is refused between its calls too.
func (s *Session) Switch(name string, on bool) error {
	if s.driverName() == run.Advance {
		return errAdvancing
	}
	err := s.loop.Runtime().SetEnabled(name, on)
	if err == nil {
		s.dropBacklog()
	}
	return err
}

// Stop goes back to when play began, and forgets the history, so that what is
// edited next belongs to the state that the next Stop returns to.
func (s *Session) Stop(ctx context.Context) error {
	return s.travel(ctx, s.history.origin, func() {
		s.history.clear()
		s.series.clear()
	})
}

// Rewind goes to the latest kept step that is not after the given one. Later
// steps stay in the history until the loop goes on.
func (s *Session) Rewind(ctx context.Context, step uint64) error {
	return s.travel(ctx, func() (*moment, error) { return s.history.seek(step) }, func() {})
}

// travel restores the moment that choose returns, unless that is nil, and pauses.
func (s *Session) travel(ctx context.Context, choose func() (*moment, error), arrived func()) error {
	move := func(*ecs.Scene) error {
		if err := s.notAdvancing(); err != nil {
			return err
		}
		s.history.settle()
		m, err := choose()
		if err != nil {
			return err
		}
		s.aim(0)
		if m != nil {
			if err := s.arrive(m); err != nil {
				return err
			}
		}
		s.loop.Resume() // which forgets steps that were asked for
		s.loop.Pause()
		arrived()
		return nil
	}
	switch {
	case s.loop.IsRunning():
		return s.loop.Do(ctx, move)
	case s.revived == nil:
		return s.Look(ctx, move)
	default:
		return s.revive(ctx, choose, move)
	}
}

// arrive restores a moment.
func (s *Session) arrive(m *moment) error {
	if err := s.history.restore(m); err != nil {
		return err
	}
	s.jumped()
	s.faults.latest = ""
	s.atEnd.Store(m.ended && s.revived != nil)
	return nil
}

func (s *Session) jumped() {
	s.jumps++
	s.Survey.Jumped()
}
