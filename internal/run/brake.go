package run

import (
	"math"
	"time"
)

// brake holds the frames of Tick and Run back, for a driver that waits for others' input.
type brake struct {
	on      bool
	horizon uint64  // no step from this one on may begin
	share   float64 // of each frame's time is dropped
}

// Brake has Tick drop a share of its time, begin no step from horizon on, and drop the
// time of those steps. It returns how many steps a Tick of dt would run, which no Tick
// exceeds until the next call, and whether the horizon holds any back.
func (l *Loop) Brake(dt time.Duration, horizon uint64, share float64) (steps int, stalled bool) {
	l.lock()
	defer l.unlock()
	now, pause, trial := l.clock.Steps, l.pause, dueFrame{clock: l.clock}
	trial.tick(dt, now, &pause, brake{true, math.MaxUint64, share}, 0)
	steps = min(trial.Steps, brake{on: true, horizon: horizon}.room(now))
	l.brake = brake{true, now + uint64(steps), share}
	return steps, steps < trial.Steps
}

// Braked reports whether Brake has been called, and ReleaseBrake not since.
func (l *Loop) Braked() bool {
	l.lock()
	defer l.unlock()
	return l.brake.on
}

// ReleaseBrake undoes Brake.
func (l *Loop) ReleaseBrake() {
	l.lock()
	defer l.unlock()
	l.brake = brake{}
}

// room returns how many steps may begin from the given one on.
func (b brake) room(now uint64) int {
	if !b.on {
		return math.MaxInt
	}
	return int(min(b.horizon-min(b.horizon, now), math.MaxInt))
}

// apply drops what b takes of the time that a frame has just offered c.
func (b brake) apply(c *Clock, offered time.Duration, now uint64) {
	c.withhold(time.Duration(float64(offered) * b.share))
	if room := b.room(now); c.Due() > room {
		// All but a nanosecond of the next step stays, so that Alpha does not run back.
		c.withhold(c.Pending + c.Jitter - StepsTime(room+1, c.Fixed) + 1)
	}
}

// withhold counts some of the pending time as dropped.
func (c *Clock) withhold(dt time.Duration) { c.Pending, c.Dropped = c.Pending-dt, c.Dropped+dt }
