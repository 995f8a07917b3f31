package run

import (
	"fmt"
	"math"
	"math/bits"
	"time"
)

// These bounds keep every sum below from overflowing.
const (
	longestFrame = time.Hour
	mostPending  = 365 * 24 * time.Hour
	mostOffered  = math.MaxInt64 - 2*mostPending
)

// DefaultStep is the length of a fixed step, unless the settings give one.
const DefaultStep = 20 * time.Millisecond

// Clock is the accumulator: arithmetic alone, with no wall clock, lock or scene.
// It counts whole nanoseconds, so no rounding builds up.
type Clock struct {
	// The settings, as loop.Settings describes them, and the time scale.
	Fixed, MaxFrame, Jitter time.Duration
	MaxSteps                int
	Drop                    bool
	Scale                   float64

	// The ledger, as loop.Stats describes it.
	Fraction                             float64 // of a nanosecond, left over from scaling
	Alpha                                float64 // what the last frame saw
	Frames, Steps                        uint64
	Offered, Simulated, Pending, Dropped time.Duration
}

// SetLedger copies the ledger of from, and keeps the settings and the scale.
func (c *Clock) SetLedger(from *Clock) {
	c.Fraction, c.Alpha, c.Frames, c.Steps = from.Fraction, from.Alpha, from.Frames, from.Steps
	c.Offered, c.Simulated, c.Pending, c.Dropped = from.Offered, from.Simulated, from.Pending, from.Dropped
}

func (c *Clock) repair() {
	if c.Fixed <= 0 {
		c.Fixed = DefaultStep
	}
	c.MaxFrame, c.MaxSteps, c.Jitter = max(c.MaxFrame, 0), max(c.MaxSteps, 1), min(max(c.Jitter, 0), c.Fixed/2)
}

// Check returns an error if no run can have this ledger or scale.
func (c Clock) Check() error {
	switch {
	case !(c.Fraction >= 0 && c.Fraction < 1) || !(c.Alpha >= 0 && c.Alpha <= 1) || min(c.Simulated, c.Dropped, c.Offered) < 0 ||
		c.Pending > mostPending || c.Offered > mostOffered+mostPending || c.Offered != c.Simulated+c.Pending+c.Dropped:
		return fmt.Errorf("loop: no run can have the ledger of %+v", c)
	case math.IsNaN(c.Scale) || math.IsInf(c.Scale, 0) || c.Scale < 0:
		return fmt.Errorf("loop: the time scale cannot be %v; use a finite number, zero or more", c.Scale)
	}
	return nil
}

// Offer takes in a frame's time, and returns it clamped and scaled.
func (c *Clock) Offer(dt time.Duration) time.Duration {
	dt = min(max(dt, 0), longestFrame)
	clamped := min(dt, c.MaxFrame)
	scaled := c.scaled(clamped)
	c.Offered += dt - clamped + scaled
	c.Dropped += dt - clamped
	c.Pending += scaled
	return scaled
}

func (c *Clock) scaled(dt time.Duration) time.Duration {
	if c.Scale == 1 {
		return dt
	}
	// The conversion forbids a fused multiply-add, which would round differently on arm64.
	exact := float64(float64(dt)*c.Scale) + c.Fraction
	if exact >= float64(longestFrame) {
		return longestFrame
	}
	whole := time.Duration(exact)
	c.Fraction = exact - float64(whole)
	return whole
}

// Due returns how many steps this frame should run.
func (c *Clock) Due() int {
	whole := max(c.Pending+c.Jitter, 0) / c.Fixed
	return int(min(int64(whole), int64(c.MaxSteps)))
}

// left returns the time that stays pending after a frame of so many steps.
func (c *Clock) left(steps int) time.Duration {
	left := c.Pending - time.Duration(steps)*c.Fixed
	if c.Drop && left > 0 {
		left %= c.Fixed
	}
	return min(left, mostPending)
}

// spend ends a frame that ran steps out of the pending time.
func (c *Clock) spend(steps int) {
	spent, left := time.Duration(steps)*c.Fixed, c.left(steps)
	c.Frames++
	c.Steps += uint64(steps)
	c.Simulated += spent
	c.Dropped += c.Pending - spent - left
	c.Pending = left
	if excess := c.Offered - mostOffered; excess > 0 {
		forgotten := min(excess, c.Dropped)
		c.Offered, c.Dropped, c.Simulated = mostOffered, c.Dropped-forgotten, c.Simulated-(excess-forgotten)
	}
}

// Grant counts steps that were asked for outright, and leaves the pending time alone.
func (c *Clock) Grant(steps int, fixed time.Duration) {
	granted := min(StepsTime(steps, fixed), max(mostOffered-c.Offered, 0))
	c.Alpha = 1
	c.Steps += uint64(steps)
	c.Offered += granted
	c.Simulated += granted
}

// takeBack counts steps that a rollback has undone as dropped time.
func (c *Clock) takeBack(steps uint64, took time.Duration) {
	took = min(took, c.Simulated)
	c.Steps, c.Simulated, c.Dropped = c.Steps-min(steps, c.Steps), c.Simulated-took, c.Dropped+took
}

// dropSteps drops the whole steps of the pending time.
func (c *Clock) dropSteps() {
	whole := max(c.Pending, 0) / c.Fixed * c.Fixed
	c.Pending, c.Dropped = c.Pending-whole, c.Dropped+whole
}

// close empties the accumulator. Credit that no frame is left to repay counts
// as offered, so that Dropped is never negative.
func (c *Clock) close() {
	c.Dropped += max(c.Pending, 0)
	c.Offered -= min(c.Pending, 0)
	c.Pending, c.Fraction = 0, 0
}

// AlphaAfter is how far a frame of so many steps reaches into the next one.
func (c *Clock) AlphaAfter(steps int) float64 {
	return float64(min(max(c.left(steps), 0), c.Fixed)) / float64(c.Fixed)
}

// StepsTime is steps*fixed, or the longest Duration if that is more.
func StepsTime(steps int, fixed time.Duration) time.Duration {
	high, low := bits.Mul64(uint64(steps), uint64(fixed))
	if high > 0 || low > math.MaxInt64 {
		return math.MaxInt64
	}
	return time.Duration(low)
}
