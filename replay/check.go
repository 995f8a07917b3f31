package replay

import (
	"context"
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Check tests that a model is repeatable over its first steps, and is meant for
// the model's own go test. It compares
//
//   - a serial run with another, which catches map order, the global rand and time.Now;
//   - a serial run with tuned ones, in tiles so small that any scene is split,
//     which catches a Rows system that looks past its row;
//   - a straight run with ones restored along the way, which catches state that
//     is kept outside the scene;
//   - frames of one step with full bursts, as long as only steps write the scene,
//     emit or switch, which catches a step that depends on its frame.
//
// Beside the scenes it compares the switches, the events that wait for a later
// step, and what OnEnter and OnExit remember. It also reports a write to a resource
// that ecs.Freeze was told of.
//
// The first difference is returned as a [*Divergence]. Any other error is from
// build, from a system, from ctx, or says why the scene cannot be hashed.
//
// build is called some twenty times. Each call makes a new scene and runtime,
// passes opts to [phases.NewSceneRuntime], and returns a started loop, which
// Check drives as Advance does, and stops.
func Check(ctx context.Context, steps int, build func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error)) error {
	if steps < 0 {
		return failed("check", fmt.Errorf("%d is no number of steps; give zero or more", steps))
	}
	if build == nil {
		return failed("check", errors.New("build is nil"))
	}
	c := checker{ctx, steps, build}
	// One worker comes first, so that a system which shares a variable between
	// its tiles is named before it can race.
	for _, check := range []func() error{c.repeat, func() error { return c.tile(1) }, func() error { return c.tile(3) }, c.restore, c.frames} {
		var divergence *Divergence
		err := check()
		if errors.As(err, &divergence) {
			return divergence
		}
		if stray := strayWrite(err); stray != nil {
			return stray
		}
		if err != nil {
			return failed("check", err)
		}
	}
	return nil
}

type checker struct {
	ctx   context.Context
	steps int
	build func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error)
}

// repeat looks after each system from the start, because what it is after might
// not happen again.
func (c checker) repeat() (err error) {
	p := c.newPair(repeating, phases.WithSerial())
	defer p.stop(&err)
	if err := p.start(); err != nil {
		return err
	}
	return p.runTo(c.steps, true)
}

// tile compares whole frames, so that bursts fuse, and narrows down in a second try.
func (c checker) tile(workers int) error {
	fused, err := c.tileUntil(workers, c.steps, c.steps)
	var coarse, fine *Divergence
	if !errors.As(err, &coarse) || coarse.System != "" {
		return err
	}
	if _, err := c.tileUntil(workers, fused, int(coarse.Step)); errors.As(err, &fine) {
		return fine
	}
	return coarse
}

// tileUntil fuses the first steps and looks after each system in the rest. It
// returns how many steps agreed.
func (c checker) tileUntil(workers, fused, steps int) (agreed int, err error) {
	p := c.newPair(tiling, func(rt *phases.SceneRuntime) {
		phases.WithWorkers(workers)(rt)
		seam.Open(rt).SetTileRows(1)
	})
	defer p.stop(&err)
	if err := p.start(); err != nil {
		return 0, err
	}
	const mostTiles = 4096 // more would only make a large scene slow
	p.got.runtime.SetTileRows(p.got.Scene().Len()/mostTiles | 1)
	err = p.runTo(fused, false)
	if err == nil {
		err = p.runTo(steps, true)
	}
	return p.agreed, err
}

// restore replaces the second run, again and again, with a new one that is given
// the state of the first.
func (c checker) restore() (err error) {
	const restores = 16
	p := c.newPair(restoring, phases.WithSerial())
	defer p.stop(&err)
	if err := p.start(); err != nil {
		return err
	}
	stride := c.steps/restores + 1
	for until := min(1, c.steps); ; until += min(stride, c.steps-until) {
		if err := p.runTo(until, true); err != nil || until == c.steps || !p.want.IsRunning() {
			return err
		}
		if err := p.got.stop(); err != nil {
			return err
		}
		p.got = &subject{checker: c, mode: phases.WithSerial()}
		if err := p.got.start(); err != nil {
			return err
		}
		if err := transplant(p.want.parts, p.got.parts); err != nil {
			return err
		}
		if err := p.compare(point{step: p.want.runtime.Step()}); err != nil {
			return err
		}
	}
}

// transplant does what Save and Load would, without their need for names.
func transplant(from, to parts) error {
	var snap run.Snapshot
	if err := from.inner.Capture(&snap); err != nil {
		return err
	}
	return to.inner.Restore(&snap)
}

// frames compares frames of one step with full bursts, for as long as the promise
// about the sizes of frames covers the model.
func (c checker) frames() (err error) {
	p := c.newPair(framing, phases.WithSerial())
	defer p.stop(&err)
	if err := p.start(); err != nil || !p.want.IsRunning() {
		return err
	}
	p.want.stepwise, p.want.promise, p.got.promise = true, watchPromise(p.want.parts), watchPromise(p.got.parts)
	for burst := p.got.Settings().MaxFixedStepsPerFrame; burst > 1 && p.agreed < c.steps; {
		err := p.runTo(p.agreed+min(burst, c.steps-p.agreed), true)
		if !p.want.promise.holds() || !p.got.promise.holds() {
			return c.ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// strayWrite returns the divergence that a job's write to another entity would
// lead to, or nil if err is about no such write.
func strayWrite(err error) *Divergence {
	var fault *phases.SystemError
	var write *seam.StrayWrite
	if !errors.As(err, &fault) || !errors.As(fault, &write) {
		return nil
	}
	return &Divergence{Step: fault.Step, System: fault.System, Component: write.Component.String(), Want: "no write", Got: "one", trial: straying}
}
