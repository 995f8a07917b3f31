//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func Test(e *Exact, candidates []uint32, records *byte, stride uintptr, names []uint32) int
//
//	SI  the next candidate   CX  how many are left   DI  the next hit
//	R8  records              R9  stride              R10 names
//	Y15 From   Y14 Half   Y13 -Half   Y12 Width   X11 Radius2   Y10 zero
TEXT ·Test(SB), NOSPLIT|NOFRAME, $0-80
	MOVQ    e+0(FP), R11
	MOVQ    candidates_base+8(FP), SI
	MOVQ    candidates_len+16(FP), CX
	MOVQ    records+32(FP), R8
	MOVQ    stride+40(FP), R9
	MOVQ    names_base+48(FP), R10
	VXORPD  Y10, Y10, Y10
	VMOVUPD Exact_From(R11), Y15
	VMOVUPD Exact_Half(R11), Y14
	VSUBPD  Y14, Y10, Y13
	VMOVUPD Exact_Width(R11), Y12
	VMOVSD  Exact_Radius2(R11), X11
	ADDQ    $Exact_Hits, R11
	MOVQ    R11, DI

candidate:
	MOVL  (SI), AX
	MOVQ  AX, BX
	IMULQ R9, BX
	TESTQ R10, R10
	JZ    named
	MOVL  (R10)(AX*4), AX

named:
	VBLENDPD $14, (R8)(BX*1), Y10, Y0
	VSUBPD   Y15, Y0, Y0
	VCMPPD   $1, Y0, Y14, Y1
	VCMPPD   $1, Y13, Y0, Y2
	VANDPD   Y12, Y1, Y1
	VANDPD   Y12, Y2, Y2
	VSUBPD   Y2, Y1, Y1
	VSUBPD   Y1, Y0, Y0
	VMOVUPD  Y0, (DI)
	MOVQ     AX, Hit_Name(DI)

	// The squares are summed as X + Y, and then Z.
	VMULPD       Y0, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VUNPCKHPD    X0, X0, X0
	VADDSD       X1, X0, X0
	VUNPCKHPD    X1, X1, X1
	VADDSD       X1, X0, X0
	LEAQ         Hit__size(DI), DX
	VUCOMISD     X0, X11
	CMOVQCC      DX, DI
	ADDQ         $4, SI
	DECQ         CX
	JNZ          candidate

	VZEROUPPER
	SUBQ R11, DI
	SHRQ $5, DI
	MOVQ DI, ret+72(FP)
	RET
