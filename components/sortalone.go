package components

import (
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
)

// sortAlone is the whole counting sort in one pass, which spares a copy of every entry.
// A cell's counter is the next cell's start, which is where it stands once the cell is full.
func (z *sorter[T]) sortAlone(_, _ int) {
	x, l := z.index, &z.finder.lattice
	next := x.starts[1:]
	clear(next)
	for r := range z.runs(0, z.rows) {
		homes := z.homes[r.first:][:r.hi-r.lo]
		l.homes(column.All[Position](r.table.Column(z.position))[r.lo:r.hi], homes)
		z.leaveOutTheDead(r)
		for _, home := range homes {
			if home != nowhere {
				next[home&^adjusted]++
			}
		}
	}
	end := uint32(0)
	for i, n := range next {
		next[i], end = end, end+n
	}
	z.makeRoom(end)
	var room [maxRun]ecs.Entity
	for r := range z.runs(0, z.rows) {
		z.put(r, r.entities(&room))
	}
	x.measure(z.finder, 0, len(x.entries))
}

// put copies a run of rows to their cells.
func (z *sorter[T]) put(r run, entities []ecs.Entity) {
	positions := column.All[Position](r.table.Column(z.position))[r.lo:][:len(entities)]
	values := column.All[T](r.table.Column(z.value))[r.lo:][:len(entities)]
	entries, next := z.index.entries, z.index.starts[1:]
	for i, home := range z.homes[r.first:][:len(entities)] {
		if home == nowhere {
			continue
		}
		at := &next[home&^adjusted]
		e := &entries[*at]
		*at++
		e.Entity, e.Position, e.Value = entities[i], positions[i], values[i]
		if home&adjusted != 0 {
			e.Position, _ = z.finder.lattice.locateOutside(e.Position)
		}
	}
}
