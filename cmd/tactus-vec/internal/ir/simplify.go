package ir

import (
	"math"
	"math/bits"
)

// simplify returns a cheaper value with the same bits, or nil.
func (b *Builder) simplify(in Instr, args []*Value) *Value {
	if v := b.narrower(in, args); v != nil {
		return v
	}
	x, y := args[0], args[len(args)-1]
	switch {
	case in.Op == Select:
		return b.simplifySelect(x, args[1], y)
	case in.Type == Bits:
		return b.simplifyBits(in.Op, x, y)
	case in.Type.Float():
		return b.simplifyFloat(in.Op, in.Type, x, y)
	}
	return b.simplifyInt(in, x, y)
}

// inverse returns y if x is ^y, and otherwise nil.
func inverse(x *Value) *Value {
	if x.Op == Xor && x.Args[1].IsOnes() {
		return x.Args[0]
	}
	return nil
}

func (b *Builder) simplifySelect(mask, x, y *Value) *Value {
	switch {
	case mask.IsOnes() || x == y:
		return x
	case mask.IsZero():
		return y
	case inverse(mask) != nil:
		return b.Select(inverse(mask), y, x)
	case y.IsZero():
		return b.And(mask, x)
	case x.IsZero():
		return b.AndNot(y, mask)
	case x.IsOnes():
		return b.Or(mask, y)
	case x.Op == Select && x.Args[0] == mask:
		return b.Select(mask, x.Args[1], y)
	case y.Op == Select && y.Args[0] == mask:
		return b.Select(mask, x, y.Args[2])
	case x.Op == Select && x.Args[2] == y:
		return b.Select(b.And(mask, x.Args[0]), x.Args[1], y)
	}
	return nil
}

func (b *Builder) simplifyBits(op Op, x, y *Value) *Value {
	switch op {
	case And:
		switch {
		case y.IsOnes() || x == y:
			return x
		case y.IsZero():
			return y
		case y.Op == Const && x.Op == And && x.Args[1].Op == Const:
			return b.And(x.Args[0], b.And(x.Args[1], y))
		case inverse(y) != nil:
			return b.AndNot(x, inverse(y))
		case inverse(x) != nil:
			return b.AndNot(y, inverse(x))
		}
	case AndNot:
		switch {
		case x == y || x.IsZero():
			return b.Zero()
		case x.IsOnes():
			return b.Not(y)
		case y.Op == Const || inverse(y) != nil:
			return b.And(x, b.Not(y))
		case inverse(x) != nil:
			return b.Not(b.Or(inverse(x), y))
		}
	case Or:
		switch {
		case y.IsZero() || x == y:
			return x
		case y.IsOnes() || inverse(x) == y || inverse(y) == x:
			return b.Ones()
		case inverse(x) != nil && inverse(y) != nil:
			return b.Not(b.And(inverse(x), inverse(y)))
		}
	case Xor:
		switch {
		case y.IsZero():
			return x
		case y.Op == Const && x.Op == Xor && x.Args[1].Op == Const:
			return b.Xor(x.Args[0], b.Xor(x.Args[1], y))
		}
	}
	return nil
}

func (b *Builder) simplifyFloat(op Op, t Type, x, y *Value) *Value {
	if op == Div && y.Op == Const {
		// The inverse of a power of two is exact, if it is in range.
		if fraction, exp := math.Frexp(y.Float(t)); math.Abs(fraction) == 0.5 && -100 < exp && exp < 100 {
			return b.Op(Mul, t, x, b.Float(t, 1/y.Float(t)))
		}
	}
	return nil
}

func (b *Builder) simplifyInt(in Instr, x, y *Value) *Value {
	t := in.Type
	if in.Op == Shl || in.Op == Shr || in.Op == Sar {
		switch {
		case in.Imm == 0:
			return x
		case in.Op == Shr && x.Most(t)>>in.Imm == 0:
			return b.Zero()
		}
		return nil
	}
	if y.Op != Const || !t.Wide() && !doubled(y) {
		return nil
	}
	c := y.Uint(t)
	switch in.Op {
	case Add, Sub:
		if c == 0 {
			return x
		}
	case Mul, UDiv:
		if bits.OnesCount64(c) == 1 {
			return b.Shift(map[Op]Op{Mul: Shl, UDiv: Shr}[in.Op], t, x, uint64(bits.TrailingZeros64(c)))
		}
		if c == 0 {
			return y
		}
	case ShlBy, ShrBy, SarBy:
		return b.Shift(in.Op-ShlBy+Shl, t, x, c)
	case ULt:
		if x.Most(t) < c {
			return b.Ones()
		}
	case Eq:
		// Whether a power of two divides a number does not depend on its sign.
		if n, power := remainder(x, t); n != nil && c == 0 {
			return b.Op(Eq, t, b.And(n, b.Int(t, power-1)), y)
		}
	}
	return nil
}

// remainder returns n and a power of two if v is the signed n % power, and otherwise nil.
func remainder(v *Value, t Type) (n *Value, power uint64) {
	if v.Op != Sub || v.Type != t || v.Args[1].Op != Shl || v.Args[1].Type != t {
		return nil, 0
	}
	n, power = v.Args[0], 1<<v.Args[1].Imm
	if q := v.Args[1].Args[0]; q.Op == Div && q.Type == t && q.Args[0] == n && q.Args[1].Op == Const && q.Args[1].Uint(t) == power {
		return n, power
	}
	return nil, 0
}

// narrower moves a 64-bit operation on widened 32-bit numbers to 32 bits, where
// the result is the same. Package math has only float64s and indexes are ints,
// so without this few kernels would have 32-bit lanes.
func (b *Builder) narrower(in Instr, args []*Value) *Value {
	x := args[0]
	switch in.Op {
	case Demote:
		switch x.Op {
		case Promote:
			return x.Args[0]
		case Add, Sub, Mul, Div, Sqrt:
			if small := b.unwidened(F64, x.Args); small != nil && x.Type == F64 {
				return b.Op(x.Op, F32, small...)
			}
		}
	case Narrow:
		switch {
		case x.Op == SignExt || x.Op == ZeroExt:
			return x.Args[0]
		case x.Type == I64 && (x.Op == Add || x.Op == Sub || x.Op == Mul) && x.Args[1].Op <= Arg:
			return b.Op(x.Op, I32, b.Op(Narrow, I64, x.Args[0]), b.Op(Narrow, I64, x.Args[1]))
		}
	case FromI64:
		if small := b.unwidened(I64, args); small != nil {
			return b.Op(FromI32, in.Type, small...)
		}
	case Eq, Lt, Le, ULt:
		if small := b.unwidened(in.Type, args); small != nil {
			return b.Op(in.Op, in.Type-1, small...)
		}
	case Neg, Abs, Floor, Ceil, Trunc, RoundEven, Min, Max:
		if small := b.unwidened(in.Type, args); small != nil {
			return b.Op(widening[in.Type], in.Type, b.Op(in.Op, in.Type-1, small...))
		}
	case Select:
		for _, t := range []Type{I64, F64} {
			if small := b.unwidened(t, args[1:]); small != nil && (args[1].Op != Const || args[2].Op != Const) {
				return b.Op(widening[t], t, b.Select(x, small[0], small[1]))
			}
		}
	case ToI32, ToI64:
		if x.Op == Promote && in.Type == F64 {
			return b.Op(in.Op, F32, x.Args[0])
		}
	}
	return nil
}

var widening = map[Type]Op{I64: SignExt, F64: Promote}

// unwidened returns the 32-bit values that equal args, or nil if one has none.
func (b *Builder) unwidened(t Type, args []*Value) (small []*Value) {
	if !t.Wide() {
		return nil
	}
	for _, a := range args {
		switch {
		case a.Op == widening[t]:
			small = append(small, a.Args[0])
		case a.Op == Const && t == I64 && a.Int(t) == int64(int32(a.Imm)):
			small = append(small, b.Int(I32, a.Imm))
		case a.Op == Const && t == F64 && a.Float(t) == float64(float32(a.Float(t))):
			small = append(small, b.Float(F32, a.Float(t)))
		default:
			return nil
		}
	}
	return small
}
