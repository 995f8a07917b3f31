package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// problem is something outside the subset. It is raised by panic, up to the
// nearest statement that only some rows reach.
type problem struct {
	pos          token.Pos
	what, remedy string
	arithmetic   bool // it computes a number in the user's package, so it is unlikely to be meant as rare
	common       bool // it is a draw or a func such as math.Sin, of which the user is warned if it is made rare
}

// fatal ends the compilation even in a rare branch.
type fatal struct{ error }

// scalarOnly ends the compilation of a loop that is in the subset, but whose vector form could not match it.
type scalarOnly struct {
	pos    token.Pos
	reason string
}

const (
	toRare   = "keep it to a branch that few rows take, or to a loop of its own before this one"
	toNumber = "use numbers, bools, and structs and arrays of them, or keep it to a branch that few rows take"
)

func (c *compiler) fail(at ast.Node, remedy, format string, args ...any) {
	panic(c.problem(at, remedy, format, args...))
}

// problem places the blame on code that the user can change.
func (c *compiler) problem(at ast.Node, remedy, format string, args ...any) *problem {
	p := &problem{pos: at.Pos(), what: fmt.Sprintf(format, args...), remedy: remedy}
	f, inner := c.frame, p.what
	for ; f.info != c.pkg.TypesInfo && !f.editable(); f = f.caller {
		name := types.ExprString(f.call.Fun)
		at, p.pos, p.what, p.remedy = f.call, f.call.Pos(), name+" is called", toRare
		switch {
		case f.numeric || f.fn != nil && f.fn.Object().Pkg().Path() == source.Module+"/random":
			p.what = name + " has a slow path for unusual arguments"
		case f.fn != nil && !f.fn.Frozen():
			p.what += ", where " + inner
		}
	}
	if e, ok := at.(ast.Expr); ok && p.remedy == toRare && f.caller == nil && sameForAllRows(f, e) {
		p.remedy = "if it gives the same for every row, do that once before the loop; otherwise " + toRare
	}
	return p
}

// editable reports whether f is of a func in another package of the user's own.
func (f *frame) editable() bool {
	return f.fn != nil && f.fn.Foreign() && !f.fn.Frozen() && f.fn.File.Other.Version() == ""
}

// sameForAllRows reports whether e has a value, and mentions none of the loop's variables.
func sameForAllRows(f *frame, e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok && f.vars[f.info.Uses[id]] != nil {
			return false
		}
	}
	return f.info.Types[e].IsValue()
}

// ofCall gives a problem the advice for a draw, if fn makes one.
func (c *compiler) ofCall(p *problem, fn *types.Func) *problem {
	if fn.Name() != "Rand" && (fn.Pkg() == nil || !strings.HasSuffix(strings.TrimSuffix(fn.Pkg().Path(), "/v2"), "/rand")) {
		return p
	}
	const methods = "with Float64, IntN, Normal or Exp"
	p.common, p.remedy = true, "pass in rng []random.Stream, such as Streams() of phases.Rows gives, and draw from rng[i] "+methods
	for param := range c.fn.Object().Signature().Params().Variables() {
		if streams, _, _ := types.LookupFieldOrMethod(param.Type(), true, nil, "Streams"); streams != nil && param.Name() != "" && param.Name() != "_" {
			p.remedy = fmt.Sprintf("take rng := %s.Streams() once, and draw from rng[i] %s", param.Name(), methods)
		}
	}
	return p
}

// refusal says why fn is not inlined.
func (c *compiler) refusal(e *ast.CallExpr, fn *types.Func) *problem {
	name := types.ExprString(e.Fun)
	if fn.Pkg().Path() != "math" {
		return c.ofCall(c.problem(e, toRare, "%s is called", name), fn)
	}
	remedy := "write it with package fmath and math.Sqrt, or " + toRare
	if slices.Contains([]string{"Sin", "Cos", "Atan2", "Exp", "Log", "Pow", "Tanh"}, fn.Name()) {
		remedy = "use fmath." + fn.Name()
	}
	if fn.Name() == "Sincos" {
		remedy = "use fmath.Sin and fmath.Cos"
	}
	p := c.problem(e, remedy, "%s has no vector form with the same bits", name)
	p.arithmetic = !c.frame.added()
	p.common = c.frame.info == c.pkg.TypesInfo || c.frame.fn != nil && !c.frame.fn.Frozen()
	return p
}

// isDistribution reports whether fn draws from one of gonum's distributions, which do so through an interface.
func isDistribution(fn *types.Func) bool {
	return fn.Name() == "Rand" && strings.Contains(fn.Pkg().Path(), "/stat/dist")
}
