package phases

import (
	"github.com/tactus/tactus/internal/run"
)

// On makes a system that reads events of type E, or, if E is an interface, every
// event that implements it. It sees each event once, in the order they were
// queued, whichever phase it is in and however many steps a frame has.
//
// In its turn it gets the events from before the turn began. If it is skipped
// it keeps them, up to 1,048,576; past that, the frame reports [ErrReaderFull]
// under its name. With nothing to read it does not run, and costs no fusion.
// After an error from fn, the other events are still read.
func On[E any](fn func(c *Context, event E) error) System {
	ch := changeOf[E]()
	return blueprint(func(c *Context) run.Body {
		if fn == nil {
			return run.Body{}
		}
		return run.ReaderOf(func(event E) error { return fn(c.current(), event) }, ch)
	})
}

// OnConfirmed makes a reader for Update or LateUpdate that hears only what no
// rollback can take back. Under a replay.History it gets each event of a step once,
// in order, in the first frame after that step is confirmed and has had its input;
// and never, if the loop stops first. Without a history it is [On].
//
// An event from outside FixedUpdate belongs to the step that it reaches. One that a
// step emits is kept as a deep copy.
func OnConfirmed[E any](fn func(c *Context, event E) error) System { return follower(fn, nil, false) }

// OnPredicted makes a reader for Update or LateUpdate that hears each event at once,
// as [On] does, and follows the rollbacks and rewinds of a replay.History. After one,
// undo gets the events that fn has heard and that no longer happen, and then fn gets
// those that are new. An event that is deeply equal, and in the same step, is
// neither. undo may be nil.
func OnPredicted[E any](fn, undo func(c *Context, event E) error) System {
	return follower(fn, undo, true)
}

func follower[E any](fn, undo func(c *Context, event E) error, predicted bool) System {
	ch := changeOf[E]()
	return blueprint(func(c *Context) run.Body {
		if fn == nil {
			return run.Body{}
		}
		return run.FollowerOf(func(event E) error { return fn(c.current(), event) }, func(event E) error {
			if undo == nil {
				return nil
			}
			return undo(c.current(), event)
		}, ch, predicted)
	})
}

// Emit queues an event for every reader of its type. Call it between frames,
// from the goroutine that ticks; a loop's Send is for everywhere else. After an
// error, such as [ErrNoReader], no reader has the event.
func (rt *SceneRuntime) Emit(event any) error {
	if event == nil {
		return errNilEvent
	}
	return rt.inner.EmitDirect(event)
}

// Emit queues an event for every [On] reader of its type. With no reader the
// event is dropped. It panics on nil. An &E{} is no E: if only an On[E] could
// have been meant, the runtime logs a warning.
func (c *Context) Emit(event any) {
	if event == nil {
		panic(errNilEvent)
	}
	c.mustNotBeInParallel()
	c.runtime.Emit(event)
}

// EmitAfter is [Context.Emit] as the fixed step Step+steps begins, behind that
// step's input; with 0 it is Emit. Until then the event is part of the run: it is
// saved, and a rollback takes it back with the step that emitted it.
//
// 1,048,576 events can wait. One more is lost, which is a fault of this system.
func (c *Context) EmitAfter(steps uint64, event any) {
	if steps == 0 || event == nil {
		c.Emit(event)
		return
	}
	c.mustNotBeInParallel()
	c.runtime.EmitAfter(steps, event)
}
