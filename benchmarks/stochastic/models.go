// Package stochastic measures models that draw for every row: with Rand, with Streams,
// as twins, and in C. testdata/models.c has the same loops.
package stochastic

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/random"
)

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

type (
	position = components.Position
	health   struct{ State, Days int32 }
	particle struct{ At, Velocity components.Vec3 }
	spin     int8
)

const (
	susceptible, infected = 0, 1
	risk, recovery        = 0.02, 0.1
	dt, friction, heat    = 0.01, 0.5, 1.0
	flipChance            = 0.1353352832366127 // exp(-4/T) at T = 2
)

//tactus:vector
func walk(rng []random.Stream, p []position) {
	for i := range p {
		p[i].X += rng[i].Float64() - 0.5
	}
}

// catch is one step of an illness that leaves no immunity.
func (h *health) catch(luck float64) {
	h.Days++
	if h.State == susceptible && luck < risk {
		*h = health{State: infected}
	} else if h.State == infected && luck < recovery {
		*h = health{State: susceptible}
	}
}

//tactus:vector
func infection(rng []random.Stream, h []health) {
	for i := range h {
		h[i].catch(rng[i].Float64())
	}
}

// jostle is one step of Langevin's equation.
func (p *particle) jostle(noise components.Vec3) {
	p.Velocity = p.Velocity.Scale(1 - friction*dt).Add(noise.Scale(math.Sqrt(2 * friction * heat * dt)))
	p.At = p.At.Add(p.Velocity.Scale(dt))
}

//tactus:vector
func langevin(rng []random.Stream, p []particle) {
	for i := range p {
		p[i].jostle(components.Vec3{X: rng[i].Normal(), Y: rng[i].Normal(), Z: rng[i].Normal()})
	}
}

func flips(agreement spin, luck float64) bool {
	return agreement <= 0 || agreement == 2 && luck < flipChance || luck < flipChance*flipChance
}

//tactus:vector
func ising(rng []random.Stream, first int, next, up, mid, down []spin) {
	for x := first; x < len(next); x += 2 {
		if flips(next[x]*(up[x+1]+mid[x]+mid[x+2]+down[x+1]), rng[x].Float64()) {
			next[x] = -next[x]
		}
	}
}
