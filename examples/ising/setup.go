package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Params are the model's settings, and a resource. Only Startup reads Size and Disorder.
type Params struct {
	Size        int     // the side of the lattice, which wraps
	Temperature float64 // in units of the coupling; order is lost above 2.269
	Disorder    float64 // the share of the spins that start at random; the others start up
}

var defaults = Params{Size: 256, Temperature: 2}

// Validate says which setting is out of its range.
func (p Params) Validate() error {
	switch {
	case p.Size < 2 || p.Size > 8192 || p.Size%2 != 0:
		return errors.New("size must be an even number from 2 to 8192, so that the checkerboard wraps")
	case !(p.Temperature > 0 && p.Temperature <= 100):
		return errors.New("temperature must be above 0 and at most 100")
	case !(p.Disorder >= 0 && p.Disorder <= 1):
		return errors.New("disorder must be from 0 to 1")
	}
	return nil
}

func magnetise(c *phases.Context) error {
	p := *ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	field, err := space.AddField[Spin](c.Scene, space.Lattice{Width: p.Size, Height: p.Size, WrapX: true, WrapY: true})
	if err != nil {
		return err
	}
	spins, rng := field.Values(), c.Rand()
	for i := range spins {
		spins[i] = Up
		if rng.Float64() < p.Disorder/2 {
			spins[i] = Down
		}
	}
	return nil
}

// model adds the systems to rt, and returns a started loop. A step gives every spin one try.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "magnetise", magnetise)
	rt.Add(phases.FixedUpdate, "black", space.Stencil(black.flipVec))
	rt.Add(phases.FixedUpdate, "white", space.Stencil(white.flipVec))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
