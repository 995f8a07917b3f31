package front

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/vec/twin"
)

// Assembly cannot be preempted, so the work of a call is bounded. Go works out that of
// the inner loops whose length it knows. The others burn fuel, and bail when it is spent.

// fuelCarry is the number of the carry that holds the fuel which is spent.
const fuelCarry = 1 << 20

// weight returns about how many operations an iteration of body takes, without its inner loops.
func weight(body *ir.Body) int {
	sum, seen := 2, map[*ir.Value]bool{}
	var visit func(v *ir.Value)
	visit = func(v *ir.Value) {
		if v == nil || seen[v] || v.Level.Depth() < body.Loop.Depth() {
			return
		}
		seen[v] = true
		switch {
		case v.Level != body.Loop || v.Op == ir.Phi || v.Op == ir.Result:
		case v.Op == ir.Div || v.Op == ir.UDiv || v.Op == ir.Sqrt || v.Op == ir.Gather:
			sum += 10
		default:
			sum++
		}
		for _, a := range v.Args {
			visit(a)
		}
	}
	for _, inner := range body.Bodies() {
		for _, carry := range inner.Carries {
			visit(carry.Init)
			visit(carry.Next)
		}
		for _, step := range inner.Steps {
			visit(step.Effect)
		}
	}
	return sum
}

// burn makes an inner loop count its work. It is given the fuel that is spent before
// the loop and at the end of an iteration, and returns what is spent after the loop.
func (c *compiler) burn(body *ir.Body, before, spent *ir.Value) *ir.Value {
	leaf := func(op ir.Op) *ir.Value { return c.b.Make(ir.Instr{Op: op, Loop: body.Loop, Imm: fuelCarry}) }
	next := c.b.Op(ir.Add, ir.I32, spent, c.b.Int(ir.I32, uint64(weight(body))))
	if c.fueled[body.Loop] {
		body.Steps = append(body.Steps, ir.Step{Effect: c.b.Op(ir.Bail, ir.Bits, c.b.Op(ir.Lt, ir.I32, c.b.Int(ir.I32, twin.Fuel), next))})
	}
	body.Carries = append(body.Carries, ir.Carry{Phi: leaf(ir.Phi), Result: leaf(ir.Result), Init: before, Next: next})
	return leaf(ir.Result)
}

// prepay burns the fuel for all trips of the loop that is the last step before it starts,
// which spares each iteration the counting.
func (c *compiler) prepay(body *ir.Body, before, trips *ir.Value) *ir.Value {
	b, each := c.b, uint64(weight(body))
	after := b.Op(ir.Add, ir.I32, before, b.Op(ir.Mul, ir.I32, b.Op(ir.UMin, ir.I32, trips, b.Int(ir.I32, twin.Fuel/each+1)), b.Int(ir.I32, each)))
	c.steps = slices.Insert(slices.Clone(c.steps), len(c.steps)-1, ir.Step{Effect: b.Op(ir.Bail, ir.Bits, b.Op(ir.Lt, ir.I32, b.Int(ir.I32, twin.Fuel), after))})
	return after
}

// workOf returns a Go expression for the work of an iteration, and whether that is a constant.
func (c *compiler) workOf(body *ir.Body) (work string, known bool) {
	work, known = fmt.Sprint(weight(body)), true
	for _, step := range body.Steps {
		if step.Inner == nil {
			continue
		}
		inner, innerKnown := c.workOf(step.Inner)
		trips := "8" // a guess
		if !c.fueled[step.Inner.Loop] {
			trips, innerKnown = step.Inner.Loop.Count.Expr, false
		}
		work, known = fmt.Sprintf("%s + %s(%s, %s)", work, c.names.Twin("Times"), trips, inner), known && innerKnown
	}
	return work, known
}

// boundWork sets how many rows a call may take, and leaves to the scalar form a block that would take too long.
func (c *compiler) boundWork() {
	c.Most = 8192
	for _, body := range c.body.Bodies() {
		if c.fueled[body.Loop] {
			c.Most = 256
		}
	}
	if len(c.tallies) > 0 {
		c.Most = tallyRows
	}
	work, known := c.workOf(c.body)
	c.Work = work
	if !known {
		c.Work = c.let(intKind, "%s", work).text
		c.require(c.Work + " <= " + c.names.Twin("LongestBlock"))
	}
}
