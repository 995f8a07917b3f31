package front

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// offset is a number that Go knows: a sum of variables, each with its sign, and a constant.
type offset struct {
	terms    string
	constant int
}

func (o offset) plus(base string) string {
	if o.constant == 0 {
		return base + o.terms
	}
	return fmt.Sprintf("%s%s%+d", base, o.terms, o.constant)
}

// linear reads an index as the counter of a loop plus an offset.
func (c *compiler) linear(v *ir.Value) (loop *ir.Loop, o offset, ok bool) {
	switch {
	case v.Op == ir.Const:
		return nil, offset{constant: int(v.Int(ir.I64))}, v.Int(ir.I64) == int64(int16(v.Imm))
	case v.Op == ir.Arg:
		return nil, offset{terms: "+int(" + v.Param.Expr + ")"}, true
	case (v.Op == ir.SignExt || v.Op == ir.ZeroExt) && (v.Args[0] == c.row || v.Args[0].Op == ir.Counter):
		return v.Level, o, true
	case v.Type != ir.I64 || v.Op != ir.Add && v.Op != ir.Sub:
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
		if more.constant = -more.constant; more.terms != "" {
			more.terms = "-(0" + more.terms + ")"
		}
	}
	return loop, offset{o.terms + more.terms, o.constant + more.constant}, true
}

// column is a slice that is used at the row's index plus terms, and plus various constants.
type column struct {
	slice, terms string
	cursor       *ir.Cursor
	cells        map[ir.Mem]*cell
}

// use is one access to memory that a written slice might overlap.
type use struct {
	expr    string
	column  *column // nil if the index is not the row's
	offset  offset
	write   bool
	always  bool       // every row comes here
	pointer bool       // expr is a pointer, and not a slice
	elem    types.Type // what it points to, or holds
}

// policy settles what to do with slices that are written, and used at several indexes.
type policy struct {
	only     map[string]offset // any other index is outside the subset
	readOnly map[string]offset // writing is outside the subset
}

func (c *compiler) use(at ast.Node, u use) {
	if home, ok := c.policy.only[u.expr]; ok && (u.column == nil || u.offset.constant != home.constant || (u.offset.terms == "") != (home.terms == "")) {
		c.fail(at, "read from one slice and write to another", "%s is written by the loop, and used here at another index", u.expr)
	}
	if _, ok := c.policy.readOnly[u.expr]; ok && u.write {
		c.fail(at, toRare, "%s is written here, and read at other indexes", u.expr)
	}
	u.always = c.state.mask.IsOnes()
	c.uses = append(c.uses, u)
}

// conflicts returns the slices that are written and used at more than one index,
// each with the index that is most likely to be the main path's.
func (c *compiler) conflicts() map[string]offset {
	found := map[string]offset{}
	for _, slice := range c.Writes {
		rank := func(u use) int {
			return slices.Index([]bool{u.write && u.always, u.write && u.offset == offset{}, u.write, true}, true)
		}
		uses := slices.DeleteFunc(slices.Clone(c.uses), func(u use) bool { return u.expr != slice })
		home := slices.MinFunc(uses, func(a, b use) int { return rank(a) - rank(b) })
		if slices.ContainsFunc(uses, func(u use) bool { return u.column != home.column || u.offset != home.offset }) {
			found[slice] = home.offset
		}
	}
	return found
}

// element returns the place of from[index], where from is a slice or an array outside the loop.
func (c *compiler) element(at ast.Node, from outer, index scalar) place {
	slice, elem := from.expr, elemOf(from.typ)
	array, isArray := from.typ.Underlying().(*types.Array)
	if isArray {
		slice += "[:]"
	}
	wide := c.convert(index, intKind)
	if text := c.text(wide); text != "" {
		if wide.v.Op == ir.Const && (wide.v.Int(ir.I64) < 0 || isArray && wide.v.Int(ir.I64) >= array.Len()) {
			c.fail(at, toRare, "the index is out of range")
		}
		c.use(at, use{expr: slice, elem: elem})
		if !isArray || wide.v.Op != ir.Const {
			c.require(fmt.Sprintf("uint(%s) < uint(len(%s))", text, from.expr))
		}
		return outer{from.expr + "[" + text + "]", elem}
	}
	c.Types = append(c.Types, from.typ)
	stride := sizeOf(elem)
	loop, o, ok := c.linear(wide.v)
	switch {
	case ok && loop == c.rows:
		return c.rowOf(at, slice, elem, o)
	case ok && loop != nil && (o.constant == 0 || c.real.find(loop).mask == c.state.mask):
		c.use(at, use{expr: slice, elem: elem})
		start := o.plus("0")
		c.require(fmt.Sprintf("uint(%s) <= uint(len(%s)) && %s <= len(%[2]s)-(%[1]s)", start, from.expr, loop.Count.Expr))
		key := fmt.Sprintf("%s %s %p", slice, start, loop)
		if c.columns[key] == nil {
			c.columns[key] = &column{cursor: &ir.Cursor{Param: c.pointer(slice, start), Loop: loop, Stride: stride}}
		}
		return stream{ir.Mem{Cursor: c.columns[key].cursor}}
	}
	c.use(at, use{expr: slice, elem: elem})
	c.require(fmt.Sprintf("len(%s) >= 1 && len(%[1]s) <= %d", from.expr, (1<<31-1)/max(stride, 1)))
	length := c.let(int32Kind, "int32(len(%s))", from.expr)
	t := lookup{table: c.param(c.pointer(slice, "0").Expr, "*byte", 8), offsets: c.b.Zero()}
	return c.advance(t, index, length.v, stride)
}

func (c *compiler) rowOf(at ast.Node, slice string, elem types.Type, o offset) place {
	key := slice + " " + o.terms
	if c.columns[key] == nil {
		cursor := &ir.Cursor{Param: &ir.Param{}, Loop: c.rows, Stride: sizeOf(elem), Padding: padding(elem)}
		c.columns[key] = &column{slice, o.terms, cursor, map[ir.Mem]*cell{}}
	}
	col := c.columns[key]
	c.use(at, use{expr: slice, column: col, offset: o, elem: elem})
	return field{col, ir.Mem{Cursor: col.cursor, Row: o.constant}}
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

// checkSlices keeps the kernel to the rows that all columns have, and from running
// if what it writes overlaps anything else that it uses.
func (c *compiler) checkSlices() {
	at := c.names.Local("at")
	var done []*column
	for _, u := range c.uses {
		if u.column == nil || slices.Contains(done, u.column) {
			continue
		}
		done = append(done, u.column)
		low, high := u.offset, u.offset
		for _, other := range c.uses {
			if other.column == u.column {
				low.constant, high.constant = min(low.constant, other.offset.constant), max(high.constant, other.offset.constant)
			}
		}
		u.column.cursor.First = low.constant
		*u.column.cursor.Param = *c.pointer(u.expr, low.plus(at))
		if low.terms != "" || low.constant < 0 {
			c.add(line{text: fmt.Sprintf("if %s < 0 {\n%s = %s + 1\nbreak\n}", low.plus(at), c.names.Local("resume"), at)})
		}
		if high.constant = -high.constant; high.terms != "" {
			high.terms = "-(0" + high.terms + ")"
		}
		c.add(c.limit(high.plus("len(" + u.expr + ")")))
	}
	for i, slice := range c.Writes {
		written := c.uses[slices.IndexFunc(c.uses, func(u use) bool { return u.expr == slice && u.write })]
		for _, u := range c.uses {
			test := "Overlap"
			if u.pointer {
				test = "Holds"
			}
			same := u.column == written.column || slices.Contains(c.Writes[:i], u.expr)
			if !same && (!u.pointer || contains(written.elem, u.elem)) {
				c.add(line{text: fmt.Sprintf("if %s(%s, %s) {\nbreak\n}", c.names.Twin(test), slice, u.expr)})
			}
		}
	}
}
