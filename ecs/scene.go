package ecs

import (
	"reflect"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
)

// Entity names one thing in a scene: an id, and a generation that tells it from
// earlier users of the id. The zero Entity is never alive.
type Entity = arche.Entity

// Scene holds entities, their components, and resources. Make one with
// [NewScene]. It belongs to one goroutine at a time.
type Scene struct {
	door
	store store.Store
}

type door = seam.Door[*store.Store]

// NewScene returns an empty scene.
func NewScene() *Scene {
	s := new(Scene)
	s.store.Init(store.Markers{
		Transient: reflect.TypeFor[interface{ transient() }](),
		Exclusive: reflect.TypeFor[interface{ exclusive() }](),
		Cascade:   reflect.TypeFor[interface{ cascade() }](),
	})
	s.store.Face = s
	s.door = seam.NewDoor(&s.store)
	return s
}

// Len returns the number of living entities, with those spawned and without
// those despawned inside an open query.
func (s *Scene) Len() int { return s.store.Len() }

// World returns the Arche world that holds the scene, for existing Arche code.
// The next query sees whatever is changed through it.
//
// It has none of the scene's protection:
//
//   - Structural changes through it are not allowed inside a query of this
//     package, which panics if its rows have moved, and the scene takes none
//     while a raw Arche query is open.
//   - It does not know of changes that wait for a query to end.
//   - When it adds, removes, despawns or sets a relation, the garbage collector
//     can corrupt components that hold pointers, in the row that moves and in
//     another. Use [Add], [Remove], [Scene.Despawn] and [SetRelation].
//   - It does not check the limits on types and column size.
//   - A raw query meets tables in the order they were made, which a restore
//     does not bring back.
//   - A listener hears of a component before it has its value, and must not
//     use the Scene. It hears of a spawn inside a query as an entity without
//     components, which gets them when the query ends. A restore that moves rows
//     removes every entity and creates the new ones.
//
// Links, grids, and the Added and Removed events follow its changes by a
// listener of the scene's. A world has room for one: if you set your own, only
// links and grids still follow, a grid checks on all its entities after each
// plain system, and a cascade waits for the next query or system. A
// component that it removes from a living entity is reported with a zero value.
//
// From the first call on, the scene cannot assume that nothing has moved, so
// each query measures its tables again, and [Get] and [Each1] are slower.
func (s *Scene) World() *arche.World { return s.store.World() }

// A generic func is compiled in its user's package, where the compiler inlines a
// func of package store only if it has done so in this package too.
var _ = []any{Get[int], Add[int], Remove[int], Spawn1[int], Each1[int], Resource[int], Targets[int], Link[int]}
