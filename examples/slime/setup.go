package main

import (
	"errors"
	"math"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Params are the model's settings, and a resource.
type Params struct {
	Size           int // the side of the dish, which wraps
	Agents         int
	SensorDistance float64 // how far ahead an agent smells, in cells
	SensorAngle    float64 // how far to each side, in radians
	Turn           float64 // how far it turns in a step, in radians
	Diffusion      float64 // the share of a cell's trail that spreads in a step
	Evaporation    float64 // the share that vanishes
}

var defaults = Params{Size: 400, Agents: 24_000, SensorDistance: 9, SensorAngle: 0.4, Turn: 0.8, Diffusion: 0.8, Evaporation: 0.1}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.Size < 1 || p.Size > 10_000:
		return errors.New("the size must be from 1 to 10,000 cells")
	case p.Agents < 0 || p.Agents > 50_000_000:
		return errors.New("there must be from 0 to 50 million agents")
	case !(math.Abs(p.SensorDistance) < 1e6):
		return errors.New("the sensor distance must be less than a million cells")
	case !(math.Abs(p.SensorAngle) <= 2*math.Pi):
		return errors.New("the sensor angle must be at most a full circle, 6.28")
	case !(math.Abs(p.Turn) <= 2*math.Pi):
		return errors.New("the turn must be at most a full circle, 6.28")
	case !(p.Diffusion >= 0 && p.Diffusion <= 1):
		return errors.New("diffusion must be a share from 0 to 1")
	case !(p.Evaporation >= 0 && p.Evaporation <= 1):
		return errors.New("evaporation must be a share from 0 to 1")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "inoculate", inoculate)
	rt.Add(phases.FixedUpdate, "crawl", phases.Job2(crawl))
	rt.Add(phases.FixedUpdate, "diffuse", space.DiffuseBy[Trail](diffusion))
	rt.Add(phases.FixedUpdate, "evaporate", space.Cells(evaporate))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
