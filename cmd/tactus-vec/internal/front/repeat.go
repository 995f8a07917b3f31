package front

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// realLoop is an inner loop that stays a loop.
type realLoop struct {
	parent *realLoop
	loop   *ir.Loop
	mask   *ir.Value // at the start of an iteration
	trips  *ir.Value // if not nil, the most iterations of each lane, as I32
	exit   *target
	flags  []flag
}

// flag notes which rows have left a loop for a target further out.
type flag struct {
	target *target
	cell   *cell
}

func (l *realLoop) find(loop *ir.Loop) *realLoop {
	for l.loop != loop {
		l = l.parent
	}
	return l
}

// leave notes that the present rows are bound for t, and returns the loop's own exit.
func (c *compiler) leave(t *target) *target {
	l := c.real
	i := slices.IndexFunc(l.flags, func(f flag) bool { return f.target == t })
	if i < 0 {
		i, l.flags = len(l.flags), append(l.flags, flag{t, c.newCell(scalar{v: c.b.Zero(), kind: boolKind})})
	}
	c.state.set(l.flags[i].cell, scalar{v: c.b.Ones(), kind: boolKind})
	return l.exit
}

// repeat makes a loop of iteration. What it carries is found by trial: a variable
// that an iteration changes is carried in the next trial, until no other changes.
func (c *compiler) repeat(at ast.Node, count *ir.Param, label types.Object, iteration func(*ir.Loop)) {
	before, declared := c.progress, len(c.cells)
	l := &realLoop{parent: c.real, loop: &ir.Loop{Parent: c.body.Loop, Count: count}}
	leaf := func(op ir.Op, i int) *ir.Value { return c.b.Make(ir.Instr{Op: op, Loop: l.loop, Imm: uint64(i)}) }
	var carried []*cell
	var end *state
	var staying *ir.Value
	for masked, settled := count == nil, false; !settled; {
		c.progress = before
		c.body, c.steps, c.real, c.fuel = &ir.Body{Loop: l.loop}, nil, l, leaf(ir.Phi, fuelCarry)
		c.fueled[l.loop] = masked
		l.mask = before.state.mask
		if masked || !l.mask.IsOnes() { // a loop that no row enters ends at once too
			c.body.While = leaf(ir.Phi, 0)
		}
		if masked {
			l.mask = c.body.While
		}
		start := before.state.under(l.mask)
		for i, cl := range carried {
			start.set(cl, scalar{v: leaf(ir.Phi, i+1), kind: start.get(cl).(scalar).kind})
		}
		c.state = start.under(l.mask)
		l.exit = &target{jump: breaks, label: label, real: l}
		c.targets = append(slices.Clip(c.targets), l.exit)
		iteration(l.loop)

		end, staying = c.state, c.b.Zero()
		if end != nil {
			staying = end.mask
		}
		for _, arrival := range slices.Backward(l.exit.arrivals) {
			end = c.merge(arrival.mask, arrival, end)
		}
		if end == nil {
			panic(c.last)
		}
		if masked {
			end = c.merge(l.mask, end, start) // the rows that left earlier keep their variables
		}
		settled = masked || len(l.exit.arrivals) == 0
		masked = masked || !settled
		for _, cl := range c.cells {
			if was := start.get(cl); was != nil && (cl.index < declared || cl.initial != nil) && !same(was, end.get(cl)) && !slices.Contains(carried, cl) {
				if _, ok := was.(scalar); !ok {
					c.fail(at, toNumber, "the loop changes a variable that holds no number")
				}
				carried, settled = append(carried, cl), false
			}
		}
	}
	body := c.body
	body.Steps = c.steps
	spent := c.fuel
	c.body, c.real, c.targets = before.body, before.real, before.targets
	c.steps, c.state = append(before.steps, ir.Step{Inner: body}), before.state //nolint:gocritic // the loop joins the steps around it
	if body.While != nil {
		body.Carries = []ir.Carry{{Phi: body.While, Result: leaf(ir.Result, 0), Init: c.state.mask, Next: staying}}
	}
	for i, cl := range carried {
		was := c.state.get(cl).(scalar)
		body.Carries = append(body.Carries, ir.Carry{Phi: leaf(ir.Phi, i+1), Result: leaf(ir.Result, i+1), Init: was.v, Next: end.get(cl).(scalar).v})
		c.state.set(cl, scalar{v: leaf(ir.Result, i+1), kind: was.kind})
	}
	if l.trips != nil && spent == leaf(ir.Phi, fuelCarry) {
		c.fuel = c.prepay(body, before.fuel, l.trips)
	} else {
		c.fuel = c.burn(body, before.fuel, spent)
	}
	for _, f := range l.flags {
		left := c.state.get(f.cell).(scalar).v
		c.state.set(f.cell, f.cell.initial)
		c.branch(at, left, func() { c.jumpTo(f.target) }, nil)
	}
}
