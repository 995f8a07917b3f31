// Package marked has loops over neighbour lists for the tests and benchmarks of their
// twins, which an external test package cannot hold.
package marked

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

// Radius is how far a body feels others.
const Radius = 1.0

// Body is what the index holds.
type Body struct{}

// Push is the sum of what a body feels.
type Push components.Vec3

// Repel pushes bodies apart with a soft spring.
//
//tactus:vector
func Repel(r *phases.Rows, pushes []Push) {
	near := components.Neighbours[Body](r, Radius)
	for i := range pushes {
		var sum components.Vec3
		for n := range near.Of(i) {
			sum = sum.Add(n.Offset.Scale(n.Offset.Dot(n.Offset) - Radius*Radius))
		}
		pushes[i] = Push(sum)
	}
}
