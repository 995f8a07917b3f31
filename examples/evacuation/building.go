package main

import (
	"errors"
	"math"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Ground is the field that holds the building's plan. It also names the grid.
type Ground uint8

// The kinds of ground.
const (
	Floor Ground = iota
	Wall
	Exit
)

func (g Ground) String() string { return [...]string{"floor", "grey wall", "green exit"}[min(g, Exit)] }

// build draws the plan, measures the way out from each cell, and scatters the walkers over the rooms.
func build(c *phases.Context) error {
	s, p := c.Scene, ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	site := space.Lattice{Width: 2*p.Room + 3, Height: 2*p.Room + p.corridor() + 4}
	grid, errGrid := space.AddGrid[Ground](s, site, 1)
	plan, errPlan := space.AddField[Ground](s, site)
	way, errWay := space.AddField[Distance](s, site)
	if err := errors.Join(errGrid, errPlan, errWay); err != nil {
		return err
	}
	var exits, rooms []space.Cell
	for y := range site.Height {
		for x := range site.Width {
			at := space.Cell{X: x, Y: y}
			ground, inRoom := p.groundAt(min(x, site.Width-1-x), min(y, site.Height-1-y))
			*plan.At(at) = ground
			if ground == Exit {
				exits = append(exits, at)
			} else if inRoom {
				rooms = append(rooms, at)
			}
		}
	}
	space.Distances(way, space.Square, func(at space.Cell) float64 {
		if *plan.At(at) == Wall {
			return math.Inf(1)
		}
		return 1
	}, exits...)
	for _, i := range c.Rand().Perm(len(rooms))[:p.Walkers] {
		grid.Move(ecs.Spawn2(s, rooms[i], Walking), rooms[i])
	}
	return nil
}

// corridor returns the width of the corridor, which has two rooms on each side and an exit at each end.
func (p Params) corridor() int { return p.Door + 6 }

// groundAt describes the top left quarter of the building, which the others mirror.
func (p Params) groundAt(x, y int) (g Ground, inRoom bool) {
	door := 1 + (p.Room-p.Door)/2
	switch far := p.Room + 1; {
	case y > far+3 && x == 0:
		return Exit, false
	case y > far && x > 0, y == far && x >= door && x < door+p.Door:
		return Floor, false
	case x > 0 && x < far && y > 0 && y < far:
		return Floor, true
	}
	return Wall, false
}
