//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define GAUGE(field) (Sieve_gauge+field)(SI)

// func strip(s *Sieve, t *Strip, records *byte, first, tag int, reach float64, found *uint32, n int, ends []uint32) bool
TEXT ·strip(SB), NOSPLIT|NOFRAME, $0-89
	MOVQ s+0(FP), SI
	MOVQ t+8(FP), DI

	// X0 and X1 are the corners of the centres' box.
	MOVQ    Sieve_stride(SI), DX
	MOVQ    first+24(FP), AX
	IMULQ   DX, AX
	ADDQ    records+16(FP), AX
	MOVQ    ends_len+72(FP), CX
	VMOVUPD 8(AX), X0
	VMOVAPD X0, X1

bound:
	VMINPD 8(AX), X0, X0
	VMAXPD 8(AX), X1, X1
	ADDQ   DX, AX
	DECQ   CX
	JNZ    bound

	// In units, widened by the reach and cut to the grid, they give the cells.
	VINSERTF128    $1, X1, Y0, Y0
	VBROADCASTF128 GAUGE(gauge_min), Y1
	VBROADCASTF128 GAUGE(gauge_scale), Y2
	VBROADCASTF128 GAUGE(gauge_end), Y4
	VSUBPD         Y1, Y0, Y0
	VMULPD         Y2, Y0, Y0
	VBROADCASTSD   reach+40(FP), Y3
	VSUBPD         Y3, Y0, Y1
	VADDPD         Y3, Y0, Y2
	VBLENDPD       $3, Y1, Y2, Y0
	VXORPD         Y5, Y5, Y5
	VCMPPD         $13, Y4, Y0, Y6
	VMINPD         Y4, Y0, Y0
	VMAXPD         Y5, Y0, Y0
	VCVTTPD2DQY    Y0, X0
	VPSRLD         $const_Shift, X0, X0
	VMOVD          X0, AX
	VPEXTRD        $1, X0, BX
	VPEXTRD        $2, X0, R12
	VPEXTRD        $3, X0, R13

	// A box that reaches the end takes the last cell, which may be less than a unit wide.
	VMOVMSKPD Y6, DX
	MOVQ      Sieve_row(SI), R11
	LEAQ      -1(R11), R8
	MOVQ      Sieve_rows(SI), R9
	DECQ      R9
	TESTL     $4, DX
	CMOVQNE   R8, R12
	TESTL     $8, DX
	CMOVQNE   R9, R13

	// R8 is the row's place in s.starts, R12 its cells, R13 the rows left and CX the points so far.
	SUBQ         AX, R12
	INCQ         R12
	SUBQ         BX, R13
	IMULQ        R11, BX
	ADDQ         AX, BX
	MOVQ         Sieve_starts(SI), R8
	LEAQ         (R8)(BX*4), R8
	MOVQ         Sieve_xy(SI), R9
	VPMOVZXBD    counting<>(SB), Y12
	VPBROADCASTD eight<>(SB), Y11
	XORL         CX, CX

row:
	MOVL         (R8), BX
	MOVL         (R8)(R12*4), R10
	MOVQ         CX, AX
	ADDQ         R10, CX
	SUBQ         BX, CX
	CMPQ         CX, $const_stripPoints
	JGT          refuse
	VPBROADCASTD (R8), Y1
	VPADDD       Y12, Y1, Y1

	// Two groups at a time are enough for most rows.
copy:
	VMOVDQU (R9)(BX*4), Y0
	VMOVDQU 32(R9)(BX*4), Y2
	VMOVDQU Y0, Strip_xy(DI)(AX*4)
	VMOVDQU Y2, (Strip_xy+32)(DI)(AX*4)
	VMOVDQU Y1, Strip_names(DI)(AX*4)
	VPADDD  Y11, Y1, Y1
	VMOVDQU Y1, (Strip_names+32)(DI)(AX*4)
	VPADDD  Y11, Y1, Y1
	ADDQ    $(2*const_lanes), AX
	ADDQ    $(2*const_lanes), BX
	CMPQ    AX, CX
	JLT     copy

	LEAQ (R8)(R11*4), R8
	DECQ R13
	JGE  row

	// The last group is filled up with points 12 cells off in Y.
	MOVQ         first+24(FP), BX
	LEAQ         (R9)(BX*4), R9
	VPBROADCASTD (R9), Y0
	VPBROADCASTD far<>(SB), Y1
	VPADDW       Y1, Y0, Y0
	VMOVDQU      Y0, Strip_xy(DI)(CX*4)

	// Y15 is the centre, Y14 its number, Y13 the limit, Y12 the tag, and Y11 and Y10 their steps.
	VMOVD        BX, X14
	VPBROADCASTD X14, Y14
	VCVTTSD2SIQ  X3, AX
	IMULL        AX, AX
	VMOVD        AX, X13
	VPBROADCASTD X13, Y13
	VPBROADCASTD tag+32(FP), Y12
	VPSLLD       $const_TagShift, Y12, Y12
	VPSRLD       $3, Y11, Y11
	VPSLLD       $const_TagShift, Y11, Y10
	LEAQ         ·passing(SB), R11
	MOVQ         found+48(FP), R8
	MOVQ         n+56(FP), AX
	MOVQ         ends_base+64(FP), R10
	MOVQ         ends_len+72(FP), R12

centre:
	VPBROADCASTD (R9), Y15
	XORL         BX, BX

group:
	VPSUBW    Strip_xy(DI)(BX*4), Y15, Y0
	VMOVDQU   Strip_names(DI)(BX*4), Y2
	VPMADDWD  Y0, Y0, Y0
	VPCMPGTD  Y13, Y0, Y0
	VPCMPEQD  Y14, Y2, Y1
	VPOR      Y1, Y0, Y0
	VMOVMSKPS Y0, DX
	VPOR      Y12, Y2, Y2
	VPMOVZXBD (R11)(DX*8), Y0
	VPERMD    Y2, Y0, Y0
	VMOVDQU   Y0, (R8)(AX*4)
	XORL      $0xff, DX
	POPCNTL   DX, DX
	ADDQ      DX, AX
	ADDQ      $const_lanes, BX
	CMPQ      BX, CX
	JLT       group

	MOVL   AX, (R10)
	VPADDD Y11, Y14, Y14
	VPADDD Y10, Y12, Y12
	ADDQ   $4, R9
	ADDQ   $4, R10
	DECQ   R12
	JNZ    centre

	VZEROUPPER
	MOVB $1, ret+88(FP)
	RET

refuse:
	VZEROUPPER
	MOVB $0, ret+88(FP)
	RET

DATA  counting<>(SB)/8, $0x0706050403020100
GLOBL counting<>(SB), RODATA|NOPTR, $8
DATA  eight<>(SB)/4, $const_lanes
GLOBL eight<>(SB), RODATA|NOPTR, $4
DATA  far<>(SB)/4, $(12<<(const_Shift+16))
GLOBL far<>(SB), RODATA|NOPTR, $4
