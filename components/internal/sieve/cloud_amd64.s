//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func near(c *Cloud, dst []uint32, xy, z uint32, limit int32, but uint32) int
//
//	AX  names found          BX  the next point     CX  the number of points
//	R8  c.xy                 R9  c.z                R10 c.names
TEXT ·near(SB), NOSPLIT|NOFRAME, $0-56
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ         c+0(FP), SI
	MOVQ         dst_base+8(FP), DI
	MOVQ         Cloud_xy(SI), R8
	MOVQ         Cloud_z(SI), R9
	MOVQ         Cloud_names(SI), R10
	MOVQ         (Cloud_names+8)(SI), CX
	LEAQ         ·passing(SB), R11
	VBROADCASTSS xy+32(FP), Y15
	VBROADCASTSS z+36(FP), Y14
	VBROADCASTSS limit+40(FP), Y13
	VBROADCASTSS but+44(FP), Y12
	XORL         AX, AX
	XORL         BX, BX

group:
	VPSUBW    (R8)(BX*4), Y15, Y0
	VPSUBW    (R9)(BX*4), Y14, Y1
	VMOVDQU   (R10)(BX*4), Y2
	VPMADDWD  Y0, Y0, Y0
	VPMADDWD  Y1, Y1, Y1
	VPADDD    Y1, Y0, Y0
	VPCMPGTD  Y13, Y0, Y0
	VPCMPEQD  Y12, Y2, Y1
	VPOR      Y1, Y0, Y0
	VMOVMSKPS Y0, DX
	VPMOVZXBD (R11)(DX*8), Y0
	VPERMD    Y2, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	XORL      $0xff, DX
	POPCNTL   DX, DX
	ADDQ      DX, AX
	ADDQ      $const_lanes, BX
	CMPQ      BX, CX
	JLT       group

	VZEROUPPER
	MOVQ AX, ret+48(FP)
	RET

plain:
	JMP ·nearPlain(SB)

// func narrow(c, dst *Cloud, xy, z uint32, limit int32) int
//
//	As in near, with R12, R13 and DI for the slices of dst.
TEXT ·narrow(SB), NOSPLIT|NOFRAME, $0-40
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ         c+0(FP), SI
	MOVQ         dst+8(FP), DI
	MOVQ         Cloud_xy(SI), R8
	MOVQ         Cloud_z(SI), R9
	MOVQ         Cloud_names(SI), R10
	MOVQ         (Cloud_names+8)(SI), CX
	MOVQ         Cloud_xy(DI), R12
	MOVQ         Cloud_z(DI), R13
	MOVQ         Cloud_names(DI), DI
	LEAQ         ·passing(SB), R11
	VBROADCASTSS xy+16(FP), Y15
	VBROADCASTSS z+20(FP), Y14
	VBROADCASTSS limit+24(FP), Y13
	XORL         AX, AX
	XORL         BX, BX

group:
	VMOVDQU   (R8)(BX*4), Y3
	VMOVDQU   (R9)(BX*4), Y4
	VPSUBW    Y3, Y15, Y0
	VPSUBW    Y4, Y14, Y1
	VPMADDWD  Y0, Y0, Y0
	VPMADDWD  Y1, Y1, Y1
	VPADDD    Y1, Y0, Y0
	VPCMPGTD  Y13, Y0, Y0
	VMOVMSKPS Y0, DX
	VPMOVZXBD (R11)(DX*8), Y0
	VPERMD    Y3, Y0, Y3
	VPERMD    Y4, Y0, Y4
	VPERMD    (R10)(BX*4), Y0, Y2
	VMOVDQU   Y3, (R12)(AX*4)
	VMOVDQU   Y4, (R13)(AX*4)
	VMOVDQU   Y2, (DI)(AX*4)
	XORL      $0xff, DX
	POPCNTL   DX, DX
	ADDQ      DX, AX
	ADDQ      $const_lanes, BX
	CMPQ      BX, CX
	JLT       group

	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET

plain:
	JMP ·narrowPlain(SB)
