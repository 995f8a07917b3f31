// Package battle is the game of examples/arena: two armies in squads that march,
// shoot, burn, loot and are replaced. Units see each other through an index, and whatever
// changes the scene is a job, so nearly all of a step runs on the workers.
package battle

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Step is one system of FixedUpdate.
type Step struct {
	Name   string
	Every  int
	System phases.System
}

// Steps returns the systems that run while the battle lasts, in order.
func Steps() []Step {
	return []Step{
		{"sort", SortEvery, components.SortByPosition(IndexCell)},
		{"index", 1, components.Reindex[Unit]()},
		{"rally", 1, phases.Rows2(rally)},
		{"orders", OrdersEvery, phases.Job1(orders)},
		{"separate", 1, phases.Rows2(separate)},
		{"aim", 1, phases.Rows3(aim)},
		{"march", 1, phases.Rows4(marchVec)},
		{"steer", 1, phases.Rows2(steerVec)},
		{"haste", 1, phases.Rows2(haste, ecs.With[Hasted]())},
		{"move", 1, components.Move()},
		{"heal", HealEvery, phases.Rows1(heal, ecs.Without[Burning]())},
		{"expire", 1, components.Expire()},
		{"fire", 1, phases.Job4(fire)},
		{"hit", 1, phases.Job2(hit)},
		{"burn", 1, phases.Job2(burn)},
		{"tire", 1, phases.Job1(tire)},
		{"loot", 1, phases.Job1(loot, ecs.With[Loot]())},
		{"die", 1, phases.Job3(die)},
		{"score", 1, phases.On(score)},
		{"reinforce", 1, phases.Job2(reinforce)},
	}
}

// WarmUp is the steps after which the battle is in full swing.
const WarmUp = 200

// Start adds the systems to rt, and returns a started loop.
func Start(p Params, rt *phases.SceneRuntime, steps []Step) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "muster", muster)
	for _, s := range steps {
		rt.Add(phases.FixedUpdate, s.Name, s.System, phases.Every(s.Every), phases.InState(Fighting))
	}
	rt.Add(phases.FixedUpdate, "surrender", phases.OnEnter(Over, func(*phases.Context) error { return phases.ErrDone }))
	rt.Add(phases.Update, "census", phases.Reduce2(census, func(all *Census, part Census) {
		*all = Census{all.Units + part.Units, all.Health + part.Health, all.Experience + part.Experience}
	}))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

func score(c *phases.Context, d Died) error {
	p, s := ecs.Resource[Params](c.Scene), ecs.Resource[Score](c.Scene)
	s.Losses[d.Team]++
	if s.Losses[d.Team] >= p.Losses*p.Units/2 {
		ecs.SetResource(c.Scene, Over)
	}
	return nil
}

func census(_ *phases.Rows, part *Census, health []Health, xp []Experience) {
	part.Units += len(health)
	for i := range health {
		part.Health += int(health[i].Points)
		part.Experience += int(xp[i].Damage)
	}
}
