package lower

import (
	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// serialize replaces each InOrder by a chain, with a link for each lane. Only the first
// lane of a link counts, so what does not depend on the carries is moved there.
func (l *lowering) serialize(body *ir.Body) *ir.Body {
	now := map[*ir.Value]*ir.Value{} // the carries, by their Phis
	for _, c := range body.Carries {
		if c.Next.Op == ir.InOrder {
			now[c.Phi] = c.Phi
		}
	}
	var ends []*ir.Value
	chained := map[*ir.Value]bool{}
	for _, v := range body.Values() {
		chained[v] = now[v] != nil
		for _, a := range v.Args {
			chained[v] = chained[v] || chained[a]
		}
		if v.Op == ir.InOrder {
			ends = append(ends, v)
		}
	}
	if ends == nil {
		return body
	}
	last := map[*ir.Value]*ir.Value{}
	for lane := range l.lanes {
		link := now
		var visit func(v *ir.Value) *ir.Value
		visit = func(v *ir.Value) *ir.Value {
			switch {
			case link[v] != nil:
			case !chained[v]:
				link[v] = l.toFirstLane(v, lane)
			default:
				args := make([]*ir.Value, len(v.Args))
				for i, a := range v.Args {
					args[i] = visit(a)
				}
				link[v] = l.Make(v.Instr, args...)
			}
			return link[v]
		}
		for _, end := range ends {
			last[end] = visit(end.Args[0])
		}
		now = map[*ir.Value]*ir.Value{}
		for _, c := range body.Carries {
			if c.Next.Op == ir.InOrder {
				now[c.Phi] = last[c.Next]
			}
		}
	}
	// A block in which no row adds to a sum need not wait for the chain.
	for _, c := range body.Carries {
		if end := c.Next; end.Op == ir.InOrder && !end.Args[1].IsOnes() && last[end] != nil {
			const wait = 100
			last[end] = l.Select(l.anyLane(end.Args[1]), l.Make(ir.Instr{Op: ir.Copy, Imm: wait}, last[end]), c.Phi)
		}
	}
	return l.Rewrite(body, func(v *ir.Value) *ir.Value {
		if last[v] != nil {
			return last[v]
		}
		return v
	})
}

func (l *lowering) toFirstLane(v *ir.Value, lane int) *ir.Value {
	if sameInAllLanes(v) {
		return v
	}
	if g := lane / l.groupRows(); g > 0 {
		v = l.Make(ir.Instr{Op: ir.Group, Imm: uint64(g)}, v)
	}
	first := lane % l.groupRows() * l.lane / 4
	if first == 0 {
		return v
	}
	second := first + l.lane/4 - 1
	return l.shuffle(v, v, [4]int{first, second, first, second})
}

// anyLane returns a mask whose first lane is true if any lane of mask is.
func (l *lowering) anyLane(mask *ir.Value) *ir.Value {
	group := mask
	for lane := l.groupRows(); lane < l.lanes; lane += l.groupRows() {
		group = l.Or(group, l.toFirstLane(mask, lane))
	}
	first := group
	for lane := 1; lane < l.groupRows(); lane++ {
		first = l.Or(first, l.toFirstLane(group, lane))
	}
	return l.negative(ir.I32, first)
}
