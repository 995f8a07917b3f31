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
	Room    int // the side of each of the four rooms
	Door    int // the width of each door
	Walkers int
	Doubt   float64 // by how many cells a walker may misjudge a distance
}

var defaults = Params{Room: 40, Door: 3, Walkers: 2000, Doubt: 1.5}

// Validate refuses settings that the model cannot run with.
func (p Params) Validate() error {
	switch {
	case p.Room < 4 || p.Room > 1000:
		return errors.New("room must be from 4 to 1,000 cells")
	case p.Door < 1 || p.Door > p.Room:
		return errors.New("door must be from 1 cell to the side of a room")
	case p.Walkers < 0 || p.Walkers > 4*p.Room*p.Room:
		return errors.New("walkers must be from 0 to the number of cells in the four rooms")
	case !(p.Doubt >= 0 && p.Doubt <= 100):
		return errors.New("doubt must be from 0 to 100 cells")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "build", build)
	rt.Add(phases.FixedUpdate, "sort", space.SortByCell(), phases.Every(50))
	rt.Add(phases.FixedUpdate, "walk", phases.Job2(walk))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
