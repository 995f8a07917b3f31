package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Params are what an experiment may vary. One step is a day.
type Params struct {
	People     int
	SickDays   int     // how long a case lasts
	R0         float64 // how many people a case infects while nobody is immune
	Vaccinated float64 // the share of people who start out immune
}

// Validate checks the parameters.
func (p Params) Validate() error {
	switch {
	case p.People < firstCases || p.People > 1e8:
		return errors.New("people must number 10 to 100,000,000")
	case p.SickDays < 1:
		return errors.New("sick days must be positive")
	case !(p.R0 >= 0 && p.R0 <= 1000):
		return errors.New("R0 must be from 0 to 1,000")
	case !(p.Vaccinated >= 0 && p.Vaccinated <= 1):
		return errors.New("the vaccinated share must be from 0 to 1")
	}
	return nil
}

// A person is an entity with one of these components.
type (
	// Susceptible people can catch the disease.
	Susceptible struct{}
	// Sick people pass it on.
	Sick struct{ Days int }
	// Recovered people have had it.
	Recovered struct{}
	// Vaccinated people never get it.
	Vaccinated struct{}
)

const firstCases = 10

func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	rt.AddFunc(phases.Startup, "populate", populate)
	rt.AddFunc(phases.FixedUpdate, "infect", infect)
	rt.AddFunc(phases.FixedUpdate, "recover", heal)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

func populate(c *phases.Context) error {
	p := ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	vaccinated := int(p.Vaccinated * float64(p.People-firstCases))
	ecs.SpawnMany1[Sick](c.Scene, firstCases, nil)
	ecs.SpawnMany1[Vaccinated](c.Scene, vaccinated, nil)
	ecs.SpawnMany1[Susceptible](c.Scene, p.People-firstCases-vaccinated, nil)
	return nil
}

func infect(c *phases.Context) error {
	p, sick := ecs.Resource[Params](c.Scene), ecs.Count(c.Scene, ecs.With[Sick]())
	if sick == 0 {
		return phases.ErrDone
	}
	risk := p.R0 / float64(p.SickDays) * float64(sick) / float64(c.Scene.Len())
	for e := range ecs.Entities(c.Scene, ecs.With[Susceptible]()) {
		if c.Rand().Float64() < risk {
			ecs.Remove[Susceptible](c.Scene, e)
			ecs.Add(c.Scene, e, Sick{})
		}
	}
	return nil
}

func heal(c *phases.Context) error {
	p := ecs.Resource[Params](c.Scene)
	ecs.Each1(c.Scene, func(e ecs.Entity, s *Sick) {
		s.Days++
		if s.Days > p.SickDays {
			ecs.Remove[Sick](c.Scene, e)
			ecs.Add(c.Scene, e, Recovered{})
		}
	})
	return nil
}
