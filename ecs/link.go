package ecs

import (
	"iter"
	"reflect"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Exclusive marks a link type that embeds it as having at most one target for
// each source: a new link from an entity replaces its old one.
type Exclusive struct{}

func (Exclusive) exclusive() {}

// Cascade marks a link type that embeds it as ownership: despawning the target
// despawns the source. The target goes first, then its sources, by the name of
// the link type and in the order they were linked, then theirs. A cycle ends
// when all in it are dead. [Unlink] despawns nobody.
type Cascade struct{}

func (Cascade) cascade() {}

// Link makes a link of type R from one entity to another, or to itself, that
// holds r. If there is one already, it keeps its place in the order and gets the
// new value. Link returns false, and does nothing, if either entity is dead.
//
// An entity may have any number of links, of any number of types. They move no
// rows, so they take effect at once, inside a query too. A link goes when either
// end dies. Link panics if R is a pointer or an interface, or embeds
// arche.Relation, which is for [SetRelation].
func Link[R any](s *Scene, from, to Entity, r R) bool {
	cell := s.store.Link(reflect.TypeFor[R](), from, to)
	if cell == nil {
		return false
	}
	*column.As[R](cell) = r
	return true
}

// Unlink removes the link of type R from one entity to another, and reports
// whether there was one.
func Unlink[R any](s *Scene, from, to Entity) bool {
	return s.store.Unlink(reflect.TypeFor[R](), from, to)
}

// Targets yields the entities that from has a link of type R to, with each
// link's value, in the order they were linked. It yields nothing if from is dead.
//
// The loop over it may link, unlink and despawn, all of which take effect at
// once. It skips a link that has gone before its turn, and one made since it
// began. A pointer is good during the loop, and after it until a link of type R
// comes or goes.
func Targets[R any](s *Scene, from Entity) iter.Seq2[Entity, *R] {
	return store.Walk[R](&s.store, store.Out, from, nil)
}

// Sources is [Targets] for the entities that have a link of type R to the given one.
func Sources[R any](s *Scene, to Entity) iter.Seq2[Entity, *R] {
	return store.Walk[R](&s.store, store.In, to, nil)
}
