package play

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Own makes the session the loop's driver, and returns the func that drives. Call
// it before the session is shared.
//
// The func runs the loop by the wall clock until ctx ends. A fault is given to
// report, and pauses the loop. After the run has ended, Stop and Rewind start it again.
func (s *Session) Own(report func(fault error)) (drive func(ctx context.Context) error) {
	s.revived, s.origin, s.clock = make(chan struct{}, 1), s.inner.Origin.Load(), s.inner.Clock()
	return func(ctx context.Context) error {
		s.driving.Store(true)
		defer s.driving.Store(false)
		for ctx.Err() == nil {
			s.awaitRestart()
			calls := s.inner.Driving().Calls
			switch err := s.loop.Run(ctx); {
			case ctx.Err() != nil:
			case s.inner.Driving().Calls == calls:
				return err // another driver is at work
			case err == nil || errors.Is(err, loop.ErrNotRunning) && !errors.As(err, new(*phases.SystemError)):
				s.awaitRevival(ctx)
			default:
				s.loop.Pause()
				s.noteUnseen(ctx, err)
				report(err)
			}
		}
		return ctx.Err()
	}
}

// awaitRestart waits out a restart, in which the loop runs for a moment before it is paused.
func (s *Session) awaitRestart() {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
}

func (s *Session) awaitRevival(ctx context.Context) {
	if s.loop.IsRunning() {
		return
	}
	select {
	case <-s.revived:
	case <-ctx.Done():
	}
}

// noteUnseen keeps a fault that no observer was there to hear, so that a page
// opened later can say why the loop is paused.
func (s *Session) noteUnseen(ctx context.Context, fault error) {
	_ = s.inner.Hold(ctx, func() error { // it fails only once ctx has ended
		if s.unobserve == nil {
			s.failed(fault)
		}
		return nil
	})
}

func (s *Session) wakeDriver() {
	select {
	case s.revived <- struct{}{}:
	default:
	}
}

// longestFrame is about how long a frame may be when the session drives. Steps
// that are fused cannot be paused between, so slow ones get frames of their own.
const longestFrame = 500 * time.Millisecond

func (s *Session) limitSteps(took time.Duration, steps int) {
	if s.revived != nil && steps > 0 && took > 0 {
		s.inner.LimitSteps(int(min(max(longestFrame*time.Duration(steps)/took, 1), math.MaxInt32)))
	}
}

// A host that has not called Tick or Advance for this long is taken to have left.
const driverSilence = 2 * time.Second

// driver tells a host that is between two calls from no driver at all.
type driver struct {
	sync.Mutex
	calls uint64
	heard time.Time
}

func (s *Session) driverName() run.Driver {
	if s.driving.Load() && s.loop.IsRunning() {
		return run.Run
	}
	d := &s.driver
	d.Lock()
	defer d.Unlock()
	now := s.inner.Driving()
	if now.Calls != d.calls {
		d.calls, d.heard = now.Calls, time.Now()
	}
	if now.Active || now.Driver != run.Run && time.Since(d.heard) < driverSilence {
		return now.Driver
	}
	return ""
}
