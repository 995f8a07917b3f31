package main

import (
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space/network"
)

// A person is a Health, with a link of the type Knows to each acquaintance.
type (
	Health uint8
	Knows  struct{}
)

const susceptible, resistant, infected Health = 0, 1, 2

func (h Health) String() string { return [...]string{"susceptible", "resistant", "infected"}[h] }

// meet makes the people and their network, and infects the first few.
func meet(c *phases.Context) error {
	p := ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	ecs.SpawnMany1[Health](c.Scene, p.People, nil)
	people := slices.Collect(ecs.Entities(c.Scene, ecs.With[Health]()))
	for _, i := range c.Rand().Perm(p.People)[:p.Outbreak] {
		*ecs.Get[Health](c.Scene, people[i]) = infected
	}
	return network.SmallWorld[Knows](c.Scene, people, p.Degree, p.Rewire, c.Rand())
}

// spread lets each person decide its own fate, from how its acquaintances were
// when the step began. Nobody writes to another, so all of it runs on the workers.
func spread(j *phases.Job, health []Health) {
	p, rng := phases.ReadResource[Params](j.Rows), j.Streams()
	for i := range health {
		switch health[i] {
		case susceptible:
			for other := range phases.Targets[Knows](j, j.Entity(i)) {
				if *phases.Get[Health](j, other) == infected && rng[i].Float64() < p.Spread {
					health[i] = infected
					break
				}
			}
		case infected:
			if rng[i].Float64() < p.Recovery {
				health[i] = susceptible
				if rng[i].Float64() < p.Resistance {
					health[i] = resistant
				}
			}
		}
	}
}
