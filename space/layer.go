package space

import (
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/value"
)

// A layer is a Grid without its name. Hashes and checkpoints hold the names and
// values of its fields, and those of slot and crowd, so they never change.
type layer struct {
	lattice  Lattice
	capacity int
	slots    []slot   `tactus:"storage"` // by cell
	occupied int      // how many cells are not empty
	crowds   []crowd  `tactus:"storage"` // for the cells that have held two since they were last empty
	spare    []uint32 `tactus:"storage"` // the crowds that no cell uses, numbered as in a slot
	places   []uint32 `tactus:"storage"` // by entity id: one more than the index of its cell, or 0

	binding   value.Cache[binding]
	vacancies value.Cache[vacancies] // nil until RandomEmpty needs it
}

// A slot is who is in one cell.
type slot struct {
	only  [1]ecs.Entity // unless the cell has a crowd
	count uint32
	crowd uint32 // one more than an index in crowds, or 0
}

// nowhere stands for the index of no cell.
const nowhere = -1

// placeOf returns the index of the cell that holds the entity with e's id.
func (l *layer) placeOf(e ecs.Entity) int {
	if int(e.ID()) >= len(l.places) {
		return nowhere
	}
	return int(l.places[e.ID()]) - 1
}

// at returns who is in a cell for which no throng stands in.
func (l *layer) at(index int) []ecs.Entity {
	s := &l.slots[index]
	if s.crowd == 0 {
		return s.only[:s.count:s.count]
	}
	list := l.crowds[s.crowd-1].list
	return list[len(list)-int(s.count) : len(list) : len(list)]
}

func (l *layer) setPlace(e ecs.Entity, index int) {
	l.places = lengthened(l.places, int(e.ID())+1)
	l.places[e.ID()] = uint32(index + 1)
}

func (l *layer) arrive(b *binding, e ecs.Entity, index int) {
	l.setPlace(e, index)
	s := &l.slots[index]
	if s.count > 0 {
		l.join(b, s, e)
		return
	}
	s.only[0], s.count = e, 1
	l.countOccupied(index, 1)
}

// leave goes by the id, which a dead entity may still hold on the grid when a living one has it.
func (l *layer) leave(b *binding, id uint32, index int) {
	l.places[id] = 0
	s := &l.slots[index]
	if s.count > 1 {
		l.part(b, s, id)
		return
	}
	if s.crowd != 0 {
		l.spare = append(l.spare, s.crowd)
	}
	s.count, s.crowd = 0, 0
	l.countOccupied(index, -1)
}

// lengthened returns s with zeros appended until it has n elements or more.
func lengthened[S ~[]T, T any](s S, n int) S {
	if n <= len(s) {
		return s
	}
	return append(s, make(S, n-len(s))...)
}

// empty makes the layer as AddGrid did.
func (l *layer) empty() {
	clear(l.slots)
	*l = layer{lattice: l.lattice, capacity: l.capacity, slots: l.slots}
}

func (l *layer) countOccupied(index, change int) {
	l.occupied += change
	if v := l.vacancies.Load(); v != nil {
		v.add(index, -change)
	}
}
