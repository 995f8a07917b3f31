package space

// Rows that were sorted some steps ago claim cells in a band that moves through the
// lattice. They reach its new cells in no order that the processor can foresee, so each
// tile first reads in order those that it adds to the band.

// A stretch is the cells with the indexes from lo up to hi.
type stretch struct{ lo, hi int }

var unknown = stretch{nowhere, nowhere}

// widen returns the cells that a tile adds to the band, which has reached so far.
// They are none if its claims lie all over the lattice, or few cells are taken.
func (t *claimTile) widen(l *layer, reached int) stretch {
	const bandCells, cellsPerRow, samples = 1 << 17, 32, 8
	none, n := stretch{reached, reached}, len(t.claims)
	if l.occupied < len(l.slots)/(cellsPerRow/2) || len(l.slots) < bandCells || n < samples {
		return none
	}
	// Those who have wrapped around the lattice lie outside the band.
	centre := t.claims[n/2].to
	lowest, highest, inBand := centre, centre, 0
	for i := 0; i < n; i += samples {
		if to := t.claims[i].to; uint32(to-centre+bandCells) < 2*bandCells {
			lowest, highest = min(lowest, to), max(highest, to)
			inBand++
		}
	}
	if inBand < n/samples*3/4 || int(highest) <= reached || int(highest) >= len(l.slots) {
		return none
	}
	lo := max(reached, int(lowest))
	return stretch{lo, min(int(highest), lo+cellsPerRow*n)}
}

// readAhead reads each cache line of a stretch of cells; a processor may drop a mere
// prefetch. Other workers may be writing there, which does no harm, as the sum is
// returned only so that the compiler keeps the reads.
//
//go:noinline
//go:norace
func (s *settlement) readAhead(cells stretch) (sum uint32) {
	const slotsPerLine, headsPerLine = 4, 16
	slots := s.layer.slots[:cells.hi]
	for i := cells.lo; i < len(slots); i += slotsPerLine {
		sum += slots[i].count
	}
	for i := cells.lo; i < cells.hi && s.layer.capacity != 1; i += headsPerLine {
		sum += s.heads[i]
	}
	return sum
}
