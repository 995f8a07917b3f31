package loop

import (
	"context"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// Run ticks by the monotonic clock, once per fixed step and without drift, until
// ctx ends or the loop stops. A frame that comes late is given all the steps'
// time that has passed. If the step is longer than MaxFrameDeltaTime, Run ticks
// as much more often as it takes to lose no time to the clamp.
//
// It uses no CPU while paused, and the paused time is not made up. It returns
// ctx.Err(), which leaves the loop running; the first frame's faults, which does
// too; or nil if the run ends. On a stopped loop it returns [ErrNotRunning].
func (l *RuntimeLoop) Run(ctx context.Context) error {
	return l.inner.Drive(run.Run, func(start uint64) error {
		wall, pause, changed := &wallClock{}, &l.inner.Pause, make(chan struct{}, 1)
		l.setWall(wall)
		defer l.setWall(nil)
		l.inner.Runtime.Notify(changed)
		defer l.inner.Runtime.Notify(nil)

		timer := time.NewTimer(0)
		defer timer.Stop()
		for {
			if alive, err := l.sleep(ctx, start, timer, changed); err != nil || !alive {
				return err
			}
			alive, err := l.frame(ctx, start, func() bool {
				if pause.Reach(l.inner.Runtime.Step()); pause.On {
					return l.planTick(period(l.plan.Clock), l.inner.StepLimit)
				}
				dt := wall.take(period(l.plan.Clock))
				return dt > 0 && l.planTick(dt, l.inner.StepLimit)
			})
			if err != nil || !alive {
				return err
			}
		}
	})
}

func (l *RuntimeLoop) setWall(wall *wallClock) {
	l.inner.Lock()
	defer l.inner.Unlock()
	l.wall = wall
}

// sleep waits until a frame is due, and reports whether the run goes on.
func (l *RuntimeLoop) sleep(ctx context.Context, start uint64, timer *time.Timer, changed <-chan struct{}) (alive bool, err error) {
	for ctx.Err() == nil {
		wait := period(l.inner.Clock())
		l.inner.Lock()
		alive, pause := l.inner.Lives(start), l.inner.Pause
		l.wall.follow(pause.On)
		wait -= l.wall.banked
		l.inner.Unlock()

		switch {
		case !alive:
			return false, nil
		case pause.HoldsBack():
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
func period(c run.Clock) time.Duration {
	if c.MaxFrame == 0 || c.Fixed <= c.MaxFrame {
		return c.Fixed
	}
	parts := (c.Fixed-1)/c.MaxFrame + 1
	return (c.Fixed-1)/parts + 1
}

// wallClock is the unpaused time that Run has yet to give to a frame. The loop's
// lock guards it.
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
	if w.untaken(); paused {
		w.since = time.Time{}
	} else if w.since.IsZero() {
		w.since = time.Now()
	}
}
