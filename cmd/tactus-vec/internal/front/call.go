package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/kin"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// frame is the marked func, or one call that is being inlined.
type frame struct {
	info     *types.Info
	vars     map[types.Object]place
	typeArgs source.TypeArgs
	fn       *source.Func // nil for a stand-in, and in the marked func

	caller      *frame
	call        *ast.CallExpr
	body        *ast.BlockStmt
	numeric     bool // the call is of a func from numbers to numbers, in math or fmath
	exit        *target
	results     []place
	resultTypes []types.Type
}

// added reports whether f lies in a func of another package than fmath or the standard library's arithmetic.
func (f *frame) added() bool {
	return f != nil && (f.fn != nil && f.fn.Foreign() && !f.numeric || f.caller.added())
}

// closure is a func that is the same for all rows: a literal and the frame around
// it, or a declared func and its receiver.
type closure struct {
	literal *ast.FuncLit
	around  frame

	fn       *types.Func
	typeArgs []types.Type
	receiver value
}

// function returns the func that e names, or nil if e names none.
func (c *compiler) function(e ast.Expr) *closure {
	info := c.frame.info
	switch e := e.(type) {
	case *ast.FuncLit:
		f := &closure{literal: e, around: *c.frame}
		f.around.vars = maps.Clone(f.around.vars)
		return f
	case *ast.IndexExpr:
		if _, generic := info.TypeOf(e.X).(*types.Signature); generic {
			return c.function(e.X)
		}
	case *ast.IndexListExpr:
		return c.function(e.X)
	case *ast.Ident:
		switch obj := info.Uses[e].(type) {
		case *types.Func:
			return &closure{fn: obj, typeArgs: c.frame.typeArgs.All(info.Instances[e].TypeArgs)}
		case *types.Var:
			if _, isFunc := obj.Type().Underlying().(*types.Signature); isFunc && c.frame.vars[obj] == nil {
				return c.funcBeforeLoop(obj)
			}
		}
	case *ast.SelectorExpr:
		switch selection := info.Selections[e]; {
		case selection == nil:
			return c.function(e.Sel)
		case selection.Kind() == types.MethodVal:
			return c.method(e)
		case selection.Kind() == types.MethodExpr:
			if fn := selection.Obj().(*types.Func); fn == fn.Origin() && types.Identical(selection.Recv(), fn.Signature().Recv().Type()) {
				return &closure{fn: fn}
			}
		}
	}
	return nil
}

func (c *compiler) method(e *ast.SelectorExpr) *closure {
	t := c.typeOf(e.X)
	obj, path, _ := types.LookupFieldOrMethod(t, true, c.frame.info.Uses[e.Sel].Pkg(), e.Sel.Name)
	fn := obj.(*types.Func)
	f, receiver := &closure{fn: fn}, fn.Signature().Recv().Type()
	if types.IsInterface(receiver) {
		p := c.problem(e, "call a method of a concrete type, or "+toRare, "%s is called through an interface", types.ExprString(e))
		panic(c.ofCall(p, fn))
	}
	if decl, _ := c.declaration(e, fn); decl == nil && columns[fn.FullName()] == "" {
		return f // the call is refused by name
	}
	c.Members = append(c.Members, Member{t, fn, path})
	p, t := c.follow(e, c.place(e.X), t, path[:len(path)-1])
	to, isPointer := t.Underlying().(*types.Pointer)
	switch _, wantsPointer := receiver.(*types.Pointer); {
	case isPointer == wantsPointer:
		f.receiver = c.load(e, p, t)
	case wantsPointer:
		f.receiver = pointer{p}
	default:
		f.receiver = c.load(e, c.deref(e, c.load(e, p, t), to.Elem()), to.Elem())
	}
	if isPointer {
		t = to.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		f.typeArgs = slices.Collect(named.TypeArgs().Types())
	}
	return f
}

// declaration returns the source of fn, or nil if it is not to be inlined. That of a stand-in has no File.
func (c *compiler) declaration(at ast.Node, fn *types.Func) (*ast.FuncDecl, *source.Func) {
	if isDistribution(fn) {
		return nil, nil
	}
	if decl, info := kin.Find(fn); decl != nil {
		return decl, &source.Func{FuncDecl: decl, Info: info}
	}
	f, err := c.pkg.Func(fn)
	if err == nil && f != nil {
		err = c.pkg.TypeError(f)
	}
	if err != nil {
		panic(fatal{err})
	}
	switch {
	case f == nil || f.Frozen() && f.Has("//go:noinline") || f.Foreign() && f.File.Constraint != "":
		return nil, nil
	case c.pkg.Barred[f] != "":
		c.fail(at, "write what it does in this package, or "+toRare, "%s cannot be inlined: %s", f.Title(), c.pkg.Barred[f])
	case f.File.Constraint != "" && f.File.Constraint != c.fn.File.Constraint:
		c.fail(at, "give both files the same constraint", "%s is in a file with another build constraint", f.Title())
	}
	if !slices.Contains(c.Inlined, f) {
		c.Inlined = append(slices.Clip(c.Inlined), f)
	}
	return f.FuncDecl, f
}

// IsPure reports whether fn is one of those that only compute a number.
func IsPure(fn *types.Func) bool {
	return fn.Signature().Recv() == nil && slices.Contains([]string{"math", "math/bits", source.Module + "/fmath"}, fn.Pkg().Path())
}

func (c *compiler) call(e *ast.CallExpr) value {
	tv := c.frame.info.Types[e.Fun]
	if tv.IsType() {
		return c.conversion(e)
	}
	defer c.ahead(append([]ast.Expr{e.Fun}, e.Args...)...)()
	if tv.IsBuiltin() {
		return c.builtin(e)
	}
	if list, ok := c.listOf(e); ok {
		return list
	}
	name := types.ExprString(e.Fun)
	f, ok := c.expr(e.Fun).(*closure)
	if !ok {
		c.fail(e, "call a func by its name, or "+toRare, "%s may hold any func", name)
	}
	if f.literal != nil {
		callee := f.around
		callee.vars = maps.Clone(callee.vars)
		return c.inline(e, &callee, callee.info.TypeOf(f.literal).(*types.Signature), f.literal.Body, c.exprs(e.Args))
	}
	if f.fn.Pkg() == nil { // error.Error
		c.fail(e, toRare, "%s is called", name)
	}
	if column := columns[f.fn.FullName()]; column != "" && f.receiver != nil {
		return c.columnOf(e, f, column)
	}
	pure := IsPure(f.fn)
	var args []value
	if pure {
		args = c.exprs(e.Args)
		if v, ok := c.library(f.fn, args); ok {
			return v
		}
	}
	decl, declared := c.declaration(e, f.fn)
	if decl == nil {
		panic(c.refusal(e, f.fn))
	}
	if !pure {
		args = c.exprs(e.Args)
	}
	if f.receiver != nil {
		args = append([]value{f.receiver}, args...)
	}
	signature := declared.Object().Signature()
	callee := &frame{info: declared.Info, vars: map[types.Object]place{}, typeArgs: source.Bind(signature, f.typeArgs)}
	if declared.File != nil {
		callee.fn = declared
	}
	callee.numeric = pure && !slices.ContainsFunc(args, func(v value) bool { _, ok := v.(scalar); return !ok })
	return c.inline(e, callee, signature, decl.Body, args)
}

// columns holds the methods that give the same slice whenever they are called, so that
// Go can call them before the kernel. One that takes a row is read from such a slice.
var columns = map[string]string{
	"(*" + source.Module + "/phases.Rows).Entity":   "Entities",
	"(*" + source.Module + "/phases.Rows).Entities": "Entities",
	"(*" + source.Module + "/phases.Rows).Streams":  "Streams",
	"(*" + source.Module + "/space.Line).Streams":   "Streams",
}

func (c *compiler) columnOf(e *ast.CallExpr, f *closure, column string) value {
	owner, ok := outerOf(f.receiver)
	if p, isPointer := f.receiver.(pointer); isPointer {
		owner, ok = p.to.(outer)
	} else if ok {
		c.require(owner.expr + " != nil")
	}
	if !ok {
		c.fail(e, toRare, "%s is called", types.ExprString(e.Fun))
	}
	name := c.temp(owner.expr + "." + column + "()")
	c.add(line{name, fmt.Sprintf("%s := %s.%s()", name, owner.expr, column)})
	if len(e.Args) == 0 {
		return opaque{from: outer{name, c.typeOf(e)}}
	}
	return c.load(e, c.element(e, outer{name, types.NewSlice(c.typeOf(e))}, c.scalar(e.Args[0])), c.typeOf(e))
}

var primitives = map[string]ir.Op{
	"Sqrt": ir.Sqrt, "Abs": ir.Abs, "Floor": ir.Floor, "Ceil": ir.Ceil, "Trunc": ir.Trunc, "RoundToEven": ir.RoundEven, "FMA": ir.FMA,
}

// library calls a func without effects, if that needs no inlining: Go calls it
// when the arguments are the same for all rows, and some are single operations.
func (c *compiler) library(fn *types.Func, args []value) (value, bool) {
	results := fn.Signature().Results()
	if results.Len() != 1 || !fn.Exported() || strings.HasPrefix(fn.Name(), "Rem") && fn.Pkg().Name() == "bits" { // those can panic
		return nil, false
	}
	k, _ := kindOf(results.At(0).Type())
	var operands []scalar
	var vectors []*ir.Value
	for _, a := range args {
		x, ok := a.(scalar)
		if !ok {
			return nil, false
		}
		operands, vectors = append(operands, x), append(vectors, x.v)
	}
	isMath := fn.Pkg().Path() == "math"
	casts := isMath && strings.HasSuffix(fn.Name(), "bits")
	texts := c.allTexts(operands)
	if casts || isMath && fn.Name() == "Inf" { // these must stay constants
		texts = c.texts(operands...)
	}
	switch op, isPrimitive := primitives[fn.Name()]; {
	case texts != nil && isMath && fn.Name() == "Hypot":
		return c.let(k, "%s(%s, %s)", c.names.Twin("Hypot"), texts[0], texts[1]), true
	case texts != nil:
		return c.let(k, c.names.Of(fn)+"("+strings.Repeat("%s, ", len(texts)-1)+"%s)", texts...), true
	case casts:
		return scalar{v: vectors[0], kind: k}, true
	case isMath && isPrimitive:
		return scalar{v: c.b.Op(op, ir.F64, vectors...), kind: float64Kind}, true
	}
	return nil, false
}

func (c *compiler) inline(e *ast.CallExpr, callee *frame, signature *types.Signature, body *ast.BlockStmt, args []value) value {
	depth := 0
	for f := c.frame; f != nil; f = f.caller {
		if f.body == body {
			depth++
		}
	}
	// A func may be given itself as an argument, or recurse on a constant.
	if depth > 0 && !c.state.mask.IsOnes() && c.arms > 0 || depth > 16 {
		c.fail(e, "write a loop, or "+toRare, "%s is recursive", types.ExprString(e.Fun))
	}
	params := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		params = slices.Insert(params, 0, signature.Recv())
	}
	if last := len(params) - 1; signature.Variadic() && e.Ellipsis == token.NoPos {
		args = append(args[:last:last], window(c.variable(tuple(args[last:])).(*local).parts))
	}
	callee.caller, callee.call, callee.body, callee.results, callee.resultTypes = c.frame, e, body, nil, nil
	for i, p := range params {
		callee.vars[p] = c.variable(c.as(e, args[i], callee.typeArgs.Concrete(p.Type())))
	}
	for r := range signature.Results().Variables() {
		t := callee.typeArgs.Concrete(r.Type())
		callee.vars[r] = c.variable(c.zero(t))
		callee.results, callee.resultTypes = append(callee.results, callee.vars[r]), append(callee.resultTypes, t)
	}
	c.frame = callee
	c.within(returns, nil, func() {
		callee.exit = c.targets[len(c.targets)-1]
		c.block(body.List)
	})
	c.frame = callee.caller
	if c.state == nil {
		panic(c.last)
	}
	results := make(tuple, len(callee.results))
	for i, p := range callee.results {
		results[i] = c.load(e, p, callee.resultTypes[i])
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

func (c *compiler) conversion(e *ast.CallExpr) value {
	v, t := c.expr(e.Args[0]), c.typeOf(e)
	c.Types = append(c.Types, t)
	if k, ok := kindOf(t); ok {
		return c.convert(c.number(e.Args[0], v), k)
	}
	from, to := c.typeOf(e.Args[0]).Underlying(), t.Underlying()
	if a, ok := from.(*types.Pointer); ok {
		if b, ok := to.(*types.Pointer); ok {
			from, to = a.Elem().Underlying(), b.Elem().Underlying()
		}
	}
	if !alike(from, to) {
		c.fail(e, toNumber, "a value is converted to %s", c.typeName(t))
	}
	return v
}

func (c *compiler) builtin(e *ast.CallExpr) value {
	switch name := types.ExprString(ast.Unparen(e.Fun)); name {
	case "len":
		p, t := c.place(e.Args[0]), c.typeOf(e.Args[0])
		if n, ok := c.storedLength(e, p, t); ok {
			return n
		}
		return c.length(e, p, t)
	case "min", "max":
		args := c.exprs(e.Args)
		x := c.number(e.Args[0], args[0])
		for i, y := range args[1:] {
			x = c.extreme(name, x, c.number(e.Args[i+1], y))
		}
		return x
	default:
		c.fail(e, toRare, "%s is called", name)
		return nil
	}
}
