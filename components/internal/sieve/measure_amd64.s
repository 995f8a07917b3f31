//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define GAUGE(field) (Sieve_gauge+field)(SI)

// func measure(s *Sieve, records *byte, lo, hi int)
TEXT ·measure(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ    s+0(FP), SI
	MOVQ    Sieve_stride(SI), DX
	MOVQ    lo+16(FP), BX
	MOVQ    hi+24(FP), CX
	MOVQ    BX, AX
	IMULQ   DX, AX
	ADDQ    records+8(FP), AX
	MOVQ    Sieve_xy(SI), R8
	MOVQ    Sieve_z(SI), R9
	VMOVUPD GAUGE(gauge_min), Y15
	VMOVUPD GAUGE(gauge_scale), Y14
	VMOVUPD GAUGE(gauge_last), Y13
	VXORPD  Y12, Y12, Y12
	TESTQ   R9, R9
	JNZ     solid

	// VMAXPD turns a NaN into 0.
flat:
	VMOVUPD     8(AX), X0
	VSUBPD      X15, X0, X0
	VMULPD      X14, X0, X0
	VMAXPD      X12, X0, X0
	VMINPD      X13, X0, X0
	VCVTTPD2DQX X0, X0
	VPSHUFLW    $8, X0, X0
	VMOVD       X0, (R8)(BX*4)
	ADDQ        DX, AX
	INCQ        BX
	CMPQ        BX, CX
	JLT         flat

	VZEROUPPER
	RET

solid:
	VMOVUPD     8(AX), X0
	VMOVSD      24(AX), X1
	VINSERTF128 $1, X1, Y0, Y0
	VSUBPD      Y15, Y0, Y0
	VMULPD      Y14, Y0, Y0
	VMAXPD      Y12, Y0, Y0
	VMINPD      Y13, Y0, Y0
	VCVTTPD2DQY Y0, X0
	VPSHUFLW    $8, X0, X1
	VMOVD       X1, (R8)(BX*4)
	VPEXTRW     $4, X0, (R9)(BX*2)
	ADDQ        DX, AX
	INCQ        BX
	CMPQ        BX, CX
	JLT         solid

	VZEROUPPER
	RET
