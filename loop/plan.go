package loop

import (
	"context"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// plan is the next frame, with what the warnings need to know of it.
type plan struct {
	run.Plan
	ticked  bool // the frame was given time, and not steps
	clamped bool // the clamp has taken some of that time
	behind  bool // the frame cannot run all the time that it was given
}

// frame runs the frame that decide plans, if it returns true, and reports whether
// the run goes on. decide is called with the loop's lock and its turn.
func (l *RuntimeLoop) frame(ctx context.Context, start uint64, decide func() bool) (alive bool, err error) {
	l.plan.ticked = false
	if alive, err = l.inner.Frame(ctx, start, &l.plan.Plan, decide); l.plan.ticked {
		l.warnings.consider(&l.plan)
	}
	return alive, err
}

// planTick follows the rules of Tick, and reports whether there is a frame to run.
// Unless limit is zero, the frame has no more steps than that.
func (l *RuntimeLoop) planTick(dt time.Duration, limit int) bool {
	p, c, pause, now := &l.plan, &l.plan.Clock, &l.inner.Pause, l.inner.Runtime.Step()
	if pause.Reach(now); pause.HoldsBack() {
		return false
	}
	if pause.FixedSteps > 0 {
		pause.FixedSteps--
		l.planSteps(1)
		return true
	}
	pause.Frame = false

	dropped := c.Dropped
	p.Fixed, p.Delta, p.RealDelta = c.Fixed, c.Offer(dt), max(dt, 0)
	p.Steps, p.ticked, p.clamped = c.Due(), true, c.Dropped > dropped
	p.behind = p.clamped || c.Pending-run.StepsTime(p.Steps, c.Fixed) >= c.Fixed
	if pause.Armed {
		p.Steps = int(min(uint64(p.Steps), pause.At-now))
	}
	if limit > 0 {
		p.Steps = min(p.Steps, limit)
	}
	p.Alpha = c.AlphaAfter(p.Steps)
	return true
}

func (l *RuntimeLoop) planSteps(steps int) {
	p := &l.plan
	dt := run.StepsTime(steps, p.Clock.Fixed)
	p.Frame, p.Cost = run.Frame{Steps: steps, Fixed: p.Clock.Fixed, Delta: dt, RealDelta: dt, Alpha: 1}, run.Granted
}
