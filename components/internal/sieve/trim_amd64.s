//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// OFFSET turns a coordinate into the square of its shortest offset.
#define OFFSET(v, centre, width, perWidth) \
	VSUBPD   centre, v, v    \
	VMULPD   perWidth, v, Y4 \
	VROUNDPD $8, Y4, Y4      \
	VMULPD   width, Y4, Y4   \
	VSUBPD   Y4, v, v        \
	VMULPD   v, v, v

// func Trim(dst, candidates []uint32, b *Ball, records *byte, stride uintptr) int
//
//	SI  the next candidates  CX  how many are left   AX  how many have passed
//	R8  records              R9  stride              R11 passing
TEXT ·Trim(SB), NOSPLIT|NOFRAME, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         candidates_base+24(FP), SI
	MOVQ         candidates_len+32(FP), CX
	MOVQ         b+48(FP), DX
	MOVQ         records+56(FP), R8
	MOVQ         stride+64(FP), R9
	LEAQ         ·passing(SB), R11
	VBROADCASTSD Ball_Centre(DX), Y15
	VBROADCASTSD (Ball_Centre+8)(DX), Y14
	VBROADCASTSD (Ball_Centre+16)(DX), Y13
	VBROADCASTSD Ball_Width(DX), Y12
	VBROADCASTSD (Ball_Width+8)(DX), Y11
	VBROADCASTSD (Ball_Width+16)(DX), Y10
	VBROADCASTSD Ball_PerWidth(DX), Y9
	VBROADCASTSD (Ball_PerWidth+8)(DX), Y8
	VBROADCASTSD (Ball_PerWidth+16)(DX), Y7
	VBROADCASTSD Ball_Radius2(DX), Y6
	XORL         AX, AX

group:
	MOVL        (SI), BX
	MOVL        4(SI), DX
	MOVL        8(SI), R12
	MOVL        12(SI), R13
	IMULQ       R9, BX
	IMULQ       R9, DX
	IMULQ       R9, R12
	IMULQ       R9, R13
	VMOVUPD     8(R8)(BX*1), X0
	VMOVUPD     8(R8)(DX*1), X3
	VINSERTF128 $1, 8(R8)(R12*1), Y0, Y0
	VINSERTF128 $1, 8(R8)(R13*1), Y3, Y3
	VUNPCKHPD   Y3, Y0, Y1
	VUNPCKLPD   Y3, Y0, Y0
	VMOVUPD     16(R8)(BX*1), X2
	VMOVUPD     16(R8)(DX*1), X3
	VINSERTF128 $1, 16(R8)(R12*1), Y2, Y2
	VINSERTF128 $1, 16(R8)(R13*1), Y3, Y3
	VUNPCKHPD   Y3, Y2, Y2
	OFFSET(Y0, Y15, Y12, Y9)
	OFFSET(Y1, Y14, Y11, Y8)
	OFFSET(Y2, Y13, Y10, Y7)
	VADDPD      Y1, Y0, Y0
	VADDPD      Y2, Y0, Y0
	VCMPPD      $2, Y6, Y0, Y0
	VMOVMSKPD   Y0, DX
	CMPQ        CX, $4
	JGE         whole

	MOVL $1, BX
	SHLL CX, BX
	DECL BX
	ANDL BX, DX

whole:
	POPCNTL   DX, BX
	XORL      $0xff, DX
	VPMOVZXBD (R11)(DX*8), X0
	VMOVDQU   (SI), X1
	VPERMILPS X0, X1, X1
	VMOVDQU   X1, (DI)(AX*4)
	ADDQ      BX, AX
	ADDQ      $16, SI
	SUBQ      $4, CX
	JGT       group

	VZEROUPPER
	MOVQ AX, ret+72(FP)
	RET
