package front

import (
	"fmt"
	"go/ast"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// null is the place that the constant nil comes from.
var null = &local{}

// asPointer takes nil for a pointer to null.
func asPointer(v value) (pointer, bool) {
	if same(v, opaque{from: null}) {
		return pointer{null}, true
	}
	p, ok := v.(pointer)
	return p, ok
}

// target returns what a pointer to p leads to, or nil if nothing, and the lanes in which it is nil.
func (c *compiler) target(p place) (to place, isNil *ir.Value) {
	options, ok := p.(*choice)
	if !ok {
		if p == null {
			return nil, c.b.Ones()
		}
		return p, c.b.Zero()
	}
	rest, isNil := &choice{}, c.b.Zero()
	for i, option := range options.places {
		to, in := c.target(option)
		isNil = c.b.Or(isNil, c.b.And(options.masks[i], in))
		if to != nil {
			rest.masks, rest.places = append(rest.masks, options.masks[i]), append(rest.places, to)
		}
	}
	switch {
	case isNil.IsZero():
		return p, isNil
	case len(rest.places) == 0:
		return nil, isNil
	case len(rest.places) == 1:
		return rest.places[0], isNil
	}
	return rest, isNil
}

// deref returns the place that a pointer to a t points to.
func (c *compiler) deref(at ast.Node, v value, t types.Type) place {
	if p, ok := asPointer(v); ok {
		to, isNil := c.target(p.to)
		if to == nil {
			c.fail(at, toRare, "a nil pointer is followed")
		}
		c.panicsIf(isNil)
		return to
	}
	from, ok := outerOf(v)
	if !ok {
		c.fail(at, "keep the numbers in the row itself, or "+toRare, "a pointer that may differ between rows is followed")
	}
	c.require(from.expr + " != nil")
	c.use(at, use{span: span{slice: from.expr}, pointer: true, elem: t})
	return outer{fmt.Sprintf("(*%s)", from.expr), t}
}
