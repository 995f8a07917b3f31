package front

import (
	"fmt"
	"go/ast"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// offset is how an index follows from the counter of a loop: that times scale, plus a
// sum of variables that Go knows, each with its sign, plus a constant.
type offset struct {
	scale    int
	terms    string
	constant int
}

// at writes the index for a counter.
func (o offset) at(counter string) string {
	if o.scale > 1 {
		counter = fmt.Sprint(o.scale, "*", counter)
	}
	if o.constant == 0 {
		return counter + o.terms
	}
	return fmt.Sprintf("%s%s%+d", counter, o.terms, o.constant)
}

func (o offset) times(n int) offset {
	switch {
	case o.terms == "":
	case n == -1:
		o.terms = "-(0" + o.terms + ")"
	default:
		o.terms = fmt.Sprintf("%+d*(0%s)", n, o.terms)
	}
	return offset{n * o.scale, o.terms, n * o.constant}
}

// maxScale is the most by which the index of a row may be multiplied.
const maxScale = 64

// linear reads an index as an offset from the counter of a loop.
func (c *compiler) linear(v *ir.Value) (loop *ir.Loop, o offset, ok bool) {
	switch {
	case v.Op == ir.Const:
		return nil, offset{constant: int(v.Int(ir.I64))}, v.Int(ir.I64) == int64(int16(v.Imm))
	case v.Op == ir.Arg:
		return nil, offset{terms: "+int(" + v.Param.Expr + ")"}, true
	case (v.Op == ir.SignExt || v.Op == ir.ZeroExt) && (v.Args[0] == c.row || v.Args[0].Op == ir.Counter):
		return v.Level, offset{scale: 1}, true
	case v.Type != ir.I64:
		return nil, o, false
	case v.Op == ir.Shl || v.Op == ir.Mul && v.Args[1].Op == ir.Const:
		n := uint64(1) << v.Imm
		if v.Op == ir.Mul {
			n = v.Args[1].Imm
		}
		loop, o, ok = c.linear(v.Args[0])
		return loop, o.times(int(n)), ok && loop == c.rows && n <= maxScale && int(n)*o.scale <= maxScale
	case v.Op != ir.Add && v.Op != ir.Sub:
		return nil, o, false
	}
	loop, o, ok = c.linear(v.Args[0])
	other, more, alsoOK := c.linear(v.Args[1])
	if !ok || !alsoOK || other != nil && (loop != nil || v.Op == ir.Sub) {
		return nil, o, false
	}
	if other != nil {
		loop = other
	}
	if v.Op == ir.Sub {
		more = more.times(-1)
	}
	return loop, offset{o.scale + more.scale, o.terms + more.terms, o.constant + more.constant}, true
}

// column is a slice that is used at one offset from the row's index, but for the
// constant. To the kernel, a row of it is the step elements up to the next row's.
type column struct {
	slice  string
	elem   types.Type
	offset offset // with no constant
	step   int
	cursor *ir.Cursor
	cells  map[ir.Mem]*cell
}

// row returns the Mem.Row that holds the element at a constant past the row's own.
func (col *column) row(constant int) int {
	return (constant - (constant%col.step+col.step)%col.step) / col.step
}

// element returns the place of from[index], where from is a slice or an array outside the loop.
func (c *compiler) element(at ast.Node, from outer, index scalar) place {
	slice, elem := from.expr, elemOf(from.typ)
	array, isArray := from.typ.Underlying().(*types.Array)
	if isArray {
		slice += "[:]"
	}
	wide, mention := c.convert(index, intKind), use{span: span{slice: slice}, elem: elem}
	if text := c.text(wide); text != "" {
		if wide.v.Op == ir.Const && (wide.v.Int(ir.I64) < 0 || isArray && wide.v.Int(ir.I64) >= array.Len()) {
			c.fail(at, toRare, "the index is out of range")
		}
		c.use(at, mention)
		if !isArray || wide.v.Op != ir.Const {
			c.require(fmt.Sprintf("uint(%s) < uint(len(%s))", text, from.expr))
		}
		if wide.v.Op == ir.Const {
			text = fmt.Sprint(wide.v.Int(ir.I64))
		}
		expr := from.expr + "[" + text + "]"
		c.inside[expr] = span{slice, 0, sizeOf(elem)}
		return outer{expr, elem}
	}
	c.Types = append(c.Types, from.typ)
	stride := sizeOf(elem)
	loop, o, ok := c.linear(wide.v)
	if ok && loop == c.rows {
		return c.rowOf(at, slice, elem, o)
	}
	mention.varies = true
	c.use(at, mention)
	if ok && loop != nil && (o.constant == 0 || c.real.find(loop).mask == c.state.mask) {
		start := o.at("0")
		c.require(fmt.Sprintf("uint(%s) <= uint(len(%s)) && %s <= len(%[2]s)-(%[1]s)", start, from.expr, loop.Count.Expr))
		key := fmt.Sprintf("%s %s %p", slice, start, loop)
		if c.columns[key] == nil {
			c.columns[key] = &column{cursor: &ir.Cursor{Param: c.pointer(slice, start), Loop: loop, Stride: stride}}
		}
		return stream{ir.Mem{Cursor: c.columns[key].cursor}, slice}
	}
	c.require(fmt.Sprintf("len(%s) >= 1 && len(%[1]s) <= %d", from.expr, (1<<31-1)/max(stride, 1)))
	length := c.let(int32Kind, "int32(len(%s))", from.expr)
	if isArray {
		length.v = c.b.Int(ir.I32, uint64(array.Len()))
	}
	t := lookup{table: c.param(c.pointer(slice, "0").Expr, "*byte", 8), offsets: c.b.Zero(), slice: slice, index: c.convert(index, int32Kind).v}
	return c.advance(t, index, length.v, stride)
}

func (c *compiler) rowOf(at ast.Node, slice string, elem types.Type, o offset) place {
	key, step := fmt.Sprint(slice, " ", o.scale, o.terms), o.scale*c.Stride
	if c.columns[key] == nil {
		cursor := &ir.Cursor{Param: &ir.Param{}, Loop: c.rows, Stride: step * sizeOf(elem), Padding: padding(elem, step)}
		c.columns[key] = &column{slice, elem, offset{o.scale, o.terms, 0}, step, cursor, map[ir.Mem]*cell{}}
	}
	col := c.columns[key]
	c.use(at, use{span: span{slice: slice}, column: col, constant: o.constant, elem: elem, varies: true})
	row := col.row(o.constant)
	return field{col, ir.Mem{Cursor: col.cursor, Row: row, Offset: (o.constant - row*step) * sizeOf(elem)}}
}

// advance moves a lookup by index elements, of which there are length.
func (c *compiler) advance(t lookup, index scalar, length *ir.Value, stride int) lookup {
	inside := c.b.And(c.checkIndex(index, length), c.convert(index, int32Kind).v)
	t.offsets = c.b.Op(ir.Add, ir.I32, t.offsets, c.b.Op(ir.Mul, ir.I32, inside, c.b.Int(ir.I32, uint64(stride))))
	t.listed = listed{}
	return t
}

// checkIndex bails if an index is out of range, and returns the lanes where it is not.
func (c *compiler) checkIndex(index scalar, length *ir.Value) *ir.Value {
	if index.kind.size == 8 {
		length = c.b.Op(ir.SignExt, ir.I64, length)
	}
	inside := c.b.Op(ir.ULt, index.kind.typ(), index.v, length)
	c.panicsIf(c.b.Not(inside))
	return inside
}

// boundColumn keeps the kernel to the rows that a column has.
func (c *compiler) boundColumn(col *column) {
	at, first, last := c.names.Local("at"), 1<<30, -1<<30
	for _, u := range c.uses {
		if u.column == col {
			first, last = min(first, col.row(u.constant)), max(last, col.row(u.constant))
		}
	}
	low, high := col.offset, col.offset
	low.constant, high.constant = first*col.step, (last+1)*col.step-high.scale
	col.cursor.First = first
	*col.cursor.Param = *c.pointer(col.slice, low.at(at))
	if low.terms != "" || low.constant < 0 {
		c.add(line{text: fmt.Sprintf("if %s < 0 {\n%s = %s + 1\nbreak\n}", low.at(at), c.names.Local("resume"), at)})
	}
	end := high.times(-1).at("len(" + col.slice + ")")
	if high.scale > 1 {
		end = fmt.Sprintf("(%s)/%d", end, high.scale)
	}
	c.add(c.limit(end))
}
