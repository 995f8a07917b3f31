package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// A loop over Of of components.Lists is compiled from the layout that twin.Lists
// describes, and not from its source. Each lane walks the list of its own row.

// neighbours is the sequence that Of returns.
type neighbours struct {
	lists outer
	row   scalar
}

func (neighbours) isValue() {}

// listed says that the element of a lookup is the one that a list names: the kernel
// can then find it with scalar instructions alone.
type listed struct {
	candidates *ir.Cursor
	first      *ir.Value
	stride     int
}

func isLists(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Lists" && named.Obj().Pkg().Path() == source.Module+"/components"
}

// listOf returns the result of e, if that is a call of Of.
func (c *compiler) listOf(e *ast.CallExpr) (value, bool) {
	method, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	if !ok || method.Sel.Name != "Of" {
		return nil, false
	}
	selection := c.frame.info.Selections[method]
	if selection == nil || selection.Kind() != types.MethodVal || !isLists(selection.Obj().(*types.Func).Signature().Recv().Type()) {
		return nil, false
	}
	path := selection.Index()
	p, t := c.follow(method, c.place(method.X), c.typeOf(method.X), path[:len(path)-1])
	if to, ok := t.Underlying().(*types.Pointer); ok {
		p, t = c.deref(method, c.load(method, p, t), to.Elem()), to.Elem()
	}
	lists, ok := outerOf(c.load(method, p, t))
	if !ok {
		c.fail(method.X, "write a loop for each", "%s may differ between rows", types.ExprString(method.X))
	}
	return neighbours{outer{lists.expr, t}, c.scalar(e.Args[0])}, true
}

// layout has Go call Layout, and returns its results.
func (c *compiler) layout(lists outer) (entries, layout outer) {
	method, _, _ := types.LookupFieldOrMethod(lists.typ, true, nil, "Layout")
	results, call := method.Type().(*types.Signature).Results(), lists.expr+".Layout()"
	if c.temps[call] == "" {
		c.temps[call] = c.names.Local(fmt.Sprint("lists", len(c.temps)))
	}
	layout = outer{c.temps[call], results.At(1).Type()}
	entries = outer{c.names.Local(layout.expr + "Entries"), results.At(0).Type()}
	c.add(line{text: fmt.Sprintf("%s, %s := %s", entries.expr, layout.expr, call)})
	c.require(fmt.Sprintf("len(%s.Candidates) > 1 && uint(len(%s)-1) < %d", layout.expr, entries.expr, (1<<31-1)/sizeOf(elemOf(entries.typ))))
	c.Types = append(c.Types, entries.typ)
	return entries, layout
}

// member returns the field of p, which has type t, that has a name.
func (c *compiler) member(at ast.Node, p place, t types.Type, name string) (place, types.Type) {
	_, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return c.follow(at, p, t, path)
}

// rangeFunc compiles a loop over a func.
func (c *compiler) rangeFunc(s *ast.RangeStmt, label types.Object) {
	of, ok := c.expr(s.X).(neighbours)
	if !ok {
		c.fail(s.X, "range over a slice or a number, or over Of of components.Neighbours", "the loop is over the func %s", types.ExprString(s.X))
	}
	b := c.b
	read := func(p place, t types.Type, name string) value {
		p, t = c.member(s, p, t, name)
		return c.load(s, p, t)
	}
	entries, layout := c.layout(of.lists)
	rows, rowsType := c.member(s, layout, layout.typ, "Rows")
	row, rowType, entryType := c.index(s, rows, rowsType, of.row), elemOf(rowsType), elemOf(entries.typ)
	first, table := read(row, rowType, "First").(scalar), c.param(c.pointer(entries.expr, "0").Expr, "*byte", 8)
	count, candidates := read(row, rowType, "Count").(scalar), c.param(c.pointer(layout.expr+".Candidates", "0").Expr, "*byte", 8)
	entry := func(index *ir.Value) lookup {
		return lookup{table: table, offsets: b.Op(ir.Mul, ir.I32, index, b.Int(ir.I32, uint64(sizeOf(entryType))))}
	}
	from := read(entry(read(row, rowType, "Entry").(scalar).v), entryType, "Position").(tuple)
	widths, radius2 := read(layout, layout.typ, "Width").(tuple), read(layout, layout.typ, "Radius2").(scalar)

	candidate := func(k *ir.Value) lookup {
		return entry(b.Make(ir.Instr{Op: ir.Gather, Param: candidates, Mem: ir.Mem{Size: 4}, Scale: 4}, b.Op(ir.Add, ir.I32, first.v, k)))
	}
	offsetOf := func(p lookup) tuple { return c.offset(from, read(p, entryType, "Position").(tuple), widths) }

	// Finding an offset and using it are two long chains, so each iteration finds the next one's.
	_, offsetType := c.member(s, entry(b.Zero()), entryType, "Position")
	done, coming := c.variable(scalar{v: b.Zero(), kind: int32Kind}).(*cell), c.variable(offsetOf(candidate(b.Zero())))
	test := func() {
		more := b.Op(ir.Lt, ir.I32, c.state.get(done).(scalar).v, count.v)
		c.branch(s, more, nil, func() { c.branchStmt(&ast.BranchStmt{Tok: token.BREAK}) })
	}
	c.within(breaks, label, func() {
		test()
		c.repeat(s, nil, label, func(loop *ir.Loop) {
			k, offset := c.state.get(done).(scalar).v, c.load(s, coming, offsetType).(tuple)
			other, next := candidate(k), lookup{table: table}
			other.listed = listed{&ir.Cursor{Param: candidates, Loop: loop, Stride: 4}, first.v, sizeOf(entryType)}
			next.listed = listed{&ir.Cursor{Param: c.param(c.pointer(layout.expr+".Candidates", "1").Expr, "*byte", 8), Loop: loop, Stride: 4}, first.v, sizeOf(entryType)}
			c.store(s, coming, offsetType, offsetOf(next))
			c.state.set(done, scalar{v: b.Op(ir.Add, ir.I32, k, b.Int(ir.I32, 1)), kind: int32Kind})
			c.branch(s, b.Op(ir.Le, ir.F64, c.square(offset), radius2.v), func() {
				c.arms-- // the body is no rare branch
				c.rangeVariable(s, s.Key, func() value { return tuple{pointer{other}, offset} })
				c.iteration(label, s.Body)
				c.arms++
			}, nil)
			if c.state != nil {
				test()
			}
		})
	})
}

// offset returns the short way between two positions.
func (c *compiler) offset(from, to, widths tuple) (offset tuple) {
	b := c.b
	for axis := range from {
		// Adding the negative of the start, with 0 for either zero, never gives -0.
		d := b.Op(ir.Add, ir.F64, to[axis].(scalar).v, b.Op(ir.Sub, ir.F64, b.Zero(), from[axis].(scalar).v))
		// The turns are -1, 0 or 1, so their product with the width is exact.
		width := widths[axis].(scalar).v
		perWidth := b.AndNot(b.Op(ir.Div, ir.F64, b.Float(ir.F64, -1), width), b.Op(ir.Eq, ir.F64, width, b.Zero()))
		d = b.Op(ir.FMA, ir.F64, b.Op(ir.RoundEven, ir.F64, b.Op(ir.Mul, ir.F64, d, perWidth)), width, d)
		offset = append(offset, scalar{v: d, kind: float64Kind})
	}
	return offset
}

// square returns the dot product of a vector with itself, as Vec3.Dot makes it, so that a loop which needs it shares it.
func (c *compiler) square(v tuple) *ir.Value {
	term := func(axis int) scalar { return c.binary(token.MUL, v[axis].(scalar), v[axis].(scalar)) }
	return c.binary(token.ADD, c.binary(token.ADD, term(0), term(1)), term(2)).v
}
