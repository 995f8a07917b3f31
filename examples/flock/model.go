package main

import (
	"errors"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec"
)

type (
	Position = components.Position
	Velocity = components.Velocity
	Vec3     = components.Vec3
)

// Params are the model's settings. Only Startup reads Birds and Size.
type Params struct {
	Birds      int
	Size       float64 // the side of the field, which wraps
	Vision     float64 // how far a bird sees
	Separation float64 // nearer than this is too near
	Cohere     float64 // the pull towards the birds it sees
	Separate   float64 // the push from those too near
	Match      float64 // the weight of their headings
}

var defaults = Params{Birds: 400, Size: 150, Vision: 15, Separation: 1, Cohere: 0.03, Separate: 0.015, Match: 0.05}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	within := func(x, least, most float64) bool { return x >= least && x <= most }
	switch {
	case p.Birds < 0 || p.Birds > 50_000_000:
		return errors.New("birds must be from 0 to 50,000,000")
	case !within(p.Size, 1e-3, 1e6):
		return errors.New("size must be from 0.001 to 1,000,000")
	case !within(p.Vision, 1e-3, 1e6):
		return errors.New("vision must be from 0.001 to 1,000,000")
	case !within(p.Separation, 0, 1e6):
		return errors.New("separation must be from 0 to 1,000,000")
	case !within(p.Cohere, -100, 100):
		return errors.New("cohere must be from -100 to 100")
	case !within(p.Separate, -100, 100):
		return errors.New("separate must be from -100 to 100")
	case !within(p.Match, -100, 100):
		return errors.New("match must be from -100 to 100")
	}
	return nil
}

const speed = 50 // a second, which is 1 in a step of 20 ms

// hatch lays out the field, and fills it with birds.
func hatch(c *phases.Context) error {
	p, rng := *ecs.Resource[Params](c.Scene), c.Rand()
	if err := p.Validate(); err != nil {
		return err
	}
	ecs.SpawnMany2(c.Scene, p.Birds, func(_ int, pos *Position, vel *Velocity) {
		*pos = Position{X: rng.Float64() * p.Size, Y: rng.Float64() * p.Size}
		*vel = Velocity(Vec3{X: float64(rng.IntN(2001) - 1000), Y: float64(rng.IntN(2001) - 1000)}.Unit().Scale(speed))
	})
	field := components.Box{Max: Vec3{X: p.Size, Y: p.Size}}
	ecs.SetResource(c.Scene, field)
	const mostAcross = 4000 // an index has a limit on its cells
	return components.AddIndex[Velocity](c.Scene, components.Grid{Box: field, Cell: max(p.Vision, p.Size/mostAcross), Wrap: true})
}

func wrap(r *phases.Rows, pos []Position) {
	field := phases.ReadResource[components.Box](r)
	vec.Wrap(pos, Position(field.Min), Position(field.Max))
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "hatch", hatch)
	rt.Add(phases.FixedUpdate, "sort", components.SortByPosition(defaults.Vision), phases.Every(50))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Velocity]())
	rt.Add(phases.FixedUpdate, "steer", phases.Rows1(steerVec))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "wrap", phases.Rows1(wrap))

	scene, l := ecs.NewScene(), loop.New(rt, loop.DefaultSettings())
	ecs.SetResource(scene, p)
	return l, l.Start(scene)
}
