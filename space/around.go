package space

import (
	"fmt"
	"iter"
	"math"
)

// Shape says which cells count as around another.
type Shape int

// The shapes, by the offsets dx and dy that they hold for a radius r.
const (
	Square  Shape = iota // |dx| ≤ r and |dy| ≤ r: Moore's neighbourhood
	Diamond              // |dx| + |dy| ≤ r: von Neumann's
	Disc                 // dx² + dy² ≤ r²
	Cross                // in the same row or column, up to r away

	// Hex is the cells up to r steps away on a lattice of hexagons, whose odd rows lie
	// half a cell to the right. It panics on a lattice that wraps an odd height.
	Hex
)

// mustFit panics unless s is a shape that l can have.
func (s Shape) mustFit(l Lattice) {
	if uint(s) > uint(Hex) {
		panic(fmt.Sprintf("space: %d is no Shape; use Square, Diamond, Disc, Cross or Hex", s))
	}
	if s == Hex && l.WrapY && l.Height%2 != 0 {
		panic(fmt.Sprintf("space: Hex cannot wrap the odd height %d, as two rows that lie alike would meet; make it even, or leave WrapY off", l.Height))
	}
}

// Around yields the cells within the shape around c, in order of dy and then of
// dx. It never yields c, nor a cell past a wall. A cell that the shape covers
// more than once, by wrapping, comes only the first time.
func (l Lattice) Around(c Cell, radius int, shape Shape) iter.Seq[Cell] {
	// With one call of yield, the compiler inlines this and the caller's loop body.
	return func(yield func(Cell) bool) {
		var n neighbours
		for batch := n.first(l, c, radius, shape); len(batch) > 0; batch = n.next() {
			for _, offset := range batch {
				if !yield(Cell{c.X + offset.X, c.Y + offset.Y}) {
					return
				}
			}
			if !n.more {
				return
			}
		}
	}
}

// neighbours hands out the cells of Around in batches, as offsets from the
// centre, so that the loop over them is the same tight one at an edge as within.
type neighbours struct {
	from   Cell
	more   bool // whether walk may have more
	walk   walk
	buffer [8]Cell
}

func (n *neighbours) first(l Lattice, c Cell, r int, shape Shape) []Cell {
	if uint(shape) <= uint(Cross) && uint(r) <= smallRadius && c.X >= r && c.Y >= r && c.X < l.Width-r && c.Y < l.Height-r {
		return smallShapes[shape][r]
	}
	shape.mustFit(l)
	if uint(r) <= smallRadius && c.X >= r && c.Y >= r && c.X < l.Width-r && c.Y < l.Height-r {
		return shape.offsets(c, r)
	}
	n.from = c
	n.walk.start(l, c, r, shape)
	return n.next()
}

func (n *neighbours) next() []Cell {
	for i := range n.buffer {
		n.more = n.walk.advance()
		if !n.more {
			return n.buffer[:i]
		}
		n.buffer[i] = Cell{n.walk.at.X - n.from.X, n.walk.at.Y - n.from.Y}
	}
	return n.buffer[:]
}

const smallRadius = 8

// smallShapes holds offsets by shape and radius. After Hex in an even row comes Hex in an odd one.
var smallShapes = func() (shapes [Hex + 2][smallRadius + 1][]Cell) {
	for i := range Hex + 2 {
		shape := min(i, Hex)
		centre := Cell{smallRadius, 2*smallRadius + int(i-shape)}
		for r := 1; r <= smallRadius; r++ {
			var w walk
			w.start(Lattice{Width: 4 * smallRadius, Height: 4 * smallRadius}, centre, r, shape)
			for w.advance() {
				shapes[i][r] = append(shapes[i][r], Cell{w.at.X - centre.X, w.at.Y - centre.Y})
			}
		}
	}
	return shapes
}()

// offsets returns the offsets from c that the shape holds, up to smallRadius.
func (s Shape) offsets(c Cell, radius int) []Cell {
	if s == Hex {
		s += Shape(c.Y & 1)
	}
	return smallShapes[s][radius]
}

// reach returns how many half cells the shape holds to each side at dy, which is within its radius.
func (s Shape) reach(radius, dy int) int {
	switch {
	case s == Square || dy == 0:
		return 2 * radius
	case s == Hex:
		return 2*radius - max(dy, -dy)
	case s == Diamond:
		return 2 * (radius - max(dy, -dy))
	case s == Disc:
		square := int64(radius-dy) * int64(radius+dy)
		root := int64(math.Sqrt(float64(square)))
		if root*root > square {
			root--
		}
		return 2 * int(root)
	}
	return 0
}

// A walk goes through the cells of Around for any radius, at walls and across wrapped edges.
type walk struct {
	lattice Lattice
	centre  Cell
	radius  int
	shape   Shape

	at             Cell
	dx, lastDx     int
	dy, lastDy     int
	skew           int // how many half cells this row lies to the right of the centre's
	alreadyCovered int // the reach of the shape where it crossed this row before, or -1
}

func (w *walk) start(l Lattice, c Cell, radius int, shape Shape) {
	if l.Width < 1 || l.Height < 1 || radius < 1 {
		return
	}
	if l.WrapX {
		c.X = modulo(c.X, l.Width)
	}
	if l.WrapY {
		c.Y = modulo(c.Y, l.Height)
	}
	if radius > 64 { // a larger one than this adds no cell
		radius = min(radius, 64+l.Width+l.Height+max(c.X, -c.X)+max(c.Y, -c.Y))
	}
	w.lattice, w.centre, w.radius, w.shape = l, c, radius, shape
	w.dy, w.lastDy = -radius-1, radius
	if !l.WrapY {
		w.dy, w.lastDy = max(-radius, -c.Y)-1, min(radius, l.Height-1-c.Y)
	}
}

// advance moves w.at to the next cell, and reports whether there was one.
func (w *walk) advance() bool {
	for {
		for w.dx >= w.lastDx {
			if w.dy >= w.lastDy {
				return false
			}
			w.nextRow()
		}
		w.dx++
		w.at.X++
		if w.at.X == w.lattice.Width {
			w.at.X = 0
		}
		if w.at != w.centre && (w.alreadyCovered < 0 || w.distanceX() > w.alreadyCovered) {
			return true
		}
	}
}

// nextRow puts w just before the first cell of the next row.
func (w *walk) nextRow() {
	l := &w.lattice
	w.dy++
	reach := w.shape.reach(w.radius, w.dy)
	if w.shape == Hex {
		w.skew = (w.centre.Y+w.dy)&1 - w.centre.Y&1
	}
	first, last := -(reach+w.skew)/2, (reach-w.skew)/2
	if l.WrapX {
		last = min(last, first+l.Width-1)
	} else {
		first, last = max(first, -w.centre.X), min(last, l.Width-1-w.centre.X)
	}
	w.alreadyCovered = -1
	if before := w.dy - l.Height; l.WrapY && before >= -w.radius {
		// Of the earlier dy that led to this row, the one nearest 0 reached farthest.
		if before > 0 {
			before %= l.Height
			before = min(before, l.Height-before)
		}
		w.alreadyCovered = w.shape.reach(w.radius, before)
		if w.alreadyCovered >= min(reach, 2*(l.Width+max(w.centre.X, -w.centre.X))) {
			last = first - 1
		}
	}
	w.dx, w.lastDx = first-1, last
	w.at = Cell{modulo(w.centre.X+first, l.Width) - 1, modulo(w.centre.Y+w.dy, l.Height)}
}

// distanceX returns how many half cells w.at is to the side of the centre, by the shorter way.
func (w *walk) distanceX() int {
	d := 2*(w.at.X-w.centre.X) + w.skew
	d = max(d, -d)
	if w.lattice.WrapX {
		return min(d, 2*w.lattice.Width-d)
	}
	return d
}
