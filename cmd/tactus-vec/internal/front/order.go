package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// The language leaves open when a variable is read if the same statement has calls.
// Go's compiler makes all the calls first, from left to right, and then reads.

// Eager returns the outermost parts of the operands that Go's compiler evaluates first.
func Eager(info *types.Info, operands ...ast.Expr) (parts []ast.Expr) {
	for _, operand := range operands {
		if operand == nil {
			continue
		}
		ast.Inspect(operand, func(n ast.Node) bool {
			e, _ := n.(ast.Expr)
			if _, isLiteral := n.(*ast.FuncLit); isLiteral || e == nil || info.Types[e].Value != nil {
				return false
			}
			if isEager(info, e) {
				parts = append(parts, e)
				return false
			}
			return true
		})
	}
	return parts
}

func isEager(info *types.Info, e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return !info.Types[e.Fun].IsType()
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	case *ast.SliceExpr:
		return true
	case *ast.TypeAssertExpr:
		return e.Type != nil
	}
	return false
}

// early is the value of an expression that was evaluated ahead of what is around it.
type early struct {
	expr  ast.Expr
	frame *frame
	value value
}

// ahead evaluates the eager parts of the operands, and keeps their values until forget is called.
func (c *compiler) ahead(operands ...ast.Expr) (forget func()) {
	before := c.early
	for _, e := range Eager(c.frame.info, operands...) {
		if c.madeAhead(e) == nil {
			v := c.expr(e)
			c.early = append(slices.Clip(c.early), early{e, c.frame, v})
		}
	}
	return func() { c.early = before }
}

func (c *compiler) madeAhead(e ast.Expr) value {
	for _, made := range c.early {
		if made.expr == e && made.frame == c.frame {
			return made.value
		}
	}
	return nil
}
