package front

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

const loopForms = "write for i := range p, for i, x := range p, or for i := a; i < b; i++, or with i += k for a constant k"

// rowLoop compiles the loop over the rows.
func (c *compiler) rowLoop() {
	c.rows = &ir.Loop{}
	c.body = &ir.Body{Loop: c.rows}
	c.frame = &frame{info: c.pkg.TypesInfo, vars: map[types.Object]place{}}
	c.state = &state{mask: c.b.Ones()}
	c.fuel = c.b.Make(ir.Instr{Op: ir.Phi, Loop: c.rows, Imm: fuelCarry})
	c.Stride = c.stride()
	first := c.b.Make(ir.Instr{Op: ir.Arg, Param: c.param("int32("+c.names.Local("at")+")", "int32", 4)})
	times := func(v *ir.Value) *ir.Value { return c.b.Op(ir.Mul, ir.I32, v, c.b.Int(ir.I32, uint64(c.Stride))) }
	c.row = c.b.Op(ir.Add, ir.I32, times(c.b.Make(ir.Instr{Op: ir.Counter, Loop: c.rows})), c.b.Op(ir.Add, ir.I32, first, times(c.b.Op(ir.Lane, ir.Bits))))

	var body *ast.BlockStmt
	var limits []string
	switch loop := unlabeled(c.Loop).(type) {
	case *ast.RangeStmt:
		body = loop.Body
		c.rangeHeader(loop)
	case *ast.ForStmt:
		body, limits = loop.Body, c.forHeader(loop)
	}
	c.adoptTemporaries(body)
	c.iteration(c.labelOf(c.Loop), body)
	if c.state == nil {
		panic(c.last)
	}
	c.storeRows()
	c.storeTallies()
	c.storeTotals()
	c.noteRare()
	c.body.Steps = c.steps
	c.body.Carries = append(c.body.Carries, ir.Carry{
		Phi: c.b.Make(ir.Instr{Op: ir.Phi, Loop: c.rows, Imm: fuelCarry}), Result: c.b.Make(ir.Instr{Op: ir.Result, Loop: c.rows, Imm: fuelCarry}),
		Init: c.b.Zero(), Next: c.fuel,
	})
	c.Kernel = ir.NewKernel(c.b, c.body)
	if slices.Contains(c.Kernel.Params, first.Param) {
		c.setup = append(c.setup, c.limit("1<<31 - 1"))
	}
	for _, limit := range limits {
		c.setup = append(c.setup, c.limit(limit))
	}
	c.finishTotals()
	c.boundWork()
	c.dropUnread()
	c.checkSlices()
	c.checkTotals()
	c.Setup, _ = c.needed()
}

func (c *compiler) noteRare() {
	for _, r := range c.rare {
		if r.suspect && c.Idle() {
			panic(r.problem)
		}
		note := Rare{r.pos, r.what, r.remedy, r.common}
		if !slices.Contains(c.Rare, note) {
			c.Rare = append(c.Rare, note)
		}
	}
}

// maxStride is the most elements from one row to the next.
const maxStride = 1024

// stride returns by how much the index of the rows rises.
func (c *compiler) stride() int {
	loop, ok := unlabeled(c.Loop).(*ast.ForStmt)
	if !ok {
		return 1
	}
	first := *loop
	for both, ok := ast.Unparen(first.Cond).(*ast.BinaryExpr); ok && both.Op == token.LAND; both, ok = ast.Unparen(first.Cond).(*ast.BinaryExpr) {
		first.Cond = both.X
	}
	h, _, _ := c.rowHeader(&first)
	if h.stride > maxStride {
		c.fail(loop.Post, "loop over the numbers of the rows, and work out each index", "the stride is more than %d", maxStride)
	}
	return max(1, int(h.stride))
}

func (c *compiler) rangeHeader(loop *ast.RangeStmt) {
	t := c.typeOf(loop.X).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	k, isNumber := kindOf(t)
	sequence, isSequence := t.(interface{ Elem() types.Type })
	switch t.(type) {
	case *types.Map, *types.Chan:
		isSequence = false
	}
	switch {
	case !isSequence && !isNumber:
		c.fail(loop.X, loopForms, "the loop is not over a slice")
	case loop.Tok == token.ASSIGN:
		c.fail(loop, "declare them with :=", "the loop's variables outlive it")
	case isSequence:
		k = intKind
	}
	if loop.Key != nil {
		c.define(loop.Key, c.counted(c.row, k))
	}
	if id, ok := loop.Value.(*ast.Ident); ok && id.Name != "_" {
		from := outer{c.rangedSlice(loop), types.NewSlice(sequence.Elem())}
		c.define(id, c.load(loop.X, c.element(loop.X, from, c.counted(c.row, intKind)), sequence.Elem()))
	}
}

// rangedSlice returns the slice that a loop takes its values from. Go evaluated it
// once, as "rows"; under its own name it can be written in the loop too.
func (c *compiler) rangedSlice(loop *ast.RangeStmt) string {
	x, rows := ast.Unparen(loop.X), c.names.Local("rows")+"[:]"
	if s, ok := x.(*ast.SliceExpr); ok && s.Low == nil {
		x = s.X
	}
	name := rows
	if _, isSlice := c.typeOf(x).Underlying().(*types.Slice); isSlice {
		c.try(func() {
			if from, ok := outerOf(c.expr(x)); ok {
				name = from.expr
				c.require(fmt.Sprintf("%s(%s, 0) == %[1]s(%[3]s, 0)", c.names.Twin("From"), name, rows))
			}
		})
	}
	return name
}

// rowHeader is header for a condition that may add a constant to the index, as i+1 < len(p) does.
func (c *compiler) rowHeader(loop *ast.ForStmt) (h header, ahead int64, ok bool) {
	plain := *loop
	if test, isTest := ast.Unparen(loop.Cond).(*ast.BinaryExpr); isTest {
		if sum, isSum := test.X.(*ast.BinaryExpr); isSum && sum.Op == token.ADD && c.typeOf(sum) == types.Typ[types.Int] && c.frame.info.Types[sum.Y].Value != nil {
			ahead, _ = constant.Int64Val(constant.ToInt(c.frame.info.Types[sum.Y].Value))
			plain.Cond = &ast.BinaryExpr{X: sum.X, Op: test.Op, Y: test.Y}
		}
	}
	h, ok = c.header(&plain)
	return h, ahead, ok && 0 <= ahead && ahead <= maxStride
}

// forHeader returns the Go expressions at which the rows end.
func (c *compiler) forHeader(loop *ast.ForStmt) []string {
	if both, ok := ast.Unparen(loop.Cond).(*ast.BinaryExpr); ok && both.Op == token.LAND {
		first, second := *loop, *loop
		first.Cond, second.Cond = both.X, both.Y
		return append(c.forHeader(&first), c.forHeader(&second)...)
	}
	h, ahead, ok := c.rowHeader(loop)
	if !ok || h.stride == 0 || len(loop.Init.(*ast.AssignStmt).Lhs) > 1 {
		c.fail(loop, loopForms, "the loop does not declare one index, and count it up by a constant")
	}
	k, _ := kindOf(c.typeOf(h.index))
	c.define(h.index, c.counted(c.row, k))
	c.frame.vars[c.frame.info.Defs[h.index]].(*cell).fixed = advice{"the loop's index is changed", "change a copy of it"}
	before := c.state.under(c.state.mask)
	end := c.text(c.convert(c.scalar(h.bound), intKind))
	if end == "" {
		c.fail(h.bound, "test it in the loop, and break", "the end of the loop is not the same for all rows")
	}
	if c.changedSince(before) {
		panic(scalarOnly{h.bound.Pos(), "the condition of the loop changes a variable"})
	}
	if h.inclusive {
		ahead--
	}
	if ahead != 0 {
		end = c.let(intKind, "%s(%s, 0) - %d", c.names.Twin("Max"), end, ahead).text
	}
	return []string{end}
}

// counted returns a count, which is never negative, as an integer of kind k.
func (c *compiler) counted(v *ir.Value, k kind) scalar {
	if k.size == 8 {
		v = c.b.Op(ir.SignExt, ir.I64, v)
	}
	return scalar{v: v, kind: k}
}

// storeRows stores each field that has changed.
func (c *compiler) storeRows() {
	for _, cl := range c.cells {
		now, _ := c.state.get(cl).(scalar)
		if cl.column == nil || now.v == cl.initial.(scalar).v {
			continue
		}
		c.storeAt(cl.mem, now)
		if !slices.Contains(c.Writes, cl.column.slice) {
			c.Writes = append(c.Writes, cl.column.slice)
		}
	}
}

func (c *compiler) storeAt(m ir.Mem, x scalar) {
	if x.kind.class == boolean {
		x.v = c.b.And(x.v, c.b.Int(ir.I32, 1))
	}
	c.steps = append(c.steps, ir.Step{Effect: c.b.Make(ir.Instr{Op: ir.Store, Mem: m}, x.v)})
}
