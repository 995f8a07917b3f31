package front

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// outerVariable returns a variable that is declared before the loop, or in a package.
func (c *compiler) outerVariable(at ast.Node, v *types.Var) place {
	if v.Pkg().Path() == source.Module+"/internal/quantile" { // which the user's package cannot import
		return outer{c.names.Twin("Quantiles") + "()", v.Type()}
	}
	c.Objects = append(c.Objects, v)
	if v.Pkg() != c.pkg.Types {
		if !c.pkg.CanName(v) || !source.IsGlobal(v) {
			c.fail(at, "export it, or pass it as an argument", "%s is a variable that its package does not export", v.Name())
		}
		c.Variables = append(c.Variables, v)
		return outer{c.names.Of(v), v.Type()}
	}
	pos := c.Loop.Pos()
	if loop, ok := unlabeled(c.Loop).(*ast.ForStmt); ok {
		pos = loop.Body.Lbrace
	}
	if _, seen := c.pkg.Types.Scope().Innermost(pos).LookupParent(v.Name(), pos); seen == v || seen == nil {
		c.private[v.Name()] = c.isPrivate(v)
		return outer{v.Name(), v.Type()}
	}
	if !source.IsGlobal(v) {
		c.fail(at, "rename one of them", "another %s hides this one at the loop", v.Name())
	}
	return outer{"(*" + c.names.Declare(v.Name(), "var %s = &"+v.Name()) + ")", v.Type()}
}

// outerField returns field i of p, which has type t and so is an s.
func (c *compiler) outerField(p outer, t types.Type, s *types.Struct, i int) place {
	f, whole := s.Field(i), p.expr
	if address := source.Address(whole); address[0] != '&' && address[0] != '*' {
		whole = address // Go follows the pointer by itself
	}
	_, isNumber := kindOf(f.Type())
	switch {
	case f.Name() == "_":
		return c.variable(opaque{})
	case c.pkg.CanName(f):
		c.Objects = append(c.Objects, f)
	case (isNumber || c.pkg.CanSpell(f.Type())) && c.mayLookInto(t):
		whole = fmt.Sprintf("%s[%s](%s)", c.names.Twin("Cast"), c.names.Shape(s, i+1), source.Address(p.expr))
	default:
		hidden := c.variable(opaque{}).(*cell)
		hidden.fixed = advice{fmt.Sprintf("%s is written, and has a field %s that is out of reach", p.expr, f.Name()), toRare}
		return hidden
	}
	expr := whole + "." + f.Name()
	c.private[expr] = c.private[p.expr]
	if in, ok := c.inside[p.expr]; ok {
		_, start := partOf(t, i)
		c.inside[expr] = span{in.slice, in.from + start, in.from + start + sizeOf(f.Type())}
	}
	return outer{expr, f.Type()}
}

// mayLookInto reports whether the twin would notice a change to the unexported fields of t.
// Those of a space.Field never change; of other types it compares the layout when it starts.
func (c *compiler) mayLookInto(t types.Type) bool {
	if strings.HasPrefix(types.Unalias(t).String(), source.Module+"/space.Field[") {
		return true
	}
	c.Types = append(c.Types, t)
	return c.pkg.CanSpell(t) && !source.IsGeneric(t)
}

// loadOuter reads a number, which is the same for all rows unless it is a total.
func (c *compiler) loadOuter(at ast.Node, p outer, t types.Type, k kind) value {
	if c.policy.totals[p.expr] {
		return c.state.get(c.total(p, t, k).cell)
	}
	x := c.fetch(p, t, k)
	c.use(at, use{span: c.inside[p.expr], number: p.expr, name: x.text, kind: k})
	return x
}

func (c *compiler) fetch(p outer, t types.Type, k kind) scalar {
	if _, unnamed := t.(*types.Basic); unnamed {
		return c.let(k, "%s", p.expr)
	}
	return c.let(k, "%s(%s)", k.name, p.expr)
}

// storeOuter writes a total. The first time, it only notes that for the next attempt.
func (c *compiler) storeOuter(at ast.Node, p outer, t types.Type, v value) {
	x, isNumber := v.(scalar)
	switch why, denied := c.policy.denied[p.expr]; {
	case denied:
		p := c.problem(at, why.remedy, "%s", why.what)
		p.common = c.real != nil
		panic(p)
	case !isNumber || c.policy.alone:
		c.fail(at, "declare it in the loop, or keep it to a branch that few rows take", "%s outlives the row and is written", p.expr)
	case c.policy.totals[p.expr]:
		c.state.set(c.total(p, t, x.kind).cell, x)
	case !slices.Contains(c.found, p.expr):
		c.found = append(c.found, p.expr)
	}
}
