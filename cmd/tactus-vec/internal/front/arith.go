package front

import (
	"fmt"
	"go/token"
	"go/types"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// wrap brings the result of I32 arithmetic back into the range of a smaller kind.
func (c *compiler) wrap(v *ir.Value, k kind) *ir.Value {
	spare := uint64(32 - 8*k.size)
	switch {
	case k.size >= 4 || k.class == unsigned && v.Op == ir.Load && v.Mem.Size <= k.size:
		return v
	case k.class == signed:
		return c.b.Shift(ir.Sar, ir.I32, c.b.Shift(ir.Shl, ir.I32, v, spare), spare)
	}
	return c.b.And(v, c.b.Int(ir.I32, 1<<(32-spare)-1))
}

func (c *compiler) unary(op token.Token, x scalar) scalar {
	if texts := c.texts(x); texts != nil {
		return c.let(x.kind, "%s%s", op, texts[0])
	}
	k, v := x.kind, x.v
	switch {
	case op == token.NOT:
		v = c.b.Not(v)
	case op == token.XOR:
		v = c.wrap(c.b.Not(v), k)
	case op == token.SUB && k.class == float:
		v = c.b.Op(ir.Neg, k.typ(), v)
	case op == token.SUB:
		v = c.wrap(c.b.Op(ir.Sub, k.typ(), c.b.Zero(), v), k)
	}
	return scalar{v: v, kind: k}
}

var (
	arithmetic = map[token.Token]ir.Op{token.ADD: ir.Add, token.SUB: ir.Sub, token.MUL: ir.Mul, token.QUO: ir.Div}
	bitwise    = map[token.Token]ir.Op{token.AND: ir.And, token.OR: ir.Or, token.XOR: ir.Xor, token.AND_NOT: ir.AndNot}
)

func (c *compiler) binary(op token.Token, x, y scalar) scalar {
	k := x.kind
	switch {
	case op == token.SHL || op == token.SHR:
		return c.shift(op, x, y)
	case op.Precedence() == token.EQL.Precedence():
		return c.compare(op, x, y)
	case k.class != float && (op == token.QUO || op == token.REM):
		return c.divide(op, x, y)
	}
	if texts := c.texts(x, y); texts != nil {
		return c.let(k, "%s(%s %s %s)", k.name, texts[0], op, texts[1])
	}
	if code, ok := bitwise[op]; ok {
		return scalar{v: c.b.Op(code, ir.Bits, x.v, y.v), kind: k}
	}
	return scalar{v: c.wrap(c.b.Op(arithmetic[op], k.typ(), x.v, y.v), k), kind: k}
}

func (c *compiler) compare(op token.Token, x, y scalar) scalar {
	if texts := c.texts(x, y); texts != nil {
		return c.let(boolKind, "%s %s %s", texts[0], op, texts[1])
	}
	if op == token.GTR || op == token.GEQ {
		x, y = y, x
	}
	k, less := x.kind, ir.Lt
	if k.class == unsigned && k.size >= 4 {
		less = ir.ULt
	}
	var v *ir.Value
	switch {
	case k.class == boolean:
		v = c.b.Not(c.b.Xor(x.v, y.v))
	case op == token.EQL:
		v = c.b.Op(ir.Eq, k.typ(), x.v, y.v)
	case op == token.LSS || op == token.GTR:
		v = c.b.Op(less, k.typ(), x.v, y.v)
	case k.class == float:
		v = c.b.Op(ir.Le, k.typ(), x.v, y.v)
	default:
		v = c.b.Not(c.b.Op(less, k.typ(), y.v, x.v))
	}
	return scalar{v: v, kind: boolKind}
}

func (c *compiler) divide(op token.Token, x, y scalar) scalar {
	k, t := x.kind, x.kind.typ()
	if y.v.IsZero() {
		c.panicsIf(c.b.Ones())
		return x
	}
	if texts := c.texts(x, y); texts != nil && (y.v.Op == ir.Const || c.state.mask.IsOnes()) {
		if y.v.Op != ir.Const {
			c.require(y.text + " != 0")
		}
		return c.let(k, "%s %s %s", texts[0], op, texts[1])
	}
	c.panicsIf(c.b.Op(ir.Eq, t, y.v, c.b.Zero()))
	code := ir.Div
	if k.class == unsigned {
		code = ir.UDiv
		if d := y.v.Uint(t); op == token.REM && y.v.Op == ir.Const && d&(d-1) == 0 {
			return scalar{v: c.b.And(x.v, c.b.Int(t, d-1)), kind: k}
		}
	}
	v := c.b.Op(code, t, x.v, y.v)
	if op == token.REM {
		rest := c.b.Op(ir.Sub, t, x.v, c.b.Op(ir.Mul, t, v, y.v))
		if k.class == signed && k.size == 8 && y.v.Op != ir.Const {
			// On a ring, as in (i+1) % n, x is below twice y, and the long division is skipped.
			over := c.b.Op(ir.Sub, t, x.v, y.v)
			near := c.b.AndNot(c.b.Op(ir.Lt, t, over, y.v), c.b.Op(ir.Lt, t, c.b.Or(x.v, y.v), c.b.Zero()))
			rest = c.b.Select(near, c.b.Select(c.b.Op(ir.Lt, t, x.v, y.v), x.v, over), rest)
		}
		return scalar{v: rest, kind: k}
	}
	return scalar{v: c.wrap(v, k), kind: k}
}

func (c *compiler) shift(op token.Token, x, y scalar) scalar {
	k, t := x.kind, x.kind.typ()
	if y.kind.class == float { // an untyped constant such as 2.0
		y = scalar{v: c.b.Int(ir.I64, uint64(y.v.Float(y.kind.typ()))), kind: intKind}
	}
	if y.kind.class == signed {
		negative := c.compare(token.LSS, y, scalar{v: c.b.Zero(), kind: y.kind}).v
		c.panicsIf(negative)
		y = c.convert(y, kind{"u" + y.kind.name, unsigned, y.kind.size})
	}
	if texts := c.texts(x, y); texts != nil && (y.v.Op != ir.Const || y.v.Uint(y.kind.typ()) < uint64(8*k.size)) {
		return c.let(k, "%s %s %s", texts[0], op, texts[1])
	}
	if y.kind.size == 8 && k.size < 8 {
		y = c.extreme("min", y, scalar{v: c.b.Int(ir.I64, 64), kind: y.kind})
	}
	count := c.convert(y, kind{fmt.Sprint("uint", t.Width()), unsigned, int(t.Width() / 8)}).v
	switch {
	case op == token.SHL:
		return scalar{v: c.wrap(c.b.Op(ir.ShlBy, t, x.v, count), k), kind: k}
	case k.class == signed:
		return scalar{v: c.b.Op(ir.SarBy, t, x.v, count), kind: k}
	}
	return scalar{v: c.b.Op(ir.ShrBy, t, x.v, count), kind: k}
}

// extreme does the built-in min or max.
func (c *compiler) extreme(name string, x, y scalar) scalar {
	if texts := c.texts(x, y); texts != nil {
		return c.let(x.kind, "%s(%s, %s)", c.names.Twin(map[string]string{"min": "Min", "max": "Max"}[name]), texts[0], texts[1])
	}
	op := map[string]ir.Op{"min": ir.Min, "max": ir.Max}[name]
	if x.kind.class == unsigned {
		op += ir.UMin - ir.Min
	}
	return scalar{v: c.b.Op(op, x.kind.typ(), x.v, y.v), kind: x.kind}
}

// Truncation returns the func of the support package by way of which a float
// becomes an integer of type t, as it does on amd64.
func Truncation(t types.Type) string {
	k, _ := kindOf(t)
	return k.truncation()
}

func (k kind) truncation() string {
	switch {
	case k.size < 4 || k.size == 4 && k.class == signed:
		return "Int32"
	case k.size == 8 && k.class == unsigned:
		return "Uint64"
	}
	return "Int64"
}

func (c *compiler) convert(x scalar, to kind) scalar {
	from, b, v := x.kind, c.b, x.v
	if from == to {
		return x
	}
	if texts := c.texts(x); texts != nil {
		if from.class == float && to.class != float {
			return c.let(to, "%s(%s(float64(%s)))", to.name, c.names.Twin(to.truncation()), texts[0])
		}
		return c.let(to, "%s(%s)", to.name, texts[0])
	}
	switch {
	case from.class == float && to.class == float:
		v = b.Op(map[int]ir.Op{4: ir.Demote, 8: ir.Promote}[to.size], ir.F64, v)
	case from.class == float:
		v = c.truncate(x, to)
	case to.class == float && from.size == 8:
		v = b.Op(map[class]ir.Op{signed: ir.FromI64, unsigned: ir.FromU64}[from.class], to.typ(), v)
	case to.class == float && from.size == 4 && from.class == unsigned:
		v = b.Op(ir.FromU32, to.typ(), v)
	case to.class == float:
		v = b.Op(ir.FromI32, to.typ(), v)
	case from.size == 8 && to.size < 8:
		v = c.wrap(b.Op(ir.Narrow, ir.I64, v), to)
	case from.size == 4 && from.class == unsigned && to.size == 8:
		v = b.Op(ir.ZeroExt, ir.I64, v)
	case from.size < 8 && to.size == 8:
		v = b.Op(ir.SignExt, ir.I64, v)
	default:
		v = c.wrap(v, to)
	}
	return scalar{v: v, kind: to}
}

func (c *compiler) truncate(x scalar, to kind) *ir.Value {
	b, t := c.b, x.kind.typ()
	switch to.truncation() {
	case "Int32":
		return c.wrap(b.Op(ir.ToI32, t, x.v), to)
	case "Uint64":
		small := b.Op(ir.Lt, t, x.v, b.Float(t, 0x1p63))
		v := b.Op(ir.ToI64, t, b.Select(small, x.v, b.Op(ir.Sub, t, x.v, b.Float(t, 0x1p63))))
		return b.Or(v, b.AndNot(b.Sign(ir.I64), small))
	}
	if to.size == 4 {
		return b.Op(ir.Narrow, ir.I64, b.Op(ir.ToI64, t, x.v))
	}
	return b.Op(ir.ToI64, t, x.v)
}
