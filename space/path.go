package space

import (
	"math"
	"slices"
)

// Distances sets each cell of f to the cost of the cheapest way from there to any
// of the goals, as [Lattice.Path] would find it: a floor field, down which walkers
// step. A goal gets 0. A wall, or a cell with no way, gets +Inf.
// A goal that is a wall or outside the lattice does not count.
//
// cost is called once for each cell, before f changes, so it may read f.
func Distances[T ~float32 | ~float64](f *Field[T], shape Shape, cost func(Cell) float64, goals ...Cell) {
	if f == nil {
		panic(errNoField[T]())
	}
	l := f.lattice
	s := beginSearch(l, shape, cost)
	defer s.end()
	s.askAll()
	for _, goal := range goals {
		if l.Contains(goal) && !s.node(goal).isWall() {
			s.reach(goal, s.node(goal), 0, Cell{})
		}
	}
	for at, more := s.nearest(); more; at, more = s.nearest() {
		s.stepFrom(at, backward)
	}
	for i := range f.values {
		f.values[i] = T(s.all[i].distance)
	}
}

// Path returns the cells after from on a cheapest way to to, or false if there is
// none, or if either is outside the lattice. Of equal ways it takes the same one on
// every platform.
//
// A step leads to a cell of Around(c, 1, shape), and cost gives the price of
// entering it; +Inf is a wall. A diagonal step of a [Square] costs √2 times as much,
// and needs both cells beside it to be no walls. A way may start in a wall. A
// negative or NaN cost panics.
//
// Path is safe in a job. It takes time and memory by the cells that it visits, which
// are those that are cheaper to reach than to, and asks for each one's cost once.
// When many share a goal, one call of [Distances] serves them all.
func (l Lattice) Path(from, to Cell, shape Shape, cost func(Cell) float64) ([]Cell, bool) {
	s := beginSearch(l, shape, cost)
	defer s.end()
	if !l.Contains(from) || !l.Contains(to) {
		return nil, false
	}
	if from == to {
		return nil, true
	}
	if s.node(to).isWall() {
		return nil, false
	}
	s.reach(from, s.node(from), 0, Cell{})
	for at, more := s.nearest(); more && at != to; at, more = s.nearest() {
		s.stepFrom(at, forward)
	}
	if math.IsInf(s.node(to).distance, 1) {
		return nil, false
	}
	var path []Cell
	for at := to; at != from; at = s.before(at) {
		path = append(path, at)
	}
	slices.Reverse(path)
	return path, true
}
