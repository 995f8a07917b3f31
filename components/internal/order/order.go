// Package order sorts the candidates of neighbour lists by their entities' ids. The
// lists are short and in no pattern, so a sort that branches on each comparison would
// spend its time on wrong guesses.
package order

import (
	"math"
	"math/bits"
	"slices"
)

// Sorter holds pairs of a key and a value. Keys are distinct, and below 1<<KeyBits.
type Sorter struct {
	keys, values []uint32 // keys starts with a margin of zeros
	ranks        []uint32
	pairs, spare []uint64
	counters     [1 << maxDigitBits]uint32
}

// KeyBits is the most bits that a key may have.
const KeyBits = 31

const (
	lanes = 8
	// Ranking costs by the length of a run, and from this length on more than a radix sort.
	longestRanked = 40
	margin        = longestRanked + lanes
	// Without vectors, insertion takes its place up to this length.
	longestInserted = 12
	maxDigitBits    = 11
)

// Room returns at least n keys and values to fill in. Those that were filled in before stay.
func (s *Sorter) Room(n int) (keys, values []uint32) {
	if n > len(s.values) {
		more := n + n/4 - len(s.values)
		s.values = append(s.values, make([]uint32, more)...)
		s.keys = append(s.keys, make([]uint32, len(s.values)+2*margin-len(s.keys))...)
	}
	return s.keys[margin:][:len(s.values)], s.values
}

// Sort fills dst with the values of the first len(dst) pairs, in the order of their keys.
// The pairs are in runs of at most longest, and every key is above those of the runs
// before. No key has more than keyBits bits. Sort spoils the pairs.
func (s *Sorter) Sort(dst []uint32, longest, keyBits int) {
	switch n := len(dst); {
	case longest < 2:
		copy(dst, s.values[:n])
	case canRank && longest <= longestRanked:
		s.byRank(dst, longest)
	case longest <= longestInserted:
		s.byInsertion(dst)
	default:
		s.byDigits(dst, keyBits)
	}
}

func (s *Sorter) byRank(dst []uint32, longest int) {
	n := len(dst)
	after := s.keys[margin+n:][:longest+lanes]
	for i := range after {
		after[i] = math.MaxInt32
	}
	s.ranks = slices.Grow(s.ranks[:0], n+lanes)[:n]
	rank(s.ranks, s.keys[margin:], longest-1)
	values := s.values[:n]
	for i, at := range s.ranks[:n] {
		dst[at] = values[i]
	}
}

func (s *Sorter) byInsertion(dst []uint32) {
	keys := s.keys[margin:][:len(dst)]
	for i, key := range keys {
		at := i
		for ; at > 0 && keys[at-1] > key; at-- {
			keys[at], dst[at] = keys[at-1], dst[at-1]
		}
		keys[at], dst[at] = key, s.values[i]
	}
}

// byDigits is a radix sort, from the lowest digit up.
func (s *Sorter) byDigits(dst []uint32, keyBits int) {
	n := len(dst)
	widest := min(bits.Len(uint(n))+1, maxDigitBits) // more counters would cost more than the pairs
	passes := max(1, (keyBits+widest-1)/widest)
	width := (keyBits + passes - 1) / passes
	s.pairs, s.spare = slices.Grow(s.pairs[:0], n)[:n], slices.Grow(s.spare[:0], n)[:n]
	from, to, values := s.pairs, s.spare, s.values[:n]
	for i, key := range s.keys[margin:][:n] {
		from[i] = uint64(key)<<32 | uint64(values[i])
	}
	for pass := range passes {
		s.deal(to, from, uint(32+pass*width), 1<<width-1)
		from, to = to, from
	}
	for i, pair := range from[:n] {
		dst[i] = uint32(pair)
	}
}

// deal sorts pairs into dst by one digit, and keeps the order of those that share it.
func (s *Sorter) deal(dst, pairs []uint64, shift uint, mask uint64) {
	next := &s.counters
	shift, mask = shift&63, mask&(1<<maxDigitBits-1)
	clear(next[:mask+1])
	for _, pair := range pairs {
		next[pair>>shift&mask]++
	}
	at := uint32(0)
	for digit, n := range next[:mask+1] {
		next[digit], at = at, at+n
	}
	for _, pair := range pairs {
		at := &next[pair>>shift&mask]
		dst[*at] = pair
		*at++
	}
}
