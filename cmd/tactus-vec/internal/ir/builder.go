package ir

import "math"

// Builder makes values. It folds constants, simplifies, and shares what is equal.
type Builder struct{ made map[signature]*Value }

type signature struct {
	Instr
	args [3]*Value
}

// Make returns a value equal to in applied to args.
func (b *Builder) Make(in Instr, args ...*Value) *Value {
	if in.Op.Commutes() && args[0].Op == Const && args[1].Op != Const {
		args = []*Value{args[1], args[0]}
	}
	if len(args) == 1 {
		args = []*Value{b.trimmed(in, args[0])}
	}
	if in.Op.Lanewise() {
		if v := b.fold(in, args); v != nil {
			return v
		}
		if v := b.simplify(in, args); v != nil {
			return v
		}
	}
	key := signature{Instr: in}
	copy(key.args[:], args)
	if v := b.made[key]; v != nil {
		return v
	}
	v := &Value{Instr: in, Args: args, ID: len(b.made), Level: in.Loop}
	switch {
	case in.Op == Result:
		v.Level = in.Loop.Parent
	case in.Mem.Cursor != nil:
		v.Level = in.Mem.Cursor.Loop
	}
	for _, a := range args {
		if a.Level.Depth() > v.Level.Depth() {
			v.Level = a.Level
		}
	}
	if b.made == nil {
		b.made = map[signature]*Value{}
	}
	b.made[key] = v
	return v
}

// Op makes an operation that has nothing but operands.
func (b *Builder) Op(op Op, t Type, args ...*Value) *Value {
	return b.Make(Instr{Op: op, Type: t}, args...)
}

// Shift makes Shl, Shr or Sar, by any count.
func (b *Builder) Shift(op Op, t Type, x *Value, count uint64) *Value {
	if count >= t.Width() && op != Sar {
		return b.Zero()
	}
	return b.Make(Instr{Op: op, Type: t, Imm: min(count, t.Width()-1)}, x)
}

// Int makes a constant from as many low bits as t has.
func (b *Builder) Int(t Type, bits uint64) *Value {
	if !t.Wide() {
		bits = bits<<32 | bits&math.MaxUint32
	}
	return b.Make(Instr{Op: Const, Imm: bits})
}

// Float makes the constant of type t that is nearest to x.
func (b *Builder) Float(t Type, x float64) *Value {
	if t == F32 {
		return b.Int(t, uint64(math.Float32bits(float32(x))))
	}
	return b.Int(t, math.Float64bits(x))
}

// Sign makes the constant that has only t's top bit.
func (b *Builder) Sign(t Type) *Value { return b.Int(t, 1<<(t.Width()-1)) }

// Zero makes 0, which is also false.
func (b *Builder) Zero() *Value { return b.Int(I64, 0) }

// Ones makes -1, which is also true.
func (b *Builder) Ones() *Value { return b.Int(I64, math.MaxUint64) }

// Not makes ^x.
func (b *Builder) Not(x *Value) *Value { return b.Xor(x, b.Ones()) }

// And makes x & y.
func (b *Builder) And(x, y *Value) *Value { return b.Op(And, Bits, x, y) }

// AndNot makes x &^ y.
func (b *Builder) AndNot(x, y *Value) *Value { return b.Op(AndNot, Bits, x, y) }

// Or makes x | y.
func (b *Builder) Or(x, y *Value) *Value { return b.Op(Or, Bits, x, y) }

// Xor makes x ^ y.
func (b *Builder) Xor(x, y *Value) *Value { return b.Op(Xor, Bits, x, y) }

// Select makes x where mask is true and y where it is false.
func (b *Builder) Select(mask, x, y *Value) *Value { return b.Op(Select, Bits, mask, x, y) }

// Is reports whether v is the constant with these 64 bits.
func (v *Value) Is(bits uint64) bool { return v.Op == Const && v.Imm == bits }

// IsZero reports whether v is the constant 0, or false.
func (v *Value) IsZero() bool { return v.Is(0) }

// IsOnes reports whether v is the constant -1, or true.
func (v *Value) IsOnes() bool { return v.Is(math.MaxUint64) }

// Uint reads a constant as an unsigned integer of t's width.
func (v *Value) Uint(t Type) uint64 { return v.Imm >> (64 - t.Width()) }

// Int reads a constant as a signed integer of t's width.
func (v *Value) Int(t Type) int64 { return int64(v.Imm) >> (64 - t.Width()) }

// Float reads a constant as a float of type t.
func (v *Value) Float(t Type) float64 {
	if t == F32 {
		return float64(math.Float32frombits(uint32(v.Imm)))
	}
	return math.Float64frombits(v.Imm)
}
