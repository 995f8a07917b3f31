package space

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A search is Dijkstra's algorithm on a lattice. Unless it needs all cells, it keeps
// its nodes in small pages, so that it pays only for the part that it visits.
type search struct {
	lattice  Lattice
	shape    Shape
	cost     func(Cell) float64
	frontier frontier

	all []node // by cell, or empty if they are in pages

	xBits, yBits uint           // a page is 2^xBits by 2^yBits cells
	pages        map[Cell]*page // by their first cell
	recent       [16]*page      // a short cut past pages
	spare        []*page
}

const pageBits = 6

type page struct {
	first Cell
	nodes [1 << pageBits]node
}

// A node is what a search knows of a cell.
type node struct {
	cost, distance float64
	known          bool // whether those two are set
	dx, dy         int8 // the step that led here
}

func (n *node) isWall() bool { return n.cost > math.MaxFloat64 }

var searches = sync.Pool{New: func() any { return &search{pages: map[Cell]*page{}} }}

func beginSearch(l Lattice, shape Shape, cost func(Cell) float64) *search {
	shape.mustFit(l)
	if cost == nil {
		panic("space: the cost is a nil func; pass one that returns 1 for a free cell and math.Inf(1) for a wall")
	}
	s := searches.Get().(*search)
	s.lattice, s.shape, s.cost = l, shape, cost
	s.xBits = uint(max(min(bits.Len(uint(l.Width-1)), pageBits/2), pageBits-bits.Len(uint(l.Height-1))))
	s.yBits = pageBits - s.xBits
	return s
}

func (s *search) end() {
	const fewPages = 256
	for _, p := range s.pages {
		s.spare = append(s.spare, p)
	}
	if len(s.pages) > fewPages { // or each later search would pay to clear a large map
		s.pages = map[Cell]*page{}
	}
	clear(s.pages)
	clear(s.recent[:])
	s.cost, s.all, s.frontier = nil, s.all[:0], frontier{heap: s.frontier.heap[:0]}
	searches.Put(s)
}

// askAll makes the nodes of all cells.
func (s *search) askAll() {
	s.all = slices.Grow(s.all, s.lattice.Width*s.lattice.Height)
	for y := range s.lattice.Height {
		for x := range s.lattice.Width {
			s.all = append(s.all, s.ask(Cell{x, y}))
		}
	}
}

func (s *search) ask(c Cell) node {
	cost := s.cost(c)
	if !(cost >= 0) {
		panic(fmt.Sprintf("space: the cost of the cell %v is %v; it cannot be negative or NaN, and +Inf is a wall", c, cost))
	}
	return node{cost: cost, distance: math.Inf(1), known: true}
}

// node returns the node of a cell of the lattice.
func (s *search) node(c Cell) *node {
	if len(s.all) > 0 {
		return &s.all[c.Y*s.lattice.Width+c.X]
	}
	column, row := c.X>>s.xBits, c.Y>>s.yBits
	first, recent := Cell{column << s.xBits, row << s.yBits}, &s.recent[row&3<<2|column&3]
	if *recent == nil || (*recent).first != first {
		*recent = s.page(first)
	}
	n := &(*recent).nodes[(c.Y-first.Y)<<s.xBits+c.X-first.X]
	if !n.known {
		*n = s.ask(c)
	}
	return n
}

func (s *search) page(first Cell) *page {
	p := s.pages[first]
	if p != nil {
		return p
	}
	if last := len(s.spare) - 1; last >= 0 {
		p, s.spare = s.spare[last], s.spare[:last]
	} else {
		p = new(page)
	}
	*p = page{first: first}
	s.pages[first] = p
	return p
}

// reach notes the cheapest way to c so far, which ends with the given step.
func (s *search) reach(c Cell, n *node, distance float64, step Cell) {
	n.distance, n.dx, n.dy = distance, int8(step.X), int8(step.Y)
	s.frontier.push(c, distance)
}

// nearest returns the next cell whose distance is final.
func (s *search) nearest() (Cell, bool) {
	for len(s.frontier.heap) > 0 {
		if e := s.frontier.pop(); e.distance == s.node(e.cell).distance {
			return e.cell, true
		}
	}
	return Cell{}, false
}

// A direction says whether a search goes the way that a walker would.
type direction bool

const (
	forward  direction = true
	backward direction = false
)

// stepFrom tries the steps from a cell whose distance is final.
func (s *search) stepFrom(at Cell, d direction) {
	here := s.node(at)
	for _, step := range s.shape.offsets(at, 1) {
		to, inside := s.lattice.Step(at, step.X, step.Y)
		if !inside {
			continue
		}
		there := s.node(to)
		if there.distance <= here.distance || there.isWall() {
			continue
		}
		price := here.cost
		if d == forward {
			price = there.cost
		}
		diagonal := s.shape == Square && step.X != 0 && step.Y != 0
		if diagonal {
			price = float64(price * math.Sqrt2) // the conversion keeps it from fusing with the sum
		}
		distance := here.distance + price
		if distance >= there.distance || diagonal && (s.node(Cell{to.X, at.Y}).isWall() || s.node(Cell{at.X, to.Y}).isWall()) {
			continue
		}
		s.reach(to, there, distance, step)
	}
}

// before returns the cell from which c was reached.
func (s *search) before(c Cell) Cell {
	n := s.node(c)
	c, _ = s.lattice.Step(c, -int(n.dx), -int(n.dy))
	return c
}
