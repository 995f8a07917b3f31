// Package survey copies small parts out of a scene of any size: its tables, a
// page of its entities, and a view of what can be drawn.
//
// Call it while holding the loop. What it returns shares nothing with the scene.
// The time it takes grows with the number of tables, not of entities, but for
// the view of a small box, a cell, the range of a number to colour by, the copy of
// a network and the search for an id.
package survey

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
)

// Survey looks at the scenes of one loop. The zero value is ready for use.
type Survey struct {
	Positions []Position         // that the program has named
	colours   map[string]int     // of each table that has been seen
	spreads   map[string]*spread // of each number that has been coloured by
	network   network
}

// Jumped tells the survey that the scene may be quite another.
func (s *Survey) Jumped() { s.spreads, s.network.hurry = nil, true }

// Table is the entities that have the same components. The scene has a table for
// each target of a relation; here they count as one.
type Table struct {
	Components []string `json:"components"`
	Count      int      `json:"count"`
	Colour     int      `json:"colour"`   // counts the tables in the order they were first seen
	Numbers    []string `json:"numbers"`  // that the entities can be coloured by
	Category   string   `json:"category"` // the first component that is an integer or a bool, or empty
	Named      []string `json:"named"`    // the types among the numbers whose values have names

	types []reflect.Type
	bytes int // of a row
	parts []*store.Table
}

// within opens a query and calls fn with the tables, in canonical order.
func (s *Survey) within(scene *ecs.Scene, fn func(tables []Table)) {
	inner := seam.Open(scene)
	inner.Begin()
	defer inner.End()

	tables, parts := []Table{}, inner.Tables(nil)
	var columns []column.Column
	for i, part := range parts {
		columns = part.Columns(columns[:0])
		if len(tables) == 0 || !tables[len(tables)-1].has(columns) {
			tables = append(tables, s.newTable(columns, parts[i:i]))
		}
		t := &tables[len(tables)-1]
		t.Count, t.parts = t.Count+part.Len(), t.parts[:len(t.parts)+1]
	}
	fn(tables)
}

func (s *Survey) newTable(columns []column.Column, parts []*store.Table) Table {
	t := Table{Components: make([]string, len(columns)), types: make([]reflect.Type, len(columns)), parts: parts}
	for i, c := range columns {
		t.Components[i], t.types[i] = c.Type.String(), c.Type.Type
		t.bytes += int(c.Type.Bytes)
	}
	key := strings.Join(t.Components, "\n")
	if _, seen := s.colours[key]; !seen {
		if s.colours == nil {
			s.colours = map[string]int{}
		}
		s.colours[key] = len(s.colours)
	}
	t.Colour = s.colours[key]
	return t
}

func (t *Table) has(columns []column.Column) bool {
	return slices.EqualFunc(t.types, columns, func(t reflect.Type, c column.Column) bool { return t == c.Type.Type })
}

// Tables lists the tables that have entities.
func (s *Survey) Tables(scene *ecs.Scene) (all []Table) {
	s.within(scene, func(tables []Table) { all = tables })
	return all
}

// NameNumbers fills in the table's Numbers, Category and Named. The loop need not be held.
func (t *Table) NameNumbers() {
	t.Numbers, t.Named = []string{}, []string{}
	for _, of := range t.types {
		t.Numbers = append(t.Numbers, numberNames(of)...)
		if t.Category == "" && isWhole(of) {
			t.Category = of.String()
		}
		for _, n := range numbersOf(of) {
			if n.named && !slices.Contains(t.Named, n.of.String()) {
				t.Named = append(t.Named, n.of.String())
			}
		}
	}
}

// findNumber returns the named number and the column that holds it, or nil and -1.
func (t *Table) findNumber(name string) (n *number, at int) {
	for i, of := range t.types {
		n = findNumber(of, name)
		if n != nil {
			return n, i
		}
	}
	return nil, -1
}

// Bytes returns the size of all components, without what they point to.
func Bytes(scene *ecs.Scene) (bytes int64) {
	for _, t := range new(Survey).Tables(scene) {
		bytes += int64(t.Count) * int64(t.bytes)
	}
	return bytes
}

// Page is a run of the entities that pass a filter, in canonical order.
type Page struct {
	Total    int   `json:"total"`
	Entities []Row `json:"entities"`
}

// Row is an entity in a [Page].
type Row struct {
	ID         string   `json:"id"`
	Components []string `json:"components"`
	Colour     int      `json:"colour"`
	Value      string   `json:"value,omitempty"` // of the number to colour by, if it has that
}

func (t *Table) row(e ecs.Entity) Row {
	return Row{ID: fields.FormatEntity(e), Components: t.Components, Colour: t.Colour}
}

// Listing says which entities a [Page] should hold.
type Listing struct {
	With          []string // the components that they have
	Exact         bool     // and they have no others
	Offset, Limit int
	By            string // as in Request
}

func (l *Listing) takes(t *Table) bool {
	return holdsAll(t.Components, l.With) && (!l.Exact || holdsAll(l.With, t.Components))
}

func holdsAll(list, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(list, name) })
}

// Entities returns a page of entities.
func (s *Survey) Entities(scene *ecs.Scene, l Listing) Page {
	page := Page{Entities: []Row{}}
	s.within(scene, func(tables []Table) {
		for _, t := range tables {
			if l.takes(&t) {
				page.add(&t, l)
			}
		}
	})
	return page
}

func (p *Page) add(t *Table, l Listing) {
	n, at := t.findNumber(l.By)
	for _, part := range t.parts {
		for row := max(l.Offset-p.Total, 0); row < part.Len() && len(p.Entities) < l.Limit; row++ {
			listed := t.row(part.Entity(row))
			if n != nil {
				var value [1]float64
				n.read(value[:], part.Columns(nil)[at], []int{row})
				listed.Value = strconv.FormatFloat(value[0], 'g', -1, 64)
			}
			p.Entities = append(p.Entities, listed)
		}
		p.Total += part.Len()
	}
}

// Find returns the living entity that has an id, whatever its generation.
func Find(scene *ecs.Scene, id uint32) (ecs.Entity, bool) {
	for e := range ecs.Entities(scene) {
		if e.ID() == id {
			return e, true
		}
	}
	return ecs.Entity{}, false
}

// Components returns the components of e, which can be set.
func Components(scene *ecs.Scene, e ecs.Entity) []reflect.Value {
	inner := seam.Open(scene)
	var values []reflect.Value
	for _, t := range inner.Components(e) {
		values = append(values, inner.Component(e, t))
	}
	return values
}
