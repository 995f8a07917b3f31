package main

import (
	"github.com/tactus/tactus/fmath"
	"github.com/tactus/tactus/space"
)

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

// Spin is the value of a cell.
type Spin int8

// The two spins.
const (
	Down Spin = -1
	Up   Spin = 1
)

func (s Spin) String() string {
	if s == Up {
		return "up"
	}
	return "down"
}

// square is one of the two colours of a checkerboard. No two cells of a colour are
// neighbours, so they can all change at once.
type square int

const (
	black square = iota
	white
)

// flip is the rule of Metropolis: a spin turns over if that costs no energy, and
// otherwise with the probability exp(-cost/T). The cost is twice its agreement with its neighbours.
//
//tactus:vector
func (colour square) flip(line *space.Line, next, up, mid, down []Spin) {
	rng := line.Streams()
	chance := fmath.Exp(-4 / space.ReadResource[Params](line).Temperature)
	for x := (line.Y + int(colour)) % 2; x < len(next); x += 2 {
		agreement := next[x] * (up[x+1] + mid[x] + mid[x+2] + down[x+1])
		luck := rng[x].Float64()
		if agreement <= 0 || agreement == 2 && luck < chance || luck < chance*chance {
			next[x] = -next[x]
		}
	}
}
