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
