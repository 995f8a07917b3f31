package components

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tactus/tactus/components/internal/order"
	"github.com/tactus/tactus/vec/twin"
)

// lister is the memory that one goroutine needs to list candidates in order of entity id.
type lister struct {
	batch      batch
	sorter     order.Sorter
	candidates []uint32

	block  block
	strips strips
}

const (
	// absent is the place of an entity that has no entry.
	absent = math.MaxUint32
	// A group of rows is sorted in one go, by keys with the row above the entity's id.
	groupBits = 6
	groupRows = 1 << groupBits
)

// list appends to dst the candidates of each row: all other entries within reach of its Entry,
// and perhaps a few more. It fills in the rows, where it turns absent into 0. No entry's id
// reaches ids. If dst would grow past limit, it returns nil.
func (x *Index[T]) list(w *lister, dst []uint32, rows []twin.List, reach float64, ids, limit int) []uint32 {
	idBits := bits.Len(uint(ids))
	for group := range slices.Chunk(rows, 1<<max(0, min(groupBits, order.KeyBits-idBits))) {
		var ends [groupRows]uint32
		n := x.collect(w, group, &ends, reach, uint(idBits), limit-len(dst))
		if n < 0 {
			return nil
		}
		dst = w.sort(dst, group, &ends, n, idBits)
	}
	return dst
}

// sort appends the sorter's n candidates of a group of rows to dst, and fills in the rows.
func (w *lister) sort(dst []uint32, group []twin.List, ends *[groupRows]uint32, n, idBits int) []uint32 {
	first, longest := uint32(0), uint32(0)
	for i := range group {
		row, end := &group[i], max(first, ends[i%groupRows])
		row.First, row.Count = uint32(len(dst))+first, end-first
		if row.Entry == absent {
			row.Entry = 0
		}
		first, longest = end, max(longest, end-first)
	}
	dst = slices.Grow(dst, n+1)
	w.sorter.Sort(dst[len(dst):][:n], int(longest), idBits+bits.Len(uint(len(group)-1)))
	return dst[:len(dst)+n]
}

// collect puts the candidates of a group of rows in the sorter, and returns their number, or
// -1 if that is over room. A row's end stays 0 if its search finds nothing at all.
func (x *Index[T]) collect(w *lister, group []twin.List, ends *[groupRows]uint32, reach float64, idBits uint, room int) (n int) {
	var at [groupRows]Position
	var own [groupRows]uint32
	entries := x.entries
	for i := range group {
		own[i] = group[i].Entry
		if uint(own[i]) < uint(len(entries)) {
			at[i] = entries[own[i]].Position
		} else {
			at[i].X, at[i].Y, at[i].Z = math.NaN(), math.NaN(), math.NaN()
		}
	}
	b := &w.batch
	for b.next = 0; b.next < len(group) || !b.alone.done(); {
		found := b.Found[:x.advance(b, at[:len(group)], reach)]
		if own[b.first%groupRows] == absent { // a box that is one point finds its entries from anywhere
			continue
		}
		if b.alone.crosses {
			found = x.inReach(b, found, reach*reach)
		}
		keys, values := w.sorter.Room(n + len(found) + 1)
		values = values[:len(keys)]
		centres, first := b.Centre[:len(found)], uint32(b.first)
		for k, c := range found {
			row := (first + uint32(centres[k])) % groupRows
			keys[n], values[n] = row<<(idBits&31)|entries[c].Entity.ID(), c
			n += one(c != own[row])
			ends[row] = uint32(n)
		}
		if n > room {
			b.alone = search{}
			return -1
		}
	}
	return n
}

// inReach keeps those of a lone search's candidates that pass the exact test. The sieve
// alone may pass an entry from both sides of a seam.
func (x *Index[T]) inReach(b *batch, found []uint32, reach2 float64) []uint32 {
	from, shift, n := Vec3(b.From[0]), b.alone.shift, 0
	for _, c := range found {
		d := Vec3(x.entries[c].Position).Sub(from).Add(shift)
		found[n] = c
		n += one(d.Dot(d) <= reach2)
	}
	return found[:n]
}
