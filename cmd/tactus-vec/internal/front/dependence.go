package front

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// dependence answers what the values of a row's body are made from, also through inner loops.
type dependence struct {
	carries  map[*ir.Value]ir.Carry // of the inner loops, by Phi and by Result
	observed []*ir.Value            // the effects, and what ends the inner loops
	made     map[*ir.Value]map[*ir.Value]bool
}

func newDependence(rows *ir.Body) *dependence {
	d := &dependence{carries: map[*ir.Value]ir.Carry{}, made: map[*ir.Value]map[*ir.Value]bool{}}
	for _, body := range rows.Bodies() {
		for _, carry := range body.Carries {
			d.carries[carry.Phi], d.carries[carry.Result] = carry, carry
		}
		for _, step := range body.Steps {
			d.observed = append(d.observed, step.Effect)
		}
		d.observed = append(d.observed, body.While)
	}
	return d
}

func (d *dependence) operands(v *ir.Value) []*ir.Value {
	if carry, ok := d.carries[v]; ok {
		return []*ir.Value{carry.Init, carry.Next}
	}
	return v.Args
}

// sources returns v, which may be nil, and all that it is made from.
func (d *dependence) sources(v *ir.Value) map[*ir.Value]bool {
	if d.made[v] == nil {
		all := map[*ir.Value]bool{}
		var visit func(v *ir.Value)
		visit = func(v *ir.Value) {
			if v != nil && !all[v] {
				all[v] = true
				for _, a := range d.operands(v) {
					visit(a)
				}
			}
		}
		visit(v)
		d.made[v] = all
	}
	return d.made[v]
}

func (d *dependence) on(v, phi *ir.Value) bool { return d.sources(v)[phi] }

// throughLoop reports whether phi comes to v by way of an inner loop.
func (d *dependence) throughLoop(v, phi *ir.Value) bool {
	for on := range d.sources(v) {
		if _, carried := d.carries[on]; carried && d.on(on, phi) {
			return true
		}
	}
	return false
}

// comparison returns the one comparison with phi that v is made from, or nil.
func (d *dependence) comparison(v, phi *ir.Value) (test *ir.Value) {
	for on := range d.sources(v) {
		if (on.Op == ir.Lt || on.Op == ir.Le || on.Op == ir.ULt) && slices.Contains(on.Args, phi) {
			if test != nil {
				return nil
			}
			test = on
		}
	}
	return test
}

// onlyBy reports whether v is phi, with terms that do not depend on it joined to it by op alone.
func (d *dependence) onlyBy(op ir.Op, t ir.Type, v, phi *ir.Value, seen map[*ir.Value]bool) bool {
	if v == phi || seen[v] {
		return true
	}
	seen[v] = true
	chain := func(v *ir.Value) bool { return d.on(v, phi) && d.onlyBy(op, t, v, phi, seen) }
	switch carry, carried := d.carries[v]; {
	case carried:
		return chain(carry.Init) && chain(carry.Next)
	case v.Op == ir.Select:
		return !d.on(v.Args[0], phi) && chain(v.Args[1]) && chain(v.Args[2])
	case v.Type != t && v.Type != ir.Bits:
		return false
	case v.Op == op && !d.on(v.Args[0], phi):
		return chain(v.Args[1])
	case v.Op == op || op == ir.Add && v.Op == ir.Sub || op == ir.And && v.Op == ir.AndNot:
		return !d.on(v.Args[1], phi) && chain(v.Args[0])
	}
	return false
}
