//go:build !purego

#include "textflag.h"

// An entity is its id and then its generation, which read as one number.

// FINISH stores (x ^ x>>32) + after, which is in Y15.
#define FINISH(x, to) \
	VPSRLQ  $32, x, Y1;  \
	VPXOR   x, Y1, Y1;   \
	VPADDQ  Y15, Y1, Y1; \
	VMOVDQU Y1, to

// FOUR seeds four streams. AVX2 makes a 64-bit product from three of 32-bit halves.
#define FOUR(from, to) \
	VMOVDQU  from, Y0;      \
	VPSHUFD  $0xF5, Y0, Y1; \
	VPMULUDQ Y12, Y1, Y1;   \
	VPMULUDQ Y13, Y0, Y2;   \
	VPMULUDQ Y12, Y0, Y0;   \
	VPADDQ   Y2, Y1, Y1;    \
	VPSLLQ   $32, Y1, Y1;   \
	VPADDQ   Y14, Y0, Y0;   \
	VPADDQ   Y1, Y0, Y0;    \
	FINISH(Y0, to)

// func entitiesAVX2(states *uint64, entities *arche.Entity, n int, factor, before, after uint64)
TEXT ·entitiesAVX2(SB), NOSPLIT, $0-48
	MOVQ         states+0(FP), DI
	MOVQ         entities+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ factor+24(FP), Y12
	VPSRLQ       $32, Y12, Y13
	VPBROADCASTQ before+32(FP), Y14
	VPBROADCASTQ after+40(FP), Y15
	PCALIGN      $32

loop:
	FOUR((SI), (DI))
	FOUR(32(SI), 32(DI))
	ADDQ $64, SI
	ADDQ $64, DI
	SUBQ $8, CX
	JGT  loop
	VZEROUPPER
	RET

// func entitiesAVX512(states *uint64, entities *arche.Entity, n int, factor, before, after uint64)
TEXT ·entitiesAVX512(SB), NOSPLIT, $0-48
	MOVQ         states+0(FP), DI
	MOVQ         entities+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ factor+24(FP), Z12
	VPBROADCASTQ before+32(FP), Z14
	VPBROADCASTQ after+40(FP), Z15
	PCALIGN      $32

loop:
	VMOVUPS (SI), Z0
	VPMULLQ Z12, Z0, Z0
	VPADDQ  Z14, Z0, Z0
	VPSRLQ  $32, Z0, Z1
	VXORPS  Z0, Z1, Z1
	VPADDQ  Z15, Z1, Z1
	VMOVUPS Z1, (DI)
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $8, CX
	JGT     loop
	VZEROUPPER
	RET

// Ids that count up need no product: each is step more than the last.
//
// func cellsAVX2(states *uint64, n int, step, start, after uint64)
TEXT ·cellsAVX2(SB), NOSPLIT, $0-40
	MOVQ         states+0(FP), DI
	MOVQ         n+8(FP), CX
	VPBROADCASTQ step+16(FP), Y14
	VPBROADCASTQ start+24(FP), Y2
	VPBROADCASTQ after+32(FP), Y15
	VPADDQ       Y14, Y2, Y0
	VPBLENDD     $0xCC, Y0, Y2, Y2 // lanes 1 and 3 gain a step
	VPADDQ       Y14, Y14, Y14
	VPADDQ       Y14, Y2, Y0
	VPBLENDD     $0xF0, Y0, Y2, Y2 // lanes 2 and 3 gain two
	VPADDQ       Y14, Y14, Y14
	VPADDQ       Y14, Y2, Y3
	VPADDQ       Y14, Y14, Y14
	PCALIGN      $32

loop:
	FINISH(Y2, (DI))
	FINISH(Y3, 32(DI))
	VPADDQ Y14, Y2, Y2
	VPADDQ Y14, Y3, Y3
	ADDQ   $64, DI
	SUBQ   $8, CX
	JGT    loop
	VZEROUPPER
	RET
