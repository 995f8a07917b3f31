package gofile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"unicode"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// instance is a func, with the type arguments of one use of it. The copy of a generic
// func stays generic, but it rounds, converts and calls as those types need.
type instance struct {
	*source.Func
	args []types.Type
}

func (in instance) is(other instance) bool {
	return in.Func == other.Func && fmt.Sprint(in.args) == fmt.Sprint(other.args)
}

func (in instance) typeArgs() source.TypeArgs { return source.Bind(in.Object().Signature(), in.args) }

// typeOf returns the type that e has in this instance.
func (in instance) typeOf(e ast.Expr) types.Type {
	if t := in.Info.TypeOf(e); t != nil {
		return in.typeArgs().Concrete(t)
	}
	return types.Typ[types.Invalid]
}

func has(t types.Type, flag types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&flag != 0
}

// isProduct reports whether n may be fused with a sum. A quotient may, since the
// compiler makes a product of it if the divisor is a power of two.
func (in instance) isProduct(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		return (n.Op == token.MUL || n.Op == token.QUO) && in.Info.Types[n].Value == nil && has(in.typeOf(n), types.IsFloat)
	case *ast.AssignStmt:
		if element, ok := ast.Unparen(n.Lhs[0]).(*ast.IndexExpr); ok {
			if _, isMap := in.typeOf(element.X).Underlying().(*types.Map); isMap {
				return false // it is rounded on its way into the map
			}
		}
		return (n.Tok == token.MUL_ASSIGN || n.Tok == token.QUO_ASSIGN) && has(in.typeOf(n.Lhs[0]), types.IsFloat)
	}
	return false
}

// rounds reports whether call is the conversion of a product to a float.
func (in instance) rounds(call *ast.CallExpr) bool {
	return in.Info.Types[call.Fun].IsType() && has(in.Info.TypeOf(call), types.IsFloat) && in.isProduct(ast.Unparen(call.Args[0]))
}

// truncates reports whether call is the conversion of a float to an integer.
func (in instance) truncates(call *ast.CallExpr) bool {
	return in.Info.Types[call.Fun].IsType() && in.Info.Types[call.Args[0]].Value == nil &&
		has(in.typeOf(call), types.IsInteger) && has(in.typeOf(call.Args[0]), types.IsFloat)
}

// isHypot reports whether obj is math.Hypot, which has a product that other processors fuse.
func isHypot(obj types.Object) bool {
	return source.IsGlobal(obj) && obj.Pkg().Path() == "math" && obj.Name() == "Hypot"
}

// throughTypeParam reports whether e selects a method of a type parameter.
func (in instance) throughTypeParam(e *ast.SelectorExpr) bool {
	_, is := types.Unalias(in.Info.TypeOf(e.X)).(*types.TypeParam)
	return is
}

// method returns the method that e selects in this instance, and the path to it.
func (in instance) method(e *ast.SelectorExpr) (*types.Func, []int) {
	obj, path, _ := types.LookupFieldOrMethod(in.typeOf(e.X), true, in.Info.Uses[e.Sel].Pkg(), e.Sel.Name)
	fn, _ := obj.(*types.Func)
	return fn, path
}

// callee returns the helper that a name or a selector in from stands for, if it could be copied.
func (g *generator) callee(from instance, n ast.Node) (callee instance, ok bool) {
	var fn *types.Func
	switch n := n.(type) {
	case *ast.Ident:
		fn, _ = from.Info.Uses[n].(*types.Func)
		if fn != nil && fn.Signature().Recv() != nil {
			return callee, false
		}
		callee.args = from.typeArgs().All(from.Info.Instances[n].TypeArgs)
	case *ast.SelectorExpr:
		selection := from.Info.Selections[n]
		if selection == nil || from.throughTypeParam(n) && (selection.Kind() != types.MethodVal || !g.pkg.CanSpell(from.typeOf(n.X)) || !g.pkg.CanSpell(from.Info.TypeOf(n))) {
			return callee, false
		}
		fn, _ = from.method(n)
		if fn != nil {
			receiver, _ := source.Pointee(fn.Signature().Recv().Type())
			if named, ok := types.Unalias(receiver).(*types.Named); ok {
				callee.args = slices.Collect(named.TypeArgs().Types())
			}
		}
	}
	if fn == nil || fn.Pkg() == nil {
		return callee, false
	}
	// What another package exports is called as it is, unless the assembly has it too.
	inlined := func(f *source.Func) bool { return f.Object().FullName() == fn.Origin().FullName() }
	if fn.Pkg() != g.pkg.Types && g.pkg.CanName(fn) && !slices.ContainsFunc(g.inlined, inlined) {
		return callee, false
	}
	f, _ := g.pkg.Func(fn) // the package has been loaded if it can be
	callee.Func = f
	return callee, f != nil && !f.Frozen() && (f.File.Constraint == "" || !f.Foreign() && f.File.Constraint == g.file.Constraint)
}

// mustCopy reports whether the generated file cannot call a helper as it is.
func (g *generator) mustCopy(helper instance) bool {
	return !g.pkg.CanName(helper.Object()) || g.mayDiffer(helper)
}

// mayDiffer reports whether a helper, or one that it leads to, could give other bits on another processor.
func (g *generator) mayDiffer(helper instance) bool {
	queue := []instance{helper}
	for i := 0; i < len(queue); i++ {
		in, rounded := queue[i], map[ast.Node]bool{}
		for n := range ast.Preorder(in.Body) {
			switch n := n.(type) {
			case *ast.CallExpr:
				if in.truncates(n) {
					return true
				}
				if in.rounds(n) {
					rounded[ast.Unparen(n.Args[0])] = true
				}
			case *ast.Ident:
				if isHypot(in.Info.Uses[n]) {
					return true
				}
			}
			if in.isProduct(n) && !rounded[n] {
				return true
			}
			if next, ok := g.callee(in, n); ok && !slices.ContainsFunc(queue, next.is) {
				queue = append(queue, next)
			}
		}
	}
	return false
}

// copyOf returns the name of a helper's copy, which is written later.
func (g *generator) copyOf(helper instance) string {
	i := slices.IndexFunc(g.copies, func(c *copier) bool { return c.is(helper) })
	if i < 0 {
		c, letters := g.copier(helper), []rune(helper.Name.Name)
		letters[0] = unicode.ToLower(letters[0])
		c.neededBy = g.writing
		c.name = g.names.Global(string(letters) + "For" + g.title)
		i, g.copies = len(g.copies), append(g.copies, c)
	}
	return g.copies[i].name
}
