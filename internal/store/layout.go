package store

import (
	"reflect"
	"slices"
	"sync/atomic"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// layout is where everything is in a scene: all its state but the values of
// components and resources. Equal scenes have equal layouts. Each id from 1 to
// the number of entities in it appears once, in a table or as free.
//
// A scene and its snapshots share one for as long as no row moves, so it never
// changes while it has users.
type layout struct {
	free     []Entity      // the entities that the next spawns will return, in order
	tables   []tableLayout // the tables that have rows, in canonical order
	entities []Entity      // the memory of the tables' lists
	users    atomic.Int32
	digest   atomic.Uint64 // its hash, or zero
}

type tableLayout struct {
	types    []reflect.Type // the component types, in canonical order
	target   Entity         // the relation target, which may be dead
	entities []Entity       // the entities, in row order
}

// layouts spares a scene from capturing its layout twice, and from allocating
// a new one each time.
type layouts struct {
	current, spare *layout
	version        uint64   // the store's version when current was right
	tables         []*Table // see listTables
	listed         uint64   // the store's version when tables was filled

	// Scratch for loadLayout.
	pool      []Entity
	ordered   []tableLayout
	resources []any
	ids       []arche.ID
}

func (c *layouts) set(l *layout, version uint64) {
	l.users.Add(1)
	c.release(c.current)
	c.current, c.version = l, version
}

func (c *layouts) release(l *layout) {
	if l != nil && l.users.Add(-1) == 0 {
		c.spare = l
	}
}

// allTables returns the tables that have rows, in canonical order. Like the
// rest of this file, it is for use while no change waits for a query to end.
func (s *Store) allTables() []*Table { return slices.Clone(s.listTables()) }

// listTables is allTables in a list that is good until rows move.
func (s *Store) listTables() []*Table {
	if s.queries == 0 {
		s.sync()
	}
	if c := &s.layouts; c.listed != s.version {
		c.tables, c.listed = s.Tables(c.tables[:0]), s.version
	}
	return s.layouts.tables
}

// allColumns returns the columns of allTables, table by table.
func (s *Store) allColumns() []column.Column {
	var columns []column.Column
	for _, t := range s.allTables() {
		columns = t.Columns(columns)
	}
	return columns
}

// captureLayout returns the scene's layout. To keep it past the next capture,
// become one of its users.
func (s *Store) captureLayout() *layout {
	tables, c := s.listTables(), &s.layouts
	if c.current != nil && c.version == s.version {
		return c.current
	}
	c.release(c.current)
	l := c.spare
	c.current, c.spare = nil, nil
	if l == nil {
		l = new(layout)
	}
	l.outline(tables)
	l.free = s.appendFree(l.free[:0])
	for i, t := range tables {
		s.listEntities(t, l.tables[i].entities)
	}
	c.set(l, s.version)
	return l
}

// outline gives l the tables, with room for their entities.
func (l *layout) outline(tables []*Table) {
	rows := 0
	for _, t := range tables {
		rows += t.rows
	}
	l.tables, l.entities = slices.Grow(l.tables[:0], len(tables))[:len(tables)], slices.Grow(l.entities[:0], rows)[:rows]
	l.digest.Store(0)
	rest := l.entities
	for i, t := range tables {
		types := l.tables[i].types[:0]
		for _, c := range t.archetype.components {
			types = append(types, c.Type.Type)
		}
		l.tables[i], rest = tableLayout{types, t.target, rest[:t.rows]}, rest[t.rows:]
	}
}

func (s *Store) listEntities(t *Table, dst []Entity) {
	const batch = 1 << 16
	if len(dst) <= batch {
		t.CopyEntities(dst, 0)
		return
	}
	s.Workers.Over(len(dst), batch, len(dst)*entityBytes, func(lo, hi int) { t.CopyEntities(dst[lo:hi], lo) })
}

// hasLayout reports whether l is known to be the scene's layout.
func (s *Store) hasLayout(l *layout) bool {
	if !s.hasTablesOf(l) {
		return false
	}
	if c := &s.layouts; c.current != nil && c.version == s.version {
		return c.current == l || slices.Equal(c.current.entities, l.entities) && slices.Equal(c.current.free, l.free)
	}
	if !s.pool.lost {
		return false // rows have moved, and hardly back again
	}
	for i, t := range s.listTables() {
		cursor := t.before
		for _, e := range l.tables[i].entities {
			cursor.Next()
			if cursor.Entity() != e {
				return false
			}
		}
	}
	return slices.Equal(s.appendFree(nil), l.free)
}

// hasTablesOf compares all but the entities.
func (s *Store) hasTablesOf(l *layout) bool {
	return slices.EqualFunc(s.listTables(), l.tables, func(t *Table, other tableLayout) bool {
		return t.rows == len(other.entities) && t.target == other.target &&
			slices.EqualFunc(t.archetype.components, other.types, func(c *Component, t reflect.Type) bool { return c.Type.Type == t })
	})
}
