package store

import (
	"fmt"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// SortRows sorts the rows of each table that has a C by their keys, and keeps the
// order of rows with equal keys. If key panics, nothing has changed.
func SortRows[C any](s *Store, key func(*C) uint64) {
	if s.queries > 0 {
		panic(fmt.Sprintf("ecs: rows cannot be sorted by %v inside a query, a Rows func or a job, whose rows must stay where they are; "+
			"sort after the query, or in a plain system", reflect.TypeFor[C]()))
	}
	s.mustBeUnlocked()
	c := s.Lookup(reflect.TypeFor[C]())
	if c == nil {
		return
	}
	s.catchUp(true)
	if s.sorter == nil {
		s.sorter = &sorter{orders: map[*Table]permutation{}}
	}
	x := s.sorter
	x.findOrders(s, c, func(col column.Column, keys []uint64) {
		values := column.All[C](col)
		for row := range values {
			keys[row] = key(&values[row])
		}
	})
	defer clear(x.orders)
	moving := 0
	for _, order := range x.orders {
		moving += len(order.sorted)
	}
	switch {
	case moving == 0:
	case s.prefersMoves(moving):
		x.moveRows(s)
	default:
		x.rebuild(s)
	}
}

// A sorter is the memory of SortRows, which a scene keeps from its first sort on.
type sorter struct {
	orders map[*Table]permutation // for each table that is out of order
	all    permutation            // the memory of those
	keys   []uint64
	spare  []keyedRow

	// These are for a rebuild.
	layout   layout // as it should be
	entities []Entity
	plain    []byte // the staged columns that hold no pointers
}

// resized returns n elements of no certain value, in the memory of s if they fit.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// findOrders fills x.orders. The store is read-only while fill runs users' code.
func (x *sorter) findOrders(s *Store, c *Component, fill func(col column.Column, keys []uint64)) {
	s.BeginReadOnly()
	defer s.EndReadOnly()
	clear(x.orders)
	tables, rows := slices.DeleteFunc(s.Tables(nil), func(t *Table) bool { return !t.Has(c) }), 0
	for _, t := range tables {
		rows += t.rows
	}
	x.all = permutation{resized(x.all.staged, rows), resized(x.all.sorted, rows)}
	for _, t := range tables {
		x.keys = resized(x.keys, t.rows)
		fill(t.Column(c), x.keys)
		if !slices.IsSorted(x.keys) {
			rows -= t.rows
			x.orders[t] = permutation{x.all.staged[rows:][:t.rows], x.all.sorted[rows:][:t.rows]}
			x.spare = x.orders[t].sort(s, x.keys, x.spare)
		}
	}
}

// beingSorted is a component that an entity has only within sorter.moveRows.
type beingSorted struct{}

// prefersMoves reports whether so many rows should move one by one. A rebuild is
// quicker for each row, but takes every row of the scene, and a user's listener
// would hear that each entity was made again.
func (s *Store) prefersMoves(rows int) bool {
	const rowsRebuiltPerMove = 8
	hasRoom := s.Lookup(reflect.TypeFor[beingSorted]()) != nil || len(s.components.all) < maxComponentTypes
	return hasRoom && (s.userListens() || rows < s.Len()/rowsRebuiltPerMove)
}

// moveRows moves the rows of each table to another, and back in their new order.
func (x *sorter) moveRows(s *Store) {
	tag := []arche.ID{s.Register(reflect.TypeFor[beingSorted]()).id}
	for _, t := range s.allTables() {
		order, moves := x.orders[t]
		if !moves {
			continue
		}
		x.entities = resized(x.entities, t.rows)
		for _, place := range slices.Backward(order.staged) {
			x.entities[place] = t.Entity(t.count() - 1)
			s.moveRow(x.entities[place], tag, nil)
		}
		for _, r := range order.sorted {
			s.moveRow(x.entities[r.place], nil, tag)
		}
	}
}

// rebuild stages all rows outside the world and loads them again, as a restore does.
func (x *sorter) rebuild(s *Store) {
	before, after := s.captureLayout(), &x.layout
	after.free, after.tables = before.free, append(after.tables[:0], before.tables...)
	after.entities = resized(after.entities, len(before.entities))
	size := 0
	for _, col := range s.allColumns() {
		if !col.Type.HoldsPointers {
			size += len(col.Memory())
		}
	}
	x.plain = resized(x.plain, size)

	var staged []stagedColumn
	entities, plain := after.entities, x.plain
	for i, t := range s.allTables() {
		order := x.orders[t]
		after.tables[i].entities, entities = entities[:t.rows], entities[t.rows:]
		x.entities = resized(x.entities, t.rows)
		order.moveEntities(s, after.tables[i].entities, before.tables[i].entities, x.entities)
		for _, col := range t.Columns(nil) {
			c := stagedColumn{order: order}
			if !col.Type.HoldsPointers {
				c.plain, plain = plain[:len(col.Memory())], plain[len(col.Memory()):]
			}
			c.stage(s, col)
			staged = append(staged, c)
		}
	}
	s.removeAll()
	s.loadLayout(after)
	for i, col := range s.allColumns() {
		staged[i].unstage(s, col)
	}
}
