package front

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// A total is a number outside the loop that the rows change: a sum, a count, the best
// so far. Only totals may depend on it, and it takes the quickest of three forms that
// gives the func's bits. If order does not matter, each lane keeps a total of its own,
// and Go combines them. In a search each lane keeps its best, and Go picks the winner.
// Otherwise the terms are computed side by side, and applied lane after lane.

type total struct {
	outer
	kind  kind
	cell  *cell
	phi   *ir.Value // what it is before a row
	next  *ir.Value // and after it
	start scalar    // what it is before the call
}

// total returns the total at p.
func (c *compiler) total(p outer, t types.Type, k kind) *total {
	i := slices.IndexFunc(c.totals, func(t *total) bool { return t.expr == p.expr })
	if i < 0 {
		phi := c.b.Make(ir.Instr{Op: ir.Phi, Loop: c.rows, Imm: uint64(len(c.totals))})
		i, c.totals = len(c.totals), append(c.totals, &total{outer: outer{p.expr, t}, kind: k, cell: c.newCell(scalar{v: phi, kind: k}), phi: phi})
	}
	c.Types = append(c.Types, t)
	c.totals[i].start = c.fetch(p, t, k)

	return c.totals[i]
}

// shapeCast matches what reaches a field that is not exported, of which the user need not be told.
var shapeCast = regexp.MustCompile(`\w+\.Cast\[.*\]\(&?(.*)\)`)

// deny refuses the writing of a total or a table in the attempts that follow.
func (c *compiler) deny(expr, remedy, format string, args ...any) {
	c.policy.denied[expr] = advice{fmt.Sprintf(format, args...), remedy}
	panic(again{})
}

// storeTotals carries each total from block to block, and stores it for Go.
func (c *compiler) storeTotals() {
	if len(c.found) > 0 {
		panic(again{})
	}
	c.body.Steps = c.steps
	d := newDependence(c.body)
	for _, t := range c.totals {
		t.next = c.state.get(t.cell).(scalar).v
		if t.next == t.phi {
			c.deny(t.expr, toRare, "%s outlives the row and is written", t.expr)
		}
		if slices.ContainsFunc(d.observed, func(v *ir.Value) bool { return d.on(v, t.phi) }) {
			c.deny(t.expr, "let the loop only add to it, and use it afterwards", "%s is carried from row to row, and what a row does depends on it", t.expr)
		}
		c.Totals = append(c.Totals, shapeCast.ReplaceAllString(t.expr, "$1"))
	}
	left := slices.Clone(c.totals)
	for len(left) > 0 {
		t := left[0]
		done := []*total{t}
		if !c.byLanes(d, t) {
			done = c.bySearch(d, t)
			if done == nil {
				done = c.ledBy(d, t, left)
			}
		}
		if done == nil {
			done = []*total{c.inOrder(d, t)}
		}
		left = slices.DeleteFunc(left, func(t *total) bool { return slices.Contains(done, t) })
	}
}

// inputs returns the other totals that v depends on.
func (c *compiler) inputs(d *dependence, v *ir.Value, but *total) []*total {
	return slices.DeleteFunc(slices.Clone(c.totals), func(t *total) bool { return t == but || !d.on(v, t.phi) })
}

// users returns the other totals that depend on t.
func (c *compiler) users(d *dependence, t *total) []*total {
	return slices.DeleteFunc(slices.Clone(c.totals), func(other *total) bool { return other == t || !d.on(other.next, t.phi) })
}

// carry passes a value from block to block, and returns the array in which Go finds it.
func (c *compiler) carry(phi, init *ir.Value, next scalar) string {
	result := phi.Instr
	result.Op = ir.Result
	c.body.Carries = append(c.body.Carries, ir.Carry{Phi: phi, Result: c.b.Make(result), Init: init, Next: next.v})
	return c.scratch(next, 0)
}

// set writes the statement that gives t a value of its kind.
func (c *compiler) set(t *total, value string) string {
	switch _, unnamed := t.typ.(*types.Basic); {
	case unnamed:
		return t.expr + " = " + value
	case c.pkg.CanSpell(t.typ):
		return fmt.Sprintf("%s = %s(%s)", t.expr, c.names.Type(t.typ), value)
	}
	return fmt.Sprintf("*%s[%s](%s) = %s", c.names.Twin("Cast"), t.kind.name, source.Address(t.expr), value)
}

func (c *compiler) lanesOf(array string) string {
	return fmt.Sprintf("%s[:%s(%s)]", array, c.names.Twin("Block"), laneMark)
}

// laneMark stands for the bytes in a lane until those are known.
const laneMark = "<lane>"

func (c *compiler) afterwards(format string, args ...any) {
	c.Finish = append(c.Finish, fmt.Sprintf("if %s > 0 {\n%s\n}", c.names.Local("done"), fmt.Sprintf(format, args...)))
}

func (c *compiler) finishTotals() {
	for i, text := range c.Finish {
		c.Finish[i] = strings.ReplaceAll(text, laneMark, fmt.Sprint(c.Kernel.Lane))
	}
}

// byLanes compiles a total whose terms can be taken in any order.
func (c *compiler) byLanes(d *dependence, t *total) bool {
	if len(c.inputs(d, t.next, t))+len(c.users(d, t)) > 0 {
		return false
	}
	for _, op := range t.kind.reorderable() {
		if !d.onlyBy(op, t.kind.typ(), t.next, t.phi, map[*ir.Value]bool{}) {
			continue
		}
		init, next := t.start.v, scalar{v: t.next, kind: t.kind}
		if op == ir.Add || op == ir.Xor {
			init = c.b.Zero()
		}
		if count := c.narrowCount(t.next, t.phi); count != nil {
			next = scalar{v: count, kind: int32Kind}
		}
		all, one := c.names.Local("all"), c.names.Local("one")
		c.afterwards("%s := %s\nfor _, %s := range %s {\n%[1]s = %[5]s\n}\n%[6]s",
			all, t.start.text, one, c.lanesOf(c.carry(t.phi, init, next)), c.combine(op, t.kind, all, t.kind.name+"("+one+")"), c.set(t, all))
		return true
	}
	return false
}

// reorderable returns the operations on k whose result does not depend on their order.
func (k kind) reorderable() []ir.Op {
	switch k.class {
	case boolean:
		return []ir.Op{ir.Or, ir.And}
	case float:
		return []ir.Op{ir.Min, ir.Max}
	case unsigned:
		return []ir.Op{ir.Add, ir.UMin, ir.UMax, ir.Or, ir.And, ir.Xor}
	}
	return []ir.Op{ir.Add, ir.Min, ir.Max, ir.Or, ir.And, ir.Xor}
}

func (c *compiler) combine(op ir.Op, k kind, x, y string) string {
	if name := map[ir.Op]string{ir.Min: "Min", ir.UMin: "Min", ir.Max: "Max", ir.UMax: "Max"}[op]; name != "" {
		return fmt.Sprintf("%s(%s, %s)", c.names.Twin(name), x, y)
	}
	sign := map[ir.Op]string{ir.Add: "+", ir.Or: "|", ir.And: "&", ir.Xor: "^"}[op]
	if k.class == boolean {
		sign += sign
	}
	return x + " " + sign + " " + y
}

// narrowCount returns v in 32 bits if it adds only small constants to phi, and otherwise
// nil. What a lane counts in one call fits, and a 64-bit count would halve the block.
func (c *compiler) narrowCount(v, phi *ir.Value) *ir.Value {
	switch {
	case v == phi:
		return v
	case v.Op == ir.Select:
		if x, y := c.narrowCount(v.Args[1], phi), c.narrowCount(v.Args[2], phi); x != nil && y != nil {
			return c.b.Select(v.Args[0], x, y)
		}
	case (v.Op == ir.Add || v.Op == ir.Sub) && v.Type == ir.I64 && v.Args[1].Op == ir.Const && v.Args[1].Imm < 8:
		if x := c.narrowCount(v.Args[0], phi); x != nil {
			return c.b.Op(v.Op, ir.I32, x, c.b.Int(ir.I32, v.Args[1].Imm))
		}
	}
	return nil
}

// inOrder compiles a total that passes from lane to lane.
func (c *compiler) inOrder(d *dependence, t *total) *total {
	for _, input := range c.totals {
		if d.throughLoop(t.next, input.phi) {
			c.deny(input.expr, "add the terms of a row to a variable of its own, and that to "+input.expr+" after the inner loop",
				"%s is changed in an inner loop, where the order of its terms would be lost", input.expr)
		}
	}
	changes := c.b.Ones()
	if v := t.next; v.Op == ir.Select && v.Args[2] == t.phi && len(c.inputs(d, v.Args[0], nil))+len(c.users(d, t)) == 0 {
		changes = v.Args[0]
	}
	next := c.b.Op(ir.InOrder, ir.Bits, c.unconditional(t.next), changes)
	c.afterwards("%s", c.set(t, c.carry(t.phi, t.start.v, scalar{v: next, kind: t.kind})+"[0]"))
	return t
}

// unconditional moves the conditions of a sum into its terms, which are computed side by side.
func (c *compiler) unconditional(v *ir.Value) *ir.Value {
	if v.Op != ir.Select {
		return v
	}
	mask, x, y := v.Args[0], c.unconditional(v.Args[1]), c.unconditional(v.Args[2])
	for _, sum := range []*ir.Value{x, y} {
		if sum.Op != ir.Add && sum.Op != ir.Sub || !sum.Type.Float() {
			continue
		}
		// Adding -0 changes nothing, nor does subtracting 0.
		nothing := map[ir.Op]*ir.Value{ir.Add: c.b.Sign(sum.Type), ir.Sub: c.b.Zero()}[sum.Op]
		term := func(v *ir.Value) *ir.Value {
			switch {
			case v == sum.Args[0]:
				return nothing
			case v.Instr == sum.Instr && v.Args[0] == sum.Args[0]:
				return v.Args[1]
			}
			return nil
		}
		if term(x) != nil && term(y) != nil {
			return c.b.Make(sum.Instr, sum.Args[0], c.b.Select(mask, term(x), term(y)))
		}
	}
	return c.b.Select(mask, x, y)
}

// checkTotals has Go test that no total is anything else that the loop uses, under another name.
func (c *compiler) checkTotals() {
	for i, t := range c.totals {
		if c.private[t.expr] {
			continue
		}
		home, address := c.inside[t.expr], source.Address(t.expr)
		for _, u := range c.uses {
			switch {
			case u.number != "" && u.kind == t.kind && !c.private[u.number] && !siblings(t.expr, u.number):
				c.unless("Same", address, source.Address(u.number))
			case u.slice == "" || u.pointer || u.number != "":
			case u.slice == home.slice && u.meets(home):
				c.deny(t.expr, "keep the total in a variable of its own", "%s is written, and %s is also used at other indexes", t.expr, u.slice)
			case u.slice != home.slice && u.elem != nil && (u.varies || u.to > 0) && contains(u.elem, t.typ):
				c.unless("Holds", u.slice, address)
			}
		}
		for _, other := range c.totals[:i] {
			if other.kind == t.kind && !c.private[other.expr] && !siblings(t.expr, other.expr) {
				c.unless("Same", address, source.Address(other.expr))
			}
		}
	}
}

// siblings reports whether two Go expressions are fields of one struct.
func siblings(a, b string) bool {
	i, j := strings.LastIndexAny(a, ".])"), strings.LastIndexAny(b, ".])")
	return i > 0 && i == j && a[i] == '.' && a[:i+1] == b[:j+1]
}
