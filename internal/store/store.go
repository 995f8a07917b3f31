// Package store is the inside of an ecs.Scene: an Arche world, seen as tables in
// a canonical order, with a log of the changes that wait for a query to end.
// Package ecs is its typed and documented face, and states the rules that its
// methods keep. The other packages of this module reach it by seam.Open.
package store

import (
	"reflect"
	"sync"
	"sync/atomic"
	"weak"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/pool"
	"github.com/tactus/tactus/internal/value"
)

// Entity is ecs.Entity.
type Entity = arche.Entity

// Store holds entities, their components, and resources.
type Store struct {
	// Face is the *ecs.Scene that wraps the store, for users' funcs.
	Face any
	// Workers shares out large copies and hashes. A runtime's Start sets it; nil is every core.
	Workers *pool.Pool
	// DespawnsShow says that a despawn changes a resource, as it frees a place on a grid.
	DespawnsShow atomic.Bool

	world      arche.World
	raw        rawAccess
	pool       entityPool
	components componentTypes
	resources  typeMap[resourceType]
	recipes    typeMap[Recipe]
	archetypes archetypes
	log        changeLog
	layouts    layouts
	links      linkTypes
	watchers   []*watcher // in canonical order of their components
	sorter     *sorter    // nil until rows are sorted
	upkeep     upkeep
	markers    Markers
	registered value.Types // the types that an interface may hold
	learned    value.Types // the types given to Learn

	listed   resourceList
	roots    roots
	frozen   freezer
	started  []reflect.Type // the resources that were there when Start returned
	trackers []weak.Pointer[Tracker]

	version uint64 // changes whenever rows may have moved
	queries int    // the number of open queries

	readOnly       bool         // see BeginReadOnly
	nestedReadOnly atomic.Int32 // the open calls of BeginReadOnly, less the outermost
	measured       uint64       // the version at which all tables were last measured
	rare           sync.Mutex   // guards the few calls that write to the store when it is read-only

	ids      []arche.ID // scratch for spawnedIDs
	entities []Entity   // scratch; see takeEntities
}

// Markers is the interfaces that a type satisfies by embedding the struct of the
// same name in package ecs.
type Markers struct{ Transient, Exclusive, Cascade reflect.Type }

func embeds(t, marker reflect.Type) bool { return reflect.PointerTo(t).Implements(marker) }

// A new table has room for this many rows. Relations make a table for each
// target, so theirs start smaller.
const (
	firstRows         = 32
	firstRelationRows = 8
)

var (
	everything       = arche.All()
	alwaysRegistered = value.Types{}.With(reflect.TypeFor[Entity]())
)

// Init readies a zero Store, which must not be copied afterwards.
func (s *Store) Init(markers Markers) {
	s.world = arche.NewWorld(firstRows, firstRelationRows)
	s.markers, s.registered, s.version = markers, alwaysRegistered, 1
	s.components.rowLimit = maxRows(entityBytes)
	s.archetypes.watch(&s.world)
}

// takeEntities returns an empty list for the caller alone, which may call users'
// code that takes another. keepEntities gives it back.
func (s *Store) takeEntities() (list []Entity) {
	if !s.readOnly {
		list, s.entities = s.entities[:0], nil
	}
	return list
}

func (s *Store) keepEntities(list []Entity) {
	if !s.readOnly {
		s.entities = list
	}
}

// RegisterName lets an interface hold a t, and a file name it.
func (s *Store) RegisterName(t reflect.Type, formerNames ...string) {
	s.rare.Lock()
	defer s.rare.Unlock()
	s.registered = s.registered.With(t, formerNames...)
}

// Migrate adds a migration, and registers the type that it makes.
func (s *Store) Migrate(m *value.Migration) {
	s.rare.Lock()
	defer s.rare.Unlock()
	s.registered = s.registered.WithMigration(m)
}

// Learn adds t to what Known returns. It takes no component id and changes no hash.
func (s *Store) Learn(t reflect.Type) { s.learned = s.learned.With(t) }

// Registered returns the types that an interface may hold.
func (s *Store) Registered() value.Types { return s.registered }

// Known returns the registered types, and those of components, links and resources.
func (s *Store) Known() value.Types {
	types := s.registered.Union(s.learned)
	s.adoptComponents()
	for _, c := range s.components.all {
		types = types.With(c.Type.Type)
	}
	for _, k := range s.links.ordered {
		types = types.With(k.Type.Type)
	}
	s.adoptResources()
	for _, r := range s.resources.all {
		types = types.With(r.typ)
	}
	return types
}
