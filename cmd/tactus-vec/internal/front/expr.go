package front

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// exprs evaluates a list, which may be one call with several results.
func (c *compiler) exprs(list []ast.Expr) (values []value) {
	if len(list) == 1 {
		if _, several := c.frame.info.TypeOf(list[0]).(*types.Tuple); several {
			if _, isCall := ast.Unparen(list[0]).(*ast.CallExpr); !isCall {
				c.fail(list[0], toRare, "%s has no vector form", types.ExprString(list[0]))
			}
			return c.expr(list[0]).(tuple)
		}
	}
	defer c.ahead(list...)()
	for _, e := range list {
		values = append(values, c.expr(e))
	}
	return values
}

func (c *compiler) scalar(e ast.Expr) scalar { return c.number(e, c.expr(e)) }

func (c *compiler) number(at ast.Expr, v value) scalar {
	x, ok := v.(scalar)
	if !ok {
		c.fail(at, toNumber, "%s, of type %s, cannot be held in a vector", types.ExprString(at), c.typeName(c.typeOf(at)))
	}
	return x
}

func (c *compiler) expr(e ast.Expr) value {
	switch tv := c.frame.info.Types[e]; {
	case tv.Value != nil:
		return c.constant(tv.Value, c.typeOf(e))
	case tv.IsNil():
		return opaque{from: null}
	}
	if v := c.madeAhead(e); v != nil {
		return v
	}
	if !isEager(c.frame.info, e) {
		defer c.ahead(e)()
	}
	if f := c.function(e); f != nil {
		return f
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return c.load(e, c.place(e), c.typeOf(e))
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return pointer{c.place(e.X)}
		}
		return c.unary(e.Op, c.scalar(e.X))
	case *ast.BinaryExpr:
		return c.binaryExpr(e)
	case *ast.CallExpr:
		return c.call(e)
	case *ast.CompositeLit:
		return c.composite(e, c.typeOf(e))
	case *ast.SliceExpr:
		return c.slice(e)
	}
	c.fail(e, toRare, "%s has no vector form", types.ExprString(e))
	return nil
}

func (c *compiler) constant(v constant.Value, t types.Type) value {
	c.Types = append(c.Types, t)
	k, ok := kindOf(t)
	switch {
	case v.Kind() == constant.String:
		return opaque{from: outer{v.ExactString(), t}}
	case !ok:
		return opaque{}
	case k.class == boolean:
		return scalar{v: c.b.Bool(constant.BoolVal(v)), kind: k}
	case k.class == float:
		f, _ := constant.Float64Val(constant.ToFloat(v))
		if k.size == 4 {
			short, _ := constant.Float32Val(constant.ToFloat(v))
			f = float64(short)
		}
		return scalar{v: c.b.Float(k.typ(), f+0), kind: k} // no constant is -0
	}
	bits, exact := constant.Uint64Val(constant.ToInt(v))
	if !exact {
		n, _ := constant.Int64Val(constant.ToInt(v))
		bits = uint64(n)
	}
	return scalar{v: c.b.Int(k.typ(), bits), kind: k}
}

func (c *compiler) binaryExpr(e *ast.BinaryExpr) value {
	if e.Op == token.LAND || e.Op == token.LOR {
		return c.logical(e.Y, e.Op, c.scalar(e.X), func() scalar { return c.scalar(e.Y) })
	}
	both := c.exprs([]ast.Expr{e.X, e.Y})
	switch e.Op {
	case token.EQL:
		return c.equal(e, c.typeOf(e.X), both[0], both[1])
	case token.NEQ:
		return c.unary(token.NOT, c.equal(e, c.typeOf(e.X), both[0], both[1]))
	}
	return c.binary(e.Op, c.number(e.X, both[0]), c.number(e.Y, both[1]))
}

// logical evaluates y only for the rows that x does not decide, since it may panic or be rare.
func (c *compiler) logical(at ast.Node, op token.Token, x scalar, y func() scalar) scalar {
	undecided, second := x.v, scalar{v: c.b.Bool(op == token.LOR)}
	if op == token.LOR {
		undecided = c.b.Not(x.v)
	}
	c.branch(at, undecided, func() { second = y() }, nil)
	if c.state == nil {
		panic(c.last)
	}
	if op == token.LOR {
		return scalar{v: c.b.Or(x.v, second.v), kind: boolKind}
	}
	return scalar{v: c.b.And(x.v, second.v), kind: boolKind}
}

// equal compares two values, of which x has type t.
func (c *compiler) equal(at ast.Node, t types.Type, x, y value) scalar {
	if same(x, opaque{from: null}) {
		x, y = y, x
	}
	if p, ok := asPointer(x); ok && same(y, opaque{from: null}) {
		_, isNil := c.target(p.to)
		return scalar{v: isNil, kind: boolKind}
	}
	switch x := x.(type) {
	case scalar:
		if y, ok := y.(scalar); ok {
			return c.binary(token.EQL, x, y)
		}
	case tuple:
		if y, ok := y.(tuple); ok {
			all := c.b.Ones()
			for i := range x {
				if s, isStruct := t.Underlying().(*types.Struct); !isStruct || s.Field(i).Name() != "_" {
					part, _ := partOf(t, i)
					all = c.b.And(all, c.equal(at, part, x[i], y[i]).v)
				}
			}
			return scalar{v: all, kind: boolKind}
		}
	}
	a, knowsX := outerOf(x)
	b, knowsY := outerOf(y)
	if knowsX && same(y, opaque{from: null}) {
		return c.let(boolKind, "%s == nil", a.expr)
	}
	if !knowsX || !knowsY || holdsInterface(a.typ) || holdsInterface(b.typ) { // comparing interfaces can panic
		c.fail(at, toNumber, "what is compared cannot be held in a vector")
	}
	return c.let(boolKind, "%s == %s", a.expr, b.expr)
}

func holdsInterface(t types.Type) bool {
	if array, ok := t.Underlying().(*types.Array); ok {
		return holdsInterface(array.Elem())
	}
	all, _ := parts(t)
	return types.IsInterface(t) || slices.ContainsFunc(all, holdsInterface)
}

// place returns where e is. What has no address is put in a new variable.
func (c *compiler) place(e ast.Expr) place {
	info := c.frame.info
	if !isEager(info, e) {
		defer c.ahead(e)()
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.place(e.X)
	case *ast.Ident:
		if v, ok := info.ObjectOf(e).(*types.Var); ok {
			if p := c.frame.vars[v]; p != nil {
				return p
			}
			return c.outerVariable(e, v)
		}
	case *ast.StarExpr:
		return c.deref(e, c.expr(e.X), c.typeOf(e))
	case *ast.IndexExpr:
		p, t := c.place(e.X), c.typeOf(e.X)
		if _, isMap := t.Underlying().(*types.Map); isMap {
			c.fail(e, "use a slice or an array, or "+toRare, "a map is used")
		}
		return c.index(e, p, t, c.scalar(e.Index))
	case *ast.SelectorExpr:
		selection := info.Selections[e]
		if selection == nil {
			return c.place(e.Sel)
		}
		if selection.Kind() == types.FieldVal {
			c.Members = append(c.Members, Member{c.typeOf(e.X), selection.Obj(), selection.Index()})
			p, _ := c.follow(e, c.place(e.X), c.typeOf(e.X), selection.Index())
			return p
		}
	default:
		return c.variable(c.expr(e))
	}
	if info.Types[e].Value == nil && c.function(e) == nil {
		c.fail(e, toRare, "%s has no vector form", types.ExprString(e))
	}
	return c.variable(c.expr(e))
}

// follow goes down a path of fields, and through the pointers on the way.
func (c *compiler) follow(at ast.Node, p place, t types.Type, path []int) (place, types.Type) {
	for _, i := range path {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			p, t = c.deref(at, c.load(at, p, t), pointer.Elem()), pointer.Elem()
		}
		p = c.part(at, p, t, i)
		t, _ = partOf(t, i)
	}
	return p, t
}

func (c *compiler) composite(e *ast.CompositeLit, t types.Type) value {
	if to, ok := t.Underlying().(*types.Pointer); ok { // the literal is an element, with its & left out
		return pointer{c.variable(c.composite(e, to.Elem()))}
	}
	all, ok := c.zero(t).(tuple)
	slice, isSlice := t.Underlying().(*types.Slice)
	if !ok && !isSlice {
		c.fail(e, toNumber, "a value of type %s is made", c.typeName(t))
	}
	var list []ast.Expr
	var indexes []int
	next := 0
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			next, element = c.key(pair.Key, t), pair.Value
		}
		list, indexes = append(list, element), append(indexes, next)
		next++
	}
	for i, v := range c.exprs(list) {
		for isSlice && len(all) <= min(indexes[i], maxLeaves) {
			all = append(all, c.zero(slice.Elem()))
		}
		if indexes[i] >= len(all) {
			c.fail(e, toRare, "a slice of more than %d elements is made", maxLeaves)
		}
		part, _ := partOf(t, indexes[i])
		all[indexes[i]] = c.as(list[i], v, part)
	}
	if isSlice {
		return window(c.variable(all).(*local).parts)
	}
	return all
}

func (c *compiler) key(e ast.Expr, t types.Type) int {
	if s, ok := t.Underlying().(*types.Struct); ok {
		return slices.IndexFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Name() == e.(*ast.Ident).Name })
	}
	n, _ := constant.Int64Val(constant.ToInt(c.frame.info.Types[e].Value))
	return int(n)
}

// length returns len of what is at p.
func (c *compiler) length(at ast.Node, p place, t types.Type) scalar {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		c.Types = append(c.Types, t)
		return c.constantInt(int(array.Len()))
	}
	v := c.load(at, p, t)
	if w, ok := v.(window); ok {
		return c.constantInt(len(w))
	}
	from, ok := outerOf(v)
	if _, isSlice := t.Underlying().(*types.Slice); !ok || !isSlice {
		c.fail(at, "use an array, or "+toRare, "the length of a %s is needed", c.typeName(t))
	}
	return c.let(intKind, "len(%s)", from.expr)
}

// storedLength returns len of a slice or a string that lies in a row.
func (c *compiler) storedLength(at ast.Node, p place, t types.Type) (n value, ok bool) {
	if _, isSlice := t.Underlying().(*types.Slice); !isSlice && t.Underlying() != types.Typ[types.String] {
		return nil, false
	}
	held, _ := c.load(at, p, t).(opaque)
	switch held.from.(type) {
	case field, stream, lookup: // it is the second word
		words := types.NewArray(types.Typ[types.Int], 2)
		return c.load(at, c.part(at, held.from, words, 1), words.Elem()), true
	}
	return nil, false
}

// slice makes a window if the length is constant, and otherwise leaves the slicing to Go.
func (c *compiler) slice(e *ast.SliceExpr) value {
	defer c.ahead(e.X, e.Low, e.High, e.Max)()
	p, t := c.place(e.X), c.typeOf(e.X)
	low, high := c.constantInt(0), c.length(e.X, p, t)
	length := high
	if e.Low != nil {
		low = c.convert(c.scalar(e.Low), intKind)
	}
	if e.High != nil {
		high = c.convert(c.scalar(e.High), intKind)
	}
	from, isOuter := p.(outer)
	if cl, ok := p.(*cell); ok {
		from, isOuter = outerOf(c.state.get(cl))
	}
	if bounds := c.allTexts([]scalar{low, high, length}); isOuter && bounds != nil && e.Max == nil {
		if _, isPointer := t.Underlying().(*types.Pointer); isPointer {
			c.require(from.expr + " != nil")
		}
		if e.Low == nil && e.High == nil {
			return opaque{from: outer{from.expr + map[bool]string{false: "[:]"}[length.v.Op != ir.Const], c.typeOf(e)}}
		}
		a, b := c.let(intKind, "%s", bounds[0]).text, c.let(intKind, "%s", bounds[1]).text
		c.require("0 <= " + a + " && " + a + " <= " + b + " && " + b + " <= " + c.text(length))
		return opaque{from: outer{from.expr + "[" + a + ":" + b + "]", c.typeOf(e)}}
	}
	loop, start, startOK := c.linear(low.v)
	other, end, endOK := c.linear(high.v)
	n := end.constant - start.constant
	if !startOK || !endOK || loop != other || start.terms != end.terms || start.scale != end.scale || n < 1 || n > maxLeaves || e.Max != nil && !same(c.convert(c.scalar(e.Max), intKind), high) {
		c.fail(e, "index the slice itself", "a slice is made whose length is not a constant")
	}
	w := make(window, n)
	for i := range w {
		w[i] = c.index(e, p, t, c.binary(token.ADD, low, c.constantInt(i)))
	}
	return w
}
