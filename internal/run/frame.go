package run

import (
	"cmp"
	"context"
	"time"
)

// Frame is the work of one frame. phases.Frame describes its fields.
type Frame struct {
	Steps                   int
	Fixed, Delta, RealDelta time.Duration
	Alpha                   float64
}

// Plan is a frame as decided before it runs, so that changes made during it take
// effect at the next.
type Plan struct {
	Frame
	Clock Clock // with the frame's time offered, and its steps not yet spent
	Cost  Cost
}

// Cost says how the ledger counts a frame.
type Cost uint8

// The costs.
const (
	Spent    Cost = iota // its steps come out of the pending time
	Granted              // its steps were asked for outright
	recorded             // the plan's ledger counts it already
)

// Frame takes the turn, and runs the frame that decide fills into p if it returns
// true. decide is called with the lock held. Frame reports whether the run goes on.
func (l *Loop) Frame(ctx context.Context, run uint64, p *Plan, decide func() bool) (alive bool, err error) {
	l.Lock()
	if err := l.awaitTurn(ctx, runner); err != nil {
		l.Unlock()
		return false, err
	}
	p.Clock, p.Cost = l.clock, Spent
	alive = l.Lives(run)
	planned := alive && decide()
	l.inFrame = planned
	l.Unlock()
	return alive, l.withTurn(func() error {
		if !planned {
			return nil
		}
		return l.runFrame(p)
	})
}

// runFrame is the order of a frame.
func (l *Loop) runFrame(p *Plan) error {
	r := l.Runtime
	first, counted := r.Now, false
	defer func() {
		if !counted { // a system has exited the goroutine
			l.count(p, first)
		}
	}()

	err := r.tellFrame(&p.Frame, func(o *Observer) func(Frame) error { return o.Correct })
	r.TakeSwitches()
	err = Join(err, r.tellFrame(&p.Frame, func(o *Observer) func(Frame) error { return o.BeforeFrame }))
	if r.Running.Load() { // a system may have stopped the runtime during a rollback
		err = Join(err, r.DeliverInbox())
		r.tellDelivered()
		err = Join(err, r.RunFrame(p.Frame)) // the steps, Update, LateUpdate, and after ErrDone, Shutdown
	}
	l.count(p, first)
	counted = true
	r.TakeSwitches()
	err = Join(err, r.tellFrame(&p.Frame, func(o *Observer) func(Frame) error { return o.AfterFrame }))
	for _, o := range r.observers {
		if o.meter != nil && r.Profiling {
			o.meter.Calls.Add(1)
		}
		if o.Failed != nil && err != nil && !IsDone(err) {
			o.Failed(err)
		}
	}
	return err
}

// count has the ledger count a frame that began at first, and leaves in p the steps that ran.
func (l *Loop) count(p *Plan, first Progress) {
	now := l.Runtime.Now
	if now.Step < first.Step { // late input has ended the run in the past
		p.Clock.takeBack(first.Step-now.Step, first.Elapsed-now.Elapsed)
	}
	switch p.Steps = int(now.Step - min(first.Step, now.Step)); p.Cost {
	case Spent:
		p.Clock.spend(p.Steps)
	case Granted:
		p.Clock.Grant(p.Steps, p.Fixed)
		p.Clock.Frames++
	}
	p.Clock.Alpha = p.Alpha
	l.Lock()
	if l.clock.SetLedger(&p.Clock); l.dropWanted {
		l.clock.dropSteps()
	}
	if l.Runtime.Interrupted.Load() {
		l.Runtime.Interrupted.Store(false)
	}
	if l.inFrame, l.dropWanted = false, false; l.Runtime.Running.Load() {
		l.Pause.Reach(now.Step)
	} else {
		l.clock.close()
	}
	l.Unlock()
}

// Direct drives the loop like Advance, so call it outside Hold. Each call of frame
// by script runs f, paused or not, under the settings and scale of after, and then
// takes its ledger. Meanwhile Send drops events, and only [Runtime.Force] switches.
func (l *Loop) Direct(ctx context.Context, script func(frame func(f Frame, after Clock) error) error) error {
	return l.Drive(Advance, func(run uint64) error {
		l.Runtime.setPlaying(true)
		defer l.Runtime.setPlaying(false)
		var p Plan
		return script(func(f Frame, after Clock) error {
			if err := cmp.Or(ctx.Err(), after.Check()); err != nil {
				return err
			}
			after.repair()
			alive, err := l.Frame(ctx, run, &p, func() bool {
				before := p.Clock
				p, l.clock = Plan{f, after, recorded}, after
				l.clock.SetLedger(&before)
				return true
			})
			if err == nil && !alive {
				return ErrNotRunning
			}
			return err
		})
	})
}

func (r *Runtime) setPlaying(playing bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.playing = playing
}
