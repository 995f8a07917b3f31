package space

import (
	"fmt"
	"math/rand/v2"
)

// Cell is a place on a [Lattice]. It is also the component of an entity that is
// on a [Grid], where only [Grid.Move] and [Claim] should change it.
type Cell struct{ X, Y int }

// Lattice is the cells from (0, 0) to (Width-1, Height-1). An axis that wraps
// joins its two ends, and one that does not has a wall at each.
type Lattice struct {
	Width, Height int
	WrapX, WrapY  bool
}

// maxCells is the most that a grid or a field may have.
const maxCells = 1 << 27

func (l Lattice) check() error {
	if l.Width < 1 || l.Height < 1 || l.Width > maxCells/l.Height {
		return fmt.Errorf("the lattice is %d by %d; each side must be 1 or more, and the cells at most %d", l.Width, l.Height, maxCells)
	}
	return nil
}

// Contains reports whether c is one of the lattice's cells. It does not wrap c.
func (l Lattice) Contains(c Cell) bool {
	return c.X >= 0 && c.X < l.Width && c.Y >= 0 && c.Y < l.Height
}

// Random returns any cell, each as likely.
func (l Lattice) Random(rng *rand.Rand) Cell { return l.cell(rng.IntN(l.Width * l.Height)) }

// Step returns the cell that is dx and dy from c, however often that wraps. If
// a wall is in the way, it returns c and false.
func (l Lattice) Step(c Cell, dx, dy int) (Cell, bool) {
	if to := (Cell{c.X + dx, c.Y + dy}); l.Contains(to) {
		return to, true
	}
	x, okX := along(c.X, dx, l.Width, l.WrapX)
	y, okY := along(c.Y, dy, l.Height, l.WrapY)
	if !okX || !okY {
		return c, false
	}
	return Cell{x, y}, true
}

// along is Step on one axis of n cells.
func along(x, dx, n int, wraps bool) (int, bool) {
	if wraps && n > 0 {
		return modulo(modulo(x, n)+modulo(dx, n), n), true
	}
	return x + dx, x+dx >= 0 && x+dx < n
}

// modulo returns x modulo n, from 0 to n-1. It divides only if x is far from there.
func modulo(x, n int) int {
	if x < -n || x >= n {
		x %= n
	}
	if x < 0 {
		return x + n
	}
	return x
}

// index numbers the cells row by row.
func (l Lattice) index(c Cell) int { return c.Y*l.Width + c.X }

func (l Lattice) cell(index int) Cell { return Cell{index % l.Width, index / l.Width} }
