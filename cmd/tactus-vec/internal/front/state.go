package front

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// cell is a variable that has no parts.
type cell struct {
	index   int
	initial value  // of a cell that exists on every path; nil for a declared one
	fixed   advice // if it must not be assigned

	column *column // if the cell is a field of the row
	mem    ir.Mem
	loaded *ir.Value
}

func (c *compiler) newCell(initial value) *cell {
	cl := &cell{index: len(c.cells), initial: initial}
	c.cells = append(c.cells, cl)
	return cl
}

// state is the rows that are at one place in the code, and their variables. What
// the other lanes hold does not matter.
type state struct {
	mask   *ir.Value
	values []value // by cell
}

func (s *state) get(cl *cell) value {
	if cl.index < len(s.values) && s.values[cl.index] != nil {
		return s.values[cl.index]
	}
	return cl.initial
}

func (s *state) set(cl *cell, v value) {
	s.values = append(s.values, make([]value, max(0, cl.index+1-len(s.values)))...)
	s.values[cl.index] = v
}

func (s *state) under(mask *ir.Value) *state { return &state{mask, slices.Clone(s.values)} }

// merge joins two sets of rows. inFirst is true for those of a, and false for those of b.
func (c *compiler) merge(inFirst *ir.Value, a, b *state) *state {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	joined := &state{c.b.Or(a.mask, b.mask), make([]value, max(len(a.values), len(b.values)))}
	for i := range joined.values {
		if x, y := a.get(c.cells[i]), b.get(c.cells[i]); x != nil && y != nil {
			joined.values[i] = c.choose(inFirst, x, y)
		} else if joined.values[i] = x; x == nil {
			joined.values[i] = y
		}
	}
	return joined
}

func (c *compiler) choose(mask *ir.Value, x, y value) value {
	if same(x, y) {
		return x
	}
	if x, ok := x.(scalar); ok {
		if y, ok := y.(scalar); ok {
			return scalar{v: c.b.Select(mask, x.v, y.v), kind: x.kind}
		}
	}
	if x, ok := x.(opaque); ok && x.then != nil {
		if y, ok := y.(opaque); ok && y.from == x.from && y.then != nil {
			return opaque{x.from, c.merge(mask, x.then, y.then)}
		}
	}
	if x, ok := asPointer(x); ok {
		if y, ok := asPointer(y); ok {
			return pointer{&choice{[]*ir.Value{c.b.Not(mask), mask}, []place{y.to, x.to}}}
		}
	}
	return opaque{}
}

func same(x, y value) bool {
	switch x := x.(type) {
	case scalar:
		y, ok := y.(scalar)
		return ok && x.v == y.v
	case window:
		y, ok := y.(window)
		return ok && slices.Equal(x, y)
	}
	return x == y
}

// target is where a break, a continue or a return leads.
type target struct {
	jump     jump
	label    types.Object
	real     *realLoop // the innermost that encloses it
	arrivals []*state
}

type jump int

const (
	breaks jump = iota
	continues
	returns
)

// away returns how many jumps have yet to reach their targets.
func (c *compiler) away() (n int) {
	for _, t := range c.targets {
		n += len(t.arrivals)
	}
	return n
}

// keepingMask runs f. If no row has left but by bailing, the same rows are here
// afterwards, however f has parted and joined them.
func (c *compiler) keepingMask(f func()) {
	mask, away := c.state.mask, c.away()
	f()
	if c.state != nil && c.away() == away {
		c.state.mask = mask
	}
}

// within runs f, and then joins the rows that jumped to its end.
func (c *compiler) within(j jump, label types.Object, f func()) {
	c.keepingMask(func() {
		t := &target{jump: j, label: label, real: c.real}
		c.targets = append(slices.Clip(c.targets), t)
		f()
		c.targets = c.targets[:len(c.targets)-1]
		for _, arrival := range slices.Backward(t.arrivals) {
			c.state = c.merge(arrival.mask, arrival, c.state)
		}
	})
}

// jumpTo sends the present rows to t.
func (c *compiler) jumpTo(t *target) {
	if t.real != c.real {
		t = c.leave(t)
	}
	t.arrivals = append(t.arrivals, c.state)
	c.state = nil
}

// branch runs yes for the rows where condition holds, and no for the others. Either may be nil.
func (c *compiler) branch(at ast.Node, condition *ir.Value, yes, no func()) {
	c.keepingMask(func() {
		start := c.state
		arm := func(condition *ir.Value, f func()) *state {
			if condition.IsZero() {
				return nil
			}
			c.state = start.under(c.b.And(start.mask, condition))
			if f != nil {
				c.arms++
				c.attempt(at, f)
				c.arms--
			}
			return c.state
		}
		a := arm(condition, yes)
		c.state = c.merge(condition, a, arm(c.b.Not(condition), no))
	})
}
