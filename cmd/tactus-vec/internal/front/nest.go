package front

import (
	"errors"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// Compile returns plans for the last loop of fn, and for each earlier one that
// does some work and is in the subset.
func Compile(pkg *source.Package, fn *source.Func, names *source.Names) (plans []*Plan, err error) {
	loops := loopsIn(fn.Body)
	if len(loops) == 0 {
		return nil, pkg.Errorf(fn.Pos(), "%s has no loop over rows; write one such as for i := range p, outside any other statement", fn.Title())
	}
	for i, loop := range loops {
		found, err := compileNest(pkg, fn, names, loop)
		if isBarred(err) || i == len(loops)-1 && err != nil {
			return nil, err
		}
		if i == len(loops)-1 || err == nil && !found[0].Idle() {
			plans = append(plans, found...)
		}
	}
	return plans, nil
}

// compileNest compiles a loop. If its vector form would do no work, the loops in its
// body are taken for loops over rows instead, as for a grid or for all pairs.
func compileNest(pkg *source.Package, fn *source.Func, names *source.Names, loop ast.Stmt) (plans []*Plan, err error) {
	plan, err := compileLoop(pkg, fn, names, loop)
	if isBarred(err) || err == nil && !plan.Idle() {
		return []*Plan{plan}, err
	}
	body := bodyOf(loop)
	for _, inner := range loopsIn(body) {
		if isShort(fn.Info, inner) || hidesUniverse(fn, inner) {
			continue
		}
		found, innerErr := compileNest(pkg, fn, names, inner)
		if isBarred(innerErr) {
			return nil, innerErr
		}
		if innerErr == nil && !found[0].Idle() {
			plans = append(plans, found...)
		}
	}
	if plans != nil {
		return plans, nil
	}
	return []*Plan{plan}, err
}

func isBarred(err error) bool {
	var barred *source.Barred
	return errors.As(err, &barred)
}

func loopsIn(block *ast.BlockStmt) []ast.Stmt {
	return slices.DeleteFunc(slices.Clone(block.List), func(s ast.Stmt) bool { return bodyOf(s) == nil })
}

// bodyOf returns the body of a loop, or nil if s is none.
func bodyOf(s ast.Stmt) *ast.BlockStmt {
	switch s := unlabeled(s).(type) {
	case *ast.ForStmt:
		return s.Body
	case *ast.RangeStmt:
		return s.Body
	}
	return nil
}

// isShort reports whether a loop is known to end before it fills two of the widest blocks.
func isShort(info *types.Info, loop ast.Stmt) bool {
	var end ast.Expr
	switch loop := unlabeled(loop).(type) {
	case *ast.ForStmt:
		if test, ok := loop.Cond.(*ast.BinaryExpr); ok {
			end = test.Y
		}
	case *ast.RangeStmt:
		end = loop.X
		if t, _ := source.Pointee(info.TypeOf(end)); t != nil {
			if array, ok := t.Underlying().(*types.Array); ok {
				return array.Len() < 32
			}
		}
	}
	n := info.Types[end].Value
	return n != nil && constant.Compare(n, token.LSS, constant.MakeInt64(32))
}

// hidesUniverse reports whether any of Go's own names means something else at a loop than in the rest of fn.
func hidesUniverse(fn *source.Func, loop ast.Stmt) bool {
	top := fn.Info.Scopes[fn.Type]
	for scope := top.Innermost(loop.Pos()); scope != top; scope = scope.Parent() {
		if slices.ContainsFunc(scope.Names(), func(name string) bool { return types.Universe.Lookup(name) != nil }) {
			return true
		}
	}
	return false
}

func unlabeled(s ast.Stmt) ast.Stmt {
	if labeled, ok := s.(*ast.LabeledStmt); ok {
		return unlabeled(labeled.Stmt)
	}
	return s
}
