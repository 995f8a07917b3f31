package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// maxWork bounds the statements of a kernel, with all calls and loops expanded.
const maxWork = 50_000

func (c *compiler) block(list []ast.Stmt) {
	for _, s := range list {
		if c.state != nil {
			c.attempt(s, func() { c.stmt(s, nil) })
		}
	}
}

func (c *compiler) labelOf(s ast.Stmt) types.Object {
	if labeled, ok := s.(*ast.LabeledStmt); ok {
		return c.frame.info.Defs[labeled.Label]
	}
	return nil
}

func (c *compiler) stmt(s ast.Stmt, label types.Object) {
	c.work++
	if c.work > maxWork {
		for f := c.frame; f != nil; f = f.caller {
			if f.fn != nil && f.fn.Foreign() && !f.fn.Frozen() {
				panic(fatal{&source.Barred{Func: f.fn, Reason: "it makes the loop too long"}})
			}
		}
		panic(fatal{c.pkg.Errorf(c.Loop.Pos(), "%s: the loop has more than %d statements once its calls and small loops are expanded; split it", c.fn.Title(), maxWork)})
	}
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		c.block(s.List)
	case *ast.LabeledStmt:
		c.stmt(s.Stmt, c.labelOf(s))
	case *ast.ExprStmt:
		c.expr(s.X)
	case *ast.DeclStmt:
		c.declare(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		c.assign(s)
	case *ast.IncDecStmt:
		op := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		defer c.ahead(s.X)()
		c.update(s.X, op, func(k kind) scalar { return c.convert(scalar{v: c.b.Int(int32Kind.typ(), 1), kind: int32Kind}, k) })
	case *ast.IfStmt:
		c.stmt(s.Init, nil)
		c.branch(s, c.scalar(s.Cond).v, func() { c.block(s.Body.List) }, func() { c.stmt(s.Else, nil) })
	case *ast.SwitchStmt:
		c.within(breaks, label, func() { c.switchStmt(s) })
	case *ast.ForStmt:
		c.forStmt(s, label)
	case *ast.RangeStmt:
		c.rangeStmt(s, label)
	case *ast.BranchStmt:
		c.branchStmt(s)
	case *ast.ReturnStmt:
		c.returnStmt(s)
	default:
		c.fail(s, toRare, "this kind of statement has no vector form")
	}
}

func (c *compiler) define(name ast.Expr, v value) {
	obj := c.frame.info.Defs[name.(*ast.Ident)]
	if obj == nil {
		return
	}
	c.frame.vars[obj] = c.variable(c.as(name, v, c.frame.typeArgs.Concrete(obj.Type())))
}

// as refuses to put a value in an interface.
func (c *compiler) as(at ast.Node, v value, t types.Type) value {
	if _, held := v.(opaque); types.IsInterface(t) && !held {
		c.fail(at, toNumber, "a value is put in an interface")
	}
	return v
}

func (c *compiler) declare(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		values := c.exprs(spec.Values)
		for i, name := range spec.Names {
			if len(values) > 0 {
				c.define(name, values[i])
			} else if name.Name != "_" {
				c.define(name, c.zero(c.typeOf(name)))
			}
		}
	}
}

func (c *compiler) assign(s *ast.AssignStmt) {
	defer c.ahead(slices.Concat(s.Lhs, s.Rhs)...)()
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		c.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, func(kind) scalar { return c.scalar(s.Rhs[0]) })
		return
	}
	places := make([]place, len(s.Lhs))
	for i, left := range s.Lhs {
		if id, ok := left.(*ast.Ident); !ok || id.Name != "_" && c.frame.info.Defs[id] == nil {
			places[i] = c.place(left)
		}
	}
	if table, ok := places[0].(lookup); ok && len(places) == 1 && c.assignToTable(s, table) {
		return
	}
	values := c.exprs(s.Rhs)
	if len(values) != len(places) {
		c.fail(s, toRare, "this kind of assignment has no vector form")
	}
	for i, left := range s.Lhs {
		if places[i] == nil {
			c.define(left, values[i])
		} else {
			c.store(left, places[i], c.typeOf(left), c.as(left, values[i], c.typeOf(left)))
		}
	}
}

// update does x op= y.
func (c *compiler) update(x ast.Expr, op token.Token, y func(kind) scalar) {
	p, t := c.place(x), c.typeOf(x)
	k, ok := kindOf(t)
	if !ok {
		c.fail(x, toNumber, "a value of type %s is changed", c.typeName(t))
	}
	operand := y(k)
	if table, ok := p.(lookup); ok && c.addToTable(x, table, op.String(), operand) {
		return
	}
	// So each of a few totals depends on no other, and can be added up by itself.
	if options, ok := p.(*choice); ok && !slices.ContainsFunc(options.places, func(p place) bool { _, is := p.(outer); return !is }) {
		for i, option := range options.places {
			old := c.number(x, c.load(x, option, t))
			c.store(x, option, t, c.choose(options.masks[i], c.binary(op, old, operand), old))
		}
		return
	}
	c.store(x, p, t, c.binary(op, c.number(x, c.load(x, p, t)), operand))
}

func (c *compiler) switchStmt(s *ast.SwitchStmt) {
	c.stmt(s.Init, nil)
	var tag value = scalar{v: c.b.Ones(), kind: boolKind}
	if s.Tag != nil {
		tag = c.expr(s.Tag)
	}
	clauses := s.Body.List
	var run func(i int)
	run = func(i int) {
		body := clauses[i].(*ast.CaseClause).Body
		if n := len(body) - 1; n >= 0 {
			if last, ok := body[n].(*ast.BranchStmt); ok && last.Tok == token.FALLTHROUGH {
				c.block(body[:n])
				run(i + 1)
				return
			}
		}
		c.block(body)
	}
	var from func(i int)
	from = func(i int) {
		if i == len(clauses) {
			i = slices.IndexFunc(clauses, func(s ast.Stmt) bool { return s.(*ast.CaseClause).List == nil })
			if i >= 0 {
				run(i)
			}
			return
		}
		matches := scalar{v: c.b.Zero(), kind: boolKind}
		for _, e := range clauses[i].(*ast.CaseClause).List {
			matches = c.logical(e, token.LOR, matches, func() scalar { return c.equal(e, c.typeOf(e), c.expr(e), tag) })
		}
		c.branch(clauses[i], matches.v, func() { run(i) }, func() { from(i + 1) })
	}
	from(0)
}

func (c *compiler) branchStmt(s *ast.BranchStmt) {
	j, ok := map[token.Token]jump{token.BREAK: breaks, token.CONTINUE: continues}[s.Tok]
	for _, t := range slices.Backward(c.targets) {
		if ok && t.jump == j && (s.Label == nil || t.label == c.frame.info.Uses[s.Label]) {
			c.jumpTo(t)
			return
		}
	}
	if ok {
		c.fail(s, toRare, "%s ends the loop over the rows", s.Tok)
	}
	c.fail(s, "use if, continue or break", "%s has no vector form", s.Tok)
}

func (c *compiler) returnStmt(s *ast.ReturnStmt) {
	if c.frame.exit == nil {
		c.fail(s, toRare, "return ends the loop over the rows")
	}
	for i, v := range c.exprs(s.Results) {
		t := c.frame.resultTypes[i]
		c.store(s, c.frame.results[i], t, c.as(s, v, t))
	}
	c.jumpTo(c.frame.exit)
}
