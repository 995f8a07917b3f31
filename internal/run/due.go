package run

import "time"

// dueFrame is a frame as decided before it runs, so that changes made during it take
// effect at the next.
type dueFrame struct {
	Frame
	from   Progress
	clock  Clock // with the frame's time offered, and its steps not yet spent
	cost   cost
	behind behind
}

// cost says how the ledger counts a frame.
type cost uint8

const (
	spent    cost = iota // its steps come out of the pending time
	granted              // its steps were asked for outright
	recorded             // its ledger counts it already
)

// behind says whether a frame can run all the time that it was given.
type behind uint8

const (
	unknown behind = iota // it was given steps, or does not run
	onTime
	backlogged // whole steps stay pending
	clamped    // the clamp has taken some of the time
)

// tickDue follows the rules of Tick, and reports whether there is a frame to run.
// Unless limit is zero, the frame has no more steps than that.
func (l *Loop) tickDue(dt time.Duration, limit int) bool {
	return l.due.tick(dt, l.Runtime.Now.Step, &l.pause, l.brake, limit)
}

// tick is tickDue for a run at the step now.
func (d *dueFrame) tick(dt time.Duration, now uint64, pause *Pause, b brake, limit int) bool {
	c := &d.clock
	pause.reach(now)
	if pause.holdsBack() || pause.FixedSteps > 0 && b.room(now) == 0 {
		return false
	}
	if pause.FixedSteps > 0 {
		pause.FixedSteps--
		d.grant(1)
		return true
	}
	pause.Frame = false

	dropped := c.Dropped
	d.Fixed, d.Delta, d.RealDelta = c.Fixed, c.Offer(dt), max(dt, 0)
	wasClamped := c.Dropped > dropped
	if b.on {
		b.apply(c, d.Delta, now)
	}
	d.Steps, d.behind = c.Due(), onTime
	if wasClamped {
		d.behind = clamped
	} else if c.Pending-StepsTime(d.Steps, c.Fixed) >= c.Fixed {
		d.behind = backlogged
	}
	if pause.Armed {
		d.Steps = int(min(uint64(d.Steps), pause.At-now))
	}
	if limit > 0 {
		d.Steps = min(d.Steps, limit)
	}
	d.Alpha = c.AlphaAfter(d.Steps)
	return true
}

// grant makes d a frame of steps that were asked for outright.
func (d *dueFrame) grant(steps int) {
	dt := StepsTime(steps, d.clock.Fixed)
	d.Frame, d.cost = Frame{Steps: steps, Fixed: d.clock.Fixed, Delta: dt, RealDelta: dt, Alpha: 1}, granted
}

// count has the ledger count the frame, unless it has, and leaves in l.due the steps that ran.
func (l *Loop) count() {
	if !l.inFrame {
		return
	}
	r, d := l.Runtime, &l.due
	if r.Now.Step < d.from.Step { // late input has ended the run in the past
		d.clock.takeBack(d.from.Step-r.Now.Step, d.from.Elapsed-r.Now.Elapsed)
	}
	d.Steps = int(r.Now.Step - min(d.from.Step, r.Now.Step))
	switch d.cost {
	case spent:
		d.clock.spend(d.Steps)
	case granted:
		d.clock.Grant(d.Steps, d.Fixed)
		d.clock.Frames++
	case recorded:
	}
	d.clock.Alpha = d.Alpha
	l.lock()
	l.clock.SetLedger(&d.clock)
	if l.dropWanted {
		l.clock.dropSteps()
	}
	if r.interrupted.Load() {
		r.interrupted.Store(false)
	}
	l.inFrame, l.dropWanted = false, false
	if r.Running.Load() {
		l.pause.reach(r.Now.Step)
	} else {
		l.clock.close()
	}
	l.unlock()
}
