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
	Size                    int     // the side of the grid, which wraps
	Sheep, Wolves           int     // at the start
	SheepBirths, WolfBirths float64 // the chance of breeding in a step
	SheepFood, WolfFood     float64 // the energy in a meal
	Regrowth                int     // the steps that grass takes to grow
}

var defaults = Params{Size: 100, Sheep: 1000, Wolves: 500, SheepBirths: 0.4, WolfBirths: 0.2, SheepFood: 5, WolfFood: 13, Regrowth: 10}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.Size < 1 || p.Size > 10_000:
		return errors.New("the size must be from 1 to 10,000 cells")
	case p.Sheep < 0 || p.Sheep > 50_000_000:
		return errors.New("there must be from 0 to 50 million sheep")
	case p.Wolves < 0 || p.Wolves > 50_000_000:
		return errors.New("there must be from 0 to 50 million wolves")
	case !(p.SheepBirths >= 0 && p.SheepBirths <= 1):
		return errors.New("the chance that a sheep breeds must be from 0 to 1")
	case !(p.WolfBirths >= 0 && p.WolfBirths <= 1):
		return errors.New("the chance that a wolf breeds must be from 0 to 1")
	case !(p.SheepFood >= 0 && p.SheepFood <= 100):
		return errors.New("a meal must give a sheep from 0 to 100 energy")
	case !(p.WolfFood >= 0 && p.WolfFood <= 100):
		return errors.New("a meal must give a wolf from 0 to 100 energy")
	case p.Regrowth < 1 || p.Regrowth > 1_000_000_000:
		return errors.New("regrowth must take from 1 to a billion steps")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "populate", populate)
	rt.Add(phases.FixedUpdate, "grow", space.Cells(grow))
	rt.AddFunc(phases.FixedUpdate, "graze", graze)
	rt.AddFunc(phases.FixedUpdate, "hunt", hunt)

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
