package store

import (
	"reflect"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// Filter narrows a query by a component that the query does not read.
type Filter struct {
	component reflect.Type // the zero Filter, with nil here, lets everything through
	absent    bool
}

// AnyFilter is Filter or ecs.Filter, which is defined as one.
type AnyFilter interface {
	~struct {
		component reflect.Type
		absent    bool
	}
}

// NewFilter keeps the entities that have a t, or those from which it is absent.
func NewFilter(t reflect.Type, absent bool) Filter {
	column.MustBeValue(t, "component")
	return Filter{component: t, absent: absent}
}

// Selection is the archetypes that a query visits.
type Selection struct {
	arche.MaskFilter
	rarest     *Component // the included component with the fewest archetypes, or nil
	impossible bool       // it includes a type that no entity has ever had
}

// Queried returns the record of t for a query, and registers t if it can. While
// the store is locked it cannot, and returns nil: nothing has a t then.
func (s *Store) Queried(t reflect.Type) *Component {
	if c := s.Lookup(t); c != nil || s.locked() {
		return c
	}
	return s.Register(t)
}

// NewSelection selects the archetypes that have the components, each from
// Queried, and pass the filters.
func NewSelection[F AnyFilter](s *Store, components []*Component, filters []F) (sel Selection) {
	mustDiffer(components)
	for _, c := range components {
		sel.include(c)
	}
	for _, filter := range filters {
		f := Filter(filter)
		if f.component == nil {
			continue
		}
		c := s.Queried(f.component)
		if !f.absent {
			sel.include(c)
		} else if c != nil {
			sel.Exclude.Set(c.id, true)
		}
	}
	return sel
}

func (sel *Selection) include(c *Component) {
	if c == nil {
		sel.impossible = true
		return
	}
	sel.Include.Set(c.id, true)
	if sel.rarest == nil || len(c.archetypes) < len(sel.rarest.archetypes) {
		sel.rarest = c
	}
}

// candidates returns the archetypes that may match, in canonical order.
func (sel *Selection) candidates(s *Store) []*archetype {
	switch {
	case sel.impossible:
		return nil
	case sel.rarest != nil:
		return sel.rarest.archetypes
	default:
		return s.archetypes.ordered
	}
}
