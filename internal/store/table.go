package store

import (
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/tactus/tactus/internal/column"
)

// Table is a handle on one of Arche's tables: the entities that have the same
// components and relation target. It may be read while a query is open.
//
// Arche has no API for tables, but a copy of a query over exactly one goes on
// reading that table after the query is closed, wherever its columns move. It
// holds no lock, so it must never be run to its end, which would release one.
type Table struct {
	archetype *archetype
	target    Entity
	rows      int         // the number of rows at archetype.version
	before    arche.Query // a query that has not started, which counts rows and finds entities
	first     arche.Query // a query on the first row, which finds columns
	found     bool        // whether first is set, which takes a row
	listed    []Entity    // a copy of the entity column, or empty; see Listed
	kept      bool        // a mark for Store.findTargets
	visited   bool        // whether Listed has been called since the table was measured
}

// tableFilter matches one table: these components, and this target if one of
// them is a relation.
func tableFilter(mask arche.Mask, target Entity) *arche.RelationFilter {
	exact := mask.Exclusive()
	return &arche.RelationFilter{Filter: &exact, Target: target}
}

func newTable(w *arche.World, a *archetype, target Entity) *Table {
	var filter arche.Filter = &a.exact
	if a.relation != nil {
		filter = tableFilter(a.mask, target)
	}
	// Unregister does not give the filter's id back, and the list of ids is copied
	// again and again as it grows. Putting the whole cache back does.
	defer func(before arche.Cache) { *w.Cache() = before }(*w.Cache())
	cached := w.Cache().Register(filter)
	defer w.Cache().Unregister(&cached)
	q := w.Query(&cached)
	defer q.Close()
	return &Table{archetype: a, target: target, before: q}
}

// count returns the number of rows at this moment.
func (t *Table) count() int {
	q := t.before // Count remembers its answer, so ask a copy
	return q.Count()
}

// holdsTarget reports whether a table with a relation has rows, and the target
// that it had: Arche reuses the table of a dead target for another.
func (t *Table) holdsTarget() bool {
	return t.count() > 0 && t.first.Relation(t.archetype.relation.id) == t.target
}

// measure brings rows up to date.
func (t *Table) measure() {
	t.rows, t.listed, t.visited = t.count(), t.listed[:0], false
	if t.rows > 0 && !t.found {
		t.first, t.found = t.before, true
		t.first.Next()
	}
}

// Listed returns a copy of t's entity column, or nothing if the caller should use a
// Cursor. Arche gives the column out only row by row, so the copy pays only
// while rows stay where they are: it is made at the second call since they moved.
func (s *Store) Listed(t *Table) []Entity {
	switch {
	case len(t.listed) > 0 || s.readOnly:
	case t.visited:
		s.List(t)
	default:
		t.visited = true
	}
	return t.listed
}

// List makes the copy of t's entity column now, unless there is one. No worker may be running.
func (s *Store) List(t *Table) {
	if len(t.listed) == 0 && t.rows > 0 {
		t.listed = slices.Grow(t.listed, t.rows)[:t.rows]
		s.listEntities(t, t.listed)
	}
}

// Listing returns the copy of t's entity column, or nothing if there is none.
func (t *Table) Listing() []Entity { return t.listed }

// Cursor returns a query that stands before the first row. Call Next on it at
// most once for each row, and never Close.
func (t *Table) Cursor() arche.Query { return t.before }

// CopyEntities fills dst, which is not empty, with the entities from row lo on.
func (t *Table) CopyEntities(dst []Entity, lo int) {
	cursor := t.before
	cursor.Next()
	if lo > 0 {
		cursor.Step(lo)
	}
	dst[0] = cursor.Entity()
	for i := 1; i < len(dst); i++ {
		cursor.Next()
		dst[i] = cursor.Entity()
	}
}

// Has reports whether the table has the component c, which may be nil.
func (t *Table) Has(c *Component) bool { return c != nil && t.archetype.mask.Get(c.id) }

// Column returns the column of c, which the table has.
func (t *Table) Column(c *Component) column.Column {
	return column.Column{Type: &c.Type, First: column.Cell(t.first.Get(c.id)), Rows: t.rows}
}

// Len returns the number of rows.
func (t *Table) Len() int { return t.rows }

// Target returns the relation target, or the zero entity.
func (t *Table) Target() Entity { return t.target }

// Entity returns the entity in a row.
func (t *Table) Entity(row int) Entity { return t.before.EntityAt(row) }

// Columns appends all columns, in canonical order.
func (t *Table) Columns(dst []column.Column) []column.Column {
	for _, c := range t.archetype.components {
		dst = append(dst, t.Column(c))
	}
	return dst
}
