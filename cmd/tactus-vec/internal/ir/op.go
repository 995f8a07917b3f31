package ir

// Op is an operation. Where processors differ, the result is amd64's.
type Op uint8

// Leaves.
const (
	Const   Op = iota // Imm in every 64 bits
	Table             // the bytes of Data
	Arg               // Param, repeated to fill the vector
	Counter           // as I32, the iterations that Loop has done; for the rows, the rows before this block
	Lane              // as I32, the number of the lane
	Phi               // carry Imm of Loop, at the start of an iteration
	Result            // carry Imm of Loop, after the loop
	Load              // the field Mem of each row; fewer than 4 bytes are zero-extended to I32
	Read              // Mem of an inner loop's cursor, repeated to fill the vector

	// Operations on each lane by itself.

	Add
	Sub
	Mul
	Div // integers are signed; an integer divided by zero is unspecified
	UDiv
	Min // as the built-in
	Max
	UMin
	UMax
	Lesser  // a < b ? a : b
	Greater // a > b ? a : b
	FMA
	Neg
	Abs
	Sqrt
	Floor
	Ceil
	Trunc
	RoundEven
	And
	Or
	Xor
	AndNot // a &^ b
	Select // the bits of b where a has ones, and otherwise those of c
	Eq
	Lt
	Le // floats only
	ULt
	Shl // by Imm, which is less than the width
	Shr
	Sar
	ShlBy // by the second operand, which is unsigned and may be any size
	ShrBy
	SarBy
	MulWide // the 64-bit product of the unsigned low halves
	Narrow  // I64 to I32
	SignExt
	ZeroExt
	Promote // F32 to F64
	Demote  // F64 to F32
	FromI32 // to the float Type
	FromU32
	FromI64
	FromU64
	ToI32 // from the float Type; the least integer if the result does not fit
	ToI64
	Copy // with an Imm, of the end of a chain whose wait is worth that many operations

	// Gather reads Mem.Size bytes at Mem.Offset from Param plus Scale times each I32 index;
	// fewer than 4 are zero-extended. With a Mem.Cursor, which runs over uint32s, the
	// index is instead the one that lies the operand past that.
	Gather

	// InOrder is the Next of a carry of the rows that passes from each lane to the next:
	// its first lane is what a has in the last. It is all that needs such a Phi, which
	// stays as it is in the lanes where b is false.
	InOrder

	// Only lowering makes the operations from here to the effects. A group is 128 bits.

	Saturate     // float to integer of the same width, for what fits
	ShiftLeft    // ShlBy for counts up to the width; a negative count shifts right
	ShiftSigned  // ShiftLeft that keeps the sign when it shifts right
	PromoteLow   // the F32s of the low half of the vector to F64
	DemoteLow    // F64 to F32s in the low half of the vector
	ToI32Low     // F64 to I32s in the low half of the vector
	Shuffle      // in each group, two 32-bit words of a and two of b, chosen by pairs of bits in Imm
	ShuffleBytes // in each group, the bytes of a at the indexes in b
	Permute      // the 32-bit words of a at the indexes in b
	Permute2     // the 32-bit words of a and b at the indexes in c
	Group        // group Imm as the low group
	SetGroup     // a, with the low group of b as group Imm
	Spill        // a, in the frame. A load that has one as its last operand is one lane's part of a Gather
	LoadVector
	LoadExtend // consecutive numbers of Mem.Size bytes, zero-extended to lanes of Type
	LoadLow    // the low group
	LoadGroup  // a, with group Imm loaded
	LoadPart   // the low group of a, with element Imm of Mem.Size bytes loaded

	// Effects.

	Bail // leaves the block to the scalar form if any lane is not zero
	Skip // may jump to its Join if all lanes are zero
	Join
	Prefetch // asks for the memory that a Gather would read, at any index
	Store    // to the field Mem of each row
	StoreVector
	StoreWords // the 32-bit words that have a bit in Imm
	StoreGroup // group Imm
	StorePart  // element Imm, of Mem.Size bytes, of the low group
)

// Lanewise reports whether each lane of the result depends only on that lane of the operands.
func (op Op) Lanewise() bool { return Add <= op && op <= Copy }

// HasEffect reports whether op is a step and not a result.
func (op Op) HasEffect() bool { return op >= Bail }

// Commutes reports whether the two operands can change places.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, Min, Max, UMin, UMax, And, Or, Xor, Eq, MulWide:
		return true
	}
	return false
}
