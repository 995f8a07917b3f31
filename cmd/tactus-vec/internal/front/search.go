package front

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// ledBy compiles the search in which t is kept beside the best, if there is one, and returns all its totals.
func (c *compiler) ledBy(d *dependence, t *total, left []*total) []*total {
	for _, leader := range left {
		if leader != t && d.on(t.next, leader.phi) {
			if all := c.bySearch(d, leader); all != nil {
				return all
			}
		}
	}
	return nil
}

// bySearch compiles if x < best { best, other = x, y }, and its kin. It returns all their totals, or nil.
func (c *compiler) bySearch(d *dependence, best *total) []*total {
	test := d.comparison(best.next, best.phi)
	if test == nil || test.Type != best.kind.typ() || (test.Op == ir.ULt) != (best.kind.class == unsigned && best.kind.size >= 4) {
		return nil
	}
	least, last, x, beats := test.Args[1] == best.phi, test.Op == ir.Le, test.Args[0], c.b.Ones()
	if !least {
		x = test.Args[1]
	}
	if c.assume(best.next, test, beats) == best.phi && best.kind.class != float { // x <= best is spelled !(best < x)
		least, last, beats = !least, true, c.b.Zero()
	}
	taken := c.b.Xor(test, c.b.Not(beats))
	var guard *ir.Value
	if won := c.assume(best.next, test, beats); won.Op == ir.Select && won.Args[1] == x && won.Args[2] == best.phi {
		guard, taken = won.Args[0], c.b.And(taken, won.Args[0])
	} else if won != x {
		return nil
	}
	all := append([]*total{best}, c.users(d, best)...)
	for _, t := range all {
		won := c.assume(t.next, test, beats)
		lost := c.assume(t.next, test, c.b.Not(beats)) == t.phi
		if guard != nil {
			lost, won = lost && c.assume(won, guard, c.b.Zero()) == t.phi, c.assume(won, guard, c.b.Ones())
		}
		if !lost || len(c.inputs(d, won, nil))+len(c.inputs(d, guard, nil)) > 0 || t != best && len(c.users(d, t)) > 0 {
			return nil
		}
	}
	found := c.b.Make(ir.Instr{Op: ir.Phi, Loop: c.rows, Imm: best.phi.Imm + fuelCarry/2})
	rows := c.carry(found, c.b.Ones(), scalar{v: c.b.Select(taken, c.b.Make(ir.Instr{Op: ir.Counter, Loop: c.rows}), found), kind: int32Kind})
	lane, sets, values := c.names.Local("lane"), "", ""
	for _, t := range slices.Backward(all) {
		values = c.carry(t.phi, t.start.v, scalar{v: t.next, kind: t.kind})
		sets = c.set(t, values+"["+lane+"]") + "\n" + sets
	}
	truth := func(is bool) string { return c.text(scalar{v: c.b.Bool(is), kind: boolKind}) }
	c.afterwards("if %s := %s(%s, %s[:], %s, %s); %[1]s >= 0 {\n%[7]s}", lane, c.names.Twin("Best"), c.lanesOf(values), rows, truth(least), truth(last), sets)
	return all
}

// assume returns what v is if one of the values that it is made from is another.
func (c *compiler) assume(v, from, to *ir.Value) *ir.Value {
	done := map[*ir.Value]*ir.Value{from: to}
	var visit func(v *ir.Value) *ir.Value
	visit = func(v *ir.Value) *ir.Value {
		if done[v] == nil {
			args := make([]*ir.Value, len(v.Args))
			for i, a := range v.Args {
				args[i] = visit(a)
			}
			done[v] = c.b.Make(v.Instr, args...)
		}
		return done[v]
	}
	return visit(v)
}
