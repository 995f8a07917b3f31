package ir

import "math"

// Most returns a bound on v as an unsigned integer of t's width, from the last few
// operations that made it. It is what drops the checks of masked indexes, and the
// products of halves that are zero.
func (v *Value) Most(t Type) uint64 {
	all := uint64(math.MaxUint64) >> (64 - t.Width())
	switch {
	case v.Op == Const:
		return max(v.Uint(t), v.Imm&all)
	case v.Op == And:
		return min(v.Args[0].shallowMost(t), v.Args[1].shallowMost(t))
	case v.Op == Shr && v.Type == t:
		return all >> v.Imm
	case v.Op == ZeroExt && t == I64:
		return v.Args[0].Most(I32)
	case v.Op == SignExt && t == I64 && v.Args[0].Most(I32) <= math.MaxInt32:
		return v.Args[0].Most(I32)
	case v.Op == Narrow && t == I32:
		return min(all, v.Args[0].Most(I64))
	}
	return all
}

// shallowMost is Most, but does not follow a chain of Ands, which may be long.
func (v *Value) shallowMost(t Type) uint64 {
	if v.Op == And {
		return math.MaxUint64 >> (64 - t.Width())
	}
	return v.Most(t)
}

// lowBits returns a value whose low n bits, as I32, are those of v. It leaves out the
// steps that keep a small integer in its range, within the last few operations.
func (b *Builder) lowBits(v *Value, n uint64, depth int) *Value {
	low := b.Int(I32, 1<<n-1).Imm
	switch {
	case depth == 0:
	case v.Op == And && v.Args[1].Op == Const && v.Args[1].Imm&low == low:
		return b.lowBits(v.Args[0], n, depth-1)
	case v.Op == Sar && v.Type == I32 && v.Imm+n <= 32 && v.Args[0].Instr == (Instr{Op: Shl, Type: I32, Imm: v.Imm}):
		return v.Args[0].Args[0] // that Shl has done the rest
	case v.Type == I32 && (v.Op == Add || v.Op == Sub || v.Op == Mul):
		return b.Op(v.Op, I32, b.lowBits(v.Args[0], n, depth-1), b.lowBits(v.Args[1], n, depth-1))
	case v.Op == Select:
		return b.Select(v.Args[0], b.lowBits(v.Args[1], n, depth-1), b.lowBits(v.Args[2], n, depth-1))
	}
	return v
}

// trimmed returns the operand of a left shift or of a small store, without the work on bits that those drop.
func (b *Builder) trimmed(in Instr, x *Value) *Value {
	const depth = 7
	switch {
	case in.Op == Shl && in.Type == I32 && in.Imm >= 16:
		return b.lowBits(x, 32-in.Imm, depth)
	case in.Op == Store && in.Mem.Size < 4:
		return b.lowBits(x, 8*uint64(in.Mem.Size), depth)
	}
	return x
}
