package components

import (
	"fmt"
	"math"
)

// maxCells bounds the memory of an empty index, at 4 bytes a cell.
const maxCells = 1 << 24

// Grid is the space that an [Index] covers. It may have 16,777,216 cells.
type Grid struct {
	// Box must be finite. An axis on which it is flat is ignored, which makes
	// the index 2D.
	Box Box
	// Cell is the side of a cell. Cells start at Box.Min, and the last on an
	// axis may be cut short. The radius most often asked for is a good size.
	Cell float64
	// Wrap joins opposite sides of the box, so that distances are measured the
	// short way round. Without it, what lies outside the box counts to the
	// nearest cell: answers stay right, but are slower if there is much of it.
	Wrap bool
	// Walls are the axes that do not wrap although Wrap is set, as across a channel.
	Walls Axes `tactus:"added"`
}

// Axes is a choice among the three axes.
type Axes struct{ X, Y, Z bool }

// torus returns the box in which positions wrap. It is endless on the axes where they do not.
func (g *Grid) torus() Box {
	b := g.Box
	open := func(axis int, lo, hi *float64) {
		if !g.wraps(axis) {
			*lo, *hi = math.Inf(-1), math.Inf(1)
		}
	}
	open(0, &b.Min.X, &b.Max.X)
	open(1, &b.Min.Y, &b.Max.Y)
	open(2, &b.Min.Z, &b.Max.Z)
	return b
}

func (g *Grid) wraps(axis int) bool {

	walled := [...]bool{g.Walls.X, g.Walls.Y, g.Walls.Z}[axis]
	return g.Wrap && !walled && g.Box.size().axes()[axis] > 0

}

// lattice is a Grid that has been checked and cut into cells. Cells are
// numbered along X first, so a row of them is one run of an index's entries.
type lattice struct {
	Grid
	x, y, z ruler
}

// ruler is one axis of a lattice.
type ruler struct {
	min, max, cell float64
	cells          int
	widthBits      uint64 // at least 1, so that a flat axis holds its one point
}

func newLattice(g Grid) (lattice, error) {
	if g.Cell <= 0 || !finite(g.Cell) {
		return lattice{}, fmt.Errorf("the grid's Cell is %v; give a positive size, such as the usual radius of a search", g.Cell)
	}
	if err := g.Box.ordered(); err != nil {
		return lattice{}, err
	}
	var rulers [3]ruler
	total := 1.0
	for axis, width := range g.Box.size().axes() {
		if !finite(width) {
			return lattice{}, g.Box.badAxis(axis, "give an index a finite box")
		}
		cells := max(1, math.Ceil(width/g.Cell))
		total *= cells
		if total > maxCells {
			return lattice{}, fmt.Errorf("a box of size %v has more than %d cells of size %v; use larger cells", g.Box.size(), maxCells, g.Cell)
		}
		rulers[axis] = ruler{g.Box.Min.axes()[axis], g.Box.Max.axes()[axis], g.Cell, int(cells), max(1, math.Float64bits(math.Abs(width)))}
	}
	return lattice{g, rulers[0], rulers[1], rulers[2]}, nil
}

func (l *lattice) cells() int { return l.x.cells * l.y.cells * l.z.cells }

func (l *lattice) dimensions() int {
	return one(l.x.min != l.x.max) + one(l.y.min != l.y.max) + one(l.z.min != l.z.max)
}

// locate returns p as the index holds it, and its cell: -1 if p is NaN or infinite.
func (l *lattice) locate(p Position) (Position, int) {
	dx, dy, dz := p.X-l.x.min, p.Y-l.y.min, p.Z-l.z.min
	if !l.x.holds(dx) || !l.y.holds(dy) || !l.z.holds(dz) {
		return l.locateOutside(p)
	}
	return p, l.row(l.y.cellAt(dy), l.z.cellAt(dz)) + l.x.cellAt(dx)
}

func (l *lattice) locateOutside(p Position) (Position, int) {
	p = Position{l.x.flatten(p.X), l.y.flatten(p.Y), l.z.flatten(p.Z)}
	if l.Wrap {
		p = l.torus().wrap(p)
	}
	if !Vec3(p).finite() {
		return p, -1
	}
	return p, l.row(l.y.cellOf(p.Y), l.z.cellOf(p.Z)) + l.x.cellOf(p.X)
}

// row returns the first cell of a row.
func (l *lattice) row(y, z int) int { return (z*l.y.cells + y) * l.x.cells }

func (r *ruler) flatten(x float64) float64 {
	if r.min == r.max {
		return r.min
	}
	return x
}

// holds reports whether a point this far past min is surely inside. As unsigned
// integers, the bits of negatives and NaNs are above those of any width.
func (r *ruler) holds(d float64) bool { return math.Float64bits(d) < r.widthBits }

// cellAt takes a distance past min that the ruler holds.
func (r *ruler) cellAt(d float64) int { return min(int(d/r.cell), r.cells-1) }

// cellOf never decreases as x grows, which is what makes searches complete. It
// converts only numbers in range, since processors differ on the others.
func (r *ruler) cellOf(x float64) int {
	switch d := x - r.min; {
	case r.holds(d):
		return r.cellAt(d)
	case d > 0:
		return r.cells - 1
	default:
		return 0
	}
}
