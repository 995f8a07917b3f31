package loop

import (
	"context"
	"fmt"
	"time"
)

// Tick runs one frame that took dt, for a host that owns the clock:
//
//  1. On a stopped loop it does nothing.
//  2. Nor does it when paused with no step requested; dt is not kept for later.
//  3. It clamps dt to the range from 0 to MaxFrameDeltaTime, scales it, and adds
//     it to the pending time.
//  4. It runs FixedUpdate for each whole step pending, MaxFixedStepsPerFrame
//     times at most. What is left stays for the next frame, or see [Drop].
//  5. It runs Update and LateUpdate once, even if no fixed step ran.
//
// It returns the frame's faults, or [phases.ErrDone] for the frame in which a
// system ended the run.
func (l *RuntimeLoop) Tick(dt time.Duration) error { return l.inner.Tick(dt) }

// Advance runs exactly the given number of fixed steps, as fast as it can, in
// frames of MaxFixedStepsPerFrame steps and then the rest. Each has its Update
// and LateUpdate, whose Delta is the time of those steps and whose Alpha is 1.
// It ignores the pause, the time scale and the clamp, and leaves the pending
// time alone.
//
// It returns early with the first frame's faults, with ctx.Err(), or with nil if
// the run ends. On a stopped loop it returns [ErrNotRunning].
func (l *RuntimeLoop) Advance(ctx context.Context, steps int) error {
	if steps < 0 {
		return fmt.Errorf("loop: cannot advance by %d steps; the count must be zero or more", steps)
	}
	return l.inner.Advance(ctx, steps)
}

// Run ticks by the monotonic clock, once per fixed step and without drift, until
// ctx ends or the loop stops. A frame that comes late is given all the steps'
// time that has passed. If the step is longer than MaxFrameDeltaTime, Run ticks
// as much more often as it takes to lose no time to the clamp.
//
// It uses no CPU while paused, and the paused time is not made up. It returns
// ctx.Err(), which leaves the loop running; the first frame's faults, which does
// too; or nil if the run ends. On a stopped loop it returns [ErrNotRunning].
func (l *RuntimeLoop) Run(ctx context.Context) error { return l.inner.Run(ctx) }
