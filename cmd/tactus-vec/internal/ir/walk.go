package ir

import "slices"

// Map returns a copy of the body in which f has replaced each value that a step
// or a carry names.
func (body *Body) Map(f func(*Value) *Value) *Body {
	out := &Body{Loop: body.Loop, While: body.While}
	for _, c := range body.Carries {
		out.Carries = append(out.Carries, Carry{c.Phi, c.Result, f(c.Init), f(c.Next)})
	}
	for _, s := range body.Steps {
		if s.Inner != nil {
			out.Steps = append(out.Steps, Step{Inner: s.Inner.Map(f)})
		} else {
			out.Steps = append(out.Steps, Step{Effect: f(s.Effect)})
		}
	}
	return out
}

// Rewrite rebuilds every value from the leaves up. rule is given each value with
// its operands rewritten, and returns it, or another that is rewritten in turn.
func (b *Builder) Rewrite(body *Body, rule func(*Value) *Value) *Body {
	done := map[*Value]*Value{}
	var visit func(v *Value) *Value
	visit = func(v *Value) *Value {
		if w := done[v]; w != nil {
			return w
		}
		args := make([]*Value, len(v.Args))
		for i, a := range v.Args {
			args[i] = visit(a)
		}
		w := b.Make(v.Instr, args...)
		if w == v {
			w = rule(v)
		}
		if w != v {
			w = visit(w)
		}
		done[v] = w
		return w
	}
	return body.Map(visit)
}

// Values returns every value that the body's effects depend on, operands first.
func (body *Body) Values() (all []*Value) {
	seen, carries := map[*Value]bool{}, map[*Value]Carry{}
	var roots []*Value
	var visit func(v *Value)
	visit = func(v *Value) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		for _, a := range v.Args {
			visit(a)
		}
		all = append(all, v)
		if c, ok := carries[v]; ok {
			roots = append(roots, c.Phi, c.Init, c.Next)
		}
	}
	for _, inner := range body.Bodies() {
		for _, c := range inner.Carries {
			carries[c.Phi], carries[c.Result] = c, c
		}
		roots = append(roots, inner.While)
		for _, s := range inner.Steps {
			roots = append(roots, s.Effect)
		}
	}
	for i := 0; i < len(roots); i++ { //nolint:intrange // a carry that is needed adds more
		visit(roots[i])
	}
	return all
}

// Bodies returns the body and all that it encloses, outer ones first.
func (body *Body) Bodies() []*Body {
	all := []*Body{body}
	for _, s := range body.Steps {
		if s.Inner != nil {
			all = append(all, s.Inner.Bodies()...)
		}
	}
	return all
}

// Prune removes the carries that nothing needs, and the bails that never happen.
func (body *Body) Prune() {
	live := map[*Value]bool{}
	for _, v := range body.Values() {
		live[v] = true
	}
	for _, inner := range body.Bodies() {
		inner.Carries = slices.DeleteFunc(inner.Carries, func(c Carry) bool { return !live[c.Phi] })
		inner.Steps = slices.DeleteFunc(inner.Steps, func(s Step) bool {
			return s.Effect != nil && s.Effect.Op == Bail && s.Effect.Args[0].IsZero()
		})
	}
}

// thaw lets a variable go on changing in the lanes that have left its loop, if nothing reads it afterwards.
func (body *Body) thaw() {
	live := body.Values()
	for _, inner := range body.Bodies() {
		for i, c := range inner.Carries {
			if x := c.Next; x.Op == Select && x.Args[0] == inner.While && x.Args[2] == c.Phi && !slices.Contains(live, c.Result) {
				inner.Carries[i].Next = x.Args[1]
			}
		}
	}
}

// NewKernel finds the arguments and the lane width that body needs.
func NewKernel(b *Builder, body *Body) *Kernel {
	body.thaw()
	body.Prune()
	k := &Kernel{Builder: b, Body: body, Lane: 4}
	need := func(p *Param) {
		if p != nil && !slices.Contains(k.Params, p) {
			k.Params = append(k.Params, p)
		}
	}
	for _, inner := range body.Bodies() {
		need(inner.Loop.Count)
	}
	for _, v := range body.Values() {
		need(v.Param)
		if v.Mem.Cursor != nil {
			need(v.Mem.Cursor.Param)
		}
		if v.Type.Wide() || v.Mem.Size == 8 || v.Op == FromI64 || v.Op == FromU64 || v.Op == ToI64 ||
			v.Op == Arg && v.Param.Size == 8 || v.Op == Const && !doubled(v) ||
			(v.Op == Div || v.Op == UDiv) && v.Type == I32 && v.Args[1].Op != Const { // it is done in float64
			k.Lane = 8
		}
	}
	return k
}
