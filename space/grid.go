package space

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
)

// Grid is a resource that says which entities are in which cell. K, any type,
// tells it from the scene's other grids. An entity is on one grid at a time, from
// its first [Grid.Move] until it dies or loses its [Cell], by whatever route.
//
// A job may read a grid, and moves entities with [Claim].
type Grid[K any] struct{ layer }

// AddGrid adds an empty grid to the scene. capacity is the most entities that
// one cell holds, and 0 is no limit. A lattice has at most 2²⁷ cells.
func AddGrid[K any](s *ecs.Scene, l Lattice, capacity int) (*Grid[K], error) {
	name := reflect.TypeFor[K]()
	if err := l.check(); err != nil {
		return nil, fmt.Errorf("space: the grid of %v: %w", name, err)
	}
	if capacity < 0 {
		return nil, fmt.Errorf("space: the grid of %v: the capacity is %d; give 1 or more, or 0 for no limit", name, capacity)
	}
	if ecs.Resource[Grid[K]](s) != nil {
		return nil, fmt.Errorf("space: the scene has a grid of %v already; name another layer with another type", name)
	}
	g := &Grid[K]{layer{lattice: l, capacity: capacity, slots: make([]slot, l.Width*l.Height)}}
	seam.Open(s).AddResource(reflect.TypeFor[Grid[K]](), g)
	seam.Open(s).Learn(reflect.TypeFor[Cell]())
	settleGrids(seam.Open(s), false)
	attachGrids(seam.Open(s))
	return g, nil
}

// Lattice returns the grid's lattice.
func (g *Grid[K]) Lattice() Lattice { return g.lattice }

// Move puts e in a cell and sets its [Cell], which it adds if need be. e leaves
// the cell that it was in, on this grid or another. Move returns false, and does
// nothing, if the cell is full or outside the lattice, or if e is dead. An entity
// that is in that cell already keeps its place in the order of arrival.
func (g *Grid[K]) Move(e ecs.Entity, to Cell) bool { return g.move(e, to) }

// Remove takes e off the grid, and its [Cell] from it. It reports whether e was on this grid.
func (g *Grid[K]) Remove(e ecs.Entity) bool {
	b := g.writable()
	if g.mayHaveLost() {
		g.dropIfLost(e)
	}
	return g.placeOf(e) != nowhere && b.store.Remove(e, b.component())
}

// At returns the entities in c, in order of arrival; none if c is outside the lattice.
//
// The slice is the grid's own: do not write to it. A loop over it may move, despawn
// and spawn as it likes, and meets each who was there at the call once, even one
// who has died or left since. It is good until the system returns or the scene is restored.
// The call allocates only if the slice outlives the loop or the func that asks for it.
func (g *Grid[K]) At(c Cell) []ecs.Entity { return g.lend(c, new([1]ecs.Entity)) }

// Count returns len(g.At(c)), a little sooner. While the Arche world has a listener
// of yours, both check on everyone in the cell, except in a job.
func (g *Grid[K]) Count(c Cell) int { return g.count(c) }

func (l *layer) count(c Cell) int {
	if uint(c.X) >= uint(l.lattice.Width) || uint(c.Y) >= uint(l.lattice.Height) {
		return 0
	}
	index := c.Y*l.lattice.Width + c.X
	if l.mayHaveLost() {
		l.dropLost(index)
	}
	return int(l.slots[index].count)
}

// RandomEmpty returns a cell with nobody in it, each as likely, or false if
// there is none. It is quick however full the grid is.
func (g *Grid[K]) RandomEmpty(rng *rand.Rand) (Cell, bool) {
	if g.occupied == len(g.slots) && g.mayHaveLost() {
		g.dropAllLost()
	}
	index := g.randomEmpty(rng)
	if index == nowhere {
		return Cell{}, false
	}
	return g.lattice.cell(index), true
}

func (l *layer) move(e ecs.Entity, to Cell) bool {
	b := l.writable()
	if !l.lattice.Contains(to) {
		return false
	}
	index := l.lattice.index(to)
	if b.store.Unheard() {
		l.dropIfLost(e)
		if l.room(index) <= 0 {
			l.dropLost(index)
		}
	}
	from := l.placeOf(e)
	if index != from && l.room(index) <= 0 {
		return false
	}
	cell := b.store.Add(e, b.component())
	if cell == nil {
		return false
	}
	*column.As[Cell](cell) = to
	switch from {
	case index:
		return true
	case nowhere:
		b.grids.release(e)
	default:
		l.leave(b, e.ID(), from)
	}
	l.arrive(b, e, index)
	return true
}

// room returns how many more fit in a cell.
func (l *layer) room(index int) int {
	if l.capacity == 0 {
		return math.MaxInt
	}
	return l.capacity - int(l.slots[index].count)
}
