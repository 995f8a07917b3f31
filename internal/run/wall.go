package run

import (
	"context"
	"time"
)

// Run ticks by the monotonic clock until ctx ends or the loop stops.
func (l *Loop) Run(ctx context.Context) error {
	return l.drive(Run, func() error {
		changed := make(chan struct{}, 1)
		l.setWall(new(wallClock))
		defer l.setWall(nil)
		l.Runtime.wake.Store(&changed)
		defer l.Runtime.wake.Store(nil)

		timer := time.NewTimer(0)
		defer timer.Stop()
		for {
			if alive, err := l.sleep(ctx, timer, changed); err != nil || !alive {
				return err
			}
			alive, err := l.frame(ctx, l.wallDue)
			l.warnings.consider(&l.due)
			if err != nil || !alive {
				return err
			}
		}
	})
}

// wallDue is tickDue for the time that has passed, or for one period while paused.
func (l *Loop) wallDue() bool {
	dt := period(l.clock)
	l.pause.reach(l.Runtime.Now.Step)
	if !l.pause.On {
		dt = l.wall.take(dt)
	}
	return dt > 0 && l.tickDue(dt, l.stepLimit)
}

func (l *Loop) setWall(wall *wallClock) {
	l.lock()
	defer l.unlock()
	l.wall = wall
}

// sleep waits until a frame is due, and reports whether the run goes on.
func (l *Loop) sleep(ctx context.Context, timer *time.Timer, changed <-chan struct{}) (alive bool, err error) {
	for ctx.Err() == nil {
		l.lock()
		alive, pause := l.lives(), l.pause
		l.wall.follow(pause.On)
		wait := period(l.clock) - l.wall.banked
		l.unlock()

		switch {
		case !alive:
			return false, nil
		case pause.holdsBack():
			timer.Stop()
		case pause.On || wait <= 0:
			return true, nil
		default:
			timer.Reset(wait)
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-timer.C:
		}
	}
	return false, ctx.Err()
}

// period is the time between two frames of Run: the step, in as few equal parts
// as pass the clamp.
func period(c Clock) time.Duration {
	if c.MaxFrame == 0 || c.Fixed <= c.MaxFrame {
		return c.Fixed
	}
	parts := (c.Fixed-1)/c.MaxFrame + 1
	return (c.Fixed-1)/parts + 1
}

// wallClock is the unpaused time that Run has yet to give to a frame. The runtime's
// mu guards it.
type wallClock struct {
	banked time.Duration
	since  time.Time // when it last started or was read; zero while paused
}

func (w *wallClock) untaken() time.Duration {
	if !w.since.IsZero() {
		now := time.Now()
		w.banked, w.since = w.banked+now.Sub(w.since), now
	}
	return w.banked
}

// take removes whole periods only. The timer's lateness stays behind, so it
// neither adds up nor reaches the frames as jitter.
func (w *wallClock) take(period time.Duration) time.Duration {
	taken := w.untaken() / period * period
	w.banked -= taken
	return taken
}

// follow stops or starts the clock. It does nothing without Run.
func (w *wallClock) follow(paused bool) {
	if w == nil {
		return
	}
	w.untaken()
	if paused {
		w.since = time.Time{}
	} else if w.since.IsZero() {
		w.since = time.Now()
	}
}
