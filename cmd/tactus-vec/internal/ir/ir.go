// Package ir is the compiler's one intermediate form: a graph of pure operations
// on vectors, and a tree of the steps that have effects.
//
// A vector has one lane for each row of a block. Lanes have 64 bits if any
// operation of the kernel needs them, and otherwise 32. A 32-bit number in a
// 64-bit lane stands in both halves, so the 32-bit instructions serve for both
// lane widths, and a comparison always fills its lane with ones or zeros.
package ir

// Type says how an operation reads its operands. Values themselves are only bits.
type Type uint8

// The types. Bits is for operations that are the same at any width.
const (
	Bits Type = iota
	I32
	I64
	F32
	F64
)

// Wide reports whether t has 64 bits.
func (t Type) Wide() bool { return t == I64 || t == F64 }

// Float reports whether t is F32 or F64.
func (t Type) Float() bool { return t == F32 || t == F64 }

// Int returns the integer type of t's width.
func (t Type) Int() Type {
	if t.Wide() {
		return I64
	}
	return I32
}

// Width returns the number of bits in t.
func (t Type) Width() uint64 {
	if t.Wide() {
		return 64
	}
	return 32
}

// Instr is all of a value but its operands.
type Instr struct {
	Op    Op
	Type  Type
	Imm   uint64
	Data  string // the bytes of a Table
	Param *Param // of an Arg or a Gather
	Loop  *Loop  // of a Counter, a Phi or a Result
	Mem   Mem
	Scale int // of a Gather
	Index int // of a load with a Spill: the offset of its lane in that
}

// Value is an operation and its operands. A [Builder] makes each only once, so
// equal values are the same pointer.
type Value struct {
	Instr
	Args  []*Value
	ID    int   // rises in the order of making
	Level *Loop // the innermost loop in which the value changes; nil if it never does
}

// Param is an argument of the assembly func.
type Param struct {
	Expr string // the Go expression that the twin passes
	Type string // its Go type
	Size int
}

// Cursor is a pointer that moves along a slice with a loop: by a block of rows
// in the loop over the rows, and by one element in an inner loop.
type Cursor struct {
	Param   *Param
	Loop    *Loop
	Stride  int          // bytes in an element
	First   int          // the Mem.Row that the pointer points to
	Fixed   bool         // it stays where it is, so each block writes over the last
	Padding map[int]bool // the offsets in an element that belong to no field
}

// Mem is Size bytes at Offset in the element that lies Row past a cursor's own.
type Mem struct {
	Cursor            *Cursor
	Row, Offset, Size int
}

// Start returns how many bytes past the cursor's pointer m begins.
func (m Mem) Start() int { return (m.Row-m.Cursor.First)*m.Cursor.Stride + m.Offset }

// Loop identifies a loop. The one without a Parent is the loop over the rows.
type Loop struct {
	Parent *Loop
	Count  *Param // the most iterations, or nil for no limit
}

// Depth returns 0 for nil, 1 for the loop over the rows, and so on.
func (l *Loop) Depth() int {
	if l == nil {
		return 0
	}
	return 1 + l.Parent.Depth()
}

// Body is what a loop does.
type Body struct {
	Loop    *Loop
	While   *Value // if not nil, a Phi: the loop ends when it is zero in all lanes
	Carries []Carry
	Steps   []Step
}

// Carry is a variable that passes from one iteration to the next.
type Carry struct{ Phi, Result, Init, Next *Value }

// Step is either a value with an effect, or an inner loop. In the loop over the
// rows all stores come last, so that a block which bails has changed nothing.
type Step struct {
	Effect *Value
	Inner  *Body
}

// Kernel is the vector form of one loop over rows.
type Kernel struct {
	Builder *Builder
	Body    *Body
	Params  []*Param
	Lane    int // bytes in a lane: 4 or 8
}
