//go:build !purego

#include "textflag.h"

// func rank(ranks, keys []uint32, reach int)
//
// A key moves down for each greater one before it, and up for each lesser one after it.
TEXT ·rank(SB), NOSPLIT|NOFRAME, $0-56
	MOVQ         ranks_base+0(FP), DI
	MOVQ         ranks_len+8(FP), CX
	MOVQ         keys_base+24(FP), SI
	MOVQ         reach+48(FP), R8
	VPMOVZXBD    counting<>(SB), Y7
	VPBROADCASTD eight<>(SB), Y6

group:
	VMOVDQU (SI), Y0
	VMOVDQA Y7, Y1
	VPXOR   Y2, Y2, Y2
	MOVQ    R8, AX
	MOVQ    SI, BX

compare:
	SUBQ     $4, BX
	VMOVDQU  (BX), Y3
	VPCMPGTD Y0, Y3, Y3
	VPCMPGTD (SI)(AX*4), Y0, Y4
	VPADDD   Y3, Y1, Y1
	VPADDD   Y4, Y2, Y2
	DECQ     AX
	JNZ      compare

	VPSUBD  Y2, Y1, Y1
	VMOVDQU Y1, (DI)
	VPADDD  Y6, Y7, Y7
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JGT     group

	VZEROUPPER
	RET

DATA  counting<>(SB)/8, $0x0706050403020100
GLOBL counting<>(SB), RODATA|NOPTR, $8
DATA  eight<>(SB)/4, $8
GLOBL eight<>(SB), RODATA|NOPTR, $4
