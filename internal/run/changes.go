package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Change describes a phases.Added or phases.Removed type.
type Change struct {
	Event, Component reflect.Type
	Removal          bool
	// Watch has the scene post such events to r.
	Watch func(r *Runtime) (cancel func())
	// Box makes such an event, and Subject returns the entity of one. Only a removal has a value.
	Box     func(e store.Entity, value column.Cell) any
	Subject func(event any) store.Entity
}

// watchChanges has the scene make the events that have a reader.
func (r *Runtime) watchChanges(systems []*System) {
	r.unwatchChanges()
	watched := map[reflect.Type]bool{}
	for _, s := range systems {
		if s.change == nil || watched[s.change.Event] {
			continue
		}
		watched[s.change.Event] = true
		r.guard(&s.Owner, func() error {
			r.unwatch = append(r.unwatch, s.change.Watch(r))
			r.changes = append(r.changes, s.change)
			return nil
		})
	}
}

func (r *Runtime) unwatchChanges() {
	for _, cancel := range r.unwatch {
		cancel()
	}
	r.unwatch, r.changes = nil, nil
}

// removalsIn lists the Removed events that have a reader, be it on or off.
func removalsIn(ordered *schedule) (removals []*Change) {
	for _, s := range slices.Concat(ordered[:]...) {
		if s.change != nil && s.change.Removal {
			removals = append(removals, s.change)
		}
	}
	return removals
}

// hearsOf reports whether s reads the events of any of the changes.
func (s *System) hearsOf(changes []*Change) bool {
	return slices.ContainsFunc(changes, func(ch *Change) bool { return s.accepts(ch.Event) })
}
