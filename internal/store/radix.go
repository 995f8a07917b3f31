package store

import "math/bits"

// keyedRow is a row of a table, with the key that it is sorted by.
type keyedRow struct {
	key uint64
	row uint32
}

func inKeyOrder(rows []keyedRow) bool {
	for i := 1; i < len(rows); i++ {
		if rows[i].key < rows[i-1].key {
			return false
		}
	}
	return true
}

const (
	digitBits     = 10 // so that the ends of all buckets stay in the first cache
	insertionRows = 24 // up to so many rows are sorted by insertion
)

// sortByKey is a stable radix sort from the highest digit down, which crosses
// memory once and then works on buckets that fit the cache. spare is as long as rows.
func sortByKey(rows, spare []keyedRow) {
	least, most := rows[0].key, rows[0].key
	for _, r := range rows {
		least, most = min(least, r.key), max(most, r.key)
	}
	if least == most {
		return
	}
	shift := uint(max(bits.Len64(most-least)-min(bits.Len(uint(len(rows))), digitBits), 0))
	var counts [1 << digitBits]uint32
	ends := counts[:(most-least)>>shift+1]
	for _, r := range rows {
		ends[(r.key-least)>>shift]++
	}
	sum := uint32(0)
	for digit, n := range ends {
		ends[digit], sum = sum, sum+n
	}
	for _, r := range rows {
		end := &ends[(r.key-least)>>shift]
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

// insertAll sorts src into dst, quickly if no row is far from its place.
func insertAll(dst, src []keyedRow) {
	for i, r := range src {
		for ; i > 0 && dst[i-1].key > r.key; i-- {
			dst[i] = dst[i-1]
		}
		dst[i] = r
	}
}
