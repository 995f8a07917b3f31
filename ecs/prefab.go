package ecs

import (
	"reflect"

	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

// Prefab is a template for entities: any number of component values, of which
// each entity gets its own deep copy. It never changes and belongs to no scene,
// so it may be a package variable that many goroutines use.
//
// It is a value like any other: a component, a resource, an event or another prefab
// may hold one, which is hashed by its components, saved and rolled back. Copies
// share it. To load it, a scene must know its components' types, as by [Register]
// or from a prefab that it holds.
type Prefab struct {
	components value.Bundle[store.Prefab] // files have this name
}

func init() { value.AddBasic(reflect.TypeFor[Prefab]()) }

var emptyPrefab store.Prefab

func prefabFrom(ready *store.Prefab) *Prefab {
	return &Prefab{value.NewBundle(ready.Components(), ready)}
}

// ready returns the form that a store spawns from, which a loaded prefab has yet to make.
func (p *Prefab) ready() *store.Prefab {
	if ready := p.components.Form(emptyPrefab.With); ready != nil {
		return ready
	}
	return &emptyPrefab
}

// PrefabOf returns a prefab of e's components as they are now, to clone it, or nil
// if e is dead. It has neither e's links, nor its relation's target, nor its place
// on a grid. It panics as [NewPrefab] does.
func PrefabOf(s *Scene, e Entity) *Prefab {
	if ready := s.store.PrefabOf(e); ready != nil {
		return prefabFrom(ready)
	}
	return nil
}

// NewPrefab returns a prefab with deep copies of the components, which are
// values, not pointers. It panics if a type is given twice, or holds what
// [Scene.Snapshot] cannot copy, such as a func.
func NewPrefab(components ...any) *Prefab { return new(Prefab).With(components...) }

// With returns a new prefab that has these components too, in place of those of
// the same types. It panics as [NewPrefab] does.
func (p *Prefab) With(components ...any) *Prefab { return prefabFrom(p.ready().With(components)) }

// Spawn makes one entity, as p.With(overrides...) would. It is fastest if the
// overrides are of the prefab's own types and hold no slice, map or pointer.
func (p *Prefab) Spawn(s *Scene, overrides ...any) Entity {
	return s.store.SpawnPrefab(p.ready(), overrides)
}

// SpawnMany makes n entities, much faster than one by one. Then init, unless it
// is nil, is called for each, with i from 0 to n-1. It runs inside a query.
func (p *Prefab) SpawnMany(s *Scene, n int, init func(i int, e Entity)) {
	s.store.SpawnPrefabs(p.ready(), n, init)
}
