package store

import (
	"reflect"
	"sync"

	"github.com/tactus/tactus/internal/column"
)

// A placeholder stands for the entity of a spawn command that has yet to be made. Its
// id has the top bit set, where no scene's ids reach, so it is dead. Its other 63 bits
// are a hash of the job, the step and the entity of the row, plus the number of
// placeholders that the row has had before. So they are the same on any tiles, and one
// that outlives its job names no later spawn.
const firstPlaceholderID = 1 << 31

// Placeholder returns the nth placeholder of a row, counting from 0. key is a hash of the job and the step.
func Placeholder(key uint64, row Entity, nth int) Entity {
	x := (bitsOf(row) ^ key) * 0x9E3779B97F4A7C15
	x = (x^x>>32)*0xD1342543DE82EF95 + uint64(nth)
	return MakeEntity(uint32(x>>32)|firstPlaceholderID, uint32(x))
}

func bitsOf(e Entity) uint64 { return uint64(e.ID())<<32 | uint64(e.Generation()) }

// names is what the placeholders of one row stand for.
type names struct {
	row      Entity
	order    int32  // that of the row's commands
	first    uint64 // the bits of its first placeholder
	entities []Entity
}

// name notes that the spawn command c, which has a placeholder, has made e.
func (a *Applier) name(c *Command, e Entity) {
	n := &a.names
	if len(n.entities) == 0 || n.order != c.order {
		*n = names{c.entity, c.order, bitsOf(Placeholder(a.Key, c.entity, 0)), n.entities[:0]}
	}
	n.entities = append(n.entities, e)
	if !c.kept {
		return
	}
	for _, t := range a.Columns {
		if cell := a.Store.Cell(n.row, a.Store.Lookup(t)); cell != nil {
			a.resolveIn(t, cell)
		}
	}
}

// hasNames reports whether the row that gave c has made an entity for a placeholder.
func (a *Applier) hasNames(c *Command) bool {
	return len(a.names.entities) > 0 && a.names.order == c.order
}

// resolve returns the entity that e is a placeholder of the current row for, or else e.
func (a *Applier) resolve(e Entity) Entity {
	if nth := (bitsOf(e) - a.names.first) &^ (1 << 63); e.ID() >= firstPlaceholderID && nth < uint64(len(a.names.entities)) {
		return a.names.entities[nth]
	}
	return e
}

// ResolveComponents replaces the placeholders of the current command's row in all components of e.
func (a *Applier) ResolveComponents(e Entity) {
	if !a.hasNames(a.command) {
		return
	}
	mask := a.Store.maskOf(e)
	for _, c := range a.Store.components.all {
		if mask.Get(c.id) {
			a.resolveIn(c.Type.Type, a.Store.Cell(e, c))
		}
	}
}

func (a *Applier) resolveIn(t reflect.Type, cell column.Cell) { a.resolveAt(PlacesOf(t), cell) }

func (a *Applier) resolveAt(p *Places, cell column.Cell) {
	for _, offset := range p.entities {
		e := column.As[Entity](column.Field(cell, offset))
		*e = a.resolve(*e)
	}
	for _, box := range p.boxes {
		// The value in an interface cannot be written, so it is replaced.
		v := box.Value(column.Field(cell, box.offset))
		if v.IsNil() || PlacesOf(v.Elem().Type()).None() {
			continue
		}
		own := reflect.New(v.Elem().Type())
		own.Elem().Set(v.Elem())
		a.resolveIn(v.Elem().Type(), column.Cell(own.UnsafePointer()))
		v.Set(own.Elem())
	}
}

// Places is where a value may hold an entity: in itself, in its structs and arrays, and
// in the values of its interfaces. Behind a pointer, a slice or a map lies memory that
// others may share, so a placeholder there stays dead.
type Places struct {
	entities []uintptr
	boxes    []box
}

// box is an interface within a value.
type box struct {
	column.Type
	offset uintptr
}

var placesByType sync.Map

// PlacesOf returns the places of a type. It is safe from any goroutine.
func PlacesOf(t reflect.Type) *Places {
	known, ok := placesByType.Load(t)
	if !ok {
		p := new(Places)
		p.add(t, 0)
		known, _ = placesByType.LoadOrStore(t, p)
	}
	return known.(*Places)
}

func (p *Places) add(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Interface:
		p.boxes = append(p.boxes, box{column.TypeOf(t), offset})
	case reflect.Array:
		if PlacesOf(t.Elem()).None() {
			return
		}
		for i := range t.Len() {
			p.add(t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	case reflect.Struct:
		if t.ConvertibleTo(reflect.TypeFor[Entity]()) {
			p.entities = append(p.entities, offset)
			return
		}
		for i := range t.NumField() {
			p.add(t.Field(i).Type, offset+t.Field(i).Offset)
		}
	}
}

// None reports whether the type can hold no entity.
func (p *Places) None() bool { return len(p.entities)+len(p.boxes) == 0 }

// MayHoldPlaceholder reports whether the value in a cell needs a look once a placeholder has its entity.
func (p *Places) MayHoldPlaceholder(cell column.Cell) bool {
	for _, offset := range p.entities {
		if column.As[Entity](column.Field(cell, offset)).ID() >= firstPlaceholderID {
			return true
		}
	}
	return len(p.boxes) > 0
}
