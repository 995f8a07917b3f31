package exec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

// componentCopy is all components of one type, as they were when a job began.
type componentCopy interface {
	of() reflect.Type
	// take makes the copy. The executor's tables must be current.
	take(x *Executor, o *Owner)
	// values returns the copy's memory.
	values() value.Run
}

// Sees has the job f read components of type C from a copy that is made as it begins.
func Sees[C any](f *Func) {
	if f.copyOf(reflect.TypeFor[C]()) == nil {
		f.copies = append(f.copies, &copyByID[C]{})
	}
}

func (f *Func) copyOf(t reflect.Type) componentCopy {
	for _, c := range f.copies {
		if c.of() == t {
			return c
		}
	}
	return nil
}

func (x *Executor) takeCopies(f *Func) {
	for _, c := range f.copies {
		c.take(x, f.Owner)
	}
}

// copyByID keeps each component at its entity's id, so a look is one cache miss.
type copyByID[C any] struct {
	slots []slot[C]
	stamp uint32 // counts the takes, so that stale slots need no clearing

	parts   []copyPart
	scatter func(lo, hi int) // scatterParts, bound once so that a take allocates nothing
}

type slot[C any] struct {
	stamp, generation uint32
	value             C
}

// copyPart is up to copyPartRows rows of a column, from lo on.
type copyPart struct {
	table  *store.Table
	column column.Column
	lo     int
}

const copyPartRows = 512

func (c *copyByID[C]) of() reflect.Type { return reflect.TypeFor[C]() }

func (c *copyByID[C]) values() value.Run { return value.Elements(c.slots) }

func (c *copyByID[C]) get(e store.Entity) *C {
	if id := uint(e.ID()); id < uint(len(c.slots)) {
		if s := &c.slots[id]; s.stamp == c.stamp && s.generation == e.Generation() {
			return &s.value
		}
	}
	return nil
}

func (c *copyByID[C]) take(x *Executor, o *Owner) {
	component := x.store.Lookup(c.of())
	if component == nil {
		c.slots = nil
		return
	}
	// Stale slots must not keep garbage alive, or match a stamp that has wrapped.
	c.stamp++
	if c.stamp == 0 || component.HoldsPointers {
		clear(c.slots)
		c.stamp = 1
	}
	if missing := x.store.IDs() - len(c.slots); missing > 0 {
		c.slots = slices.Grow(c.slots, missing)[:len(c.slots)+missing]
	}
	for _, t := range x.tiling.tables {
		for lo := 0; t.Has(component) && lo < t.Len(); lo += copyPartRows {
			c.parts = append(c.parts, copyPart{t, t.Column(component), lo})
		}
	}
	if c.scatter == nil {
		c.scatter = c.scatterParts
	}
	if len(c.parts)*copyPartRows < parallelRows {
		c.scatter(0, len(c.parts))
	} else {
		x.Parallel(o, len(c.parts), c.scatter)
	}
	clear(c.parts)
	c.parts = c.parts[:0]
	c.deepen()
}

func (c *copyByID[C]) scatterParts(lo, hi int) {
	var entities [copyPartRows]store.Entity
	for _, p := range c.parts[lo:hi] {
		values := column.Slice[C](&p.column, p.lo, min(p.lo+copyPartRows, p.column.Rows))
		p.table.CopyEntities(entities[:len(values)], p.lo)
		for i, e := range entities[:len(values)] {
			s := &c.slots[e.ID()]
			s.stamp, s.generation, s.value = c.stamp, e.Generation(), values[i]
		}
	}
}

// deepen copies what the components refer to, which the job may write too. Funcs and
// channels are copied as they are.
func (c *copyByID[C]) deepen() {
	if !c.values().Linked() {
		return
	}
	deep := make([]slot[C], len(c.slots))
	if _, err := value.Copy([]value.Run{value.Elements(deep)}, []value.Run{c.values()}, value.AnyValue); err != nil {
		panic(fmt.Errorf("phases: Sees cannot copy the components of type %v: %w", c.of(), err))
	}
	c.slots = deep
}
