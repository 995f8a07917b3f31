package store

import (
	"math/bits"
)

// keyedRow is where a row lies, with the key that it is sorted by.
type keyedRow struct {
	key   uint64
	place uint32
}

const (
	stageBits     = 8  // so that the ends of all of a column's buckets stay in the first cache
	digitBits     = 11 // the most that a later pass takes
	insertionRows = 24 // up to so many rows are sorted by insertion
)

// A digit picks the highest bits in which some keys differ.
type digit struct {
	least  uint64
	shift  uint
	values int
}

func digitOf(least, most uint64, rows, mostBits int) digit {
	shift := uint(max(bits.Len64(most-least)-min(bits.Len(uint(rows)), mostBits), 0))
	return digit{least, shift, int((most-least)>>shift) + 1}
}

func (d digit) of(key uint64) uint64 { return (key - d.least) >> (d.shift & 63) }

// toStarts turns the sizes of buckets into their starts.
func toStarts(counts []uint32) {
	sum := uint32(0)
	for i, n := range counts {
		counts[i], sum = sum, sum+n
	}
}

// A permutation reorders rows in two moves, because one would miss the cache at every row.
// The first stages them in a few buckets, and the second picks from one bucket at a time.
type permutation struct {
	staged []uint32   // by row: its place among the buckets
	sorted []keyedRow // those places, in the new order
}

// sort makes p the stable order of the keys. It is a radix sort from the highest
// digit down. It returns the memory of spare, for the next call.
func (p permutation) sort(s *Store, keys []uint64, spare []keyedRow) []keyedRow {
	least, most := keys[0], keys[0]
	for _, key := range keys {
		least, most = min(least, key), max(most, key)
	}
	d := digitOf(least, most, len(keys), stageBits)
	bounds := make([]uint32, d.values+1)
	ends := bounds[1:]
	for _, key := range keys {
		ends[d.of(key)]++
	}
	toStarts(ends)
	for row, key := range keys {
		end := &ends[d.of(key)]
		p.staged[row], p.sorted[*end] = *end, keyedRow{key, *end}
		*end++
	}
	// Each batch of buckets has spare rows for its largest.
	const batch, bytesPerRow = 16, 64
	var spareAt [1<<stageBits/batch + 1]uint32
	for i := range ends {
		spareAt[i/batch] = max(spareAt[i/batch], bounds[i+1]-bounds[i])
	}
	toStarts(spareAt[:])
	spare = resized(spare, int(spareAt[len(spareAt)-1]))
	s.Workers.Over(d.values, batch, len(keys)*bytesPerRow, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			rows := p.sorted[bounds[i]:bounds[i+1]]
			sortByKey(rows, spare[spareAt[i/batch]:][:len(rows)])
		}
	})
	return spare
}

// sortByKey is a stable sort. spare is as long as rows.
func sortByKey(rows, spare []keyedRow) {
	if len(rows) <= insertionRows {
		insertAll(rows, rows)
		return
	}
	least, most := rows[0].key, rows[0].key
	for _, r := range rows {
		least, most = min(least, r.key), max(most, r.key)
	}
	if least == most {
		return
	}
	d := digitOf(least, most, len(rows), digitBits)
	var counts [1 << digitBits]uint32
	ends := counts[:d.values]
	for _, r := range rows {
		ends[d.of(r.key)]++
	}
	toStarts(ends)
	for _, r := range rows {
		end := &ends[d.of(r.key)]
		spare[*end] = r
		*end++
	}
	// Runs of short buckets go back in one pass of insertion.
	done, lo := uint32(0), uint32(0)
	for _, hi := range ends {
		if hi-lo > insertionRows {
			insertAll(rows[done:lo], spare[done:lo])
			sortByKey(spare[lo:hi], rows[lo:hi])
			copy(rows[lo:hi], spare[lo:hi])
			done = hi
		}
		lo = hi
	}
	insertAll(rows[done:], spare[done:])
}

// insertAll sorts src into dst, which may be the same, quickly if no row is far from its place.
func insertAll(dst, src []keyedRow) {
	for i, r := range src {
		for ; i > 0 && dst[i-1].key > r.key; i-- {
			dst[i] = dst[i-1]
		}
		dst[i] = r
	}
}
