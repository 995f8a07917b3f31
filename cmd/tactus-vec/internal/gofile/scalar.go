package gofile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/front"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// The scalar form is the user's own text, with each product rounded and each float
// converted to an integer as on amd64. A helper that needs either is copied too.

// copier spells the syntax of one func for the generated file.
type copier struct {
	*generator
	instance
	name     string // of a helper's copy
	neededBy *copier
	renamed  map[types.Object]string
	loops    map[ast.Node]*kernel
	temps    map[ast.Node]string // the variables that hold what has been evaluated ahead
	ordered  map[ast.Node]bool   // what needs no more care for its order
}

func (g *generator) copier(in instance) *copier {
	return &copier{
		generator: g, instance: in,
		loops: map[ast.Node]*kernel{}, temps: map[ast.Node]string{}, ordered: map[ast.Node]bool{},
	}
}

func (c *copier) between(from, to token.Pos) string {
	return string(c.File.Text[c.pkg.Offset(from):c.pkg.Offset(to)])
}

// children returns n as it is written, with text applied to each of its children.
func (c *copier) children(n ast.Node) string {
	var out strings.Builder
	at := n.Pos()
	ast.Inspect(n, func(child ast.Node) bool {
		if _, isComment := child.(*ast.CommentGroup); child != n && child != nil && !isComment {
			out.WriteString(c.between(at, child.Pos()) + c.text(child))
			at = child.End()
		}
		return child == n
	})
	return out.String() + c.between(at, n.End())
}

func (c *copier) list(exprs []ast.Expr) string {
	var texts []string
	for _, e := range exprs {
		texts = append(texts, c.text(e))
	}
	return strings.Join(texts, ", ")
}

func (c *copier) text(n ast.Node) string {
	if k := c.loops[n]; k != nil {
		return c.loop(k)
	}
	if temp := c.temps[n]; temp != "" {
		return temp
	}
	if text, ok := c.inOrder(n); ok {
		return text
	}
	switch n := n.(type) {
	case *ast.Ident:
		return c.identifier(n)
	case *ast.SelectorExpr:
		return c.selector(n)
	case *ast.CallExpr:
		return c.callExpr(n)
	case *ast.CompositeLit:
		if shape := c.hiddenShape(n); shape != "" {
			return c.cast(c.Info.TypeOf(n), shape)
		}
		if keyed := c.keyed(n); keyed != "" {
			return keyed
		}
	case *ast.UnaryExpr:
		if made, ok := ast.Unparen(n.X).(*ast.CompositeLit); ok && c.hiddenShape(made) != "" {
			return fmt.Sprintf("%s[%s](&%s)", c.names.Twin("Cast"), c.names.Spell(c.Info.TypeOf(made)), c.hiddenShape(made))
		}
	case *ast.BinaryExpr:
		if c.isProduct(n) {
			return c.round(c.Info.TypeOf(n), c.children(n))
		}
	case *ast.AssignStmt:
		if c.isProduct(n) { // inOrder has taken any call out of x
			x, y := c.text(n.Lhs[0]), c.text(n.Rhs[0])
			if _, ok := n.Rhs[0].(*ast.BinaryExpr); ok {
				y = "(" + y + ")"
			}
			return x + " = " + c.round(c.Info.TypeOf(n.Lhs[0]), x+" "+n.Tok.String()[:1]+" "+y)
		}
	}
	return c.children(n)
}

func (c *copier) callExpr(call *ast.CallExpr) string {
	switch {
	case c.rounds(call):
		return c.text(call.Fun) + "(" + c.children(ast.Unparen(call.Args[0])) + ")"
	case c.truncates(call):
		return fmt.Sprintf("%s(%s(float64(%s)))", c.text(call.Fun), c.names.Twin(front.Truncation(c.typeOf(call))), c.text(call.Args[0]))
	}
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if text, ok := c.foreignMethod(call, method); ok {
			return text
		}
	}
	return c.children(call)
}

func (c *copier) identifier(id *ast.Ident) string {
	obj := c.Info.ObjectOf(id)
	if name := c.renamed[obj]; name != "" {
		return name
	}
	if callee, ok := c.callee(c.instance, id); ok && c.mustCopy(callee) {
		return c.copyOf(callee)
	}
	switch {
	case isHypot(obj):
		return c.names.Twin("Hypot")
	case source.IsGlobal(obj) && c.pkg.CanName(obj):
		return c.names.Of(obj)
	case source.IsGlobal(obj):
		return c.hiddenName(obj)
	case c.Foreign() && obj != nil && obj.Parent() == types.Universe && c.pkg.Types.Scope().Lookup(id.Name) != nil:
		c.bar(c.Func, "it uses Go's own %s, which this package hides", id.Name)
	}
	return id.Name
}

func (c *copier) selector(e *ast.SelectorExpr) string {
	selection := c.Info.Selections[e]
	if selection == nil {
		return c.identifier(e.Sel)
	}
	callee, ok := c.callee(c.instance, e)
	switch copied := ok && c.mustCopy(callee); {
	case copied && callee.Foreign():
		return c.foreignFunc(e, callee)
	case copied && c.throughTypeParam(e):
		method := c.cast(c.typeOf(e.X), c.text(e.X)) + "." + c.copyOf(callee)
		if source.IsGeneric(c.Info.TypeOf(e)) {
			return c.cast(c.Info.TypeOf(e), method)
		}
		return method
	case copied:
		return c.text(e.X) + "." + c.copyOf(callee)
	case !c.pkg.CanName(selection.Obj()):
		return c.hiddenField(e, selection)
	}
	return c.text(e.X) + "." + e.Sel.Name
}

// cast spells x as a t, which in this instance is the type that it has.
func (c *copier) cast(t types.Type, x string) string {
	return fmt.Sprintf("%s[%s](%s)", c.names.Twin("As"), c.names.Type(t), x)
}

func (c *copier) round(t types.Type, product string) string {
	if basic, ok := t.(*types.Basic); ok {
		return basic.Name() + "(" + product + ")"
	}
	return c.names.Twin("Round") + "(" + product + ")"
}

// declaration returns the copy of a helper.
func (c *copier) declaration() string {
	c.renamed = c.names.Adopt(c.Func)
	title, head := c.Name.Name, "func "
	switch {
	case c.Foreign():
		title = c.Object().Pkg().Path() + "'s " + c.Title()
	case c.Recv != nil:
		head += c.text(c.Recv) + " "
	}
	head += c.name
	if c.Type.TypeParams != nil {
		head += c.text(c.Type.TypeParams)
	}
	if c.Foreign() && c.Recv != nil {
		head += c.receiverAsParam()
	} else {
		head += c.text(c.Type.Params)
	}
	return fmt.Sprintf("// %s is %s with the same bits on every processor.\n%s%s %s\n", c.name, title, head, c.results(), c.text(c.Body))
}

func (c *copier) results() string {
	if c.Type.Results == nil {
		return ""
	}
	return " " + c.text(c.Type.Results)
}
