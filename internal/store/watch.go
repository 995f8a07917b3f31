package store

import (
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// watcher hears of one component type. Either func may be nil.
type watcher struct {
	component *Component
	added     func(e Entity)
	removed   func(e Entity, value column.Cell)
}

// Watch has added called when an entity gets a t that it lacked, before that has
// its value, and removed when one is about to lose its t or to die with it. They
// are called at once, inside a query too, and never by a restore. For one entity
// the types come in canonical order. Either func may be nil, and neither may
// change the structure.
func (s *Store) Watch(t reflect.Type, added func(Entity), removed func(Entity, column.Cell)) (cancel func()) {
	w := &watcher{s.Register(t), added, removed}
	s.addWatcher(w)
	return func() {
		s.watchers = slices.DeleteFunc(slices.Clone(s.watchers), func(other *watcher) bool { return other == w })
	}
}

func (s *Store) addWatcher(w *watcher) {
	s.watchers = append(slices.Clone(s.watchers), w)
	slices.SortStableFunc(s.watchers, func(a, b *watcher) int { return compareComponents(a.component, b.component) })
	s.listen()
}

// Extension lets a package keep resources in step with one of its component
// types, in every store, however the resources came there.
type Extension struct {
	Component reflect.Type
	// Removed is called as Watch calls its removed.
	Removed func(s *Store, e Entity, value column.Cell)
	// Restored is called at the end of each Restore and SetState.
	Restored func(s *Store)
	// Settle is called before resources are read whole or by workers, and after
	// each system, if [Store.SettleLater] asked for it or [Store.Unheard] is true.
	Settle func(s *Store, unheard bool)
	// Audit looks for a component that disagrees with the resources.
	Audit func(s *Store) *Mismatch
}

var extensions []Extension

// Extend adds an extension. Call it only while the program initialises.
func Extend(x Extension) { extensions = append(extensions, x) }

// extend adds the watchers that extensions want on a new component type.
func (s *Store) extend(c *Component) {
	for _, x := range extensions {
		if x.Component == c.Type.Type {
			s.addWatcher(&watcher{component: c, removed: func(e Entity, value column.Cell) { x.Removed(s, e, value) }})
		}
	}
}

// notifyAdded tells the watchers that e has got the components in mask.
func (s *Store) notifyAdded(e Entity, mask *arche.Mask) {
	for _, w := range s.watchers {
		if w.added != nil && mask.Get(w.component.id) {
			w.added(e)
		}
	}
}

// notifyRemoved tells the watchers that the living entity e is about to lose
// the component only, or all that it has if only is nil.
func (s *Store) notifyRemoved(e Entity, only *Component) {
	for _, w := range s.watchers {
		if w.removed == nil || only != nil && only != w.component {
			continue
		}
		if cell := s.cell(e, w.component); cell != nil {
			w.removed(e, cell)
		}
	}
}
