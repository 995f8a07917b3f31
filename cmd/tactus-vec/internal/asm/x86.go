package asm

import (
	"fmt"
	"strings"

	. "github.com/tactus/tactus/cmd/tactus-vec/internal/ir" //nolint:revive,staticcheck // the tables are mostly its names
)

var amd64 = &arch{
	pointers: strings.Fields("CX SI DI R8 R9 R10 R11 R12 R13 R14"),
	spare:    "AX", frame: "BX", limit: "DX",
	enter:      "LEAQ 63(SP), BX; ANDQ $-64, BX; MOVQ rows+0(FP), DX; ANDQ $%d, DX",
	leave:      "MOVQ %s, ret+%d(FP); VZEROUPPER; RET",
	dispatch:   "CMPQ width+8(FP), $%d; JEQ %s",
	move:       "MOVQ %s, %s",
	add:        "ADDQ $%d, %s",
	loopIfLess: "CMPQ %s, %s; JLT %s",
	skipIfNone: "CMPQ %s, $0; JLE %s",
	jump:       "JMP %s",
	load:       "VMOVUPS %s, %s",
	store:      "VMOVUPS %s, %s",
	encode:     func(instruction string) string { return instruction },
	offset:     x86Offset,
}

// x86 has what AVX2 and AVX-512 spell alike.
var x86 = table{
	{Const, Bits, 0}:   "VBROADCASTSD {a}, {d}",
	{Table, Bits, 0}:   "VMOVUPS {a}, {d}",
	{Counter, Bits, 0}: "VMOVQ {a}, {dx}; VPBROADCASTD {dx}, {d}",
	{Arg, Bits, 1}:     "VPBROADCASTB {a}, {d}",
	{Arg, Bits, 4}:     "VBROADCASTSS {a}, {d}",
	{Arg, Bits, 8}:     "VBROADCASTSD {a}, {d}",
	{Read, Bits, 1}:    "VPBROADCASTB {a}, {d}",
	{Read, Bits, 2}:    "VPBROADCASTW {a}, {d}",
	{Read, Bits, 4}:    "VBROADCASTSS {a}, {d}",
	{Read, Bits, 8}:    "VBROADCASTSD {a}, {d}",
	{Copy, Bits, 0}:    "VMOVAPS {0}, {d}",

	{Add, F32, 0}: "VADDPS {1m}, {0}, {d}", {Add, F64, 0}: "VADDPD {1m}, {0}, {d}",
	{Sub, F32, 0}: "VSUBPS {1m}, {0}, {d}", {Sub, F64, 0}: "VSUBPD {1m}, {0}, {d}",
	{Mul, F32, 0}: "VMULPS {1m}, {0}, {d}", {Mul, F64, 0}: "VMULPD {1m}, {0}, {d}",
	{Div, F32, 0}: "VDIVPS {1m}, {0}, {d}", {Div, F64, 0}: "VDIVPD {1m}, {0}, {d}",

	{Lesser, F32, 0}: "VMINPS {1m}, {0}, {d}", {Lesser, F64, 0}: "VMINPD {1m}, {0}, {d}",
	{Greater, F32, 0}: "VMAXPS {1m}, {0}, {d}", {Greater, F64, 0}: "VMAXPD {1m}, {0}, {d}",
	{Sqrt, F32, 0}: "VSQRTPS {0m}, {d}", {Sqrt, F64, 0}: "VSQRTPD {0m}, {d}",
	{FMA, F64, 0}: "VMOVAPS {2}, {d}; VFMADD231PD {1m}, {0}, {d}",

	{Add, I32, 0}: "VPADDD {1m}, {0}, {d}", {Add, I64, 0}: "VPADDQ {1m}, {0}, {d}",
	{Sub, I32, 0}: "VPSUBD {1m}, {0}, {d}", {Sub, I64, 0}: "VPSUBQ {1m}, {0}, {d}",
	{Mul, I32, 0}: "VPMULLD {1m}, {0}, {d}", {MulWide, I64, 0}: "VPMULUDQ {1m}, {0}, {d}",
	{Min, I32, 0}: "VPMINSD {1m}, {0}, {d}", {UMin, I32, 0}: "VPMINUD {1m}, {0}, {d}",
	{Max, I32, 0}: "VPMAXSD {1m}, {0}, {d}", {UMax, I32, 0}: "VPMAXUD {1m}, {0}, {d}",
	{Shl, I32, 0}: "VPSLLD ${i}, {0}, {d}", {Shl, I64, 0}: "VPSLLQ ${i}, {0}, {d}",
	{Shr, I32, 0}: "VPSRLD ${i}, {0}, {d}", {Shr, I64, 0}: "VPSRLQ ${i}, {0}, {d}",
	{Sar, I32, 0}: "VPSRAD ${i}, {0}, {d}", {SarBy, I32, 0}: "VPSRAVD {1m}, {0}, {d}",

	{ShlBy, I32, 0}: "VPSLLVD {1m}, {0}, {d}", {ShlBy, I64, 0}: "VPSLLVQ {1m}, {0}, {d}",
	{ShrBy, I32, 0}: "VPSRLVD {1m}, {0}, {d}", {ShrBy, I64, 0}: "VPSRLVQ {1m}, {0}, {d}",

	{And, Bits, 0}: "VANDPS {1m}, {0}, {d}", {AndNot, Bits, 0}: "VANDNPS {0m}, {1}, {d}",
	{Or, Bits, 0}: "VORPS {1m}, {0}, {d}", {Xor, Bits, 0}: "VXORPS {1m}, {0}, {d}",

	{FromI32, F32, 0}:    "VCVTDQ2PS {0m}, {d}",
	{ToI32, F32, 0}:      "VCVTTPS2DQ {0m}, {d}",
	{PromoteLow, F64, 0}: "VCVTPS2PD {0h}, {d}",

	{Shuffle, Bits, 0}:      "VSHUFPS ${i}, {1m}, {0}, {d}",
	{ShuffleBytes, Bits, 0}: "VPSHUFB {1m}, {0}, {d}",
	{Permute, Bits, 0}:      "VPERMPS {0m}, {1}, {d}",

	{LoadVector, Bits, 0}: "VMOVUPS {a}, {d}",
	{LoadLow, Bits, 0}:    "VMOVUPS {a}, {dx}",
	{LoadPart, Bits, 1}:   "VPINSRB ${i}, {a}, {0x}, {dx}",
	{LoadPart, Bits, 2}:   "VPINSRW ${i}, {a}, {0x}, {dx}",
	{LoadPart, Bits, 4}:   "VPINSRD ${i}, {a}, {0x}, {dx}",
	{LoadPart, Bits, 8}:   "VPINSRQ ${i}, {a}, {0x}, {dx}",
	{LoadExtend, I32, 1}:  "VPMOVZXBD {a}, {d}",
	{LoadExtend, I32, 2}:  "VPMOVZXWD {a}, {d}",
	{LoadExtend, I64, 1}:  "VPMOVZXBQ {a}, {d}",
	{LoadExtend, I64, 2}:  "VPMOVZXWQ {a}, {d}",
	{LoadExtend, I64, 4}:  "VPMOVZXDQ {a}, {d}",

	{Prefetch, Bits, 0}:    "PREFETCHT0 {a}",
	{StoreVector, Bits, 0}: "VMOVUPS {0}, {a}",
	{StorePart, Bits, 1}:   "VPEXTRB ${i}, {0x}, {a}",
	{StorePart, Bits, 2}:   "VPEXTRW ${i}, {0x}, {a}",
	{StorePart, Bits, 4}:   "VEXTRACTPS ${i}, {0x}, {a}",
	{StorePart, Bits, 8}:   "VMOVHPS {0x}, {a}",
}

// x86Special has the shorter ways to make zero, and to load and store element 0.
func x86Special(v *Value) string {
	switch {
	case v.IsZero():
		return "VXORPS {dx}, {dx}, {dx}"
	case v.Op == LoadPart && v.Imm == 0 && v.Args[0].IsZero():
		return map[int]string{4: "VMOVSS {a}, {dx}", 8: "VMOVSD {a}, {dx}"}[v.Mem.Size]
	case (v.Op == StoreGroup || v.Op == StorePart) && v.Imm == 0:
		return map[int]string{4: "VMOVSS {0x}, {a}", 8: "VMOVLPS {0x}, {a}", 16: "VMOVUPS {0x}, {a}"}[v.Mem.Size]
	}
	return ""
}

// rounding has Floor and its kin, with the inexact exception left out.
func rounding(mnemonic string) table {
	t := table{}
	for mode, op := range []Op{RoundEven, Floor, Ceil, Trunc} {
		t[key{op, F32, 0}] = fmt.Sprintf("%sPS $%d, {0m}, {d}", mnemonic, 8+mode)
		t[key{op, F64, 0}] = fmt.Sprintf("%sPD $%d, {0m}, {d}", mnemonic, 8+mode)
	}
	return t
}

var avx2 = &target{
	arch: amd64, name: "avx2", bytes: 32, vectors: 16,
	prefix: map[string]string{"": "Y", "h": "X", "x": "X"},
	special: func(v *Value) string {
		if v.Op == Shuffle && v.Imm == 0b11_10_01_00 {
			return "VBLENDPS $0xCC, {1m}, {0}, {d}" // more ports can blend than shuffle
		}
		return x86Special(v)
	},
	table: x86.with(rounding("VROUND"), table{
		{Eq, F32, 0}: "VCMPPS $0, {1m}, {0}, {d}", {Eq, F64, 0}: "VCMPPD $0, {1m}, {0}, {d}",
		{Lt, F32, 0}: "VCMPPS $1, {1m}, {0}, {d}", {Lt, F64, 0}: "VCMPPD $1, {1m}, {0}, {d}",
		{Le, F32, 0}: "VCMPPS $2, {1m}, {0}, {d}", {Le, F64, 0}: "VCMPPD $2, {1m}, {0}, {d}",
		{Eq, I32, 0}: "VPCMPEQD {1m}, {0}, {d}", {Eq, I64, 0}: "VPCMPEQQ {1m}, {0}, {d}",
		{Lt, I32, 0}: "VPCMPGTD {0m}, {1}, {d}", {Lt, I64, 0}: "VPCMPGTQ {0m}, {1}, {d}",

		{Select, Bits, 0}:     "VBLENDVPS {0}, {1m}, {2}, {d}",
		{DemoteLow, F64, 0}:   "VCVTPD2PSY {0}, {dh}",
		{ToI32Low, F64, 0}:    "VCVTTPD2DQY {0}, {dh}",
		{Group, Bits, 0}:      "VEXTRACTF128 ${i}, {0}, {dx}",
		{SetGroup, Bits, 0}:   "VINSERTF128 ${i}, {1x}, {0}, {d}",
		{LoadGroup, Bits, 0}:  "VINSERTF128 ${i}, {a}, {0}, {d}",
		{StoreGroup, Bits, 0}: "VEXTRACTF128 ${i}, {0}, {a}",
		{Bail, Bits, 0}:       "VTESTPS {0}, {0}; JNE {a}",
	}),
}

// compare512 widens the result of a comparison, so that masks are vectors like all else.
func compare512(mnemonic string, predicate int, lanes string) string {
	return fmt.Sprintf("%s $%d, {1m}, {0}, K1; VPMOVM2%s K1, {d}", mnemonic, predicate, lanes)
}

var avx512 = &target{
	arch: amd64, name: "avx512", bytes: 64, vectors: 32,
	prefix:  map[string]string{"": "Z", "h": "Y", "x": "X"},
	special: x86Special,
	table: x86.with(rounding("VRNDSCALE"), table{
		{Eq, F32, 0}: compare512("VCMPPS", 0, "D"), {Eq, F64, 0}: compare512("VCMPPD", 0, "Q"),
		{Lt, F32, 0}: compare512("VCMPPS", 1, "D"), {Lt, F64, 0}: compare512("VCMPPD", 1, "Q"),
		{Le, F32, 0}: compare512("VCMPPS", 2, "D"), {Le, F64, 0}: compare512("VCMPPD", 2, "Q"),
		{Eq, I32, 0}: compare512("VPCMPD", 0, "D"), {Eq, I64, 0}: compare512("VPCMPQ", 0, "Q"),
		{Lt, I32, 0}: compare512("VPCMPD", 1, "D"), {Lt, I64, 0}: compare512("VPCMPQ", 1, "Q"),
		{ULt, I32, 0}: compare512("VPCMPUD", 1, "D"), {ULt, I64, 0}: compare512("VPCMPUQ", 1, "Q"),

		{Min, I64, 0}: "VPMINSQ {1m}, {0}, {d}", {UMin, I64, 0}: "VPMINUQ {1m}, {0}, {d}",
		{Max, I64, 0}: "VPMAXSQ {1m}, {0}, {d}", {UMax, I64, 0}: "VPMAXUQ {1m}, {0}, {d}",
		{Sar, I64, 0}: "VPSRAQ ${i}, {0}, {d}", {SarBy, I64, 0}: "VPSRAVQ {1m}, {0}, {d}",
		{Mul, I64, 0}: "VPMULLQ {1}, {0}, {d}",

		{FromU32, F32, 0}:   "VCVTUDQ2PS {0m}, {d}",
		{FromI64, F64, 0}:   "VCVTQQ2PD {0m}, {d}",
		{FromU64, F64, 0}:   "VCVTUQQ2PD {0m}, {d}",
		{ToI64, F64, 0}:     "VCVTTPD2QQ {0m}, {d}",
		{DemoteLow, F64, 0}: "VCVTPD2PS {0}, {dh}",
		{ToI32Low, F64, 0}:  "VCVTTPD2DQ {0}, {dh}",

		{Select, Bits, 0}:     "VMOVAPS {0}, {d}; VPTERNLOGD $0xCA, {2m}, {1}, {d}",
		{Permute2, Bits, 0}:   "VMOVUPS {2m}, {d}; VPERMI2PS {1m}, {0}, {d}",
		{StoreWords, Bits, 0}: "KMOVW {k}, K1; VMOVUPS {0}, K1, {a}",
		{Group, Bits, 0}:      "VEXTRACTF32X4 ${i}, {0}, {dx}",
		{SetGroup, Bits, 0}:   "VINSERTF32X4 ${i}, {1x}, {0}, {d}",
		{LoadGroup, Bits, 0}:  "VINSERTF32X4 ${i}, {a}, {0}, {d}",
		{StoreGroup, Bits, 0}: "VEXTRACTF32X4 ${i}, {0}, {a}",
		{Bail, Bits, 0}:       "VPTESTMD {0}, {0}, K1; KORTESTW K1, K1; JNE {a}",
	}),
}
