package main

import (
	"errors"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// An agent is a space.Cell and a Colour.
type (
	Colour     uint8    // 0 or 1; it also names the town's grid
	Neighbours [2]int32 // a field: how many of each colour live around a lot
	Reach      int      // a resource: the radius within which they are counted
)

func (c Colour) String() string { return [...]string{"blue", "orange"}[c] }

func settle(c *phases.Context) error {
	s, p := c.Scene, ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	town, errTown := space.AddGrid[Colour](s, space.Lattice{Width: p.Size, Height: p.Size}, 1)
	around, errAround := space.AddField[Neighbours](s, space.Lattice{Width: p.Size, Height: p.Size})
	if err := errors.Join(errTown, errAround); err != nil {
		return err
	}
	ecs.SetResource(s, Reach(p.Radius))
	for i := range p.Agents {
		lot, _ := town.RandomEmpty(c.Rand())
		town.Move(ecs.Spawn2(s, lot, Colour(i%2)), lot)
		tell(around, lot, Reach(p.Radius), Colour(i%2), +1)
	}
	return nil
}

// relocate moves each discontented agent to a vacant lot, picked at random.
func relocate(c *phases.Context) error {
	town, around := ecs.Resource[space.Grid[Colour]](c.Scene), ecs.Resource[space.Field[Neighbours]](c.Scene)
	wanted, reach := ecs.Resource[Params](c.Scene).Wanted, *ecs.Resource[Reach](c.Scene)
	ecs.Each2(c.Scene, func(e ecs.Entity, at *space.Cell, own *Colour) {
		if int(around.At(*at)[*own]) < wanted {
			lot, _ := town.RandomEmpty(c.Rand())
			tell(around, *at, reach, *own, -1)
			town.Move(e, lot)
			tell(around, lot, reach, *own, +1)
		}
	})
	return nil
}

// tell changes the count of one colour on all lots around an agent that comes or goes.
func tell(around *space.Field[Neighbours], at space.Cell, reach Reach, own Colour, change int32) {
	for lot := range around.Lattice().Around(at, int(reach), space.Square) {
		around.At(lot)[own] += change
	}
}
