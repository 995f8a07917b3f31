package space

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seed"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/random"
)

// Line is what a system over a field is given beside one row of cells. It is
// good until that func returns.
type Line struct {
	phases.Time
	Y       int     // the row
	Lattice Lattice // the field's

	scene *ecs.Scene
	field any     // the resource that is being written, if any
	share float64 // of a diffusion

	key    uint64 // drawn from the system's stream, once a step
	seeded bool
	source rand.PCG
	rand   rand.Rand

	streams *lineStreams // a pointer, so that a Line stays comparable
}

// lineStreams is empty until Streams is called for the row.
type lineStreams struct{ of []random.Stream }

// Streams returns a random stream for each cell of the row, by X. A stream depends
// on the seed, the system's name, the step (or frame) and the cell alone. A second
// call for the row gives the same slice, so draws go on. Unlike those of
// [Line.Rand], its draws compile to vector code in a marked func.
func (line *Line) Streams() []random.Stream {
	if line.streams == nil {
		line.streams = new(lineStreams)
	}
	s, width := line.streams, line.Lattice.Width
	if len(s.of) == 0 {
		s.of = slices.Grow(s.of, width)[:width]
		seed.Cells(s.of, line.key, line.Y)
	}
	return s.of[:width:width]
}

// Rand returns the row's random stream. It depends on the seed, the system's
// name, the step (or frame) and Y alone. Repeated calls continue it.
func (line *Line) Rand() *rand.Rand {
	if !line.seeded {
		// Users' recorded results depend on this. An odd multiplier spreads the
		// rows over the generator's states, and two draws scramble the state.
		spread := (uint64(line.Y) + 1) * 0x9E3779B97F4A7C15
		line.source.Seed(line.key^spread, line.key+spread)
		line.source.Seed(line.source.Uint64(), line.source.Uint64())
		line.rand, line.seeded = *rand.New(&line.source), true
	}
	return &line.rand
}

// ReadResource returns the scene's resource of type R, or nil. Other workers read
// it at the same time, so do not write to it. It panics if R is the field that
// the system is writing.
func ReadResource[R any](line *Line) *R {
	r := ecs.Resource[R](line.scene)
	if any(r) == line.field {
		panic(fmt.Sprintf("space: the system reads %T, whose other rows the workers are writing; "+
			"use the up, mid and down of a Stencil, or read a field of another type", r))
	}
	return r
}
