package front

import (
	"go/ast"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// An array that is too large for registers is held as the place that it came from.

// loadLarge reads such an array.
func (c *compiler) loadLarge(at ast.Node, p place, t types.Type) value {
	if from, ok := p.(outer); ok {
		c.use(at, use{span: span{from.expr + "[:]", 0, sizeOf(elemOf(t))}, elem: elemOf(t)})
	}
	return opaque{p, c.state.under(c.state.mask)}
}

// restore gives the size bytes at p the values that they had then, in the lanes of mask.
func (c *compiler) restore(p place, size int, then *state, mask *ir.Value) {
	if then == nil {
		return
	}
	switch p := p.(type) {
	case *choice:
		for i, option := range p.places {
			c.restore(option, size, then, c.b.And(mask, p.masks[i]))
		}
	case field:
		for _, cl := range c.cells {
			if at := cl.mem.Offset - p.mem.Offset; cl.column == p.column && cl.mem.Row == p.mem.Row && 0 <= at && at < size {
				c.state.set(cl, c.choose(mask, then.get(cl), c.state.get(cl)))
			}
		}
	}
}
