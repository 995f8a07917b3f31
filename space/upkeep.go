package space

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// settleGrids brings the grids' fields up to date, before anyone else reads them.
func settleGrids(st *store.Store, unheard bool) {
	for _, l := range layersOf(st) {
		if unheard {
			l.dropAllLost()
		}
		b := l.binding.Load()
		for s := range b.throngs {
			l.closeThrong(b, s)
		}
	}
}

// mayHaveLost reports whether entities may have died, or lost their Cell, without the
// grid's hearing of it: through the Arche world, while a user's listener is in place.
func (l *layer) mayHaveLost() bool {
	b := l.binding.Load()
	return b != nil && b.store.Unheard()
}

// dropLost takes such entities out of a cell. The index may be nowhere.
func (l *layer) dropLost(index int) {
	if index == nowhere || l.slots[index].count == 0 {
		return
	}
	b := l.binding.Load()
	l.closeThrong(b, &l.slots[index])
	isLost := func(e ecs.Entity) bool { return b.store.Cell(e, b.component()) == nil }
	if !slices.ContainsFunc(l.at(index), isLost) {
		return
	}
	for _, e := range slices.Clone(l.at(index)) {
		if isLost(e) {
			l.leave(b, e.ID(), index)
		}
	}
}

// dropIfLost takes the entity with e's id off the grid, if it is such an entity.
func (l *layer) dropIfLost(e ecs.Entity) {
	index := l.placeOf(e)
	if index == nowhere {
		return
	}
	b := l.binding.Load()
	if b.store.Cell(l.member(b, index, e.ID()), b.component()) == nil {
		l.leave(b, e.ID(), index)
	}
}

// member returns the entity with this id, which is in the cell. Over many calls, each takes constant time.
func (l *layer) member(b *binding, index int, id uint32) ecs.Entity {
	s := &l.slots[index]
	if t := b.throngOf(s); t != nil {
		return t.line[b.grids.ranks[id]]
	}
	members := l.at(index)
	if last := members[len(members)-1]; last.ID() == id {
		return last
	}
	searched := slices.IndexFunc(members, func(e ecs.Entity) bool { return e.ID() == id })
	if searched > 2*smallCrowd {
		l.noteLongSearch(b, s)
	}
	return members[searched]
}

func (l *layer) dropAllLost() {
	b := l.binding.Load()
	for id, place := range l.places {
		if index := int(place) - 1; index != nowhere {
			l.closeThrong(b, &l.slots[index])
			if int(l.at(index)[0].ID()) == id { // once for each cell
				l.dropLost(index)
			}
		}
	}
}

// auditGrids finds an entity whose Cell is not its place on a grid.
func auditGrids(st *store.Store) *store.Mismatch {
	for _, l := range layersOf(st) {
		for id, place := range l.places {
			index := int(place) - 1
			if index == nowhere || int(l.at(index)[0].ID()) != id {
				continue
			}
			want := l.lattice.cell(index)
			for _, e := range l.at(index) {
				if got := column.As[Cell](st.Get(e, reflect.TypeFor[Cell]())); got != nil && *got != want {
					return &store.Mismatch{
						Entity: e, Component: reflect.TypeFor[Cell](), Want: fmt.Sprintf("%+v", want), Got: fmt.Sprintf("%+v", *got),
						Advice: "Writing a Cell does not move an entity on its grid: use space.Claim in a job, or Grid.Move.",
					}
				}
			}
		}
	}
	return nil
}
