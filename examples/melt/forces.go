package main

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

// attract sums the force of the Lennard-Jones potential, 4(r^-12 - r^-6). Each
// atom of a pair works it out for itself, so that no row writes to another.
//
//tactus:vector
func attract(r *phases.Rows, forces []Force) {
	near := components.Neighbours[Atom](r, phases.ReadResource[Params](r).Cutoff)
	for i := range forces {
		var force Vec3
		for other := range near.Of(i) {
			inverse2 := 1 / other.Offset.Dot(other.Offset)
			inverse4 := inverse2 * inverse2
			force = force.Add(other.Offset.Scale(inverse4 * inverse4 * (0.5 - inverse4*inverse2)))
		}
		forces[i] = Force(force.Scale(48))
	}
}
