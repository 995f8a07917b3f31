package main

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// An animal is a space.Cell, an Energy and one of two tags. Each kind has a grid of its own.
type (
	Energy float64
	Sheep  struct{}
	Wolf   struct{}
	Grass  int32 // a field: the steps for which it has grown; it is food at Params.Regrowth
)

func populate(c *phases.Context) error {
	s, rng, p := c.Scene, c.Rand(), ecs.Resource[Params](c.Scene)
	if err := p.Validate(); err != nil {
		return err
	}
	torus := space.Lattice{Width: p.Size, Height: p.Size, WrapX: true, WrapY: true}
	flock, errSheep := space.AddGrid[Sheep](s, torus, 0)
	pack, errWolves := space.AddGrid[Wolf](s, torus, 0)
	grass, errGrass := space.AddField[Grass](s, torus)
	if err := errors.Join(errSheep, errWolves, errGrass); err != nil {
		return err
	}
	for range p.Sheep {
		flock.Move(ecs.Spawn3(s, space.Cell{}, Energy(2*p.SheepFood*rng.Float64()), Sheep{}), torus.Random(rng))
	}
	for range p.Wolves {
		pack.Move(ecs.Spawn3(s, space.Cell{}, Energy(2*p.WolfFood*rng.Float64()), Wolf{}), torus.Random(rng))
	}
	for i := range grass.Values() {
		grass.Values()[i] = Grass(p.Regrowth - rng.IntN(2)*rng.IntN(p.Regrowth))
	}
	return nil
}

func grow(line *space.Line, grass []Grass) {
	full := Grass(space.ReadResource[Params](line).Regrowth)
	for x := range grass {
		grass[x] = min(grass[x], full-1) + 1
	}
}

func graze(c *phases.Context) error {
	s, p := c.Scene, ecs.Resource[Params](c.Scene)
	pack, grass := ecs.Resource[space.Grid[Wolf]](s), ecs.Resource[space.Field[Grass]](s)
	lure := func(at space.Cell) int { return max(int(*grass.At(at))-p.Regrowth+1, 0) - 2*pack.Count(at) }
	return turns[Sheep](c, p.SheepBirths, lure, func(at space.Cell) float64 {
		if int(*grass.At(at)) < p.Regrowth {
			return 0
		}
		*grass.At(at) = 0
		return p.SheepFood
	})
}

func hunt(c *phases.Context) error {
	p, flock := ecs.Resource[Params](c.Scene), ecs.Resource[space.Grid[Sheep]](c.Scene)
	lure := func(at space.Cell) int { return min(flock.Count(at), 1) }
	return turns[Wolf](c, p.WolfBirths, lure, func(at space.Cell) float64 {
		if flock.Count(at) == 0 {
			return 0
		}
		c.Scene.Despawn(flock.At(at)[0]) // it leaves the grid at once, so no other wolf finds it
		return p.WolfFood
	})
}

// turns lets the animals of one kind, in random order, each move, eat and tire.
// Then it starves, or may give half its energy to a young one.
func turns[Kind any](c *phases.Context, births float64, lure func(space.Cell) int, eat func(space.Cell) float64) error {
	s, rng, grid := c.Scene, c.Rand(), ecs.Resource[space.Grid[Kind]](c.Scene)
	order := slices.AppendSeq(make([]ecs.Entity, 0, s.Len()), ecs.Shuffled(s, rng, ecs.With[Kind]()))
	for _, e := range order { // spawning costs less outside a query
		to := walk(grid.Lattice(), *ecs.Get[space.Cell](s, e), lure, rng)
		meal := Energy(eat(to))
		energy := ecs.Get[Energy](s, e)
		*energy += meal - 1
		if *energy < 0 {
			s.Despawn(e)
			continue
		}
		grid.Move(e, to)
		if rng.Float64() < births {
			*energy /= 2
			grid.Move(ecs.Spawn3(s, to, *energy, *new(Kind)), to)
		}
	}
	return nil
}

// walk returns the one of the four next cells that lures most, or from if all have a lure below 0.
func walk(torus space.Lattice, from space.Cell, lure func(space.Cell) int, rng *rand.Rand) space.Cell {
	const sides = 65536 // of the four dice that break ties
	best, most, dice := from, -1, rng.Uint64()
	for next := range torus.Around(from, 1, space.Cross) {
		score := lure(next)*sides + int(dice%sides)
		dice /= sides
		if score > most {
			best, most = next, score
		}
	}
	return best
}
