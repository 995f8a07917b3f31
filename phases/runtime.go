package phases

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/goid"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
)

// SceneRuntime runs systems on a scene, phase by phase. It knows no clock: a
// loop.RuntimeLoop, or your own code, says when. Make one with [NewSceneRuntime].
type SceneRuntime struct {
	door
	inner    *run.Runtime
	scene    atomic.Pointer[ecs.Scene]
	stale    atomic.Bool              // registered has changed since schedule was made
	profiler atomic.Pointer[profiler] // the last that was switched on

	mu         sync.Mutex
	registered []*system
	busy       bool // somebody is running systems, and owns the fields below
	stopWanted bool

	schedule schedule
	planned  [phaseCount]uint64  // the count of switches when each phase was planned
	dt       *float64            // from WithDt
	fixed    Time                // what the last fixed step saw
	stages   [phaseCount][]stage // the plan, without the systems that are off
	context  Context
	executor executor
	faults   faults

	warnedOfElapsed bool
	unwatch         []func() // these end the making of Added and Removed
	flushEachStep   bool     // see watchChanges
}

type door = seam.Door[*run.Runtime]

// RuntimeOption configures a [SceneRuntime].
type RuntimeOption func(*SceneRuntime)

// WithSeed sets the seed of all random streams. The default is 0.
func WithSeed(seed uint64) RuntimeOption {
	return func(rt *SceneRuntime) { rt.inner.Seed = seed }
}

// WithDt sets Dt in FixedUpdate to the model's own step, in the model's own unit,
// be that 2e-15 seconds or one year. Delta and Elapsed still follow the loop, which
// then only sets the pace; the model's time is Step times Dt. Start fails unless dt
// is finite and above zero.
func WithDt(dt float64) RuntimeOption {
	return func(rt *SceneRuntime) { rt.dt = &dt }
}

// WithWorkers sets how many goroutines share the work of Rows systems. The
// default, and the meaning of n < 1, is GOMAXPROCS. Results do not depend on it.
func WithWorkers(n int) RuntimeOption {
	return func(rt *SceneRuntime) { rt.executor.workers.width = n }
}

// WithSerial runs system by system and step by step, on whole tables and on one
// goroutine, whatever [WithWorkers] says. It is the reference: every other mode
// leaves the same bits, entity ids and row order.
func WithSerial() RuntimeOption {
	return func(rt *SceneRuntime) { rt.executor.tiling.serial = true }
}

// NewSceneRuntime returns a stopped runtime with no systems.
func NewSceneRuntime(opts ...RuntimeOption) *SceneRuntime {
	rt := &SceneRuntime{}
	rt.inner = &run.Runtime{RunFrame: rt.runFrame, Stop: rt.Stop, Fresh: rt.withFreshReduces}
	rt.context.runtime, rt.executor.faults, rt.executor.context = rt, &rt.faults, &rt.context
	rt.executor.workers.team = &rt.inner.Workers
	rt.door = seam.NewDoor(rt.inner)
	for _, opt := range opts {
		if opt != nil {
			opt(rt)
		}
	}
	if rt.executor.workers.width < 1 {
		rt.executor.workers.width = runtime.GOMAXPROCS(0)
	}
	return rt
}

// IsRunning reports whether the runtime has been started and has not stopped.
// It is safe from any goroutine.
func (rt *SceneRuntime) IsRunning() bool { return rt.inner.Running.Load() }

// Scene returns the scene of the last Start, even after a stop, or nil before
// the first. It is safe from any goroutine, though the scene itself is not.
func (rt *SceneRuntime) Scene() *ecs.Scene { return rt.scene.Load() }

// Seed returns the seed of the random streams: that of [WithSeed], or of the
// checkpoint that was loaded. Call it between frames, or from a system.
func (rt *SceneRuntime) Seed() uint64 { return rt.inner.Seed }

// Start sets the clock to zero and runs the Startup systems on scene. If the
// runtime is running, it stops first. After an error it is stopped.
func (rt *SceneRuntime) Start(scene *ecs.Scene) error {
	if !rt.claim() {
		return errBusy
	}
	return rt.holding(func() {
		rt.shutDown()
		if scene == nil {
			rt.faults.add(errNilScene)
		}
		if rt.dt != nil && (!(*rt.dt > 0) || math.IsInf(*rt.dt, 1)) {
			rt.faults.add(fmt.Errorf("phases: WithDt was given %v; a step is a finite number above zero", *rt.dt))
		}
		if len(rt.faults.list) == 0 && rt.checkSchedule() {
			rt.startUp(scene)
		}
	})
}

// Stop runs the Shutdown systems, ends the workers, and returns what the systems
// returned. On a stopped runtime it does nothing. During a frame, from a system
// or another goroutine, it returns at once; the call that runs the frame
// finishes it, stops, and returns those errors.
func (rt *SceneRuntime) Stop() error {
	rt.mu.Lock()
	busy := rt.busy
	rt.busy, rt.stopWanted = true, true
	rt.mu.Unlock()
	if busy {
		return nil
	}
	return rt.holding(func() {})
}

// claim makes the caller the one who runs systems, unless somebody else is.
func (rt *SceneRuntime) claim() bool {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	if rt.busy {
		return false
	}
	rt.busy = true
	return true
}

// holding does work under a claim, stops if that has been asked for, gives the
// claim up, and returns the faults. If a system exits the goroutine, the claim
// is given up all the same, and the faults wait for the next caller.
func (rt *SceneRuntime) holding(work func()) (err error) {
	rt.inner.SetRunner(goid.Current())
	released := false
	defer func() {
		if !released {
			rt.inner.SetRunner(0)
			rt.inner.InStep = false
			rt.mu.Lock()
			rt.busy = false
			rt.mu.Unlock()
		}
	}()
	work()
	done := rt.inner.Done
	for stop := done && !rt.inner.Replaying(); !released; stop = true {
		if stop {
			rt.shutDown()
		}
		if faults := rt.faults.take(); err == nil {
			err = faults
		} else if faults != nil {
			err = errors.Join(err, faults)
		}
		released = rt.releaseUnlessStopping()
	}
	if err == nil && done {
		return ErrDone
	}
	return err
}

func (rt *SceneRuntime) releaseUnlessStopping() bool {
	rt.mu.Lock()
	stopping := rt.stopWanted
	if !stopping {
		rt.inner.SetRunner(0)
	}
	rt.busy, rt.stopWanted = stopping, false
	rt.mu.Unlock()
	return !stopping
}

// checkSchedule reports the problems of the schedule as faults. Unlike a frame,
// it drops no system, so that the caller can add what is missing and try again.
func (rt *SceneRuntime) checkSchedule() bool {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.stopWanted = false // that was for the run before
	_, _, problems := arrange(rt.registered)
	for _, p := range problems {
		rt.faults.add(p.err)
	}
	return len(problems) == 0
}

func (rt *SceneRuntime) startUp(scene *ecs.Scene) {
	rt.scene.Store(scene)
	rt.executor.attach(scene)
	rt.inner.Begin(rt.executor.store)
	rt.stale.Store(true)
	rt.refresh()

	rt.beginFrame()
	if rt.inner.AfterSystem != nil {
		rt.inner.AfterSystem("", 0)
	}
	rt.runPhase(Startup, rt.now())
	rt.prepareQueries()
	if len(rt.faults.list) == 0 {
		rt.startProbes()
	}
	rt.endFrame()
	if len(rt.faults.list) > 0 {
		rt.inner.End()
		rt.unwatchChanges()
		rt.executor.workers.stop()
	}
}

// prepareQueries makes the scene know the columns and filters of all systems,
// switched off or not, so that a file can name them before any entity has them.
func (rt *SceneRuntime) prepareQueries() {
	for _, systems := range rt.schedule {
		for _, t := range slices.Concat(plan(systems, true)...) {
			if t.rows != nil {
				rt.executor.prepare(&t, rt.inner.Now.Step)
			}
		}
	}
}

func (rt *SceneRuntime) shutDown() {
	defer func() { rt.inner.Done = false }()
	if !rt.inner.End() {
		return
	}
	defer rt.executor.workers.stop()
	defer rt.unwatchChanges()
	rt.inner.TakeSwitches()
	rt.refresh()
	// What was accepted goes to its readers, where a Shutdown reader or a
	// checkpoint finds it. What a full reader cannot take stays in the inbox.
	_ = rt.inner.DeliverInbox()
	rt.beginFrame()
	rt.finishProbes()
	rt.inner.Tell(func(o *run.Observer) func() { return o.Stopping })
	rt.runPhase(Shutdown, rt.now())
	rt.endFrame()
}
