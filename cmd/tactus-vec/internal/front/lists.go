package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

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
	c.require(fmt.Sprintf("uint(len(%s.Candidates)-2) < 1<<29 && uint(len(%s)-1) < %d", layout.expr, entries.expr, (1<<31-1)/sizeOf(elemOf(entries.typ))))
	c.Types = append(c.Types, entries.typ)
	return entries, layout
}

// member returns the field of p, which has type t, that has a name.
func (c *compiler) member(at ast.Node, p place, t types.Type, name string) (place, types.Type) {
	_, path, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return c.follow(at, p, t, path)
}

// read returns the field of p, which has type t, that has a name.
func (c *compiler) read(at ast.Node, p place, t types.Type, name string) value {
	p, t = c.member(at, p, t, name)
	return c.load(at, p, t)
}

// listWalk is what a loop over the lists of a block's rows reads.
type listWalk struct {
	*compiler
	at                    ast.Node
	entries, layout, rows outer
	first, count          *ir.Value
	from                  tuple // the position of the row's own entry
}

func (c *compiler) newListWalk(at ast.Node, of neighbours) *listWalk {
	w := &listWalk{compiler: c, at: at}
	w.entries, w.layout = c.layout(of.lists)
	rows, t := c.member(at, w.layout, w.layout.typ, "Rows")
	w.rows = rows.(outer)
	row := c.index(at, rows, t, of.row)
	w.first, w.count = w.ofRow(row, "First"), w.ofRow(row, "Count")
	w.from = w.position(w.entry(w.ofRow(row, "Entry")))
	if _, inTurn := row.(field); inTurn && c.real == nil {
		w.fetchAhead(c.convert(of.row, int32Kind).v)
	}
	return w
}

func (w *listWalk) int32(n int) *ir.Value { return w.b.Int(ir.I32, uint64(n)) }

// start returns the argument that points to an element of a slice.
func (w *listWalk) start(slice string, index int) *ir.Param {
	return w.param(w.pointer(slice, strconv.Itoa(index)).Expr, "*byte", 8)
}

func (w *listWalk) candidates(from int) *ir.Param { return w.start(w.layout.expr+".Candidates", from) }

// unchecked returns the place of an element whose index is known to be good.
func (w *listWalk) unchecked(of outer, index *ir.Value) lookup {
	offsets := w.b.Op(ir.Mul, ir.I32, index, w.int32(sizeOf(elemOf(of.typ))))
	return lookup{table: w.start(of.expr, 0), offsets: offsets}
}

func (w *listWalk) entry(index *ir.Value) lookup { return w.unchecked(w.entries, index) }

func (w *listWalk) ofRow(row place, name string) *ir.Value {
	return w.read(w.at, row, elemOf(w.rows.typ), name).(scalar).v
}

func (w *listWalk) position(entry lookup) tuple {
	return w.read(w.at, entry, elemOf(w.entries.typ), "Position").(tuple)
}

// candidate returns the entry that is k-th in each list.
func (w *listWalk) candidate(k *ir.Value) lookup {
	in := ir.Instr{Op: ir.Gather, Param: w.candidates(0), Mem: ir.Mem{Size: 4}, Scale: 4}
	return w.entry(w.b.Make(in, w.b.Op(ir.Add, ir.I32, w.first, k)))
}

// current returns the entry that loop has reached in each list, or one that lies ahead of it.
func (w *listWalk) current(loop *ir.Loop, done *ir.Value, ahead int) lookup {
	p := w.candidate(w.b.Op(ir.Add, ir.I32, done, w.int32(ahead)))
	p.listed = listed{&ir.Cursor{Param: w.candidates(ahead), Loop: loop, Stride: 4}, w.first, sizeOf(elemOf(w.entries.typ))}
	return p
}

// fetchAhead asks for the entries and the lists of later rows. The processor foresees
// neither, and lists are too short for it to learn their way. It asks for nothing if there
// are fewer candidates than entries: those were found for this call, and are in the cache.
func (w *listWalk) fetchAhead(row *ir.Value) {
	const rowsAhead, perLine, mostLines = 8, 16, 8
	b, least := w.b, w.names.Twin("Min")
	lines := w.let(intKind, "%s((len(%s.Candidates)/len(%s)+%d)/%d, %d)", least, w.layout.expr, w.entries.expr, perLine-1, perLine, mostLines)
	once := &ir.Loop{Parent: w.body.Loop, Count: w.let(intKind, "%s(%s, 1)", least, lines.text).v.Param}
	eachLine := &ir.Loop{Parent: once, Count: lines.v.Param}
	row = b.Op(ir.Add, ir.I32, b.Make(ir.Instr{Op: ir.Copy, Loop: once}, row), w.int32(rowsAhead))
	later := w.unchecked(w.rows, b.Op(ir.UMin, ir.I32, row, w.let(int32Kind, "int32(%s(len(%s), 1<<27) - 1)", least, w.rows.expr).v))
	line := b.Op(ir.Mul, ir.I32, b.Make(ir.Instr{Op: ir.Counter, Loop: eachLine}), w.int32(perLine))
	prefetch := func(table *ir.Param, scale int, index *ir.Value) ir.Step {
		return ir.Step{Effect: b.Make(ir.Instr{Op: ir.Prefetch, Param: table, Scale: scale}, index)}
	}
	w.steps = append(w.steps, ir.Step{Inner: &ir.Body{Loop: once, Steps: []ir.Step{
		prefetch(w.start(w.entries.expr, 0), sizeOf(elemOf(w.entries.typ)), w.ofRow(later, "Entry")),
		{Inner: &ir.Body{Loop: eachLine, Steps: []ir.Step{prefetch(w.candidates(0), 4, b.Op(ir.Add, ir.I32, w.ofRow(later, "First"), line))}}},
	}}})
}

// rangeFunc compiles a loop over a func.
func (c *compiler) rangeFunc(s *ast.RangeStmt, label types.Object) {
	of, ok := c.expr(s.X).(neighbours)
	if !ok {
		c.fail(s.X, "range over a slice or a number, or over Of of components.Neighbours", "the loop is over the func %s", types.ExprString(s.X))
	}
	b, w := c.b, c.newListWalk(s, of)
	widths, radius2 := c.read(s, w.layout, w.layout.typ, "Width").(tuple), c.read(s, w.layout, w.layout.typ, "Radius2").(scalar)
	offsetOf := func(entry lookup) tuple { return c.offset(w.from, w.position(entry), widths) }
	_, offsetType := c.member(s, w.entry(b.Zero()), elemOf(w.entries.typ), "Position")

	// Finding an offset and using it are two long chains, so each iteration finds the next one's.
	left, coming := c.variable(scalar{v: w.count, kind: int32Kind}).(*cell), c.variable(offsetOf(w.candidate(b.Zero())))
	test := func() {
		more := b.Op(ir.Lt, ir.I32, b.Zero(), c.state.get(left).(scalar).v)
		c.branch(s, more, nil, func() { c.branchStmt(&ast.BranchStmt{Tok: token.BREAK}) })
	}
	c.within(breaks, label, func() {
		test()
		c.repeat(s, nil, label, func(loop *ir.Loop) {
			c.real.trips = w.count
			now, offset := c.state.get(left).(scalar).v, c.load(s, coming, offsetType).(tuple)
			done := b.Op(ir.Sub, ir.I32, w.count, now)
			c.store(s, coming, offsetType, offsetOf(w.current(loop, done, 1)))
			c.state.set(left, scalar{v: b.Op(ir.Sub, ir.I32, now, w.int32(1)), kind: int32Kind})
			c.branch(s, b.Op(ir.Le, ir.F64, c.square(offset), radius2.v), func() {
				c.arms-- // the body is no rare branch
				c.rangeVariable(s, s.Key, func() value { return tuple{pointer{w.current(loop, done, 0)}, offset} })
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
