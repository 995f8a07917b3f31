package front

import (
	"go/ast"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// value is what an expression gives: one of the types below, or a *closure.
type value interface{ isValue() }

type (
	// scalar is a number or a bool in each lane. If Go knows it, text is its variable.
	scalar struct {
		v    *ir.Value
		kind kind
		text string
	}
	// tuple is a struct, an array, or the results of a call.
	tuple []value
	// pointer points to the same place in all lanes.
	pointer struct{ to place }
	// window is a slice of known length.
	window []place
	// opaque is something that lanes cannot hold, such as a string. It can be put back
	// where it came from, and used if that is outside the loop.
	opaque struct {
		from place
		then *state // when it was read, for an array whose numbers may change since
	}
)

func (scalar) isValue()   {}
func (tuple) isValue()    {}
func (pointer) isValue()  {}
func (window) isValue()   {}
func (opaque) isValue()   {}
func (*closure) isValue() {}

// place is where a value is: one of the types below, or a *cell.
type place interface{ isPlace() }

type (
	// local is a struct or array variable.
	local struct{ parts []place }
	// field is part of the lane's row.
	field struct {
		column *column
		mem    ir.Mem
	}
	// stream is part of the element that an inner loop is at.
	stream struct {
		mem   ir.Mem
		slice string
	}
	// lookup is part of an element that each lane chooses.
	lookup struct {
		table   *ir.Param
		offsets *ir.Value
		offset  int
		listed  listed

		slice  string
		spread int       // how far past offset an index into the element may lead
		index  *ir.Value // of the element, as I32
	}
	// outer is outside the loop, and read by Go.
	outer struct {
		expr string
		typ  types.Type
	}
	// choice is a different place in each lane. Where no mask is true it does not matter which.
	choice struct {
		masks  []*ir.Value
		places []place
	}
)

func (*local) isPlace()  {}
func (field) isPlace()   {}
func (stream) isPlace()  {}
func (lookup) isPlace()  {}
func (outer) isPlace()   {}
func (*choice) isPlace() {}
func (*cell) isPlace()   {}

func outerOf(v value) (outer, bool) {
	held, _ := v.(opaque)
	from, ok := held.from.(outer)
	return from, ok
}

// variable makes a local variable that holds v.
func (c *compiler) variable(v value) place {
	if all, ok := v.(tuple); ok {
		l := &local{}
		for _, part := range all {
			l.parts = append(l.parts, c.variable(part))
		}
		return l
	}
	cl := c.newCell(nil)
	c.state.set(cl, v)
	return cl
}

func (c *compiler) zero(t types.Type) value {
	c.Types = append(c.Types, t)
	if k, ok := kindOf(t); ok {
		return scalar{v: c.b.Zero(), kind: k}
	}
	if _, ok := t.Underlying().(*types.Pointer); ok {
		return opaque{from: null}
	}
	all, ok := parts(t)
	if !ok {
		return opaque{}
	}
	zeros := make(tuple, len(all))
	for i, part := range all {
		zeros[i] = c.zero(part)
	}
	return zeros
}

// part returns field or element i of p, which has type t.
func (c *compiler) part(at ast.Node, p place, t types.Type, i int) place {
	_, start := partOf(t, i)
	switch p := p.(type) {
	case *local:
		return p.parts[i]
	case field:
		p.mem.Offset += start
		return p
	case stream:
		p.mem.Offset += start
		return p
	case lookup:
		p.offset += start
		return p
	case *choice:
		parts := &choice{masks: p.masks}
		for _, option := range p.places {
			parts.places = append(parts.places, c.part(at, option, t, i))
		}
		return parts
	case outer:
		s, isStruct := t.Underlying().(*types.Struct)
		if !isStruct {
			return c.element(at, outer{p.expr, t}, c.constantInt(i))
		}
		return c.outerField(p, t, s, i)
	}
	if from, ok := outerOf(c.state.get(p.(*cell))); ok {
		return c.part(at, from, t, i)
	}
	c.fail(at, "use it where it is, or make it smaller", "a value of type %s cannot be copied into vectors", c.typeName(t))
	return nil
}

func (c *compiler) typeName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == c.pkg.Types {
			return ""
		}
		return p.Name()
	})
}

func (c *compiler) constantInt(i int) scalar {
	return scalar{v: c.b.Int(ir.I64, uint64(i)), kind: intKind}
}

func (c *compiler) load(at ast.Node, p place, t types.Type) value {
	c.Types = append(c.Types, t)
	if cl, ok := p.(*cell); ok {
		return c.state.get(cl)
	}
	if all, ok := parts(t); ok {
		values := make(tuple, len(all))
		for i, part := range all {
			values[i] = c.load(at, c.part(at, p, t, i), part)
		}
		return values
	}
	k, ok := kindOf(t)
	if _, isArray := t.Underlying().(*types.Array); isArray {
		return c.loadLarge(at, p, t)
	}
	if !ok {
		return opaque{from: p}
	}
	switch p := p.(type) {
	case field:
		cl := c.cellOf(p, k)
		c.use(at, p.use(k.size, cl.loaded))
		return c.state.get(cl)
	case stream:
		p.mem.Size = k.size
		v := c.b.Make(ir.Instr{Op: ir.Read, Mem: p.mem})
		c.use(at, use{span: span{p.slice, p.mem.Offset, p.mem.Offset + k.size}, value: v})
		return c.fromMemory(v, k)
	case lookup:
		return c.gather(at, p, k)
	case outer:
		return c.loadOuter(at, p, t, k)
	}
	options := p.(*choice)
	v := c.load(at, options.places[0], t)
	for i, option := range options.places[1:] {
		v = c.choose(options.masks[i+1], c.load(at, option, t), v)
	}
	return v
}

// fromMemory makes a scalar from a lane whose low bytes hold it.
func (c *compiler) fromMemory(v *ir.Value, k kind) scalar {
	if k.class == boolean {
		return scalar{v: c.b.Op(ir.Lt, ir.I32, c.b.Zero(), c.wrap(v, kind{class: unsigned, size: 1})), kind: k}
	}
	return scalar{v: c.wrap(v, k), kind: k}
}

func (c *compiler) cellOf(p field, k kind) *cell {
	p.mem.Size = k.size
	if p.column.cells[p.mem] == nil {
		loaded := c.b.Make(ir.Instr{Op: ir.Load, Mem: p.mem})
		cl := c.newCell(c.fromMemory(loaded, k))
		cl.column, cl.mem, cl.loaded = p.column, p.mem, loaded
		p.column.cells[p.mem] = cl
	}
	return p.column.cells[p.mem]
}

func (c *compiler) gather(at ast.Node, p lookup, k kind) scalar {
	in, index := ir.Instr{Op: ir.Gather, Param: p.table, Mem: ir.Mem{Offset: p.offset, Size: k.size}, Scale: 1}, p.offsets
	if l := p.listed; l.candidates != nil {
		in.Mem.Cursor, in.Scale, index = l.candidates, l.stride, l.first
	}
	v := c.b.Make(in, index)
	c.use(at, use{span: p.span(k.size), value: v, chosen: p.index})
	return c.fromMemory(v, k)
}

func (c *compiler) store(at ast.Node, p place, t types.Type, v value) {
	if held, ok := v.(opaque); ok && held.from == p {
		c.restore(p, sizeOf(t), held.then, c.b.Ones())
		return
	}
	if all, ok := v.(tuple); ok {
		for i, part := range all {
			partType, _ := partOf(t, i)
			c.store(at, c.part(at, p, t, i), partType, part)
		}
		return
	}
	x, isScalar := v.(scalar)
	if _, fits := kindOf(t); isScalar && !fits {
		c.fail(at, toNumber, "a number becomes a value of type %s", c.typeName(t))
	}
	switch p := p.(type) {
	case *cell:
		if p.fixed != (advice{}) {
			c.fail(at, p.fixed.remedy, "%s", p.fixed.what)
		}
		c.state.set(p, v)
	case field:
		if !isScalar {
			c.fail(at, toNumber, "a value of type %s is stored in a row", c.typeName(t))
		}
		written := p.use(x.kind.size, nil)
		written.write = true
		c.use(at, written)
		c.state.set(c.cellOf(p, x.kind), x)
	case *choice:
		for i, option := range p.places {
			c.store(at, option, t, c.choose(p.masks[i], v, c.load(at, option, t)))
		}
	case outer:
		c.storeOuter(at, p, t, v)
	default:
		c.fail(at, "let each row write only itself, and read what it needs from the others", "another row is written")
	}
}

// pick returns the place among n that index chooses.
func (c *compiler) pick(at ast.Node, index scalar, n int, option func(i int) place) place {
	t := index.kind.typ()
	if index.v.Op == ir.Const || n == 0 {
		if index.v.Uint(t) >= uint64(n) {
			c.fail(at, toRare, "the index is out of range")
		}
		return option(int(index.v.Uint(t)))
	}
	if n > maxLeaves {
		c.fail(at, "index it by constants, or make it smaller", "an array of more than %d elements is indexed by a variable", maxLeaves)
	}
	c.checkIndex(index, c.b.Int(ir.I32, uint64(n)))
	options := &choice{}
	for i := range n {
		options.masks = append(options.masks, c.b.Op(ir.Eq, t, index.v, c.b.Int(t, uint64(i))))
		options.places = append(options.places, option(i))
	}
	return options
}

// index returns element i of p, which is an array or holds a slice.
func (c *compiler) index(at ast.Node, p place, t types.Type, i scalar) place {
	if i.v.Op == ir.ToI64 && i.kind.size == 8 { // what does not fit 32 bits is out of range either way
		i = scalar{v: c.b.Op(ir.ToI32, i.v.Type, i.v.Args[0]), kind: int32Kind}
	}
	switch array := t.Underlying().(type) {
	case *types.Pointer:
		return c.index(at, c.deref(at, c.load(at, p, t), array.Elem()), array.Elem(), i)
	case *types.Slice:
		v := c.load(at, p, t)
		if w, ok := v.(window); ok {
			return c.pick(at, i, len(w), func(k int) place { return w[k] })
		}
		if from, ok := outerOf(v); ok {
			return c.element(at, outer{from.expr, t}, i)
		}
		c.fail(at, "use an array, or one slice for all rows, or "+toRare, "a slice that may differ between rows is indexed")
	case *types.Array:
		if cl, ok := p.(*cell); ok {
			if from, ok := outerOf(c.state.get(cl)); ok {
				p = from
			}
		}
		switch p := p.(type) {
		case outer:
			// Choosing among a few is quicker than looking up.
			_, nested := array.Elem().Underlying().(*types.Array)
			if _, o, isLinear := c.linear(c.convert(i, intKind).v); isLinear && o.scale <= 1 || array.Len() > 4 || nested && array.Len() > 0 {
				return c.element(at, outer{p.expr, t}, i)
			}
		case lookup:
			p.spread += sizeOf(array) - sizeOf(array.Elem())
			return c.advance(p, i, c.b.Int(ir.I32, uint64(array.Len())), sizeOf(array.Elem()))
		}
		return c.pick(at, i, int(array.Len()), func(k int) place { return c.part(at, p, t, k) })
	}
	c.fail(at, toRare, "a value of type %s is indexed", c.typeName(t))
	return nil
}
