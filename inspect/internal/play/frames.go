package play

import (
	"context"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/loop"
)

const maxFrames = 240

// Frame is what one frame cost, and what it left undone. Times are in seconds.
type Frame struct {
	Step     uint64  `json:"step"` // completed by its end
	Steps    int     `json:"steps"`
	Repeated int     `json:"repeated"` // the steps that a rollback ran again ahead of them
	Cost     float64 `json:"cost"`
	Pending  float64 `json:"pending"`
	Dropped  float64 `json:"dropped"` // since Start
}

// frames is the latest frames that were watched.
type frames struct {
	began time.Time
	list  []Frame // cut back to maxFrames when it has twice that

	back      *uint64       // the step that a rollback has gone to since the last frame, or nil
	repeated  int           // by the rollback of the present frame
	rollbacks time.Duration // what the profile has counted for them so far
}

func (f *frames) rolledBack(step uint64) {
	if f.back == nil || step < *f.back {
		f.back = &step
	}
}

// rollbackTime returns what rollbacks have taken since the last call, as far as
// they were profiled. They are over before a frame begins for its observers.
func (f *frames) rollbackTime(r *run.Runtime) time.Duration {
	before := f.rollbacks
	_, _, f.rollbacks = r.Rollbacks()
	return max(f.rollbacks-before, 0)
}

func (f *frames) add(cost time.Duration, steps int, step uint64, stats loop.Stats) {
	if len(f.list) == 2*maxFrames {
		f.list = slices.Delete(f.list, 0, maxFrames)
	}
	f.list = append(f.list, Frame{step, steps, f.repeated, cost.Seconds(), stats.Pending.Seconds(), stats.Dropped.Seconds()})
}

// recent returns a copy of the latest frames that ended by the given step, so
// that the charts follow a rewind.
func (f *frames) recent(step uint64) []Frame {
	end := f.count(step)
	return append([]Frame{}, f.list[max(end-maxFrames, 0):end]...)
}

func (f *frames) count(step uint64) int {
	n := len(f.list)
	for n > 0 && f.list[n-1].Step > step {
		n--
	}
	return n
}

// begin starts a frame at the given step, and forgets those of another future.
func (f *frames) begin(step uint64) {
	f.list, f.began = f.list[:f.count(step)], time.Now()
	f.repeated = 0
	if f.back != nil && *f.back < step {
		f.repeated = int(step - *f.back)
	}
	f.back = nil
}

// Frames returns the latest frames that were watched, oldest first.
func (s *Session) Frames(ctx context.Context) (list []Frame, err error) {
	err = s.inner.Hold(ctx, func() error {
		list = s.frames.recent(s.runtime.Step())
		return nil
	})
	return list, err
}
