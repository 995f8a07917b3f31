package phases

import "github.com/tactus/tactus/internal/run"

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
	return blueprint(func() body {
		if fn == nil {
			return nil
		}
		return &reader{change: ch, attach: func(s *run.System) func(c *Context, i int) error {
			queue := run.MakeReader[E](s)
			return func(c *Context, i int) error { return fn(c, queue.At(i)) }
		}}
	})
}

// reader is the body of an [On] system.
type reader struct {
	change *changeKind                                              // nil unless it reads an Added or a Removed
	attach func(s *run.System) (read func(c *Context, i int) error) // gives s its queue
	read   func(c *Context, i int) error                            // reads the i-th event of that queue
}

// awaitsDespawns reports whether r cannot tell if it has events until the queued calls have run.
func (r *reader) awaitsDespawns() bool { return r.change != nil && r.change.removal }

func (*reader) kind() string { return "reader" }

// Emit queues an event for every reader of its type. Call it between frames,
// from the goroutine that ticks; a loop's Send is for everywhere else. After an
// error, such as [ErrNoReader], no reader has the event.
func (rt *SceneRuntime) Emit(event any) error {
	if event == nil {
		return errNilEvent
	}
	if !rt.claim() {
		return errBusy
	}
	return rt.holding(func() {
		if !rt.inner.Running.Load() {
			rt.faults.add(ErrNotRunning)
			return
		}
		rt.refresh()
		if err := rt.inner.CheckReader(event); err != nil {
			rt.faults.add(err)
		} else if err := rt.inner.Deliver(event); err != nil {
			rt.faults.add(err)
		}
	})
}

// readEvents gives a reader its first n events.
func (rt *SceneRuntime) readEvents(s *system, r *reader, step uint64, n int) {
	read := 0
	defer func() { s.state.Read(read) }() // even if the reader exits the goroutine
	for read < n {
		read++
		rt.guard(s, step, func(c *Context) error { return r.read(c, read-1) })
	}
}
