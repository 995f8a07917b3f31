package store

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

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
	x := sorters.Get().(*sorter)
	defer sorters.Put(x)
	x.findOrders(s, c, func(col column.Column, dst []keyedRow) {
		values := column.All[C](col)
		for row := range values {
			dst[row] = keyedRow{key(&values[row]), uint32(row)}
		}
	})
	defer clear(x.orders)
	moving := 0
	for _, order := range x.orders {
		moving += len(order)
	}
	switch {
	case moving == 0:
	case s.prefersMoves(moving):
		x.moveRows(s)
	default:
		x.rebuild(s)
	}
}

// A sorter is the memory for one call of SortRows.
type sorter struct {
	orders       map[*Table][]keyedRow // the rows of each table that is out of order, as they should lie
	keyed, spare []keyedRow
	layout       layout // as it should be
	plain        []byte // the columns that hold no pointers, during a rebuild
}

// sorters lets the collector have the memory of a scene that is seldom sorted.
var sorters = sync.Pool{New: func() any { return &sorter{orders: map[*Table][]keyedRow{}} }}

// findOrders fills x.orders. The store is read-only while keys runs users' code.
func (x *sorter) findOrders(s *Store, c *Component, keys func(col column.Column, dst []keyedRow)) {
	s.BeginReadOnly()
	defer s.EndReadOnly()
	clear(x.orders)
	tables, rows := slices.DeleteFunc(s.Tables(nil), func(t *Table) bool { return !t.Has(c) }), 0
	for _, t := range tables {
		rows += t.rows
	}
	x.keyed = slices.Grow(x.keyed[:0], rows)[:rows]
	rest := x.keyed
	for _, t := range tables {
		order := rest[:t.rows]
		rest = rest[t.rows:]
		keys(t.Column(c), order)
		if !inKeyOrder(order) {
			x.spare = slices.Grow(x.spare[:0], t.rows)[:t.rows]
			sortByKey(order, x.spare)
			x.orders[t] = order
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
		order := x.orders[t]
		if order == nil {
			continue
		}
		entities := slices.Grow(s.takeEntities(), len(order))[:len(order)]
		t.CopyEntities(entities, 0)
		for _, e := range slices.Backward(entities) {
			s.moveRow(e, tag, nil)
		}
		for _, r := range order {
			s.moveRow(entities[r.row], nil, tag)
		}
		s.keepEntities(entities)
	}
}

// rebuild copies all rows out in their new order and loads them again, as a restore does.
func (x *sorter) rebuild(s *Store) {
	before, after := s.captureLayout(), &x.layout
	after.free, after.tables = before.free, append(after.tables[:0], before.tables...)
	after.entities = slices.Grow(after.entities[:0], len(before.entities))[:len(before.entities)]
	size := 0
	for _, col := range s.allColumns() {
		if !col.Type.HoldsPointers {
			size += len(col.Memory())
		}
	}
	x.plain = slices.Grow(x.plain[:0], size)[:size]

	var held []column.Column // the copies of the columns with pointers
	entities, plain := after.entities, x.plain
	for i, t := range s.allTables() {
		order := x.orders[t]
		after.tables[i].entities, entities = entities[:t.rows], entities[t.rows:]
		gather(after.tables[i].entities, before.tables[i].entities, order)
		for _, col := range t.Columns(nil) {
			if col.Type.HoldsPointers {
				held = append(held, gatherColumn(col, order))
			} else {
				plain = plain[gatherBytes(plain, col.Memory(), int(col.Type.Bytes), order):]
			}
		}
	}

	s.removeAll()
	s.loadLayout(after)
	plain = x.plain
	for _, col := range s.allColumns() {
		if col.Type.HoldsPointers {
			col.CopyFrom(held[0])
			held = held[1:]
		} else {
			plain = plain[copy(col.Memory(), plain):]
		}
	}
}

// gather copies src to dst in the given order, or as it is if that is nil.
func gather(dst, src []Entity, order []keyedRow) {
	if order == nil {
		copy(dst, src)
	}
	for i, r := range order {
		dst[i] = src[r.row]
	}
}

// gatherColumn is gather into a new column, through the write barrier.
func gatherColumn(src column.Column, order []keyedRow) column.Column {
	dst := column.Make(src.Type, src.Rows)
	if order == nil {
		dst.CopyFrom(src)
	}
	for i, r := range order {
		src.Type.Copy(dst.Cell(i), src.Cell(int(r.row)))
	}
	return dst
}

// gatherBytes is gather for rows of so many bytes. It returns how many it has written.
func gatherBytes(dst, src []byte, size int, order []keyedRow) int {
	// Short rows go as two pieces that may overlap. Without a call in the loop,
	// the cache misses of many rows overlap too.
	switch {
	case order == nil:
		copy(dst, src)
	case size >= 8 && size < 16:
		for i, r := range order {
			to, from := dst[i*size:][:size], src[int(r.row)*size:][:size]
			*(*[8]byte)(to), *(*[8]byte)(to[size-8:]) = [8]byte(from), [8]byte(from[size-8:])
		}
	case size >= 16 && size <= 32:
		for i, r := range order {
			to, from := dst[i*size:][:size], src[int(r.row)*size:][:size]
			*(*[16]byte)(to), *(*[16]byte)(to[size-16:]) = [16]byte(from), [16]byte(from[size-16:])
		}
	case size > 0:
		for i, r := range order {
			copy(dst[i*size:], src[int(r.row)*size:][:size])
		}
	}
	return len(src)
}
