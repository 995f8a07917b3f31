package loop

import (
	"context"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

// RuntimeLoop sets the cadence of a [phases.SceneRuntime]. Make one with [New].
//
// One goroutine at a time drives it, with Tick, Advance or Run. Every other
// method is safe from any goroutine, and all but Start and Do from inside a
// system too.
type RuntimeLoop struct {
	door
	inner   *run.Loop
	runtime *phases.SceneRuntime

	warnedOfStep atomic.Bool // it has been said that a step of no length was repaired
}

type door = seam.Door[*run.Loop]

// New returns a stopped loop for rt. It panics if rt is nil.
func New(rt *phases.SceneRuntime, s Settings) *RuntimeLoop {
	if rt == nil {
		panic("loop: New was given a nil runtime; pass phases.NewSceneRuntime()")
	}
	inner := &run.Loop{Runtime: seam.Open(rt)}
	inner.Change(func(c *run.Clock) { c.Scale = 1 })
	l := &RuntimeLoop{door: seam.NewDoor(inner), inner: inner, runtime: rt}
	l.SetSettings(s)
	return l
}

// Runtime returns the runtime that was given to [New].
func (l *RuntimeLoop) Runtime() *phases.SceneRuntime { return l.runtime }

// Scene returns the scene of the last Start, even after a stop, or nil before
// the first. While another goroutine drives, touch it only inside [RuntimeLoop.Do].
func (l *RuntimeLoop) Scene() *ecs.Scene { return l.runtime.Scene() }

// IsRunning reports whether a scene has been started and has not stopped.
// A paused loop is running.
func (l *RuntimeLoop) IsRunning() bool { return l.runtime.IsRunning() }

// Start zeroes the stats, clears the pause and any step request, and hands scene
// to the runtime, which runs the Startup systems. If the loop is running, it
// stops first. After an error it is stopped. Settings and the time scale stay.
func (l *RuntimeLoop) Start(scene *ecs.Scene) error {
	if scene == nil {
		return l.inner.Start(nil)
	}
	return l.inner.Start(seam.Open(scene))
}

// Stop stops the runtime and returns what its Shutdown systems returned. It
// drops the pending time and clears the pause; the scene stays the caller's.
// Stopping twice is harmless.
//
// During a frame, from a system or another goroutine, it returns at once. The
// driver then finishes the frame, stops, and returns those errors. Inside a
// [RuntimeLoop.Do], the same goes for that Do.
func (l *RuntimeLoop) Stop() error { return l.inner.Stop() }

// Do runs fn on the calling goroutine between two frames, and returns its error.
// The driver waits meanwhile, so fn has the scene to itself. It works under
// every driver, with none, and while paused. Callers and frames are served in
// the order they came.
//
// If ctx ends while it waits, fn is not run and Do returns ctx.Err().
// On a stopped loop it returns [ErrNotRunning]. Inside a system or a Do of this
// loop it would wait for itself, and returns an error instead.
func (l *RuntimeLoop) Do(ctx context.Context, fn func(scene *ecs.Scene) error) error {
	if fn == nil {
		return errNilFunc
	}
	return l.inner.Do(ctx, func() error { return fn(l.Scene()) })
}

// Send queues an event for the [phases.On] readers of its type. They have it from
// the next frame, so the first fixed step from then on reads it.
//
// An event for which Send returns nil reaches every reader exactly once, in the
// order of the calls. Otherwise nothing has changed, and the error is
// [ErrNotRunning], [ErrNoReader] or [ErrInboxFull], or says that event is nil.
func (l *RuntimeLoop) Send(event any) error {
	if event == nil {
		return errNilEvent
	}
	return l.inner.Send(event)
}
