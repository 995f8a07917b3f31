package main

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/fmath"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec"
)

type (
	Position = components.Position
	Velocity = components.Velocity
	Vec3     = components.Vec3
	Box      = components.Box

	// Atom is what the index knows of an atom beside its position: nothing.
	Atom struct{}
	// Force is the pull of all other atoms.
	Force struct{ X, Y, Z float64 }
)

// Params are the model's settings, in units in which an atom's mass and diameter
// and the depth of the potential are 1. Only Startup reads the first three.
type Params struct {
	Cells       int     // unit cells along a side, with four atoms in each
	Density     float64 // atoms in a unit of volume
	Temperature float64 // at the start
	Cutoff      float64 // atoms further apart than this do not feel each other
}

var defaults = Params{Cells: 20, Density: 0.8442, Temperature: 1.44, Cutoff: 2.5}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	within := func(x, least, most float64) bool { return x >= least && x <= most }
	switch side := p.spacing() * float64(p.Cells); {
	case p.Cells < 1 || p.Cells > 200:
		return errors.New("cells must be from 1 to 200")
	case !within(p.Density, 0.001, 4):
		return errors.New("density must be from 0.001 to 4")
	case !within(p.Temperature, 0, 100):
		return errors.New("temperature must be from 0 to 100")
	case !within(p.Cutoff, 0.1, 20):
		return errors.New("cutoff must be from 0.1 to 20")
	case side < 2*p.Cutoff:
		return fmt.Errorf("in a box of side %.3g an atom would feel another from two sides; use more cells, or a cutoff below half of that", side)
	}
	return nil
}

// spacing returns the side of a unit cell.
func (p Params) spacing() float64 { return fmath.Pow(4/p.Density, 1.0/3) }

// crystallise puts the atoms on a face-centred cubic lattice, in a box that wraps.
func crystallise(c *phases.Context) error {
	p := *ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	spacing := p.spacing()
	side := spacing * float64(p.Cells)
	box, n := Box{Max: Vec3{X: side, Y: side, Z: side}}, p.Cells
	across := min(math.Floor(side/p.Cutoff), float64(n)) // whole cells, none below the cutoff or a unit cell
	grid := components.Grid{Box: box, Cell: side / across, Wrap: true}
	if err := components.AddIndex[Atom](c.Scene, grid); err != nil {
		return err
	}
	ecs.SetResource(c.Scene, box)
	basis := [4]Vec3{{}, {X: 0.5, Y: 0.5}, {X: 0.5, Z: 0.5}, {Y: 0.5, Z: 0.5}}
	ecs.SpawnMany4(c.Scene, 4*n*n*n, func(i int, at *Position, _ *Velocity, _ *Force, _ *Atom) {
		corner := Vec3{X: float64(i / 4 % n), Y: float64(i / 4 / n % n), Z: float64(i / 4 / n / n)}
		*at = Position(corner.Add(basis[i%4]).Scale(spacing))
	})
	return nil
}

// heat gives the atoms random velocities, with no drift and just the temperature asked for.
func heat(c *phases.Context) error {
	rng, atoms := c.Rand(), float64(c.Scene.Len())
	var drift Vec3
	ecs.Each1(c.Scene, func(_ ecs.Entity, v *Velocity) {
		*v = Velocity{X: fmath.Normal(rng), Y: fmath.Normal(rng), Z: fmath.Normal(rng)}
		drift = drift.Add(Vec3(*v).Scale(1 / atoms))
	})
	ecs.Each1(c.Scene, func(_ ecs.Entity, v *Velocity) { *v = Velocity(Vec3(*v).Sub(drift)) })
	scale := math.Sqrt(ecs.Resource[Params](c.Scene).Temperature / temperature(c.Scene))
	ecs.Each1(c.Scene, func(_ ecs.Entity, v *Velocity) { *v = Velocity(Vec3(*v).Scale(scale)) })
	return nil
}

// kick applies the force for half a step.
func kick(r *phases.Rows, v []Velocity, f []Force) { vec.AddScaled(v, f, r.Dt/2) }

func wrap(r *phases.Rows, at []Position) {
	box := phases.ReadResource[Box](r)
	vec.Wrap(at, Position(box.Min), Position(box.Max))
}

// model adds the systems of velocity Verlet to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "crystallise", crystallise)
	rt.AddFunc(phases.Startup, "heat", heat)
	rt.Add(phases.Startup, "first index", components.Reindex[Atom]())
	rt.Add(phases.Startup, "first forces", phases.Rows1(attractVec))

	rt.Add(phases.FixedUpdate, "first kick", phases.Rows2(kick))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "wrap", phases.Rows1(wrap))
	rt.Add(phases.FixedUpdate, "sort", components.SortByPosition(defaults.Cutoff), phases.Every(100))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Atom]())
	rt.Add(phases.FixedUpdate, "forces", phases.Rows1(attractVec))
	rt.Add(phases.FixedUpdate, "second kick", phases.Rows2(kick))

	scene, settings := ecs.NewScene(), loop.DefaultSettings()
	ecs.SetResource(scene, p)
	settings.FixedDeltaTime = 5 * time.Millisecond // a second is the unit of time
	l := loop.New(rt, settings)
	return l, l.Start(scene)
}
