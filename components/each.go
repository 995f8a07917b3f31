package components

import (
	"iter"
	"math"

	"github.com/tactus/tactus/components/internal/sieve"
)

// WithinEach yields, for each i in turn, i and all that [Index.Within] yields for
// at[i]. On a grid that is flat in Z, with a radius of about a cell or less, it is
// quicker than a call for each. It reads at ahead of the loop, so do not write to
// at meanwhile.
func (x *Index[T]) WithinEach(at []Position, radius float64) iter.Seq2[int, Neighbour[T]] {
	// This func is kept short, so that the compiler merges it with the caller's loop.
	return func(yield func(int, Neighbour[T]) bool) {
		var b batch
		for radius2 := radius * radius; b.next < len(at) || !b.alone.done(); {
			found, entries := x.advance(&b, at, radius), x.entries
			for k, i := range b.Found[:found] {
				e, centre := &entries[i], int(b.Centre[k])
				from := &b.From[centre]
				d := Vec3{e.Position.X - from.X, e.Position.Y - from.Y, e.Position.Z - from.Z}
				if b.alone.shifted {
					d = d.Add(b.alone.shift)
				}
				if d.Dot(d) <= radius2 && !yield(b.first+centre, Neighbour[T]{e, d}) {
					return
				}
			}
		}
	}
}

// batch is the state of a WithinEach.
type batch struct {
	sieve.Batch
	first, next int    // the positions that have the current candidates
	alone       search // for a position that the sieve does not take with others
}

// advance puts the next candidates in b, and returns their number.
func (x *Index[T]) advance(b *batch, at []Position, radius float64) (found int) {
	s := &b.alone
	if !s.done() {
		return b.adopt(x.resume(s))
	}
	b.first, s.finder = b.next, x.finder.Load()
	s.shifted, s.crosses, s.twice = false, false, false
	p, taken := at[b.first], 0
	found = -1
	if s.finder != nil {
		taken, found = sieve.Gather(&s.finder.sieve, &b.Batch, at[b.first:], radius)
		if taken > 0 {
			b.next += taken
			return found
		}
		found = sieve.Begin(&s.finder.sieve, &s.scan, p.X, p.Y, p.Z, radius)
	}
	b.next++
	if found < 0 {
		found = x.begin(s, p, radius)
	}
	return b.adopt(found)
}

// adopt makes the candidates of the lone search those of the batch.
func (b *batch) adopt(found int) int {
	scan := &b.alone.scan
	b.From[0] = sieve.Vec{X: scan.From[0], Y: scan.From[1], Z: scan.From[2]}
	clear(b.Centre[:copy(b.Found[:], scan.Found[:found])])
	return found
}

// ClosestEach yields, for each i in turn, i and what [Index.Closest] returns for
// at[i], if that finds one. It is quicker where [Index.WithinEach] is, and
// has the same rule for at. With a radius of many cells, call Closest.
func (x *Index[T]) ClosestEach(at []Position, radius float64, keep func(i int, e *Entry[T]) bool) iter.Seq2[int, Neighbour[T]] {
	return func(yield func(int, Neighbour[T]) bool) {
		var best Neighbour[T]
		row, least := 0, math.Inf(1)
		for i, n := range x.WithinEach(at, radius) {
			if i != row {
				if best.Entry != nil && !yield(row, best) {
					return
				}
				row, best.Entry, least = i, nil, math.Inf(1)
			}
			if d2 := n.Offset.Dot(n.Offset); n.beats(d2, best, least) && (keep == nil || keep(i, n.Entry)) {
				best, least = n, d2
			}
		}
		if best.Entry != nil {
			yield(row, best)
		}
	}
}
