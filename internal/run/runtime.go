// Package run holds the state of a run outside its scene, and the order of a
// frame. Packages phases and loop are the public faces of a [Runtime] and a
// [Loop]; replay, sample and inspect reach them with seam.Open.
package run

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/store"
)

// Runtime is the state of a phases.SceneRuntime. Unless a method says otherwise,
// it is for whoever holds the loop, or runs the frame.
type Runtime struct {
	// These are the SceneRuntime's, which alone can run systems. Fresh calls look
	// while the result of each Reduce is that of the present step.
	RunFrame func(f Frame) error
	Stop     func() error
	Fresh    func(look func())

	router
	switchboard
	audience

	Store    *store.Store // of the last Start
	Seed     uint64
	Now      Progress
	Done     bool          // a system has returned ErrDone, so the run ends with this frame
	Fixed    time.Duration // the length of a step, as last known
	Leaked   bool          // see CloseLeaks
	TileRows int           // see SetTileRows
	// AfterSystem, unless nil, is called after each run of a system with all its
	// work done, which prevents fusion, and once with no name ahead of Startup.
	AfterSystem func(system string, step uint64)

	// These are safe from any goroutine.
	Running     atomic.Bool
	Edits       atomic.Uint64 // counts the starts, and the systems that have been added or removed
	Interrupted atomic.Bool   // the frame begins no further step
	version1    atomic.Bool   // see PlayVersion1
	stops       atomic.Uint64 // counts the ends of runs
	wake        atomic.Pointer[chan struct{}]
	spoiled     atomic.Pointer[error]

	replay   func(step uint64) // set while steps run again
	keepSeed bool              // see KeepSeed

	mu      sync.Mutex
	systems []*System
	playing bool // a recording is playing, and brings its own input
}

// Progress is how far a run has come.
type Progress struct {
	Step                 uint64
	Elapsed              time.Duration
	Updates, LateUpdates uint64 // how often each of those phases has run
}

// System is one system's share of the state of a run.
type System struct {
	Name  string
	Fixed bool           // it is in FixedUpdate
	Types []reflect.Type // those that it names, so that a file may name them too
	Fault func(step uint64, err error) error
	// Held is what a system remembers: for OnEnter and OnExit, that the state held at
	// its last turn; for a Reduce, that it ran in the last step.
	Held bool

	Reads       reflect.Type // nil unless it reads events
	queue       queue
	unread      int
	heard       uint64 // the events that it has ever read, so that a rewind can tell which are new
	lost        int    // the events that its queue had no room for in this frame
	undelayed   int    // the events that it gave to EmitAfter in vain in this frame
	undelayedAt uint64 // the step of the last of those

	// These are guarded by the runtime's lock.
	off     bool
	request request
}

// Step returns the number of fixed steps completed.
func (r *Runtime) Step() uint64 { return r.Now.Step }

// SetTileRows fixes the size of a tile, and spreads even a small scene over the
// workers. Zero leaves both to the runtime again.
func (r *Runtime) SetTileRows(rows int) { r.TileRows = rows }

// KeepSeed has [Loop.Install] leave the seed as it is from now on.
func (r *Runtime) KeepSeed() { r.keepSeed = true }

// CloseLeaks finishes what raw Arche calls have left open outside the systems, and
// sets Leaked if that was a query.
func (r *Runtime) CloseLeaks() { r.Leaked = r.Store.CloseLeaks() || r.Leaked }

// Begin starts a run on st, at step 0.
func (r *Runtime) Begin(st *store.Store) {
	r.Store = st
	r.Edits.Add(1) // so that st learns the types
	r.TakeSwitches()
	r.SetState(RunState{Seed: r.Seed, Off: r.Off()})
	r.Running.Store(true)
}

// End ends the run, and reports whether there was one. The loop sees that by
// itself, when it next looks.
func (r *Runtime) End() bool {
	if !r.Running.Swap(false) {
		return false
	}
	r.stops.Add(1)
	r.Wake()
	return true
}

// Notify has [Runtime.Wake] send to ch, which has a buffer.
func (r *Runtime) Notify(ch chan struct{}) { r.wake.Store(&ch) }

// Wake makes a sleeping Run look at the loop again. It is safe from any goroutine.
func (r *Runtime) Wake() {
	if ch := r.wake.Load(); ch != nil {
		select {
		case *ch <- struct{}{}:
		default:
		}
	}
}

// Replay runs FixedUpdate alone, and calls feed ahead of each step. What the
// steps emit reaches only the readers in FixedUpdate. ErrDone only sets Done.
func (r *Runtime) Replay(steps int, fixed time.Duration, feed func(step uint64)) error {
	r.replay = feed
	defer func(start time.Time) { r.replay, r.replayed = nil, r.replayed+time.Since(start) }(time.Now())
	return r.RunFrame(Frame{Steps: steps, Fixed: fixed})
}

// PlayVersion1 turns on or off the behaviour that recordings of version 1 were made
// under, and that their hashes depend on: stock systems have no resets.
func (r *Runtime) PlayVersion1(on bool) {
	r.version1.Store(on)
	r.Switches.Add(1) // the resets are planned with the switches
}

// PlaysVersion1 returns what [Runtime.PlayVersion1] has set. It is safe from any goroutine.
func (r *Runtime) PlaysVersion1() bool { return r.version1.Load() }

// Replaying reports whether a [Runtime.Replay] is under way.
func (r *Runtime) Replaying() bool { return r.replay != nil }

// BeginStep takes in what has waited for the step that comes now: switches,
// input, and delayed events, in that order.
func (r *Runtime) BeginStep() {
	if r.replay != nil {
		r.replay(r.Now.Step)
	} else {
		if r.requested.Load() {
			r.takeSwitches(true)
		}
		for _, o := range r.observers {
			if o.BeforeStep != nil {
				o.BeforeStep(r.Now.Step)
			}
		}
		r.tellDelivered()
	}
	if r.delayed.count > 0 {
		for _, event := range r.delayed.take(r.Now.Step) {
			r.post(event)
		}
	}
}

// Add registers a system. Like Remove, it is safe from any goroutine.
func (r *Runtime) Add(s *System) {
	r.edit(s, "added", func() { r.systems = append(r.systems, s) })
}

// Remove takes a system out.
func (r *Runtime) Remove(s *System) {
	r.edit(s, "removed", func() { r.systems = slices.DeleteFunc(r.systems, func(other *System) bool { return other == s }) })
}

func (r *Runtime) edit(s *System, verb string, change func()) {
	if r.Running.Load() && !r.calledBySystem() {
		r.Spoil(fmt.Errorf("system %q was %s from outside, which cannot be played again; add it before Record, and use SetEnabled", s.Name, verb))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.readable = nil
	r.Edits.Add(1)
}

// Spoil notes why the present frame cannot be repeated. It is safe from any goroutine.
func (r *Runtime) Spoil(cause error) { r.spoiled.Store(&cause) }

// Spoiled returns the last cause given to Spoil, at a new address for each call of that.
func (r *Runtime) Spoiled() *error { return r.spoiled.Load() }

func (r *Runtime) named(name string) (*System, error) {
	for _, s := range r.systems {
		if s.Name == name {
			return s, nil
		}
	}
	return nil, NoSystem(name)
}

// CheckNames returns an error unless each name is that of a system.
func (r *Runtime) CheckNames(names []string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, name := range names {
		if _, err := r.named(name); err != nil {
			return err
		}
	}
	return nil
}

// NoSystem returns the error for a name that no system has.
func NoSystem(name string) error { return fmt.Errorf("phases: no system is named %q", name) }
