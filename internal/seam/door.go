// Package seam is the one way into a scene, a runtime and a loop for the
// packages of this module that need more than users do. Nothing here is
// promised to users.
//
// A public type embeds a [Door] under an unexported name, which adds nothing to
// its API, and puts its state behind it:
//
//	seam.Open(scene)   // a *store.Store
//	seam.Open(runtime) // a *run.Runtime
//	seam.Open(loop)    // a *run.Loop
//	seam.Open(rows)    // an *exec.Tile
package seam

// Door holds the inside of the type that embeds it.
type Door[T any] struct{ inside T }

// NewDoor returns a door to inside.
func NewDoor[T any](inside T) Door[T] { return Door[T]{inside} }

func (d *Door[T]) open() T { return d.inside }

// Owner is a type that embeds a [Door].
type Owner[T any] interface{ open() T }

// Open returns what is behind o's door.
func Open[T any](o Owner[T]) T { return o.open() }
