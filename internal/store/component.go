package store

import (
	"cmp"
	"fmt"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// Component is what a store knows about one component type.
type Component struct {
	column.Type
	id         arche.ID
	asList     []arche.ID    // id alone, ready for Arche's calls
	relation   bool          // whether it embeds arche.Relation
	archetypes []*archetype  // the archetypes that have it, in canonical order
	waiting    valueStore    // the values of adds and spawns that wait for a query to end
	held       column.Column // two rows for Store.hold
}

// componentTypes is all the component types of a store.
type componentTypes struct {
	typeMap[Component]
	guarded    arche.Mask // the types whose rows move under Store.hold: those with pointers, and relations
	anyGuarded bool       // whether any type may be guarded
	rowLimit   uint64     // this many rows fit in a column of any of the types
}

// Register returns the record of t, and registers t if it is new.
func (s *Store) Register(t reflect.Type) *Component {
	if c := s.components.guess(t); c != nil {
		return c
	}
	if c := s.Lookup(t); c != nil {
		return c
	}
	if len(s.components.all) >= maxComponentTypes {
		panic(fmt.Sprintf("ecs: %v would be component type number %d, and a scene holds at most %d; "+
			"merge types that always appear together, or replace tag types with a field",
			t, len(s.components.all)+1, maxComponentTypes))
	}
	s.mustBeUnlocked()
	arche.TypeID(&s.world, t)
	s.adoptComponents()
	return s.components.find(t)
}

// Lookup returns the record of t, or nil if the store has never used t.
func (s *Store) Lookup(t reflect.Type) *Component {
	if c := s.components.find(t); c != nil {
		return c
	}
	column.MustBeValue(t, "component")
	s.adoptComponents()
	return s.components.find(t)
}

// adoptComponents makes records for the types that only Arche knows so far.
func (s *Store) adoptComponents() {
	types := &s.components
	for len(types.all) < arche.MaskTotalBits {
		info, ok := arche.ComponentInfo(&s.world, componentID(len(types.all)))
		if !ok {
			return
		}
		c := &Component{Type: column.TypeOf(info.Type), id: info.ID, asList: []arche.ID{info.ID}, relation: info.IsRelation}
		types.add(info.Type, c)
		types.guarded.Set(c.id, c.HoldsPointers || c.relation)
		types.anyGuarded = types.anyGuarded || !types.guarded.IsZero()
		types.rowLimit = min(types.rowLimit, maxRows(c.Bytes))
		s.extend(c)
	}
}

// compareTypes is the canonical order of types: by name, then by package.
func compareTypes(a, b reflect.Type) int {
	if a == b {
		return 0
	}
	return cmp.Or(cmp.Compare(value.Name(a), value.Name(b)), cmp.Compare(a.PkgPath(), b.PkgPath()))
}

func compareComponents(a, b *Component) int { return compareTypes(a.Type.Type, b.Type.Type) }

// mustDiffer panics if a component is listed twice.
func mustDiffer(components []*Component) {
	for i, c := range components {
		for _, earlier := range components[:i] {
			if c == earlier && c != nil {
				panic(column.GivenTwice(c.Type.Type))
			}
		}
	}
}
