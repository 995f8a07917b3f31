// Package run is the whole of a run outside its scene: the systems and their plan,
// events, switches, the ledger, the rollback timeline, and the order of a frame.
// Packages phases and loop are the public faces of a [Runtime] and a [Loop], and
// state the rules that they keep; replay, sample and inspect reach them by seam.Open.
package run

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/pool"
	"github.com/tactus/tactus/internal/store"
)

// Runtime is the inside of a phases.SceneRuntime. Unless a method says otherwise,
// it is for whoever holds the scene.
type Runtime struct {
	Exec    exec.Executor
	Store   *store.Store // of the last Start; written under mu
	Seed    uint64
	Dt      *float64 // from WithDt
	Workers int      // from WithWorkers
	Now     Progress
	Turn    Turn
	Fixed   time.Duration // the length of a step, as last known
	Done    bool          // a system has returned ErrDone, so the run ends with this frame

	router
	switchboard
	audience
	planner
	revision
	mirrors
	Script    Script
	timelines []*Timeline
	onDetour  bool              // steps run again only for a look at the past
	replay    func(step uint64) // set while steps run again
	tileRows  int               // see SetTileRows
	branches  bool              // see BranchOnLoad
	Branch    Branch
	leaked    bool // see CloseLeaks

	// These are safe from any goroutine.
	Running      atomic.Bool
	Edits        atomic.Uint64 // counts the starts, and the systems that have been added or removed
	interrupted  atomic.Bool   // the frame begins no further step
	stop         atomic.Uint32 // goOn, stopAtRelease or stopAfterPhases; written under mu
	wake         atomic.Pointer[chan struct{}]
	unrepeatable atomic.Pointer[error]
	profile      atomic.Pointer[profiler] // the last that was switched on

	// mu guards these, and the fields of the runtime's loops that say so.
	mu      sync.Mutex
	lock    sceneLock
	systems []*System // in the order they were added
	given   []*System // the same, had no system added or removed any
	stops   uint64    // counts the ends of runs
	playing bool      // a recording is playing, and brings its own input
}

// Progress is how far a run has come.
type Progress struct {
	Step                 uint64
	Elapsed              time.Duration
	Updates, LateUpdates uint64 // how often each of those phases has run
}

// New returns a stopped runtime. face is the *phases.SceneRuntime, and
// public makes a *phases.SystemError.
func New(face any, public func(f *exec.Fault) error) *Runtime {
	r := new(Runtime)
	r.Exec.Applier.Face, r.Exec.Faults.Public = face, public
	return r
}

// Scene returns the scene of the last Start, or nil. It is safe from any goroutine.
func (r *Runtime) Scene() *store.Store {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.Store
}

// SparePool returns a pool as wide as the run's, for work beside its frames. It is safe from any goroutine.
func (r *Runtime) SparePool() *pool.Pool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.Exec.Pool.Spare()
}

// Step returns the number of fixed steps completed.
func (r *Runtime) Step() uint64 { return r.Now.Step }

// SetTileRows fixes the size of a tile, and spreads even a small scene over the
// workers. Zero leaves both to the runtime again.
func (r *Runtime) SetTileRows(rows int) { r.tileRows = rows }

// CloseLeaks finishes what raw Arche calls have left open outside the systems. If
// that was a query, the next frame reports it.
func (r *Runtime) CloseLeaks() { r.leaked = r.Store.CloseLeaks() || r.leaked }

// MarkUnrepeatable notes why the present frame cannot be repeated. It is safe from any goroutine.
func (r *Runtime) MarkUnrepeatable(cause error) { r.unrepeatable.Store(&cause) }

// Unrepeatable returns the last cause given to MarkUnrepeatable, at a new address for each call of that.
func (r *Runtime) Unrepeatable() *error { return r.unrepeatable.Load() }

// Start stops the runtime, and begins a run on st without a loop.
func (r *Runtime) Start(st *store.Store) error {
	return r.direct(func() {
		r.shutDown()
		r.start(st)
	})
}

// Stop stops the runtime now or, while systems run, after the phases of that frame.
func (r *Runtime) Stop() error {
	r.mu.Lock()
	if r.lock.holder.runsSystems() {
		r.askToStop(stopAfterPhases)
		r.mu.Unlock()
		return nil
	}
	err := r.acquireDirect()
	r.mu.Unlock()
	if err != nil {
		return err
	}
	return r.runDirect(r.shutDown)
}

// start begins a run on a stopped runtime, unless there are faults. Unlike a frame, it
// drops no system at fault, so that the caller can add what is missing and try again.
func (r *Runtime) start(st *store.Store) {
	faults := &r.Exec.Faults
	if st == nil {
		faults.Add(errNilScene)
	}
	if r.Dt != nil && (!(*r.Dt > 0) || math.IsInf(*r.Dt, 1)) {
		faults.Add(fmt.Errorf("phases: WithDt was given %v; a step is a finite number above zero", *r.Dt))
	}
	r.mu.Lock()
	r.stop.Store(goOn) // that was for the run before
	if !faults.Any() {
		_, _, problems := arrange(r.systems)
		for _, p := range problems {
			faults.Add(p)
		}
	}
	if !faults.Any() {
		r.Store = st
		r.Exec.Attach(st, r.Workers)
	}
	r.mu.Unlock()
	if !faults.Any() {
		r.startUp()
	}
}

func (r *Runtime) startUp() {
	r.Edits.Add(1) // so that the scene learns the types
	r.TakeSwitches()
	r.SetState(SystemState{Seed: r.Seed, Off: r.Off()})
	r.Running.Store(true)

	r.beginFrame()
	r.warnOfStateOrder()
	if r.afterSystem != nil {
		r.afterSystem("", 0)
	}
	r.runPhase(Startup, &Frame{}, 0)
	r.prepareQueries()
	if !r.Exec.Faults.Any() {
		r.restartProbes()
		r.takeFirstProbes()
	}
	r.endFrame()
	r.Store.MarkStarted()
	if r.Exec.Faults.Any() {
		r.end()
		r.detach()
	}
}

// prepareQueries makes the scene know the columns and filters of all systems,
// switched off or not, so that a file can name them before any entity has them.
func (r *Runtime) prepareQueries() {
	for _, systems := range r.schedule {
		for _, s := range systems {
			if s.Rows != nil {
				r.Exec.Prepare(s.Rows, r.Now.Step)
			}
		}
	}
}

// shutDown ends the run, if there is one, with its Shutdown systems.
func (r *Runtime) shutDown() {
	defer func() { r.Done = false }()
	if !r.end() {
		return
	}
	defer r.detach()
	r.TakeSwitches()
	// What was accepted goes to its readers, where a Shutdown reader or a
	// checkpoint finds it. What a full reader cannot take stays in the inbox.
	r.refresh()
	_ = r.deliverInbox()
	r.beginFrame()
	r.finishProbes()
	r.Tell(func(o *Observer) func() { return o.Stopping })
	r.runPhase(Shutdown, &Frame{}, 0)
	r.endFrame()
}

// end reports whether there was a run to end. A loop sees the end when it next looks.
func (r *Runtime) end() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.Running.Swap(false) {
		return false
	}
	r.stops++
	r.wakeDriver()
	return true
}

func (r *Runtime) detach() {
	r.unwatchChanges()
	r.Exec.Pool.Stop()
}

// wakeDriver makes a sleeping Run look at the loop again. It is safe from any goroutine.
func (r *Runtime) wakeDriver() {
	if ch := r.wake.Load(); ch != nil {
		select {
		case *ch <- struct{}{}:
		default:
		}
	}
}
