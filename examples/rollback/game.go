package main

import (
	"errors"
	"math/rand/v2"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/netcode"
	"github.com/tactus/tactus/phases"
)

// Params is the rules of the game. Both peers must have the same.
type Params struct {
	ShotSpeed float64 // as a multiple of the ship's
	ShotSteps uint64
	HitRadius float64
	Steps     uint64 // how long the match lasts
}

// Validate returns an error for rules that make no game.
func (p Params) Validate() error {
	switch {
	case !(p.ShotSpeed >= 0 && p.ShotSpeed <= 100):
		return errors.New("the shot speed must be from 0 to 100")
	case p.ShotSteps < 1 || p.ShotSteps > 10_000:
		return errors.New("a shot must last from 1 to 10,000 steps")
	case !(p.HitRadius >= 0 && p.HitRadius <= 100):
		return errors.New("the hit radius must be from 0 to 100")
	}
	return nil
}

// Team is a player's number. Input and events name that and not an entity, because a
// shot that arrives late shifts the ids of all later spawns.
type Team uint8

func (t Team) String() string { return [...]string{"red", "blue"}[t%2] }

// Ship belongs to a player.
type Ship struct {
	Team Team
	Hits int // on the other's ship
}

// Shot flies until it hits or expires.
type Shot struct{ Team Team }

// Input is what a player holds down in one step.
type Input struct {
	X, Y int8 // from -1 to 1
	Fire bool
}

// The events that steps emit for Update.
type (
	// Fired is worth a sound at once, even if it is only predicted.
	Fired struct{ By Team }
	// Hit is worth announcing when it is certain.
	Hit struct {
		By   Team
		Step uint64
	}
	// Over ends the match.
	Over struct {
		Hits [2]int
		Hash uint64
	}
)

func launch(c *phases.Context) error {
	for team := range Team(2) {
		ecs.Spawn3(c.Scene, Ship{Team: team}, components.Position{X: 35 + 30*float64(team), Y: 50}, components.Velocity{})
	}
	return ecs.Resource[Params](c.Scene).Validate()
}

func steer(c *phases.Context) error {
	const speed, reload = 25, 5
	rules, inputs := ecs.Resource[Params](c.Scene), ecs.Resource[netcode.Inputs[Input]](c.Scene).Of
	ecs.Each3(c.Scene, func(_ ecs.Entity, ship *Ship, p *components.Position, v *components.Velocity) {
		in := inputs[ship.Team]
		v.X, v.Y = speed*float64(in.X), speed*float64(in.Y)
		if in.Fire && c.Step%reload == 0 {
			flight := components.Velocity{X: rules.ShotSpeed * v.X, Y: rules.ShotSpeed * v.Y}
			ecs.Spawn4(c.Scene, Shot{ship.Team}, *p, flight, components.Lifetime{Steps: rules.ShotSteps})
			c.Emit(Fired{ship.Team})
		}
	})
	return nil
}

func collide(c *phases.Context) error {
	radius := ecs.Resource[Params](c.Scene).HitRadius
	var ships [2]*Ship
	var places [2]components.Position
	ecs.Each2(c.Scene, func(_ ecs.Entity, ship *Ship, p *components.Position) {
		ships[ship.Team%2], places[ship.Team%2] = ship, *p
	})
	if ships[0] == nil || ships[1] == nil {
		return nil
	}
	ecs.Each2(c.Scene, func(e ecs.Entity, shot *Shot, p *components.Position) {
		target := places[1-shot.Team%2]
		// The conversions forbid fused multiply-adds, so that all processors round alike.
		if dx, dy := p.X-target.X, p.Y-target.Y; float64(dx*dx)+float64(dy*dy) < radius*radius {
			c.Scene.Despawn(e)
			ships[shot.Team%2].Hits++
			c.Emit(Hit{shot.Team, c.Step})
		}
	})
	return nil
}

func referee(c *phases.Context) (err error) {
	if c.Step != ecs.Resource[Params](c.Scene).Steps {
		return nil
	}
	var over Over
	ecs.Each1(c.Scene, func(_ ecs.Entity, ship *Ship) { over.Hits[ship.Team%2] = ship.Hits })
	over.Hash, err = c.Scene.Hash()
	c.Emit(over)
	return err
}

// newGame returns a started loop, whose input is yet to be given a source.
func newGame(steps uint64, opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.SetResource(scene, Params{ShotSpeed: 3, ShotSteps: 40, HitRadius: 6, Steps: steps})
	ecs.Register[Shot](scene)
	rt := phases.NewSceneRuntime(opts...)
	rt.AddFunc(phases.Startup, "launch", launch)
	rt.AddFunc(phases.FixedUpdate, "steer", steer)
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "bounce", components.Bounce(components.Box{Max: components.Vec3{X: 100, Y: 100}}))
	rt.AddFunc(phases.FixedUpdate, "collide", collide)
	rt.Add(phases.FixedUpdate, "expire", components.Expire())
	rt.AddFunc(phases.FixedUpdate, "referee", referee)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

// bot stands in for a keyboard. It changes its mind every few steps.
func bot(seed uint64, team Team) func(step uint64) Input {
	return func(step uint64) Input {
		rng := rand.New(rand.NewPCG(seed, step/12*2+uint64(team)))
		return Input{X: int8(rng.IntN(3) - 1), Y: int8(rng.IntN(3) - 1), Fire: rng.IntN(3) > 0}
	}
}
