package run

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/store"
)

// Loop is the state of a loop.RuntimeLoop. Its methods that take no turn are safe
// from any goroutine, but for Observe, State and Install: call those inside Hold.
type Loop struct {
	Runtime *Runtime
	// Origin is the scene as the Startup systems were last given it, or nil if it was not copied.
	Origin atomic.Pointer[store.Snapshot]

	// These are guarded by Lock.
	Pause     Pause
	StepLimit int // see LimitSteps

	mu         sync.Mutex
	clock      Clock
	turn       turn
	driving    Driving
	starts     uint64      // tells a driver that its run has been replaced
	stops      uint64      // the runtime's count of stops, when Lock last looked
	inFrame    bool        // the ledger has a frame yet to count
	dropWanted bool        // DropPending waits for that
	stopWanted atomic.Bool // whoever has the turn stops the runtime before passing it on
}

// Pause is the state of the play controls. Start and Stop clear it.
type Pause struct {
	On         bool
	Frame      bool // StepFrame has asked for a frame
	FixedSteps int  // the steps that StepFixed has asked for
	Armed      bool // PauseAt has set At
	At         uint64
}

// HoldsBack reports whether Tick and Run have nothing to do.
func (p *Pause) HoldsBack() bool { return p.On && !p.Frame && p.FixedSteps == 0 }

// Reach pauses if PauseAt has asked for that by the given step.
func (p *Pause) Reach(step uint64) {
	if p.Armed && step >= p.At {
		p.On, p.Armed = true, false
	}
}

// Driver is one of the three methods that run frames.
type Driver string

// The drivers.
const (
	Tick    Driver = "Tick"
	Advance Driver = "Advance"
	Run     Driver = "Run"
)

// Driving is what is known of whoever runs a loop's frames.
type Driving struct {
	Driver Driver // of the latest call; empty before the first
	Active bool   // that call has not returned
	Calls  uint64 // of all drivers, those that ran no frame too
}

// Lock takes the loop's lock. If the runtime has stopped since the last call,
// whatever stopped it, the pause and the pending time end here.
func (l *Loop) Lock() {
	l.mu.Lock()
	if stops := l.Runtime.stops.Load(); stops != l.stops {
		if l.stops, l.Pause = stops, (Pause{}); !l.inFrame {
			l.clock.close()
		}
	}
}

// Unlock releases the loop's lock.
func (l *Loop) Unlock() { l.mu.Unlock() }

// Clock returns the clock as of the last whole frame.
func (l *Loop) Clock() Clock {
	l.Lock()
	defer l.Unlock()
	return l.clock
}

// Change lets fn change the clock, and repairs its settings. A frame that is under
// way keeps the settings that it began with, and overwrites the ledger.
func (l *Loop) Change(fn func(c *Clock)) {
	l.Lock()
	defer l.Unlock()
	fn(&l.clock)
	l.clock.repair()
	l.Runtime.Wake()
}

// DropPending drops the whole steps of the pending time, now or when the frame
// that is under way is counted.
func (l *Loop) DropPending() {
	l.Lock()
	defer l.Unlock()
	if l.dropWanted = l.inFrame; !l.inFrame {
		l.clock.dropSteps()
	}
}

// Interrupt pauses the loop, and has a frame of Tick or Run begin no further step.
func (l *Loop) Interrupt() {
	l.Lock()
	defer l.Unlock()
	if l.Runtime.Running.Load() {
		l.Pause.On = true
		l.Runtime.Interrupted.Store(l.inFrame && l.driving.Driver != Advance)
		l.Runtime.Wake()
	}
}

// LimitSteps has the frames of Run take at most n steps; zero lifts the limit.
func (l *Loop) LimitSteps(n int) {
	l.Lock()
	defer l.Unlock()
	l.StepLimit = n
}

// Observe adds an observer.
func (l *Loop) Observe(o *Observer) (cancel func()) { return l.Runtime.Observe(o) }

// Start stops the runtime, zeroes the ledger, and has start begin a new run.
func (l *Loop) Start(start func() error) error {
	if err := l.takeTurn(context.Background(), runner); err != nil {
		return err
	}
	return l.withTurn(func() error {
		if err := l.Runtime.Stop(); err != nil {
			return err
		}
		l.Lock()
		l.starts, l.Pause = l.starts+1, Pause{}
		l.clock.SetLedger(&Clock{})
		l.stopWanted.Store(false)
		l.Runtime.Fixed = l.clock.Fixed
		l.Unlock()
		l.Runtime.changeInbox(func(in *inbox) { *in = inbox{} })
		if err := start(); err != nil {
			return err
		}
		l.Runtime.Tell(func(o *Observer) func() { return o.Started })
		return nil
	})
}

// Stop stops the runtime now or, during a frame or the caller's own Hold, when that ends.
func (l *Loop) Stop() error {
	l.Lock()
	if l.turn.holder == runner || l.heldByCaller() {
		l.stopWanted.Store(true)
		l.Unlock()
		return nil
	}
	_ = l.awaitTurn(context.Background(), runner) // cannot fail: the caller does not hold it, and the context never ends
	l.Unlock()
	return l.withTurn(l.Runtime.Stop)
}

// Driving returns what is known of the driver.
func (l *Loop) Driving() Driving {
	l.Lock()
	defer l.Unlock()
	return l.driving
}

// BeginDriving makes the caller the loop's one driver, and returns the number of its run.
func (l *Loop) BeginDriving(driver Driver) (run uint64, err error) {
	l.Lock()
	defer l.Unlock()
	if l.driving.Active {
		return 0, errDriven
	}
	l.driving = Driving{Driver: driver, Active: true, Calls: l.driving.Calls + 1}
	return l.starts, nil
}

// EndDriving lets another driver begin.
func (l *Loop) EndDriving() {
	l.Lock()
	l.driving.Active = false
	l.Unlock()
}

// Drive calls frames as the driver of a running loop. The end of the run is no error.
func (l *Loop) Drive(driver Driver, frames func(run uint64) error) error {
	run, err := l.BeginDriving(driver)
	if err != nil {
		return err
	}
	defer l.EndDriving()
	if !l.Runtime.Running.Load() {
		return ErrNotRunning
	}
	if err := frames(run); !IsDone(err) {
		return err
	}
	return nil
}

// Lives reports whether a run goes on. The caller holds the lock.
func (l *Loop) Lives(run uint64) bool {
	return l.Runtime.Running.Load() && l.starts == run && !l.stopWanted.Load()
}
