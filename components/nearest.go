package components

import (
	"cmp"
	"math"
	"slices"
)

// Closest returns the nearest entry that is at most radius from p and that keep
// accepts, and false if there is none. Of equally near ones it takes the lowest
// entity id. A nil keep accepts all, so an entity that asks about its own position
// then finds itself. keep is not asked about every entry, and about none twice.
func (x *Index[T]) Closest(p Position, radius float64, keep func(*Entry[T]) bool) (Neighbour[T], bool) {
	var best Neighbour[T]
	least, searched := math.Inf(1), -1.0
	// Once a reach holds one that is kept, none outside it can be nearer.
	for reach := x.widen(0, radius); ; reach = x.widen(reach, radius) {
		for n := range x.Within(p, reach) {
			if d2 := n.Offset.Dot(n.Offset); d2 > searched && n.beats(d2, best, least) && (keep == nil || keep(n.Entry)) {
				best, least = n, d2
			}
		}
		if widened := reach < radius; !widened || best.Entry != nil {
			return best, best.Entry != nil
		}
		searched = reach * reach
	}
}

// beats reports whether n is to be preferred to best, given the squares of their distances.
func (n Neighbour[T]) beats(d2 float64, best Neighbour[T], least float64) bool {
	return d2 < least || d2 == least && (best.Entry == nil || n.Entity.ID() < best.Entity.ID())
}

// widen returns the next reach of a search that works outwards from 0 to radius.
func (x *Index[T]) widen(reach, radius float64) float64 {
	reach = max(2*reach, x.lattice.Cell)
	if size := x.lattice.Box.size(); 3*reach <= radius && reach < size.X+size.Y+size.Z {
		return reach
	}
	return radius
}

// Nearest appends to dst the k entries nearest to p, or all if there are fewer:
// nearest first, and equally near ones by entity id. An entity that asks about
// its own position is among them. With room in dst, it does not allocate.
func (x *Index[T]) Nearest(dst []Neighbour[T], p Position, k int) []Neighbour[T] {
	k = min(k, len(x.entries))
	if k <= 0 {
		x.warnIfUnbuilt()
		return dst
	}
	dst = slices.Grow(dst, k)
	best := dst[len(dst) : len(dst)+k]
	endless := math.Inf(1)
	// Once a radius holds k entries, none outside it can be nearer.
	for radius := x.widen(0, endless); ; radius = x.widen(radius, endless) {
		if n := x.nearestWithin(best, p, radius); n == k || !finite(radius) {
			slices.SortFunc(best[:n], compareNeighbours)
			return dst[:len(dst)+n]
		}
	}
}

// nearestWithin fills best as far as it can. Once full, best is a heap with the
// farthest on top.
func (x *Index[T]) nearestWithin(best []Neighbour[T], p Position, radius float64) (n int) {
	for found := range x.Within(p, radius) {
		if n < len(best) {
			best[n] = found
			n++
			if n == len(best) {
				for i := n/2 - 1; i >= 0; i-- {
					sink(best, i)
				}
			}
		} else if compareNeighbours(found, best[0]) < 0 {
			best[0] = found
			sink(best, 0)
		}
	}
	return n
}

// sink stands in for container/heap, whose interface would make the caller's
// buffer escape.
func sink[T any](heap []Neighbour[T], i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && compareNeighbours(heap[child+1], heap[child]) > 0 {
			child++
		}
		if compareNeighbours(heap[child], heap[i]) < 0 {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}

func compareNeighbours[T any](a, b Neighbour[T]) int {
	if order := cmp.Compare(a.Offset.Dot(a.Offset), b.Offset.Dot(b.Offset)); order != 0 {
		return order
	}
	return cmp.Compare(a.Entity.ID(), b.Entity.ID())
}
