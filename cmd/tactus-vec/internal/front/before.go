package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// Two kinds of variable that are declared before the loop are no input to it: one
// that only names a func literal, and one that each row sets before it reads it.

// funcBeforeLoop returns the literal that v is declared with, if v can hold no other func.
func (c *compiler) funcBeforeLoop(v *types.Var) (f *closure) {
	info := c.pkg.TypesInfo
	is := func(e ast.Expr) bool {
		id, ok := ast.Unparen(e).(*ast.Ident)
		return ok && info.Uses[id] == v
	}
	declare := func(name ast.Expr, values []ast.Expr, i int) {
		if id, ok := name.(*ast.Ident); ok && info.Defs[id] == v && i < len(values) {
			if literal, ok := values[i].(*ast.FuncLit); ok {
				f = &closure{literal: literal, around: frame{info: info, vars: map[types.Object]place{}}}
			}
		}
	}
	for n := range ast.Preorder(c.fn.Body) {
		var changed []ast.Expr
		switch n := n.(type) {
		case *ast.UnaryExpr:
			changed = []ast.Expr{n.X}
		case *ast.RangeStmt:
			changed = []ast.Expr{n.Key, n.Value}
		case *ast.AssignStmt:
			changed = n.Lhs
			for i, name := range n.Lhs {
				declare(name, n.Rhs, i)
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				declare(name, n.Values, i)
			}
		}
		if slices.ContainsFunc(changed, is) {
			return nil
		}
	}
	return f
}

// adoptTemporaries makes a local of each variable whose every use lies in the
// loop's body, after an assignment to it in the same block.
func (c *compiler) adoptTemporaries(body *ast.BlockStmt) {
	info := c.pkg.TypesInfo
	for n := range ast.Preorder(body) {
		block, ok := n.(*ast.BlockStmt)
		if !ok {
			continue
		}
		for _, s := range block.List {
			set, ok := s.(*ast.AssignStmt)
			if !ok || set.Tok != token.ASSIGN {
				continue
			}
			for _, left := range set.Lhs {
				id, _ := left.(*ast.Ident)
				v, ok := info.Uses[id].(*types.Var)
				if ok && c.fn.Body.Pos() < v.Pos() && v.Pos() < c.Loop.Pos() && c.usedOnlyIn(v, id, set.End(), block.End()) {
					c.frame.vars[v] = c.variable(c.zero(v.Type()))
				}
			}
		}
	}
}

// usedOnlyIn reports whether all uses of v but first lie between two positions, and
// none can keep its address. A goto could jump past first, so there may be none.
func (c *compiler) usedOnlyIn(v *types.Var, first *ast.Ident, from, to token.Pos) bool {
	only := true
	ast.PreorderStack(c.fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.BranchStmt:
			only = only && n.Tok != token.GOTO
		case *ast.Ident:
			if n != first && c.pkg.TypesInfo.Uses[n] == v {
				only = only && from <= n.Pos() && n.Pos() < to && !slices.ContainsFunc(stack, c.mayKeepAddress)
			}
		}
		return only
	})
	return only
}

// isPrivate reports whether v is a variable of the marked func to which there can be no pointer.
func (c *compiler) isPrivate(v *types.Var) bool {
	private := !source.IsGlobal(v)
	ast.PreorderStack(c.fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && c.pkg.TypesInfo.Uses[id] == v {
			private = private && !slices.ContainsFunc(stack, c.mayKeepAddress)
		}
		return private
	})
	return private
}

func (c *compiler) mayKeepAddress(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncLit, *ast.SliceExpr:
		return true
	case *ast.UnaryExpr:
		return n.Op == token.AND
	case *ast.SelectorExpr:
		if method, ok := c.pkg.TypesInfo.Uses[n.Sel].(*types.Func); ok && method.Signature().Recv() != nil {
			_, byPointer := method.Signature().Recv().Type().(*types.Pointer)
			return byPointer
		}
	}
	return false
}
