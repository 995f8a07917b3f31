package gofile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/front"
)

// Go's compiler makes the calls of an expression first, and reads its variables after
// them. Where the scalar form wraps a read in a call of its own, such as twin.Int32, it
// would be made too soon. So there the user's calls are made ahead, into variables.

// inOrder spells n with its calls made ahead, if it needs that.
func (c *copier) inOrder(n ast.Node) (text string, ok bool) {
	if c.ordered[n] {
		return "", false
	}
	switch n := n.(type) {
	case *ast.GoStmt:
		c.ordered[n.Call] = true
	case *ast.DeferStmt:
		c.ordered[n.Call] = true
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE {
			return c.values(n, n.Rhs)
		}
		twice := c.isProduct(n) && len(front.Eager(c.Info, n.Lhs...)) > 0 // x *= y is spelled with x on both sides
		return c.statement(n, slices.Concat(n.Lhs, n.Rhs), twice)
	case *ast.IncDecStmt:
		return c.statement(n, []ast.Expr{n.X}, false)
	case *ast.ValueSpec:
		return c.values(n, n.Values)
	case *ast.ReturnStmt:
		return c.values(n, n.Results)
	case *ast.CallExpr:
		if tv := c.Info.Types[n.Fun]; !tv.IsType() && !slices.Contains([]string{"panic", "recover"}, types.ExprString(n.Fun)) {
			return c.expression(n, append([]ast.Expr{n.Fun}, n.Args...))
		}
		return c.expression(n, []ast.Expr{n})
	case ast.Expr:
		return c.expression(n, []ast.Expr{n})
	}
	return "", false
}

func (c *copier) statement(s ast.Stmt, operands []ast.Expr, always bool) (string, bool) {
	if !always && !c.readsTooSoon(operands) {
		return "", false
	}
	return "func() {\n" + c.ahead(s, operands, func() string { return c.text(s) }) + "\n}()", true
}

func (c *copier) expression(e ast.Expr, operands []ast.Expr) (string, bool) {
	if !c.readsTooSoon(operands) {
		return "", false
	}
	results, ok := c.resultsOf(e)
	if !ok {
		return "", false
	}
	verb := map[bool]string{true: "return "}[results != "()"]
	return "func() " + results + " {\n" + c.ahead(e, operands, func() string { return verb + c.text(e) }) + "\n}()", true
}

// values spells n, which ends with a list of values.
func (c *copier) values(n ast.Node, list []ast.Expr) (string, bool) {
	if len(list) < 2 || !c.readsTooSoon(list) {
		return "", false
	}
	results, ok := c.resultsOf(list...)
	if !ok {
		return "", false
	}
	start := "return "
	switch n := n.(type) {
	case *ast.AssignStmt:
		start = c.list(n.Lhs) + " := "
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range n.Names {
			names = append(names, name)
		}
		start = c.list(names)
		if n.Type != nil {
			start += " " + c.text(n.Type)
		}
		start += " = "
	}
	return start + "func() " + results + " {\n" + c.ahead(n, list, func() string { return "return " + c.list(list) }) + "\n}()", true
}

// resultsOf spells the results of a func that returns the list.
func (c *copier) resultsOf(list ...ast.Expr) (text string, ok bool) {
	var all []types.Type
	for _, e := range list {
		switch t := c.Info.Types[e].Type.(type) {
		case nil:
			return "", false
		case *types.Tuple:
			for v := range t.Variables() {
				all = append(all, v.Type())
			}
		default:
			all = append(all, types.Default(t))
		}
	}
	for _, t := range all {
		if !c.pkg.CanSpell(t) {
			return "", false
		}
		text += c.names.Type(t) + ","
	}
	return "(" + text + ")", true
}

// ahead returns statements that make the calls among the operands of n, and then what rest returns.
func (c *copier) ahead(n ast.Node, operands []ast.Expr, rest func() string) (text string) {
	calls := front.Eager(c.Info, operands...)
	for _, e := range calls {
		results, _ := c.Info.TypeOf(e).(*types.Tuple)
		var temps []string
		for i := range max(1, results.Len()) {
			temps = append(temps, c.names.Local(fmt.Sprint("t", len(c.temps), strings.Repeat("_", i))))
		}
		text += strings.Join(temps, ", ") + " := " + c.text(e) + "\n"
		c.temps[e] = strings.Join(temps, ", ")
	}
	c.ordered[n] = true
	text += rest()
	delete(c.ordered, n)
	for _, e := range calls {
		delete(c.temps, e)
	}
	return text
}

// readsTooSoon reports whether a read that is wrapped in a call comes before a call that may change what it reads.
func (c *copier) readsTooSoon(operands []ast.Expr) bool {
	calls := front.Eager(c.Info, operands...)
	calls = slices.DeleteFunc(calls, func(e ast.Expr) bool { return c.temps[e] != "" })
	last := -1
	for i, e := range calls {
		if c.mayWrite(e) {
			last = i
		}
	}
	if last < 0 {
		return false
	}
	found := false
	for _, operand := range operands {
		ast.Inspect(operand, func(n ast.Node) bool {
			e, _ := n.(ast.Expr)
			if _, isLiteral := n.(*ast.FuncLit); isLiteral || e == nil || slices.Contains(calls, e) || c.temps[e] != "" {
				return false
			}
			found = found || e.End() <= calls[last].Pos() && c.isWrapped(e)
			return true
		})
	}
	return found
}

func (c *copier) isWrapped(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		_, basic := c.Info.TypeOf(e).(*types.Basic)
		return c.isProduct(e) && !basic
	case *ast.CallExpr:
		return c.truncates(e)
	case *ast.SelectorExpr:
		return c.Info.Selections[e] != nil && (!c.pkg.CanName(c.Info.Uses[e.Sel]) || c.throughTypeParam(e))
	case *ast.CompositeLit:
		return c.Foreign()
	}
	return false
}

// mayWrite reports whether e has a call that is not known to leave all variables alone.
func (c *copier) mayWrite(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		call, ok := n.(*ast.CallExpr)
		if !ok || !c.Info.Types[call.Fun].IsValue() {
			continue
		}
		selector, _ := call.Fun.(*ast.SelectorExpr)
		if selector == nil {
			return true
		}
		if fn, ok := c.Info.Uses[selector.Sel].(*types.Func); !ok || !front.IsPure(fn) {
			return true
		}
	}
	return false
}
