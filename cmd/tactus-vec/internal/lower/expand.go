package lower

import (
	"fmt"
	"math"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// expand returns v if the machine has its operation, and otherwise the same
// result from simpler ones, which may need expanding in turn.
func (l *lowering) expand(v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.Lane:
		return l.table(func(i int) uint32 { return uint32(i * 4 / l.lane) })
	case v.Op == ir.Select:
		return l.selection(v)
	case v.Op == ir.Mul && v.Type == ir.I64 && v.Args[0].Most(ir.I64)|v.Args[1].Most(ir.I64) <= math.MaxUint32:
		return l.mulWide(v.Args[0], v.Args[1])
	case !v.Op.Lanewise() || l.Has(v.Op, v.Type):
		return v
	case v.Op >= ir.Narrow:
		return l.convert(v.Op, v.Type, v.Args[0])
	case v.Type.Float():
		return l.float(v.Op, v.Type, v.Args[0], v.Args[len(v.Args)-1])
	}
	return l.integer(v, v.Args[0], v.Args[len(v.Args)-1])
}

// selection finds the selections that one cheaper operation can do.
func (l *lowering) selection(v *ir.Value) *ir.Value {
	mask, x, y := v.Args[0], v.Args[1], v.Args[2]
	if mask.Op == ir.Lt && l.Has(ir.Lesser, mask.Type) {
		switch [2]*ir.Value(mask.Args) {
		case [2]*ir.Value{x, y}:
			return l.Op(ir.Lesser, mask.Type, x, y)
		case [2]*ir.Value{y, x}:
			return l.Op(ir.Greater, mask.Type, x, y)
		}
	}
	switch {
	case mask.Op == ir.Table:
	case x.Op == ir.Add && !x.Type.Float() && x.Args[0] == y && x.Args[1] == l.Int(x.Type, 1): // true is -1
		return l.Op(ir.Sub, x.Type, y, mask)
	case (x.Op == ir.Add || x.Op == ir.Sub) && !x.Type.Float() && x.Args[0] == y:
		return l.Op(x.Op, x.Type, y, l.And(mask, x.Args[1]))
	case x.Op == ir.Xor && x.Args[0] == y:
		return l.Xor(y, l.And(mask, x.Args[1]))
	}
	return v
}

func (l *lowering) float(op ir.Op, t ir.Type, x, y *ir.Value) *ir.Value {
	// Lesser and Greater return their second operand for a NaN or two zeros.
	known := y.Op == ir.Const && !math.IsNaN(y.Float(t))
	switch op {
	case ir.Neg:
		return l.Xor(x, l.Sign(t))
	case ir.Abs:
		return l.AndNot(x, l.Sign(t))
	case ir.Min:
		if known && y != l.Sign(t) {
			return l.Op(ir.Lesser, t, y, x)
		}
		return l.Or(l.Op(ir.Lesser, t, x, y), l.Op(ir.Lesser, t, y, x))
	case ir.Max:
		switch {
		case y.IsZero():
			return l.Op(ir.Add, t, l.Op(ir.Greater, t, y, x), y) // the sum turns -0 into 0
		case known:
			return l.Op(ir.Greater, t, y, x)
		}
		// The two differ in sign for 0 and -0, and in any way if one is NaN.
		a, b := l.Op(ir.Greater, t, x, y), l.Op(ir.Greater, t, y, x)
		return l.Xor(l.Or(a, b), l.And(l.Xor(a, b), l.Sign(t)))
	}
	panic(missing(op, t))
}

func (l *lowering) integer(v, x, y *ir.Value) *ir.Value {
	t := v.Type
	switch v.Op {
	case ir.Min:
		return l.Select(l.Op(ir.Lt, t, x, y), x, y)
	case ir.Max:
		return l.Select(l.Op(ir.Lt, t, x, y), y, x)
	case ir.UMin:
		return l.Select(l.Op(ir.ULt, t, x, y), x, y)
	case ir.UMax:
		return l.Select(l.Op(ir.ULt, t, x, y), y, x)
	case ir.ULt:
		return l.Op(ir.Lt, t, l.Xor(x, l.Sign(t)), l.Xor(y, l.Sign(t)))
	case ir.Mul:
		cross := l.add(l.mulWide(l.high(x), y), l.mulWide(x, l.high(y)))
		return l.add(l.mulWide(x, y), l.Shift(ir.Shl, t, cross, 32))
	case ir.Div:
		return l.divide(t, x, y)
	case ir.UDiv:
		return l.divideUnsigned(t, x, y)
	case ir.Sar:
		sign := l.negative(t, x)
		return l.Or(l.Shift(ir.Shr, t, x, v.Imm), l.Shift(ir.Shl, t, sign, t.Width()-1-v.Imm))
	case ir.ShlBy, ir.ShrBy, ir.SarBy:
		if !l.Has(ir.ShiftLeft, t) { // only SarBy can be missing then
			sign := l.negative(t, x)
			return l.Xor(l.Op(ir.ShrBy, t, l.Xor(x, sign), y), sign)
		}
		count := l.Op(ir.UMin, t, y, l.Int(t, t.Width()))
		if v.Op != ir.ShlBy {
			count = l.Op(ir.Sub, t, l.Zero(), count)
		}
		if v.Op == ir.SarBy {
			return l.Op(ir.ShiftSigned, t, x, count)
		}
		return l.Op(ir.ShiftLeft, t, x, count)
	}
	panic(missing(v.Op, t))
}

func missing(op ir.Op, t ir.Type) string {
	return fmt.Sprintf("lower: the back end lacks operation %d on type %d", op, t)
}

func (l *lowering) negative(t ir.Type, x *ir.Value) *ir.Value { return l.Op(ir.Lt, t, x, l.Zero()) }

// negateIf returns -x where mask is true.
func (l *lowering) negateIf(t ir.Type, mask, x *ir.Value) *ir.Value {
	return l.Op(ir.Sub, t, l.Xor(x, mask), mask)
}

func (l *lowering) add(x, y *ir.Value) *ir.Value { return l.Op(ir.Add, ir.I64, x, y) }
func (l *lowering) high(x *ir.Value) *ir.Value   { return l.Shift(ir.Shr, ir.I64, x, 32) }
func (l *lowering) low(x *ir.Value) *ir.Value    { return l.And(x, l.Int(ir.I64, math.MaxUint32)) }

func (l *lowering) mulWide(x, y *ir.Value) *ir.Value {
	if x.IsZero() || y.IsZero() {
		return l.Zero()
	}
	unmasked := func(v *ir.Value) *ir.Value {
		if v.Op == ir.And && v.Args[1].Is(math.MaxUint32) {
			return v.Args[0]
		}
		return v
	}
	return l.Op(ir.MulWide, ir.I64, unmasked(x), unmasked(y))
}
