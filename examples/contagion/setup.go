package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
)

// Params are the model's settings, and a resource.
type Params struct {
	People     int
	Degree     int     // the acquaintances that each has, on average; an even number
	Rewire     float64 // the share of those who are not next door
	Outbreak   int     // the people who are infected at the start
	Spread     float64 // the chance in a step that one infected acquaintance passes it on
	Recovery   float64 // the chance in a step of getting well
	Resistance float64 // the chance of being resistant then
}

var defaults = Params{People: 100_000, Degree: 6, Rewire: 0.1, Outbreak: 10, Spread: 0.4, Recovery: 0.12, Resistance: 0.5}

// Validate says what is wrong with the settings, if anything.
func (p Params) Validate() error {
	switch {
	case p.People < 0 || p.People > 50_000_000:
		return errors.New("there must be from 0 to 50 million people")
	case p.Outbreak < 0 || p.Outbreak > p.People:
		return errors.New("the outbreak must be from 0 to all people")
	case p.Degree < 0 || p.Degree%2 != 0 || p.Degree >= max(p.People, 1):
		return errors.New("the degree must be an even number, 0 or more, and less than the number of people")
	case int64(p.People)*int64(p.Degree) > 200_000_000:
		return errors.New("people times degree must be at most 200 million")
	case !(p.Rewire >= 0 && p.Rewire <= 1):
		return errors.New("the share to rewire must be from 0 to 1")
	case !(p.Spread >= 0 && p.Spread <= 1):
		return errors.New("the chance of spread must be from 0 to 1")
	case !(p.Recovery >= 0 && p.Recovery <= 1):
		return errors.New("the chance of recovery must be from 0 to 1")
	case !(p.Resistance >= 0 && p.Resistance <= 1):
		return errors.New("the chance of resistance must be from 0 to 1")
	}
	return nil
}

// model adds the systems to rt, and returns a started loop.
func model(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	rt.AddFunc(phases.Startup, "meet", meet)
	rt.Add(phases.FixedUpdate, "spread", phases.Sees[Health](phases.Job1(spread)))

	scene := ecs.NewScene()
	ecs.SetResource(scene, p)
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}
