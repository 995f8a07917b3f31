package asm

import (
	"fmt"
	"strconv"
	"strings"

	. "github.com/tactus/tactus/cmd/tactus-vec/internal/ir" //nolint:revive,staticcheck // the tables are mostly its names
)

var arm64 = &arch{
	pointers: strings.Fields("R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15 R16 R17 R19 R20 R21 R22 R23 R24 R25 R26"),
	spare:    "R0", frame: "R3", limit: "R2",
	enter:      "ADD $16, RSP, R3; MOVD rows+0(FP), R2; AND $%d, R2",
	leave:      "MOVD %s, R0; MOVD R0, ret+%d(FP); RET",
	move:       "MOVD %s, %s",
	add:        "ADD $%d, %s",
	loopIfLess: "MOVD %[2]s, R1; CMP R1, %[1]s; BLT %[3]s",
	skipIfNone: "MOVD %s, R1; CMP $0, R1; BLE %s",
	jump:       "B %s",
	load:       "FMOVQ %s, %s",
	store:      "FMOVQ %s, %s",
	encode:     encodeNEON,
	offset:     armOffset,
}

var neon = &target{
	arch: arm64, name: "neon", bytes: 16, vectors: 32,
	prefix:  map[string]string{"": "V", "x": "F"},
	special: neonSpecial,
	table: table{
		{Const, Bits, 0}:   "MOVD ${a}, R1; VLD1R (R1), [{d}.D2]",
		{Table, Bits, 0}:   "MOVD ${a}, R1; FMOVQ (R1), {dx}",
		{Counter, Bits, 0}: "VDUP {a}, {d}.S4",
		{Arg, Bits, 1}:     "MOVBU {a}, R1; VDUP R1, {d}.B16",
		{Arg, Bits, 4}:     "MOVWU {a}, R1; VDUP R1, {d}.S4",
		{Arg, Bits, 8}:     "MOVD {a}, R1; VDUP R1, {d}.D2",
		{Read, Bits, 1}:    "MOVBU {a}, R1; VDUP R1, {d}.B16",
		{Read, Bits, 2}:    "MOVHU {a}, R1; VDUP R1, {d}.H8",
		{Read, Bits, 4}:    "FMOVS {a}, {dx}; VDUP {d}.S[0], {d}.S4",
		{Read, Bits, 8}:    "FMOVD {a}, {dx}; VDUP {d}.D[0], {d}.D2",
		{Copy, Bits, 0}:    "VMOV {0}.B16, {d}.B16",

		{FMA, F64, 0}:     "VMOV {2}.B16, {d}.B16; VFMLA {1}.D2, {0}.D2, {d}.D2",
		{Mul, I32, 0}:     "mul.4s {d}, {0}, {1}",
		{Min, I32, 0}:     "smin.4s {d}, {0}, {1}",
		{Max, I32, 0}:     "smax.4s {d}, {0}, {1}",
		{UMin, I32, 0}:    "VUMIN {1}.S4, {0}.S4, {d}.S4",
		{UMax, I32, 0}:    "VUMAX {1}.S4, {0}.S4, {d}.S4",
		{And, Bits, 0}:    "VAND {1}.B16, {0}.B16, {d}.B16",
		{Or, Bits, 0}:     "VORR {1}.B16, {0}.B16, {d}.B16",
		{Xor, Bits, 0}:    "VEOR {1}.B16, {0}.B16, {d}.B16",
		{AndNot, Bits, 0}: "bic.16b {d}, {0}, {1}",
		{Select, Bits, 0}: "VMOV {0}.B16, {d}.B16; VBSL {2}.B16, {1}.B16, {d}.B16",

		{MulWide, I64, 0}:    "xtn.2s {t}, {0}; xtn.2s {d}, {1}; umull.2d {d}, {d}, {t}",
		{FromI32, F32, 0}:    "scvtf.4s {d}, {0}",
		{FromU32, F32, 0}:    "ucvtf.4s {d}, {0}",
		{FromI64, F64, 0}:    "scvtf.2d {d}, {0}",
		{FromU64, F64, 0}:    "ucvtf.2d {d}, {0}",
		{PromoteLow, F64, 0}: "fcvtl.2d {d}, {0}",
		{DemoteLow, F64, 0}:  "fcvtn.2s {d}, {0}",

		{ShuffleBytes, Bits, 0}: "VTBL {1}.B16, [{0}.B16], {d}.B16",

		{LoadVector, Bits, 0}: "FMOVQ {a}, {dx}",
		{LoadLow, Bits, 0}:    "FMOVQ {a}, {dx}",
		{LoadPart, Bits, 1}:   "MOVBU {a}, R1; VMOV {0}.B16, {d}.B16; VMOV R1, {d}.B[{i}]",
		{LoadPart, Bits, 2}:   "MOVHU {a}, R1; VMOV {0}.B16, {d}.B16; VMOV R1, {d}.H[{i}]",
		{LoadPart, Bits, 4}:   "MOVWU {a}, R1; VMOV {0}.B16, {d}.B16; VMOV R1, {d}.S[{i}]",
		{LoadPart, Bits, 8}:   "MOVD {a}, R1; VMOV {0}.B16, {d}.B16; VMOV R1, {d}.D[{i}]",
		{LoadExtend, I32, 1}:  "FMOVS {a}, {dx}; VUXTL {d}.B8, {d}.H8; VUXTL {d}.H4, {d}.S4",
		{LoadExtend, I32, 2}:  "FMOVD {a}, {dx}; VUXTL {d}.H4, {d}.S4",
		{LoadExtend, I64, 1}:  "MOVHU {a}, R1; FMOVD R1, {dx}; VUXTL {d}.B8, {d}.H8; VUXTL {d}.H4, {d}.S4; VUXTL {d}.S2, {d}.D2",
		{LoadExtend, I64, 2}:  "FMOVS {a}, {dx}; VUXTL {d}.H4, {d}.S4; VUXTL {d}.S2, {d}.D2",
		{LoadExtend, I64, 4}:  "FMOVD {a}, {dx}; VUXTL {d}.S2, {d}.D2",

		{Prefetch, Bits, 0}:    "PRFM {a}, PLDL1KEEP",
		{StoreVector, Bits, 0}: "FMOVQ {0x}, {a}",
		{StorePart, Bits, 1}:   "VMOV {0}.B[{i}], R1; MOVB R1, {a}",
		{StorePart, Bits, 2}:   "VMOV {0}.H[{i}], R1; MOVH R1, {a}",
		{StorePart, Bits, 4}:   "VMOV {0}.S[{i}], R1; MOVW R1, {a}",
		{StorePart, Bits, 8}:   "VMOV {0}.D[{i}], R1; MOVD R1, {a}",
		{Bail, Bits, 0}:        "umaxp.4s {t}, {0}, {0}; FMOVD {tx}, R1; CBNZ R1, {a}",
	}.with(bothWidths(F32, map[Op]string{
		Add: "fadd.# {d}, {0}, {1}", Sub: "fsub.# {d}, {0}, {1}",
		Mul: "fmul.# {d}, {0}, {1}", Div: "fdiv.# {d}, {0}, {1}",
		Min: "fmin.# {d}, {0}, {1}", Max: "fmax.# {d}, {0}, {1}",
		Eq: "fcmeq.# {d}, {0}, {1}", Lt: "fcmgt.# {d}, {1}, {0}", Le: "fcmge.# {d}, {1}, {0}",
		Neg: "fneg.# {d}, {0}", Abs: "fabs.# {d}, {0}", Sqrt: "fsqrt.# {d}, {0}",
		Floor: "frintm.# {d}, {0}", Ceil: "frintp.# {d}, {0}",
		Trunc: "frintz.# {d}, {0}", RoundEven: "frintn.# {d}, {0}",
		Saturate: "fcvtzs.# {d}, {0}",
	}), bothWidths(I32, map[Op]string{
		Add: "add.# {d}, {0}, {1}", Sub: "sub.# {d}, {0}, {1}",
		Eq: "cmeq.# {d}, {0}, {1}", Lt: "cmgt.# {d}, {1}, {0}", ULt: "cmhi.# {d}, {1}, {0}",
		Shl: "shl.# {d}, {0}, {i}", Shr: "ushr.# {d}, {0}, {i}", Sar: "sshr.# {d}, {0}, {i}",
		ShiftLeft: "ushl.# {d}, {0}, {1}", ShiftSigned: "sshl.# {d}, {0}, {1}",
	})),
}

// bothWidths makes templates for a 32-bit type and its 64-bit kin, by filling in #.
func bothWidths(narrow Type, templates map[Op]string) table {
	t := table{}
	for op, text := range templates {
		t[key{op, narrow, 0}] = strings.ReplaceAll(text, "#", "4s")
		t[key{op, narrow + 1, 0}] = strings.ReplaceAll(text, "#", "2d")
	}
	return t
}

// neonSpecial spells zero, and a shuffle, for which NEON has no general instruction.
func neonSpecial(v *Value) string {
	if v.IsZero() {
		return "VMOVI $0, {d}.B16"
	}
	if v.Op != Shuffle {
		return ""
	}
	at := fmt.Sprint(v.Imm&3, v.Imm>>2&3, v.Imm>>4&3, v.Imm>>6)
	text := map[string]string{
		"0 1 0 1": "VZIP1 {1}.D2, {0}.D2, {d}.D2", "2 3 2 3": "VZIP2 {1}.D2, {0}.D2, {d}.D2",
		"0 2 0 2": "VUZP1 {1}.S4, {0}.S4, {d}.S4", "1 3 1 3": "VUZP2 {1}.S4, {0}.S4, {d}.S4",
		"2 3 0 1": "VEXT $8, {1}.B16, {0}.B16, {d}.B16",
		"0 1 2 3": "VMOV {0}.B16, {d}.B16; VMOV {1}.D[1], {d}.D[1]",
	}[at]
	if text == "" && v.Args[0] == v.Args[1] {
		text = map[string]string{
			"0 0 2 2": "VTRN1 {0}.S4, {0}.S4, {d}.S4", "1 1 3 3": "VTRN2 {0}.S4, {0}.S4, {d}.S4",
			"0 0 1 1": "VZIP1 {0}.S4, {0}.S4, {d}.S4", "2 2 3 3": "VZIP2 {0}.S4, {0}.S4, {d}.S4",
		}[at]
	}
	if text == "" {
		text = fmt.Sprintf("VDUP {0}.S[%d], {d}.S4", v.Imm&3)
		for i := 1; i < 4; i++ {
			text += fmt.Sprintf("; VMOV {%d}.S[%d], {d}.S[%d]", i/2, v.Imm>>(2*i)&3, i)
		}
	}
	return text
}

// opcodes has the instructions that Go's assembler lacks, with every register 0.
// One that ends in .2d and is missing here is its .4s form with bit 22 set.
var opcodes = map[string]uint32{
	"fadd.4s": 0x4e20d400, "fsub.4s": 0x4ea0d400, "fmul.4s": 0x6e20dc00, "fdiv.4s": 0x6e20fc00,
	"fmin.4s": 0x4ea0f400, "fmax.4s": 0x4e20f400, "fcmeq.4s": 0x4e20e400, "fcmgt.4s": 0x6ea0e400,
	"fcmge.4s": 0x6e20e400, "fsqrt.4s": 0x6ea1f800, "fabs.4s": 0x4ea0f800, "fneg.4s": 0x6ea0f800,
	"frintm.4s": 0x4e219800, "frintp.4s": 0x4ea18800, "frintz.4s": 0x4ea19800, "frintn.4s": 0x4e218800,
	"scvtf.4s": 0x4e21d800, "ucvtf.4s": 0x6e21d800, "fcvtzs.4s": 0x4ea1b800,
	"add.4s": 0x4ea08400, "sub.4s": 0x6ea08400, "mul.4s": 0x4ea09c00, "smin.4s": 0x4ea06c00,
	"smax.4s": 0x4ea06400, "cmeq.4s": 0x6ea08c00, "cmgt.4s": 0x4ea03400, "cmhi.4s": 0x6ea03400,
	"ushl.4s": 0x6ea04400, "sshl.4s": 0x4ea04400, "umaxp.4s": 0x6ea0a400, "bic.16b": 0x4e601c00,
	"shl.4s": 0x4f205400, "shl.2d": 0x4f405400, "ushr.4s": 0x6f200400, "ushr.2d": 0x6f400400,
	"sshr.4s": 0x4f200400, "sshr.2d": 0x4f400400,
	"fcvtl.2d": 0x0e617800, "fcvtn.2s": 0x0e616800, "xtn.2s": 0x0ea12800, "umull.2d": 0x2ea0c000,
}

// encodeNEON turns an instruction in Arm's lower-case spelling into a WORD.
func encodeNEON(instruction string) string {
	mnemonic, operands, _ := strings.Cut(instruction, " ")
	name, lanes, ok := strings.Cut(mnemonic, ".")
	if !ok {
		return instruction
	}
	word, ok := opcodes[mnemonic]
	if !ok {
		word = opcodes[name+".4s"] | 1<<22
	}
	for i, operand := range strings.Split(operands, ", ") {
		n, _ := strconv.Atoi(strings.TrimPrefix(operand, "V"))
		if strings.HasSuffix(name, "shr") && i == 2 {
			n = map[string]int{"4s": 32, "2d": 64}[lanes] - n
		}
		word |= uint32(n) << []int{0, 5, 16}[i]
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, strings.ToLower(instruction))
}
