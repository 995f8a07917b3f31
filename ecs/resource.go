package ecs

import (
	"reflect"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Transient marks a resource that embeds it as no part of the scene's state:
// a logger, a cache, a connection. Hashes, snapshots and files leave it out,
// and a restore leaves it as it is.
type Transient struct{}

func (Transient) transient() {}

// SetResource stores r as the scene's one value of type R. It overwrites an
// earlier one in place, so pointers from [Resource] stay good.
func SetResource[R any](s *Scene, r R) { store.SetResource(&s.store, r) }

// Freeze promises that the resource of type R, such as a map, is not written
// again, nor anything that it refers to. Snapshots then share one copy of it, and a
// restore leaves it alone, so it adds nothing to the cost of a rollback. That changes
// no result, hash or file. replay.Check reports a write to it.
//
// [SetResource] and replay.Load may replace it. The new value is frozen too, and
// older snapshots keep theirs. Call Freeze as you set the scene up, or in Startup:
// going back to before the call undoes it, as it would a write.
func Freeze[R any](s *Scene) {
	t := reflect.TypeFor[R]()
	column.MustBeValue(t, "resource")
	s.store.Freeze(t)
}

// Resource returns the scene's value of type R, or nil if none has been set.
func Resource[R any](s *Scene) *R {
	r, _ := s.store.Resource(reflect.TypeFor[R]()).(*R)
	return r
}
