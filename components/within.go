package components

import (
	"iter"
	"slices"

	"github.com/tactus/tactus/components/internal/sieve"
)

// Neighbour is an entry that a search has found.
type Neighbour[T any] struct {
	*Entry[T]
	// Offset leads from the position asked about to the entry, the short way
	// round if the grid wraps. Its length is the distance.
	Offset Vec3
}

// Within yields, once each, the entries that are at most radius from p. An entity
// that asks about its own position finds itself. The order is not by distance,
// but is the same for the same scene and question. A negative or NaN radius
// finds nothing, and an infinite one everything.
func (x *Index[T]) Within(p Position, radius float64) iter.Seq[Neighbour[T]] {
	// This func is kept short, so that the compiler merges it with the caller's loop.
	return func(yield func(Neighbour[T]) bool) {
		var s search
		n := -1
		s.finder = x.finder.Load()
		if s.finder != nil {
			n = sieve.Begin(&s.finder.sieve, &s.scan, p.X, p.Y, p.Z, radius)
		}
		if n < 0 {
			n = x.begin(&s, p, radius)
		}
		for radius2 := radius * radius; ; n = x.resume(&s) {
			entries := x.entries
			for _, i := range s.scan.Found[:n] {
				e := &entries[i]
				d := Vec3{e.Position.X - s.scan.From[0], e.Position.Y - s.scan.From[1], e.Position.Z - s.scan.From[2]}
				if s.shifted {
					d = d.Add(s.shift)
				}
				if d.Dot(d) <= radius2 && !yield(Neighbour[T]{e, d}) {
					return
				}
			}
			if s.done() {
				return
			}
		}
	}
}

// begin starts a search that the sieve cannot start alone, and returns the number
// of its first candidates.
func (x *Index[T]) begin(s *search, p Position, radius float64) int {
	if s.finder == nil || len(x.entries) == 0 {
		s.finder = x.prepare()
	}
	if asked := radius >= 0; !asked || s.finder == nil {
		return 0
	}
	s.startAtEdge(p, radius)
	if s.done() {
		return 0
	}
	return x.resume(s)
}

// resume returns the number of the next candidates, which are all of one block.
func (x *Index[T]) resume(s *search) int {
	if s.scan.Done() {
		s.nextBlock()
	}
	found := s.scan.Found[:sieve.Next(&s.finder.sieve, &s.scan)]
	if s.twice {
		found = slices.DeleteFunc(found, func(i uint32) bool { return !s.isShortest(x.entries[i].Position) })
	}
	return len(found)
}
