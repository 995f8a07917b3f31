package front

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// An inner loop takes one of three forms. It is unrolled if it is short, or indexes
// an array by its counter. It is counted if Go knows how often it runs. Otherwise it
// runs until no row is left in it.

// iteration runs a loop's body once.
func (c *compiler) iteration(label types.Object, body *ast.BlockStmt) {
	c.within(continues, label, func() { c.block(body.List) })
}

// header is the parts of for index := start; index < bound; index++, or of its kin.
type header struct {
	index     *ast.Ident
	bound     ast.Expr
	stride    int64 // by which it counts up to the bound, or 0 if it does not
	inclusive bool
}

func (c *compiler) header(s *ast.ForStmt) (h header, ok bool) {
	init, _ := s.Init.(*ast.AssignStmt)
	test, _ := ast.Unparen(s.Cond).(*ast.BinaryExpr)
	if init == nil || test == nil || init.Tok != token.DEFINE {
		return h, false
	}
	h.index, h.bound, h.inclusive = init.Lhs[0].(*ast.Ident), test.Y, test.Op == token.LEQ
	isIndex := func(e ast.Expr) bool {
		id, ok := e.(*ast.Ident)
		return ok && c.frame.info.Uses[id] != nil && c.frame.info.Uses[id] == c.frame.info.Defs[h.index]
	}
	if !isIndex(test.X) {
		return h, false
	}
	if k, ok := kindOf(c.typeOf(h.index)); !ok || k.class != signed && k.class != unsigned {
		return h, false
	}
	switch post := s.Post.(type) {
	case *ast.IncDecStmt:
		if post.Tok == token.INC && isIndex(post.X) {
			h.stride = 1
		}
	case *ast.AssignStmt:
		by, adds := post.Rhs[0], post.Tok == token.ADD_ASSIGN
		if sum, ok := by.(*ast.BinaryExpr); ok && post.Tok == token.ASSIGN && len(post.Lhs) == 1 {
			by, adds = sum.Y, sum.Op == token.ADD && isIndex(sum.X)
		}
		if v := c.frame.info.Types[by].Value; adds && isIndex(post.Lhs[0]) && v != nil {
			h.stride, _ = constant.Int64Val(constant.ToInt(v))
		}
	}
	if h.stride < 0 || test.Op != token.LSS && !h.inclusive {
		h.stride = 0
	}
	return h, true
}

// worthUnrolling reports whether to unroll n iterations of body.
func (c *compiler) worthUnrolling(n int64, index ast.Expr, body *ast.BlockStmt) bool {
	const short, indexing = 4, 64
	id, _ := index.(*ast.Ident)
	if n <= short || n > indexing || id == nil {
		return n <= short
	}
	for node := range ast.Preorder(body) {
		e, ok := node.(*ast.IndexExpr)
		if !ok {
			continue
		}
		if _, isSlice := c.typeOf(e.X).Underlying().(*types.Slice); isSlice && n > 16 {
			continue
		}
		for inner := range ast.Preorder(e.Index) {
			if use, ok := inner.(*ast.Ident); ok && c.frame.info.Uses[use] == c.frame.info.ObjectOf(id) {
				return true
			}
		}
	}
	return false
}

// irregular says that a loop does not keep to its header.
var irregular = &problem{}

func (c *compiler) forStmt(s *ast.ForStmt, label types.Object) {
	c.stmt(s.Init, nil)
	if h, ok := c.header(s); ok {
		start, vars := c.state.under(c.state.mask), maps.Clone(c.frame.vars)
		p := c.try(func() { c.regularFor(s, h, label) })
		if p == nil {
			return
		}
		if p != irregular {
			panic(p)
		}
		c.state = start
		maps.Copy(c.frame.vars, vars)
	}
	test := func() {
		if s.Cond != nil && c.state != nil {
			c.branch(s, c.scalar(s.Cond).v, nil, func() { c.branchStmt(&ast.BranchStmt{Tok: token.BREAK}) })
		}
	}
	c.within(breaks, label, func() {
		test()
		if c.state == nil {
			return
		}
		c.attempt(s, func() {
			c.repeat(s, nil, label, func(*ir.Loop) {
				c.iteration(label, s.Body)
				if c.state != nil {
					c.stmt(s.Post, nil)
				}
				test()
			})
		})
	})
}

func (c *compiler) regularFor(s *ast.ForStmt, h header, label types.Object) {
	index := c.place(h.index).(*cell)
	before := c.state.under(c.state.mask)
	bound := c.scalar(h.bound)
	if c.changedSince(before) {
		panic(irregular)
	}
	start := c.state.get(index).(scalar)
	from, to := c.convert(start, intKind), c.convert(bound, intKind)
	a, b := from.v.Int(ir.I64), to.v.Int(ir.I64)
	if n := int64(min(uint64(max(a, b)-min(a, b)), math.MaxInt64)); from.v.Op == ir.Const && to.v.Op == ir.Const && c.worthUnrolling(n, h.index, s.Body) {
		c.within(breaks, label, func() {
			for i := 0; c.state != nil; i++ {
				again := c.scalar(s.Cond).v
				if again.IsZero() {
					return
				}
				if !again.IsOnes() || i > maxLeaves {
					panic(irregular)
				}
				c.iteration(label, s.Body)
				if c.state != nil {
					c.renew(s.Init.(*ast.AssignStmt))
					c.stmt(s.Post, nil)
				}
			}
		})
		return
	}
	if h.stride != 1 || c.text(start) == "" || c.text(bound) == "" || len(s.Init.(*ast.AssignStmt).Lhs) > 1 {
		panic(irregular)
	}
	inclusive := scalar{v: c.b.Bool(h.inclusive), kind: boolKind}
	count := c.let(intKind, "%s(%s, %s, %s)", c.names.Twin("Trips"), c.text(start), c.text(bound), c.text(inclusive))
	c.repeat(s, count.v.Param, label, func(loop *ir.Loop) {
		now := c.counter(loop, start.kind)
		now.v = c.b.Op(ir.Add, start.kind.typ(), now.v, start.v)
		if h.inclusive { // of the type's largest number, where the index starts again
			now.v = c.wrap(now.v, start.kind)
		}
		c.state.set(index, now)
		c.iteration(label, s.Body)
		if c.state != nil {
			if end := c.state.under(c.state.mask); !same(c.state.get(index), now) || !same(c.scalar(h.bound), bound) || c.changedSince(end) {
				panic(irregular)
			}
			c.state.set(index, start)
		}
	})
}

func (c *compiler) counter(loop *ir.Loop, k kind) scalar {
	return c.counted(c.b.Make(ir.Instr{Op: ir.Counter, Loop: loop}), k)
}

// renew gives the next iteration its own copies of the variables that a loop declares.
func (c *compiler) renew(init *ast.AssignStmt) {
	for _, name := range init.Lhs {
		if obj := c.frame.info.Defs[name.(*ast.Ident)]; obj != nil {
			c.frame.vars[obj] = c.variable(c.load(name, c.frame.vars[obj], c.typeOf(name)))
		}
	}
}

// changedSince reports whether any variable that existed then has been given another value.
func (c *compiler) changedSince(then *state) bool {
	return slices.ContainsFunc(c.cells, func(cl *cell) bool {
		was := then.get(cl)
		return was != nil && !same(was, c.state.get(cl))
	})
}

func (c *compiler) rangeStmt(s *ast.RangeStmt, label types.Object) {
	if _, isFunc := c.typeOf(s.X).Underlying().(*types.Signature); isFunc {
		c.rangeFunc(s, label)
		return
	}
	n, element := c.ranged(s)
	run := func(i scalar) {
		c.rangeVariable(s, s.Key, func() value { return i })
		c.rangeVariable(s, s.Value, func() value { return element(i) })
		c.iteration(label, s.Body)
	}
	wide := c.convert(n, intKind)
	switch trips := wide.v.Int(ir.I64); {
	case wide.v.Op == ir.Const && (trips >= 0 || n.kind.class == signed) && (c.worthUnrolling(trips, s.Key, s.Body) || s.Value != nil && trips <= 16):
		c.within(breaks, label, func() {
			for i := 0; i < int(trips) && c.state != nil; i++ {
				run(c.convert(c.constantInt(i), n.kind))
			}
		})
	case c.text(n) != "":
		count := c.let(intKind, "%s(%s)", c.names.Twin("Count"), c.text(n))
		c.repeat(s, count.v.Param, label, func(loop *ir.Loop) { run(c.counter(loop, n.kind)) })
	default:
		i := c.variable(c.convert(c.constantInt(0), n.kind)).(*cell)
		test := func() {
			more := c.binary(token.LSS, c.state.get(i).(scalar), n)
			c.branch(s, more.v, nil, func() { c.branchStmt(&ast.BranchStmt{Tok: token.BREAK}) })
		}
		c.within(breaks, label, func() {
			test()
			c.repeat(s, nil, label, func(*ir.Loop) {
				run(c.state.get(i).(scalar))
				if c.state != nil {
					c.state.set(i, c.binary(token.ADD, c.state.get(i).(scalar), c.convert(c.constantInt(1), n.kind)))
					test()
				}
			})
		})
	}
}

// rangeVariable sets the key or the value of s, if it has one.
func (c *compiler) rangeVariable(s *ast.RangeStmt, name ast.Expr, v func() value) {
	if id, ok := name.(*ast.Ident); name == nil || ok && id.Name == "_" {
		return
	}
	if s.Tok == token.DEFINE {
		c.define(name, v())
	} else {
		c.store(name, c.place(name), c.typeOf(name), v())
	}
}

// ranged evaluates what a loop ranges over, and returns its length and a way to its elements.
func (c *compiler) ranged(s *ast.RangeStmt) (n scalar, element func(i scalar) value) {
	t := c.typeOf(s.X)
	if _, ok := kindOf(t); ok {
		return c.scalar(s.X), nil
	}
	p := c.place(s.X)
	_, isArray := t.Underlying().(*types.Array)
	if _, isOuter := p.(outer); isArray && isOuter && s.Value != nil {
		c.loadLarge(s.X, p, t) // Go ranges over a copy
	}
	if _, isOuter := p.(outer); !isArray || !isOuter && s.Value != nil {
		p = c.variable(c.load(s.X, p, t)) // the loop may change the original
	}
	return c.length(s.X, p, t), func(i scalar) value { return c.load(s.X, c.index(s.X, p, t, i), c.typeOf(s.Value)) }
}
