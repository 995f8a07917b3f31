package ecs

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Tracker tells which components of type C have changed. It compares their values
// with a copy, or with a hash if they have references, so writes cost nothing and
// no way of writing is missed. Make one with [NewTracker].
//
// It is no part of a scene: after a restore it reports what differs from what it
// reported before. If a restore undoes an entity's spawn, another may get its id
// and generation. That one counts as changed, unless all its components are the same.
type Tracker[C any] struct {
	store   store.Tracker
	filters []Filter
	ready   bool
}

// NewTracker returns a tracker of the entities that have a C and pass the
// filters. It panics if C holds what [Scene.Snapshot] cannot copy, such as a func.
func NewTracker[C any](filters ...Filter) *Tracker[C] {
	t := &Tracker[C]{filters: slices.Clone(filters), ready: true}
	t.store.Init(reflect.TypeFor[C]())
	return t
}

// Diff reports what differs since the last Diff. First it calls removed, in
// order of id, for each entity that has died, lost its C or stopped passing the
// filters. Then it calls changed, in canonical order, for each that is new or
// whose C has another value. Either func may be nil.
//
// Values are the same if they would hash alike, so a write that was undone is no
// change. Diff is a query: structural changes wait until it returns. What
// changed writes to c is reported by the next Diff.
func (t *Tracker[C]) Diff(s *Scene, changed func(e Entity, c *C), removed func(e Entity)) {
	if !t.ready {
		panic("ecs: a zero Tracker cannot be used; make one with NewTracker")
	}
	if removed == nil {
		removed = func(Entity) {}
	}
	c := s.store.Queried(reflect.TypeFor[C]())
	t.store.Diff(&s.store, c, s.selection([]*store.Component{c}, t.filters), func(e Entity, cell column.Cell) {
		if changed != nil {
			changed(e, column.As[C](cell))
		}
	}, removed)
}
