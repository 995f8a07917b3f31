package phases

import (
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
)

// SceneRuntime runs systems on a scene, phase by phase. It knows no clock: a
// loop.RuntimeLoop, or your own code, says when. Make one with [NewSceneRuntime].
type SceneRuntime struct {
	door
	inner   *run.Runtime
	context Context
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
	return func(rt *SceneRuntime) { rt.inner.Dt = &dt }
}

// WithWorkers sets how many goroutines share the work of systems, snapshots and hashes.
// The default, and the meaning of n < 1, is GOMAXPROCS. Results do not depend on it.
func WithWorkers(n int) RuntimeOption {
	return func(rt *SceneRuntime) { rt.inner.Workers = n }
}

// WithSerial runs system by system and step by step, on whole tables and on one
// goroutine, whatever [WithWorkers] says. It is the reference: every other mode
// leaves the same bits, entity ids and row order.
func WithSerial() RuntimeOption {
	return func(rt *SceneRuntime) { rt.inner.Exec.Serial = true }
}

// NewSceneRuntime returns a stopped runtime with no systems.
func NewSceneRuntime(opts ...RuntimeOption) *SceneRuntime {
	rt := new(SceneRuntime)
	rt.inner = run.New(rt, systemError)
	rt.door, rt.context.runtime = seam.NewDoor(rt.inner), rt.inner
	for _, opt := range opts {
		if opt != nil {
			opt(rt)
		}
	}
	return rt
}

// IsRunning reports whether the runtime has been started and has not stopped.
// It is safe from any goroutine.
func (rt *SceneRuntime) IsRunning() bool { return rt.inner.Running.Load() }

// Scene returns the scene of the last Start, even after a stop, or nil before
// the first. It is safe from any goroutine, though the scene itself is not.
func (rt *SceneRuntime) Scene() *ecs.Scene {
	if st := rt.inner.Scene(); st != nil {
		return st.Face.(*ecs.Scene)
	}
	return nil
}

// Seed returns the seed of the random streams: that of [WithSeed], or of the
// checkpoint that was loaded. Call it between frames, or from a system.
func (rt *SceneRuntime) Seed() uint64 { return rt.inner.Seed }

// Start sets the clock to zero and runs the Startup systems on scene. If the
// runtime is running, it stops first. After an error it is stopped.
func (rt *SceneRuntime) Start(scene *ecs.Scene) error {
	if scene == nil {
		return rt.inner.Start(nil)
	}
	return rt.inner.Start(seam.Open(scene))
}

// Stop runs the Shutdown systems, ends the workers, and returns what the systems
// returned. On a stopped runtime it does nothing. During a frame, from a system
// or another goroutine, it returns at once; the call that runs the frame
// finishes it, stops, and returns those errors.
func (rt *SceneRuntime) Stop() error { return rt.inner.Stop() }
