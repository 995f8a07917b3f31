package main

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// Citizen is an agent, which also has a space.Cell.
type Citizen struct {
	Wealth     int // the sugar that it carries
	Metabolism int // the sugar that it burns in a step
	Vision     int // how many cells it sees along the four directions
	Left       int // the steps until it dies of age
}

// Patch is the field of sugar.
type Patch struct{ Sugar, Capacity int }

// found raises two hills of sugar, and scatters the citizens.
func found(c *phases.Context) error {
	p := ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	torus := space.Lattice{Width: p.Size, Height: p.Size, WrapX: true, WrapY: true}
	grid, errGrid := space.AddGrid[Citizen](c.Scene, torus, 1)
	land, errLand := space.AddField[Patch](c.Scene, torus)
	if err := errors.Join(errGrid, errLand); err != nil {
		return err
	}
	for y := range p.Size {
		for x := range p.Size {
			from := func(peak int) int { return (x-peak)*(x-peak) + (y-peak)*(y-peak) }
			distance := math.Sqrt(float64(min(from(p.Size*3/10), from(p.Size*7/10))))
			height := max(4-int(10*distance/float64(p.Size)), 0)
			land.Row(y)[x] = Patch{Sugar: height, Capacity: height}
		}
	}
	for range p.Citizens {
		arrive(c.Scene, grid, p, c.Rand())
	}
	return nil
}

// arrive puts a new citizen in an empty cell.
func arrive(s *ecs.Scene, grid *space.Grid[Citizen], p *Params, rng *rand.Rand) {
	between := func(low, high int) int { return low + rng.IntN(high-low+1) }
	at, _ := grid.RandomEmpty(rng)
	grid.Move(ecs.Spawn2(s, at, Citizen{between(5, 25), between(1, p.Metabolism), between(1, p.Vision), between(60, 100)}), at)
}

func regrow(line *space.Line, land []Patch) {
	growth := space.ReadResource[Params](line).Growth
	for x := range land {
		land[x].Sugar = min(land[x].Sugar+growth, land[x].Capacity)
	}
}

// forage lets the citizens, in random order, each harvest a cell. One who starves or is old makes way for a new one.
func forage(c *phases.Context) error {
	s, rng, p := c.Scene, c.Rand(), ecs.Resource[Params](c.Scene)
	grid, land := ecs.Resource[space.Grid[Citizen]](s), ecs.Resource[space.Field[Patch]](s)
	for e := range ecs.Shuffled(s, rng, ecs.With[Citizen]()) {
		me := ecs.Get[Citizen](s, e)
		to := richest(grid, land, *ecs.Get[space.Cell](s, e), me.Vision, rng)
		grid.Move(e, to)
		me.Wealth += land.At(to).Sugar - me.Metabolism
		land.At(to).Sugar = 0
		me.Left--
		if me.Left == 0 || me.Wealth <= 0 {
			s.Despawn(e)
			arrive(s, grid, p, rng)
		}
	}
	return nil
}

// richest returns the free cell in sight that has the most sugar: the nearest such, and among those any.
func richest(grid *space.Grid[Citizen], land *space.Field[Patch], here space.Cell, vision int, rng *rand.Rand) space.Cell {
	best, most, nearest, ties := here, land.At(here).Sugar, 0, 1
	size := grid.Lattice().Width
	for cell := range grid.Lattice().Around(here, vision, space.Cross) {
		sugar, apart := land.At(cell).Sugar, max(cell.X-here.X, here.X-cell.X, cell.Y-here.Y, here.Y-cell.Y)
		apart = min(apart, size-apart) // the other way round the torus
		switch {
		case grid.Count(cell) > 0:
		case sugar > most || sugar == most && apart < nearest:
			best, most, nearest, ties = cell, sugar, apart, 1
		case sugar == most && apart == nearest:
			ties++
			if rng.IntN(ties) == 0 {
				best = cell
			}
		}
	}
	return best
}
