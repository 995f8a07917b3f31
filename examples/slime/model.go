package main

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/fmath"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

// An agent is a Position and a Heading. Trail is the field that they lay and follow.
type (
	Position = components.Position
	Heading  float64 // in radians
	Trail    float32
)

func inoculate(c *phases.Context) error {
	p, rng := ecs.Resource[Params](c.Scene), c.Rand()
	if err := p.Validate(); err != nil {
		return err
	}
	torus := space.Lattice{Width: p.Size, Height: p.Size, WrapX: true, WrapY: true}
	if _, err := space.AddField[Trail](c.Scene, torus); err != nil {
		return err
	}
	ecs.SpawnMany2(c.Scene, p.Agents, func(_ int, at *Position, heading *Heading) {
		cell := torus.Random(rng)
		*at, *heading = Position{X: float64(cell.X), Y: float64(cell.Y)}, Heading(2*math.Pi*rng.Float64())
	})
	return nil
}

// crawl turns each agent towards the strongest of three points ahead, moves it
// by one cell's width, and lays some trail there.
func crawl(j *phases.Job, at []Position, headings []Heading) {
	p, trail := phases.ReadResource[Params](j.Rows), phases.ReadResource[space.Field[Trail]](j.Rows)
	rng := j.Streams()
	for i := range at {
		heading := float64(headings[i])
		smell := func(angle float64) Trail {
			_, cell := ahead(trail.Lattice(), at[i], heading+angle, p.SensorDistance)
			return *trail.At(cell)
		}
		switch left, front, right := smell(p.SensorAngle), smell(0), smell(-p.SensorAngle); {
		case front >= left && front >= right:
		case front < left && front < right:
			heading += math.Copysign(p.Turn, float64(rng[i].Float64())-0.5)
		default:
			heading += math.Copysign(p.Turn, float64(left-right))
		}
		to, cell := ahead(trail.Lattice(), at[i], heading, 1)
		at[i], headings[i] = to, Heading(heading)
		space.Deposit(j, i, cell, Trail(1))
	}
}

// ahead returns the point of the torus at that angle and distance, and its cell.
// With fmath, and each product rounded by float64, every processor agrees on it.
func ahead(torus space.Lattice, from Position, angle, distance float64) (Position, space.Cell) {
	x, y := from.X+float64(distance*fmath.Cos(angle)), from.Y+float64(distance*fmath.Sin(angle))
	left, bottom := math.Floor(x), math.Floor(y)
	cell, _ := torus.Step(space.Cell{}, int(left), int(bottom))
	return Position{X: float64(cell.X) + (x - left), Y: float64(cell.Y) + (y - bottom)}, cell
}

func diffusion(line *space.Line) float64 { return space.ReadResource[Params](line).Diffusion }

func evaporate(line *space.Line, trail []Trail) {
	kept := Trail(1 - space.ReadResource[Params](line).Evaporation)
	for x := range trail {
		trail[x] *= kept
	}
}
