package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Params are the model's settings, and a resource.
type Params struct {
	Size       int // the side of the land, which wraps
	Citizens   int
	Vision     int // the most that a citizen is born with
	Metabolism int // the same
	Growth     int // the sugar that a cell regains in a step
}

var defaults = Params{Size: 50, Citizens: 250, Vision: 6, Metabolism: 4, Growth: 1}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.Size < 1 || p.Size > 10_000:
		return errors.New("the size must be from 1 to 10,000 cells")
	case p.Citizens < 0:
		return errors.New("there must be 0 or more citizens")
	case p.Citizens > p.Size*p.Size:
		return errors.New("each citizen needs a cell")
	case p.Vision < 1 || p.Vision > 10_000:
		return errors.New("vision must reach from 1 to 10,000 cells")
	case p.Metabolism < 1 || p.Metabolism > 1000:
		return errors.New("metabolism must be from 1 to 1,000 sugar in a step")
	case p.Growth < 0 || p.Growth > 4:
		return errors.New("growth must be from 0 to 4 sugar in a step")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "found", found)
	rt.AddFunc(phases.FixedUpdate, "forage", forage)
	rt.Add(phases.FixedUpdate, "regrow", space.Cells(regrow))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
