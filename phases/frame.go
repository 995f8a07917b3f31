package phases

import (
	"time"

	"github.com/tactus/tactus/internal/run"
)

// RunFrame runs a burst of fixed steps, then Update, then LateUpdate. It is for
// a host with no loop. It returns how many steps ran, which is fewer than f.Steps only
// with [ErrDone], and the frame's faults as [*SystemError] values.
func (rt *SceneRuntime) RunFrame(f Frame) (steps int, err error) {
	return rt.inner.RunFrame(run.Frame(f), run.Update, run.LateUpdate)
}

// FixedUpdate runs one fixed step of length dt, without a loop.
func (rt *SceneRuntime) FixedUpdate(dt time.Duration) error {
	_, err := rt.inner.RunFrame(run.Frame{Steps: 1, Fixed: dt})
	return err
}

// Update runs that phase once, without a loop.
func (rt *SceneRuntime) Update(dt time.Duration) error {
	_, err := rt.inner.RunFrame(run.Frame{Delta: dt, RealDelta: dt}, run.Update)
	return err
}

// LateUpdate runs that phase once, without a loop.
func (rt *SceneRuntime) LateUpdate(dt time.Duration) error {
	_, err := rt.inner.RunFrame(run.Frame{Delta: dt, RealDelta: dt}, run.LateUpdate)
	return err
}
