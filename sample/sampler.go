package sample

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sheet"
	"github.com/tactus/tactus/phases"
)

// Sampler is a checked choice of columns and an interval. It holds no state, so
// many runs can share it.
type Sampler struct {
	every    int
	columns  []Column
	entities *Column // the column that lists them, in a table by entity
}

// NewSampler returns a sampler that takes the rows that [Write] describes.
func NewSampler(every int, columns ...Column) (*Sampler, error) {
	if every < 0 {
		return nil, fmt.Errorf("sample: cannot sample every %d steps; use 1 or more, or 0 for the last step alone", every)
	}
	s := &Sampler{every: every, columns: slices.Clone(columns)}
	if i := slices.IndexFunc(columns, func(c Column) bool { return c.scope == entityList }); i >= 0 {
		s.entities = &s.columns[i]
	}
	for i, c := range s.columns {
		switch {
		case c.mistake != "":
		case c.read == nil && c.group == nil:
			c.mistake = "has no func to read its value; give it one"
		case c.scope == oneEntity && s.entities == nil:
			c.mistake = `describes one entity; add sample.Entities("entity") to get a row for each`
		case c.scope == entityList && s.entities != &s.columns[i]:
			c.mistake = "is a second list of entities; give it a table of its own"
		}
		if c.mistake != "" {
			return nil, fmt.Errorf("sample: the column %q %s", c.name, c.mistake)
		}
	}
	if err := s.checkNames(); err != nil {
		return nil, fmt.Errorf("sample: %w", err)
	}
	return s, nil
}

// checkNames lets the columns of one group be much alike, as spin_-1 and spin_1 are.
func (s *Sampler) checkNames() error {
	type kin struct {
		group *group
		key   string
	}
	names, taken, alike := []string{"step"}, map[string]bool{}, map[kin]bool{}
	for _, c := range s.columns {
		k := kin{c.group, sheet.Key(c.name)}
		if c.group == nil || !alike[k] || taken[c.name] {
			names = append(names, c.name)
		}
		alike[k], taken[c.name] = true, true
	}
	return sheet.CheckNames(names)
}

// Names returns the header: "step", then the name of each column.
func (s *Sampler) Names() []string {
	names := []string{"step"}
	for _, c := range s.columns {
		names = append(names, c.name)
	}
	return names
}

// Attach calls fn with each row that [Write] would write, until rt next stops.
// An error from fn is a fault of the system "sample".
func (s *Sampler) Attach(rt *phases.SceneRuntime, fn func(Row) error) {
	s.attach(rt, output{row: fn, flush: nothing, close: nothing})
}

func nothing() error { return nil }

// read calls visit with each row of the scene as it is, in row's memory.
func (s *Sampler) read(scene *ecs.Scene, row Row, visit func(Row) error) error {
	s.readCells(scene, row, false)
	if s.entities != nil {
		for row.Entity = range ecs.Entities(scene, s.entities.filters...) {
			s.readCells(scene, row, true)
			if err := visit(row); err != nil {
				return err
			}
			row.Revised, row.Loaded = false, false
		}
	}
	if row.Entity.IsZero() {
		return visit(row)
	}
	return nil
}

// readCells reads the entity's cells, or else the scene's and empties the others.
// It puts the column's name into a panic.
func (s *Sampler) readCells(scene *ecs.Scene, row Row, ofEntity bool) {
	var c *Column
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case error:
			panic(fmt.Errorf("column %q: %w", c.name, recovered))
		default:
			panic(fmt.Errorf("column %q: %v", c.name, recovered))
		}
	}()
	var totals map[*group]reflect.Value
	for i := range s.columns {
		c = &s.columns[i]
		switch {
		case c.group != nil && !ofEntity:
			if totals == nil {
				totals = map[*group]reflect.Value{}
			}
			if !totals[c.group].IsValid() {
				totals[c.group] = c.group.read(scene)
			}
			row.cells[i] = totals[c.group].Index(c.place)
		case ofEntity == (c.scope != wholeScene):
			row.cells[i] = c.read(scene, row.Entity)
		case !ofEntity:
			row.cells[i] = reflect.Value{}
		}
	}
}
