package run

import (
	"context"
	"sync/atomic"

	"github.com/tactus/tactus/internal/store"
)

// Loop is the inside of a loop.RuntimeLoop. Its methods are safe from any
// goroutine, but for Observe, State and Install: call those inside Hold.
type Loop struct {
	Runtime *Runtime
	// Origin is the scene as the Startup systems were last given it, or nil if it was not copied.
	Origin atomic.Pointer[store.Snapshot]

	// These belong to the driver.
	due      dueFrame
	warnings warnings
	driven   uint64 // the value of starts when it began

	// These are guarded by the runtime's mu.
	clock      Clock
	pause      Pause
	brake      brake
	wall       *wallClock // set while Run is driving
	stepLimit  int        // see LimitSteps
	driving    Driving
	starts     uint64
	stops      uint64 // the runtime's count of stops, when the loop last looked
	inFrame    bool   // the ledger has a frame yet to count; only the driver writes it
	dropWanted bool   // DropPending waits for that
}

// Pause is the state of the play controls. Start and Stop clear it.
type Pause struct {
	On         bool
	Frame      bool // StepFrame has asked for a frame
	FixedSteps int  // the steps that StepFixed has asked for
	Armed      bool // PauseAt has set At
	At         uint64
}

// holdsBack reports whether Tick and Run have nothing to do.
func (p *Pause) holdsBack() bool { return p.On && !p.Frame && p.FixedSteps == 0 }

// reach pauses if PauseAt has asked for that by the given step.
func (p *Pause) reach(step uint64) {
	if p.Armed && step >= p.At {
		p.On, p.Armed = true, false
	}
}

func (l *Loop) lock() {
	l.Runtime.mu.Lock()
	l.followStops()
}

func (l *Loop) unlock() { l.Runtime.mu.Unlock() }

// followStops ends the pause and the pending time if the runtime has stopped since
// the last call, whatever stopped it.
func (l *Loop) followStops() {
	if l.stops == l.Runtime.stops {
		return
	}
	l.stops, l.pause = l.Runtime.stops, Pause{}
	if !l.inFrame {
		l.clock.close()
	}
}

// Clock returns the clock as of the last whole frame.
func (l *Loop) Clock() Clock {
	l.lock()
	defer l.unlock()
	return l.clock
}

// Change lets fn change the clock, and repairs its settings. A frame that is under
// way keeps the settings that it began with, and overwrites the ledger.
func (l *Loop) Change(fn func(c *Clock)) {
	l.lock()
	defer l.unlock()
	fn(&l.clock)
	l.clock.repair()
	l.Runtime.wakeDriver()
}

// Paused reports whether the loop is paused.
func (l *Loop) Paused() bool {
	l.lock()
	defer l.unlock()
	return l.pause.On
}

// Control lets fn change the pause, unless the loop is stopped.
func (l *Loop) Control(fn func(p *Pause)) {
	l.lock()
	defer l.unlock()
	if l.Runtime.Running.Load() {
		fn(&l.pause)
		l.wall.follow(l.pause.On)
		l.Runtime.wakeDriver()
	}
}

// DropPending drops the whole steps of the pending time, now or when the frame
// that is under way is counted.
func (l *Loop) DropPending() {
	l.lock()
	defer l.unlock()
	l.dropWanted = l.inFrame
	if !l.inFrame {
		l.clock.dropSteps()
	}
}

// Interrupt pauses the loop, and has a frame of Tick or Run begin no further step.
func (l *Loop) Interrupt() {
	l.Control(func(p *Pause) {
		p.On = true
		l.Runtime.interrupted.Store(l.inFrame && l.driving.Driver != Advance)
	})
}

// LimitSteps has the frames of Run take at most n steps; zero lifts the limit.
func (l *Loop) LimitSteps(n int) {
	l.lock()
	defer l.unlock()
	l.stepLimit = n
}

// Observe adds an observer.
func (l *Loop) Observe(o *Observer) (cancel func()) { return l.Runtime.Observe(o) }

// Start stops the runtime, zeroes the ledger, and begins a run on st.
func (l *Loop) Start(st *store.Store) error {
	r := l.Runtime
	return r.withLock(context.Background(), driver, func() error {
		r.shutDown()
		if err := r.Exec.Faults.Take(); err != nil {
			return err
		}
		l.lock()
		l.starts, l.pause, r.Fixed = l.starts+1, Pause{}, l.clock.Fixed
		l.clock.SetLedger(&Clock{})
		l.unlock()
		r.changeInbox(func(in *inbox) { *in = inbox{} })
		l.Origin.Store(r.origin(st))
		r.noteGiven()
		r.start(st)
		err := r.outcome(r.stopIfEnded())
		if err == nil {
			r.Tell(func(o *Observer) func() { return o.Started })
		}
		return err
	})
}

// Stop stops the runtime now or, during a frame or the caller's own Hold, when that ends.
func (l *Loop) Stop() (err error) {
	r := l.Runtime
	r.mu.Lock()
	later := r.lock.holder >= caller || r.lockedByCaller()
	if !later {
		_ = r.acquire(context.Background(), driver) // cannot fail: the caller does not hold it, and the context never ends
	}
	r.askToStop(stopAtRelease)
	r.mu.Unlock()
	if !later {
		r.release(&err)
	}
	return err
}

// Do runs fn between two frames of a running loop, and tells the observers.
func (l *Loop) Do(ctx context.Context, fn func() error) error {
	r := l.Runtime
	return l.Hold(ctx, func() error {
		if !r.Running.Load() {
			return ErrNotRunning
		}
		r.Tell(func(o *Observer) func() { return o.BeforeDo })
		defer r.Tell(func(o *Observer) func() { return o.AfterDo })
		defer r.CloseLeaks()
		return fn()
	})
}
