package store

import (
	"reflect"
	"slices"
	"strings"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// rawAccess is what follows from handing out the Arche world.
type rawAccess struct {
	exposed  bool        // World has been called, so the world may change unseen
	leaked   bool        // a raw query was closed by force, and CloseLeaks has not said so yet
	own      bool        // the change that Arche is making was asked for by the store
	outlines []outline   // the tables that the open queries have measured
	frozen   bool        // lock is open
	lock     arche.Query // keeps raw changes out of a read-only store
}

// World returns the Arche world.
func (s *Store) World() *arche.World {
	if !s.readOnly {
		s.expose()
		return &s.world
	}
	s.rare.Lock()
	defer s.rare.Unlock()
	if !s.raw.frozen { // nothing can change until thawWorld, so the shortcuts hold until then
		s.raw.lock, s.raw.frozen = s.world.Query(&everything), true
	}
	return &s.world
}

// expose gives up the shortcuts that rest on seeing every change.
func (s *Store) expose() {
	if !s.raw.exposed {
		s.raw.exposed = true
		s.pool = entityPool{highest: s.pool.highest, lost: true}
		s.components.anyGuarded = true // Arche may know types that the store does not
		s.listen()
		for _, a := range s.archetypes.ordered {
			s.noteOutlines(a)
		}
	}
}

// freezeWorld has Arche refuse raw changes and new types until thawWorld.
func (s *Store) freezeWorld() {
	if s.raw.exposed {
		s.adoptComponents()
		s.adoptResources()
		s.raw.lock, s.raw.frozen = s.world.Query(&everything), true
	}
}

func (s *Store) thawWorld() {
	if s.raw.frozen {
		s.raw.frozen = false
		s.raw.lock.Close()
		s.expose()
	}
}

// outline is what a change to a table's rows nearly always alters.
type outline struct {
	table       *Table
	rows        int
	first, last Entity
}

func (s *Store) outlineOf(t *Table) outline {
	rows := t.count()
	if len(t.archetype.components) == 0 { // the spawns that wait are at its end
		rows -= s.log.spawns
	}
	if rows <= 0 {
		return outline{table: t}
	}
	return outline{t, rows, t.Entity(0), t.Entity(rows - 1)}
}

// noteOutlines remembers the tables of an archetype that an open query may visit.
func (s *Store) noteOutlines(a *archetype) {
	if s.raw.exposed && s.queries > 0 && a.version == s.version {
		for _, t := range a.tables {
			s.raw.outlines = append(s.raw.outlines, s.outlineOf(t))
		}
	}
}

// endExposed ends the outermost query, and panics if its rows have been moved
// through World. An Arche lock would refuse such a change beforehand, but also
// the first use of a type through World, which does no harm.
func (s *Store) endExposed() {
	moved := slices.ContainsFunc(s.raw.outlines, func(before outline) bool { return s.outlineOf(before.table) != before })
	s.raw.outlines = s.raw.outlines[:0]
	if moved {
		defer panic("ecs: rows were moved through Scene.World inside a query, which has seen wrong entities and values; " +
			"use ecs.SetRelation, ecs.Add, ecs.Remove, Scene.Spawn and Scene.Despawn, which wait for the query to end")
	}
	if len(s.log.changes) > 0 {
		s.applyWaiting()
	}
}

// Explain takes the value of a panic from a read-only store. If that is Arche's
// refusal of a raw change, it returns one that says what to do instead.
func Explain(recovered any) any {
	if text, ok := recovered.(string); ok && strings.HasSuffix(text, " a locked world") {
		return readOnlyMessage + ", where ecs.SetRelation sets a relation (Arche: " + text + ")"
	}
	return recovered
}

// sync takes account of whatever has happened to the world.
func (s *Store) sync() {
	if s.raw.exposed {
		s.catchUp(false)
		s.version++
	}
	s.discoverArchetypes()
}

// CloseLeaks closes the walks and raw Arche queries that a system has left open,
// and reports whether there have been any such queries since the last call.
func (s *Store) CloseLeaks() bool {
	s.upkeep.systems++
	s.settleExtensions()
	if !s.world.IsLocked() && !s.raw.leaked && !s.needsListener() && len(s.links.ordered) == 0 {
		return false // it follows every plain system, so this is kept short
	}
	s.closeRawQueries()
	s.catchUp(false)
	for _, k := range s.links.ordered {
		k.walks = 0
	}
	leaked := s.raw.leaked
	s.raw.leaked = false
	return leaked
}

// closeRawQueries unlocks a world whose queries were left open.
func (s *Store) closeRawQueries() {
	if !s.world.IsLocked() {
		return
	}
	s.raw.leaked = true
	keys := s.lockKeys()
	last := len(keys) - 1
	for i := range keys[:last] {
		if !s.world.IsLocked() {
			return
		}
		tryClose(&keys[i])
	}
	if s.world.IsLocked() {
		s.rebuildLocks(&keys[last])
	}
}

// lockKeys returns one query for each of the world's lock bits; closing it
// releases that bit, whoever took it. A query remembers only its world's
// address, so they are cut from a blank world put there for the moment.
func (s *Store) lockKeys() []arche.Query {
	saved := s.world
	s.world = arche.NewWorld(1)
	keys := make([]arche.Query, arche.MaskTotalBits)
	for i := range keys {
		keys[i] = s.world.Query(&everything)
	}
	s.world = saved
	return keys
}

func tryClose(key *arche.Query) {
	defer func() { _ = recover() }() // Arche panics if nobody holds the bit
	key.Close()
}

// rebuildLocks releases the last lock bit. Once every bit has been taken, that
// overflows Arche's count of free ones and no query can open again; only Reset
// mends it, so the scene is copied out and back.
func (s *Store) rebuildLocks(lastKey *arche.Query) {
	l := s.captureLayout()
	var copies []reflect.Value
	for _, col := range s.allColumns() {
		saved := column.Make(col.Type, col.Rows).Value()
		reflect.Copy(saved, col.Value())
		copies = append(copies, saved)
	}
	s.clearPointers()
	lastKey.Close()
	s.loadLayout(l)
	for i, col := range s.allColumns() {
		reflect.Copy(col.Value(), copies[i])
	}
}
