package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Params are the model's settings, and a resource.
type Params struct {
	Agents int
	Size   int // the side of the town
	Radius int // an agent's neighbours live in the square this far around it
	Wanted int // it is content with this many like neighbours
}

var defaults = Params{Agents: 8000, Size: 100, Radius: 2, Wanted: 8}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.Size < 1 || p.Size > 10_000:
		return errors.New("the size must be from 1 to 10,000 lots")
	case p.Agents < 0:
		return errors.New("there must be 0 or more agents")
	case p.Agents >= p.Size*p.Size:
		return errors.New("the agents must leave a lot vacant")
	case p.Radius < 0 || p.Radius > 100:
		return errors.New("the radius must be from 0 to 100 lots")
	case p.Wanted < 0:
		return errors.New("an agent must want 0 or more like neighbours")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "settle", settle)
	rt.AddFunc(phases.FixedUpdate, "relocate", relocate)

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
