package play

import (
	"context"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// lease is how long somebody has promised to watch. A page that is closed, or
// whose machine is gone, simply fails to renew it.
type lease struct {
	until time.Time
	timer *time.Timer
}

// Watch records history, charts, frames, faults and the profile for at least d from
// now, and returns the state.
func (s *Session) Watch(ctx context.Context, d time.Duration) (state State, err error) {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	err = s.inner.Hold(ctx, func() error {
		s.watch(d)
		state = s.describe()
		return nil
	})
	return state, err
}

func (s *Session) watch(d time.Duration) {
	s.observe()
	s.profile.begin(s.loop.Runtime())
	if until := time.Now().Add(d); until.After(s.lease.until) {
		s.lease.stopTimer()
		s.lease.until, s.lease.timer = until, time.AfterFunc(d, s.expire)
	}
}

func (l *lease) taken() bool { return l.timer != nil }

func (l *lease) stopTimer() {
	if l.timer != nil {
		l.timer.Stop()
	}
}

func (s *Session) expire() {
	_ = s.inner.Hold(context.Background(), func() error { // it cannot fail on a goroutine of its own
		if !time.Now().Before(s.lease.until) {
			s.unwatch()
		}
		return nil
	})
}

// Record records history until Close.
func (s *Session) Record(ctx context.Context) error {
	return s.inner.Hold(ctx, func() error {
		s.observe()
		return nil
	})
}

// Close stops all recording and frees the history.
func (s *Session) Close() error {
	return s.inner.Hold(context.Background(), func() error {
		s.unwatch()
		s.history.clear()
		s.closed = true
		return nil
	})
}

func (s *Session) observe() {
	if s.unobserve == nil {
		s.frames.rollbackTime(s.runtime) // of frames that were not watched
		s.unobserve = s.inner.Observe(&run.Observer{
			BeforeFrame: s.beforeFrame, AfterFrame: s.afterFrame, Failed: s.failed, Started: s.started,
			RolledBack: s.rolledBack, AfterDo: func() { s.series.edited = true },
		})
	}
}

func (s *Session) unwatch() {
	if s.unobserve != nil {
		s.unobserve()
		s.series.dropAfter(s.runtime.Settled()) // nobody will hear if a rollback corrects them
	}
	s.profile.end(s.loop.Runtime())
	s.lease.stopTimer()
	if s.revived != nil {
		s.inner.LimitSteps(0)
	}
	s.unobserve, s.lease, s.load = nil, lease{}, load{}
}

// beforeFrame catches the beginning of play when the program, not the session,
// has let the loop go. After a failure, afterFrame tries again at its pace.
func (s *Session) beforeFrame(run.Frame) error {
	s.history.settle()
	if s.history.empty() && s.history.problem == nil {
		s.keepPaced()
	}
	if s.lease.taken() {
		s.chartBeforeFrame()
	}
	s.faults.latest = ""
	s.frames.begin(s.runtime.Step())
	return nil
}

func (s *Session) afterFrame(f run.Frame) error {
	took := time.Since(s.frames.began) + s.frames.rollbackTime(s.runtime)
	s.frames.add(took, f.Steps, s.runtime.Step(), s.loop.Stats())
	s.load.count(took)
	s.limitSteps(took, f.Steps)
	s.history.settle()
	if f.Steps > 0 && s.pace.allows() {
		s.keepPaced()
	}
	if s.lease.taken() {
		s.profile.pace(s.loop.Runtime(), s.load.high())
		s.chart()
	}
	return nil
}

func (s *Session) failed(err error) {
	s.faults.add(err)
	s.target.faulted = true
}

// started hears of a Start that the program has made, after which nothing of the old run holds.
func (s *Session) started() {
	if !s.history.frozen {
		s.settings.restore(nil)
		s.ForgetTakenBack()
		s.forgetRun()
	}
}

// forgetRun drops the record of a run that another has replaced.
func (s *Session) forgetRun() {
	s.history.clear()
	s.series.clear()
	s.frames.list, s.target, s.faults = nil, target{}, faults{}
	s.atEnd.Store(false)
	s.jumped()
}

// rolledBack hears that the steps after this one are being run again, with other input.
func (s *Session) rolledBack(step uint64) {
	watched := s.series.watched
	s.series.dropAfter(step)
	s.series.watched = watched // the steps have lost their points, but are no gap
	s.history.dropPredicted(step)
	s.frames.rolledBack(step)
}

func (s *Session) keepPaced() {
	defer s.pace.charge(time.Now(), paceShare)
	s.history.keep(nil)
}
