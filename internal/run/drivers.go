package run

import (
	"cmp"
	"context"
	"time"
)

// Driver is one of the three methods that run frames.
type Driver string

// The drivers.
const (
	Tick    Driver = "Tick"
	Advance Driver = "Advance"
	Run     Driver = "Run"
)

// Driving is what is known of whoever runs a loop's frames.
type Driving struct {
	Driver Driver // of the latest call; empty before the first
	Active bool   // that call has not returned
	Calls  uint64 // of all drivers, those that ran no frame too
}

// Driving returns what is known of the driver.
func (l *Loop) Driving() Driving {
	l.lock()
	defer l.unlock()
	return l.driving
}

// Tick runs one frame that took dt.
func (l *Loop) Tick(dt time.Duration) error {
	if err := l.beginDriving(Tick); err != nil {
		return err
	}
	defer l.endDriving()
	_, err := l.frame(context.Background(), func() bool { return l.tickDue(dt, 0) })
	l.warnings.consider(&l.due)
	return err
}

// Advance runs so many fixed steps.
func (l *Loop) Advance(ctx context.Context, steps int) error {
	return l.drive(Advance, func() error {
		for steps > 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			alive, err := l.frame(ctx, func() bool {
				l.due.grant(min(steps, l.clock.MaxSteps))
				steps -= l.due.Steps
				return true
			})
			if err != nil || !alive {
				return err
			}
		}
		return nil
	})
}

// Direct drives the loop like Advance, so call it outside Hold. Each call of frame
// by script runs f, paused or not, under the settings and scale of after, and then
// takes its ledger. Meanwhile Send drops events, and only [Runtime.Force] switches.
func (l *Loop) Direct(ctx context.Context, script func(frame func(f Frame, after Clock) error) error) error {
	return l.drive(Advance, func() error {
		l.Runtime.setPlaying(true)
		defer l.Runtime.setPlaying(false)
		return script(func(f Frame, after Clock) error {
			if err := cmp.Or(ctx.Err(), after.Check(), f.check()); err != nil {
				return err
			}
			after.repair()
			alive, err := l.frame(ctx, func() bool {
				before := l.clock
				l.due.Frame, l.due.clock, l.due.cost, l.clock = f, after, recorded, after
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

// beginDriving makes the caller the loop's one driver.
func (l *Loop) beginDriving(driver Driver) error {
	l.lock()
	defer l.unlock()
	if l.driving.Active {
		return errDriven
	}
	l.driving, l.driven = Driving{Driver: driver, Active: true, Calls: l.driving.Calls + 1}, l.starts
	return nil
}

func (l *Loop) endDriving() {
	l.Runtime.mu.Lock()
	l.driving.Active = false
	l.Runtime.mu.Unlock()
}

// drive calls frames as the driver of a running loop. The end of the run is no error.
func (l *Loop) drive(driver Driver, frames func() error) error {
	if err := l.beginDriving(driver); err != nil {
		return err
	}
	defer l.endDriving()
	if !l.Runtime.Running.Load() {
		return ErrNotRunning
	}
	if err := frames(); !IsDone(err) {
		return err
	}
	return nil
}

// lives reports, under mu, whether the run that the driver began with goes on.
func (l *Loop) lives() bool {
	return l.Runtime.Running.Load() && l.starts == l.driven && l.Runtime.stop.Load() == goOn
}

// frame takes the scene's lock, and runs the frame that decide fills into l.due if it
// returns true. decide is called under mu. frame reports whether the run goes on.
func (l *Loop) frame(ctx context.Context, decide func() bool) (alive bool, err error) {
	r, d := l.Runtime, &l.due
	d.behind = unknown
	r.mu.Lock()
	if err := r.acquire(ctx, driver); err != nil {
		r.mu.Unlock()
		return false, err
	}
	l.followStops()
	d.clock, d.cost, d.from = l.clock, spent, r.Now
	alive = l.lives()
	l.inFrame = alive && decide()
	r.mu.Unlock()
	defer r.release(&err)
	if l.inFrame {
		err = l.runFrame()
	}
	return alive, err
}
