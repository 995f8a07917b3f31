package battle

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

// separate starts each heading as the push of the units that are too near. With so few
// neighbours, and sums that need no order, WithinEach is quicker than Neighbours.
func separate(r *phases.Rows, at []Position, headings []Heading) {
	clear(headings)
	for i, other := range phases.ReadResource[components.Index[Unit]](r).WithinEach(at, Elbow) {
		headings[i].X -= float64(Grains(other.Offset.X)) * (Push * Grain)
		headings[i].Y -= float64(Grains(other.Offset.Y)) * (Push * Grain)
	}
}

// Grain is the length in which pushes are summed. Whole numbers add up the same in
// any order, so the battle does not depend on how an index lists neighbours.
const Grain = 1.0 / 1024

// Grains returns a length in whole grains.
func Grains(length float64) int64 { return int64(length / Grain) }

func haste(r *phases.Rows, at []Position, v []Velocity) {
	for i := range at {
		at[i] = Position(Vec3(at[i]).Add(Vec3(v[i]).Scale(r.Dt / 2)))
	}
}
