package compat_test

import (
	"errors"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

type (
	// Cannon holds a prefab.
	Cannon struct{ Shot *ecs.Prefab }
	// Ball is what a cannon fires.
	Ball struct{ Weights []uint64 }
	// Arsenal is a resource of prefabs that hold prefabs.
	Arsenal map[string]*ecs.Prefab
	// Ramparts is a frozen resource.
	Ramparts struct{ Heights []uint64 }
	// Scaffold is a resource that the saved run has removed.
	Scaffold struct{}
	// Order is an event from outside, or from Update.
	Order struct{ N uint64 }
)

const lastFortStep = 50

// startFort starts a run with all that version 3 added. opening is the name of its OnEnter system.
func startFort(rt *phases.SceneRuntime, opening string) (*loop.RuntimeLoop, error) {
	s, l := ecs.NewScene(), loop.New(rt, loop.DefaultSettings())
	ball := ecs.NewPrefab(Ball{[]uint64{1, 2}}, components.Position{X: 7.5})
	ecs.SetResource(s, Arsenal{"cannon": ecs.NewPrefab(Cannon{ball})})
	ecs.SetResource(s, Annals{})
	ecs.SetResource(s, fair)
	ecs.SetResource(s, Ramparts{[]uint64{3, 1, 4}})
	ecs.Freeze[Ramparts](s)
	channel := components.Grid{Box: components.Box{Max: components.Vec3{X: 8, Y: 8}}, Cell: 2, Wrap: true, Walls: components.Axes{Y: true}}
	err := components.AddIndex[Ball](s, channel)

	rt.AddFunc(phases.Startup, "scaffold", func(*phases.Context) error { ecs.SetResource(s, Scaffold{}); return nil })
	rt.Add(phases.FixedUpdate, opening, phases.OnEnter(fair, func(c *phases.Context) error { return note(c, 1) }))
	rt.Add(phases.FixedUpdate, "obey", phases.On(func(c *phases.Context, o Order) error {
		cannon := (*ecs.Resource[Arsenal](s))["cannon"].Spawn(s)
		shot := ecs.Get[Cannon](s, cannon).Shot.Spawn(s, components.Position{X: float64(o.N % 8), Y: float64(c.Step % 8)})
		ecs.Get[Cannon](s, cannon).Shot = ecs.PrefabOf(s, shot)
		return note(c, ecs.Resource[Ramparts](s).Heights[o.N%3])
	}))
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Ball]())
	rt.AddFunc(phases.FixedUpdate, "watch", func(c *phases.Context) error {
		for n := range ecs.Resource[components.Index[Ball]](s).Within(components.Position{}, 3) {
			_ = note(c, uint64(n.Entity.ID()))
		}
		if c.Step == lastFortStep {
			return phases.ErrDone
		}
		return nil
	})
	rt.AddFunc(phases.Update, "command", func(c *phases.Context) error {
		if c.Step%3 == 0 {
			c.Emit(Order{c.Step})
			c.EmitAfter(4, Order{c.Step + 1})
		}
		return nil
	})
	return l, errors.Join(err, l.Start(s))
}
