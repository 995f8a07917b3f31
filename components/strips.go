package components

import (
	"math/bits"

	"github.com/tactus/tactus/components/internal/order"
	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/vec/twin"
)

// strips lists the candidates of entries that follow each other in a sparse, flat index.
type strips struct {
	sieve.Strip
	ends  [groupRows]uint32
	rows  []twin.List // those that strips have taken
	open  int         // the first of them that is not sorted yet
	found int         // the candidates of the rows from open on
	left  []twin.List // those for which there must be a search of their own
}

// listRange is [Index.list] for the entries from lo to hi. It returns their rows, in any
// order, and the lister's candidates.
func (x *Index[T]) listRange(w *lister, lo, hi int, reach float64, ids, limit int) ([]twin.List, []uint32) {
	s, l, dst := &w.strips, &x.lattice, resized(w.candidates, 1)[:0]
	s.rows, s.left, s.open, s.found = s.rows[:0], s.left[:0], 0, 0
	f, idBits := x.finder.Load(), bits.Len(uint(ids))
	margin, ok := f.sieve.StripMargin(reach)
	for ok && idBits+groupBits <= order.KeyBits && lo < hi {
		y := l.y.cellOf(x.entries[lo].Position.Y)
		starts := x.starts[l.row(y, 0):][:l.x.cells+1]
		end := min(max(int(starts[l.x.cells]), lo+1), hi)
		first, last := l.x.inland(margin, f.period[0] != 0)
		from, to := min(max(int(starts[first]), lo), end), min(max(int(starts[last]), lo), end)
		if bottom, top := l.y.inland(margin, f.period[1] != 0); y < bottom || y >= top {
			to = from
		}
		// Most entries of the margin's inner cells are clear of the seam too.
		for from > lo && !f.nearSeam(&x.entries[from-1].Position, reach) {
			from--
		}
		for to < end && !f.nearSeam(&x.entries[to].Position, reach) {
			to++
		}
		s.left = appendRows(appendRows(s.left, lo, from), to, end)
		dst = x.listStrips(w, dst, from, to, reach, idBits)
		if len(dst) > limit {
			return nil, nil
		}
		lo = end
	}
	dst, s.left = x.sortStrips(w, dst, idBits), appendRows(s.left, lo, hi)
	dst = x.list(w, dst, s.left, reach, ids, limit)
	s.rows = append(s.rows, s.left...)
	return s.rows, dst
}

// inland returns the range of cells that have a margin of whole cells to any seam.
func (r *ruler) inland(margin int, wraps bool) (first, end int) {
	if !wraps {
		return 0, r.cells
	}
	first = min(margin, r.cells)
	return first, max(first, r.cells-1-margin)
}

func appendRows(rows []twin.List, lo, hi int) []twin.List {
	for e := lo; e < hi; e++ {
		rows = append(rows, twin.List{Entry: uint32(e)})
	}
	return rows
}

// listStrips takes entries of one row of cells.
func (x *Index[T]) listStrips(w *lister, dst []uint32, lo, hi int, reach float64, idBits int) []uint32 {
	s, f, records := &w.strips, x.finder.Load(), twin.From(x.entries, 0)
	for ; lo < hi; lo += sieve.StripCentres {
		centres := min(sieve.StripCentres, hi-lo)
		if len(s.rows)-s.open+centres > groupRows {
			dst = x.sortStrips(w, dst, idBits)
		}
		tag := len(s.rows) - s.open
		_, values := w.sorter.Room(s.found + sieve.StripRoom)
		if ends := s.ends[tag:][:centres]; s.Search(&f.sieve, records, lo, tag, reach, values, s.found, ends) {
			s.rows, s.found = appendRows(s.rows, lo, lo+centres), int(ends[centres-1])
		} else {
			s.left = appendRows(s.left, lo, lo+centres)
		}
	}
	return dst
}

// sortStrips appends the candidates that strips have found to dst.
func (x *Index[T]) sortStrips(w *lister, dst []uint32, idBits int) []uint32 {
	s, entries := &w.strips, x.entries
	keys, values := w.sorter.Room(s.found + 1)
	keys, values = keys[:s.found], values[:s.found]
	for i, tagged := range values {
		c := tagged & (1<<sieve.TagShift - 1)
		keys[i], values[i] = tagged>>sieve.TagShift<<(idBits&31)|entries[c].Entity.ID(), c
	}
	dst = w.sort(dst, s.rows[s.open:], &s.ends, s.found, idBits)
	s.open, s.found = len(s.rows), 0
	return dst
}
