package components

import (
	"math"
	"math/bits"

	"github.com/tactus/tactus/components/internal/sieve"
)

// search is one question to an index. It looks at one block of cells, or at up to
// 27 if it reaches across the seams of a grid that wraps. Hashes depend on the
// order of answers: block by block, and within a block in the order of the entries.
type search struct {
	scan   sieve.Scan
	finder *finder

	// The rest is for a search that may reach a side of the box.
	shift   Vec3   // added to a difference of positions, to measure it across the block's seams
	shifted bool   // shift is not zero
	crosses bool   // it has a block across a seam
	twice   bool   // it reaches half way round, and so may meet an entry from both sides
	blocks  uint32 // a bit for each block that is still to come; see nextBlock
	reach   int64  // in the sieve's units
	covers  [3]cover
}

// startAtEdge lists the blocks of a search.
func (s *search) startAtEdge(p Position, radius float64) {
	l := &s.finder.lattice
	p, cell := l.locate(p)
	if cell < 0 {
		return
	}
	s.scan.From = [4]float64{sieve.Origin(p.X), sieve.Origin(p.Y), sieve.Origin(p.Z)}
	s.reach = s.finder.sieve.Reach(radius)
	s.blocks = s.find(0, &l.x, p.X, radius, 1) * s.find(1, &l.y, p.Y, radius, 3) * s.find(2, &l.z, p.Z, radius, 9)
	s.crosses = s.blocks > 1
}

func (s *search) done() bool { return s.scan.Done() && s.blocks == 0 }

// nextBlock starts on the block with the lowest bit. The digits of that bit's
// number in base 3, Z first, are its stretches.
func (s *search) nextBlock() {
	f, block := s.finder, uint(bits.TrailingZeros32(s.blocks))
	s.blocks &= s.blocks - 1
	var centre sieve.Point
	var x, y, z sieve.Span
	centre.X, x, s.shift.X = s.stretch(0, &f.lattice.x, block%3)
	centre.Y, y, s.shift.Y = s.stretch(1, &f.lattice.y, block/3%3)
	centre.Z, z, s.shift.Z = s.stretch(2, &f.lattice.z, block/9)
	s.shifted = block != 0
	s.scan.Aim(centre, s.reach)
	s.scan.Cover(&f.sieve, x, y, z)
}

// isShortest reports whether the current block is the short way to a position.
func (s *search) isShortest(to Position) bool {
	from := Position{s.scan.From[0], s.scan.From[1], s.scan.From[2]}
	return Vec3(to).Sub(Vec3(from)).Add(s.shift) == s.finder.shortest(from, to)
}

// cover is the cells of one axis that a search must look at, as up to three stretches.
type cover struct {
	first, last int32 // stretch 0 crosses no seam
	below       int32 // stretch 1 lies across the seam at Min, and runs from here to the last cell
	above       int32 // stretch 2 lies across the seam at Max, and runs from the first cell to here
}

// find fills in the cover of an axis, and returns a bit for each of its stretches, spaced by stride.
func (s *search) find(axis int, r *ruler, x, radius float64, stride int) (stretches uint32) {
	if r.min == r.max {
		return 1
	}
	// A distance is rounded, and its square may underflow, so an entry just
	// beyond the radius can pass the test. Reach that much further.
	slack := float64((math.Abs(x)+math.Abs(r.min)+math.Abs(r.max))*0x1p-48) + 0x1p-500
	reach := float64(radius*(1+0x1p-48)) + slack
	c, width, wrap := &s.covers[axis], r.max-r.min, s.finder.period[axis] != 0
	if half := float64(width / 2); wrap && reach >= half {
		s.twice, reach = true, half+slack
	}
	lo, hi := x-reach, x+reach
	c.first, c.last, stretches = int32(r.cellOf(lo)), int32(r.cellOf(hi)), 1
	if wrap && lo < r.min {
		c.below, stretches = int32(r.cellOf(lo+width)), stretches|1<<stride
	}
	if wrap && hi >= r.max {
		c.above, stretches = int32(r.cellOf(hi-width)), stretches|1<<(2*stride)
	}
	return stretches
}

// stretch returns where the centre seems to be from the n-th stretch of an axis, and
// that stretch's cells and shift.
func (s *search) stretch(axis int, r *ruler, n uint) (int64, sieve.Span, float64) {
	c, v := &s.covers[axis], &s.finder.sieve
	switch centre := v.Units(axis, s.scan.From[axis]); n {
	case 1:
		return centre + v.Width(axis), sieve.Span{First: int(c.below), Last: r.cells - 1}, r.min - r.max
	case 2:
		return centre - v.Width(axis), sieve.Span{Last: int(c.above)}, r.max - r.min
	default:
		return centre, sieve.Span{First: int(c.first), Last: int(c.last)}, 0
	}
}
