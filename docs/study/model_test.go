// Package study_test is the code of docs/study.md. Its population is made up.
package study_test

import (
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Params are rates by the day, which is a step.
type Params struct{ Spread, Recovery float64 }

type Person struct {
	Household, Age int
	Health         Health `table:"-"`
}

type Health uint8

const (
	Well Health = iota
	Sick
	Immune
)

func (h Health) String() string { return [...]string{"well", "sick", "immune"}[h] }

// start returns a started loop over some people, of whom every fiftieth is sick.
func start(p Params, rt *phases.SceneRuntime, people []Person) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.Register[Person](scene)
	ecs.SetResource(scene, p)
	for i, person := range people {
		if i%50 == 0 {
			person.Health = Sick
		}
		scene.Spawn(person)
	}
	rt.AddFunc(phases.FixedUpdate, "day", day)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

func day(c *phases.Context) error {
	const riskAtHome = 0.02 // from each sick member, and twice that for a child
	p, rng := ecs.Resource[Params](c.Scene), c.Rand()
	sick, sickAtHome := 0, make([]uint8, c.Scene.Len()+1)
	ecs.Each1(c.Scene, func(_ ecs.Entity, person *Person) {
		if person.Health == Sick {
			sick++
			sickAtHome[person.Household]++
		}
	})
	riskOutside := p.Spread * float64(sick) / float64(c.Scene.Len())
	ecs.Each1(c.Scene, func(_ ecs.Entity, person *Person) {
		atHome := riskAtHome * float64(sickAtHome[person.Household])
		if person.Age < 18 {
			atHome *= 2
		}
		// One draw for each person, whatever their health, keeps runs with one seed comparable.
		switch luck := rng.Float64(); {
		case person.Health == Well && luck-float64(atHome) < riskOutside:
			person.Health = Sick
		case person.Health == Sick && luck < p.Recovery:
			person.Health = Immune
		}
	})
	return nil
}
