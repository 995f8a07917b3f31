//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Begin and Next load these registers, and call walk, which returns AX.
//
//	SI  s                    DI  scan
//	R8  the current row's place in s.starts
//	R12 scan.rows            R13 scan.width         R14 scan.done
//	Y15 scan.xy              Y14 scan.z             Y13 scan.limit, each in all lanes

#define GAUGE(field) (Sieve_gauge+field)(SI)

// func Begin(s *Sieve, scan *Scan, x, y, z, radius float64) int
TEXT ·Begin(SB), NOSPLIT|NOFRAME, $0-56
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ  s+0(FP), SI
	MOVQ  scan+8(FP), DI
	MOVQ  Sieve_starts(SI), R8
	TESTQ R8, R8
	JZ    refuse

	// Y0 is the centre, and Y1 the same in units. Y2 is the radius, and Y3 the reach.
	VMOVSD       x+16(FP), X0
	VMOVHPD      y+24(FP), X0, X0
	VMOVSD       z+32(FP), X1
	VINSERTF128  $1, X1, Y0, Y0
	VMOVUPD      GAUGE(gauge_min), Y4
	VMOVUPD      GAUGE(gauge_solid), Y5
	VBLENDVPD    Y5, Y0, Y4, Y0
	VSUBPD       Y4, Y0, Y1
	VMULPD       GAUGE(gauge_scale), Y1, Y1
	VMOVSD       radius+40(FP), X2
	VBROADCASTSD X2, Y2
	VBROADCASTSD GAUGE(gauge_perLength), Y3
	VBROADCASTSD GAUGE(gauge_slack), Y4
	VMULPD       Y2, Y3, Y3
	VADDPD       Y4, Y3, Y3

	// The block runs from Y6 to Y7. The comparisons are false for a NaN.
	VANDPD       Y5, Y3, Y4
	VSUBPD       Y4, Y1, Y6
	VADDPD       Y4, Y1, Y7
	VXORPD       Y8, Y8, Y8
	VBROADCASTSD GAUGE(gauge_widest), Y9
	VCMPPD       $1, Y9, Y2, Y9               // radius < widest
	VCMPPD       $2, Y2, Y8, Y2               // 0 <= radius
	VCMPPD       $2, Y6, Y8, Y4               // 0 <= Y6
	VCMPPD       $2, GAUGE(gauge_end), Y7, Y5 // Y7 <= end
	VANDPD       Y9, Y2, Y2
	VANDPD       Y4, Y5, Y4
	VANDPD       Y2, Y4, Y4
	VMOVMSKPD    Y4, AX
	CMPL         AX, $15
	JNE          outside

	// This is Scan.Cover.
	VCVTTPD2DQY Y6, X6
	VCVTTPD2DQY Y7, X7
	VPSRLD      $const_Shift, X6, X6
	VPSRLD      $const_Shift, X7, X7
	VMOVD       X6, AX
	VPEXTRD     $1, X6, BX
	VPEXTRD     $2, X6, CX
	IMULQ       Sieve_row(SI), BX
	IMULQ       Sieve_layer(SI), CX
	ADDQ        CX, AX
	ADDQ        BX, AX
	LEAQ        (R8)(AX*4), R8
	VPSUBD      X6, X7, X7
	VMOVD       X7, R13
	VPEXTRD     $1, X7, R12
	VPEXTRD     $2, X7, CX
	INCQ        R13
	INCQ        R12
	INCQ        CX
	MOVQ        R13, Scan_width(DI)
	MOVQ        R12, Scan_height(DI)
	MOVQ        CX, Scan_layers(DI)
	XORL        R14, R14

	// This is Scan.Aim.
	VCVTTPD2DQY  Y1, X1
	VPSHUFB      packing<>(SB), X1, X1
	VMOVQ        X1, Scan_xy(DI)
	VPBROADCASTD X1, Y15
	VPSRLQ       $32, X1, X1
	VPBROADCASTD X1, Y14
	VCVTTSD2SIQ  X3, AX
	IMULQ        AX, AX
	MOVL         $0x7fffffff, BX
	CMPQ         AX, BX
	CMOVQGT      BX, AX
	MOVL         AX, Scan_limit(DI)
	VMOVD        AX, X13
	VPBROADCASTD X13, Y13

	// This is Origin.
	VSUBPD       Y0, Y8, Y0
	VBROADCASTSD sign<>(SB), Y1
	VXORPD       Y1, Y0, Y0
	VMOVUPD      Y0, Scan_From(DI)

	CALL walk<>(SB)
	MOVQ AX, ret+48(FP)
	RET

outside:
	VZEROUPPER

refuse:
	MOVQ $-1, ret+48(FP)
	RET

plain:
	JMP ·beginPlain(SB)

// func Next(s *Sieve, scan *Scan) int
TEXT ·Next(SB), NOSPLIT|NOFRAME, $0-24
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ         s+0(FP), SI
	MOVQ         scan+8(FP), DI
	MOVQ         Sieve_starts(SI), R8
	MOVQ         Scan_cell(DI), AX
	LEAQ         (R8)(AX*4), R8
	MOVQ         Scan_rows(DI), R12
	MOVQ         Scan_width(DI), R13
	MOVL         Scan_done(DI), R14
	VPBROADCASTD Scan_xy(DI), Y15
	VPBROADCASTD Scan_z(DI), Y14
	VPBROADCASTD Scan_limit(DI), Y13
	CALL         walk<>(SB)
	MOVQ         AX, ret+16(FP)
	RET

plain:
	JMP ·nextPlain(SB)

// walk tests the rest of the block, or stops where Found has no more room.
//
//	AX  points found         BX  the next point     CX  the row's end
//	R9  s.xy                 R10 s.z                R11 passing
//	Y12 1 to 8               Y11 8 in each lane
//	Y10 BX in each lane      Y9  a lane is past the row once Y10 exceeds this
TEXT walk<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ         Sieve_xy(SI), R9
	MOVQ         Sieve_z(SI), R10
	LEAQ         ·passing(SB), R11
	XORL         AX, AX
	VPMOVZXBD    counting<>(SB), Y12
	VPBROADCASTD eight<>(SB), Y11

row:
	MOVL         (R8), BX
	MOVL         (R8)(R13*4), CX
	CMPL         BX, R14
	CMOVLCS      R14, BX
	VMOVD        BX, X10
	VPBROADCASTD X10, Y10
	VPBROADCASTD (R8)(R13*4), Y9
	VPSUBD       Y12, Y9, Y9

	// The caller's first records of the row can be on their way while it is tested.
	MOVQ       Sieve_records(SI), R15
	MOVQ       Sieve_stride(SI), DX
	IMULQ      BX, DX
	PREFETCHT0 8(R15)(DX*1)
	PREFETCHT0 72(R15)(DX*1)

	// An empty row is tested too, which costs less than a branch that is hard to predict.
group:
	CMPQ      AX, $const_room
	JGT       full
	VPSUBW    (R9)(BX*4), Y15, Y0
	VPMADDWD  Y0, Y0, Y0
	TESTQ     R10, R10
	JZ        compare
	VPMOVZXWD (R10)(BX*2), Y1
	VPSUBW    Y1, Y14, Y1
	VPMADDWD  Y1, Y1, Y1
	VPADDD    Y1, Y0, Y0

compare:
	VPCMPGTD  Y13, Y0, Y0
	VPCMPGTD  Y9, Y10, Y1
	VPOR      Y1, Y0, Y0
	VMOVMSKPS Y0, DX
	VPMOVZXBD (R11)(DX*8), Y0
	VPADDD    Y10, Y0, Y0
	VMOVDQU   Y0, Scan_Found(DI)(AX*4)
	XORL      $0xff, DX
	POPCNTL   DX, DX
	ADDQ      DX, AX
	VPADDD    Y11, Y10, Y10
	ADDQ      $const_lanes, BX
	CMPQ      BX, CX
	JLT       group

	MOVQ Sieve_row(SI), DX
	LEAQ (R8)(DX*4), R8
	DECQ R12
	JNZ  row

	DECQ  Scan_layers(DI)
	JZ    done
	MOVQ  Scan_height(DI), R12
	IMULQ R12, DX
	NEGQ  DX
	ADDQ  Sieve_layer(SI), DX
	LEAQ  (R8)(DX*4), R8
	JMP   row

full:
	MOVL BX, Scan_done(DI)
	MOVQ R12, Scan_rows(DI)
	SUBQ Sieve_starts(SI), R8
	SHRQ $2, R8
	MOVQ R8, Scan_cell(DI)

done:
	VZEROUPPER
	RET

// func list(s *Sieve, b *Batch, centres int, reach float64) (taken int)
//
//	AX  centres taken        R9  the centre         R8  the next run
//	R10 s.starts             R11 s.row              R12 run.centre
//	Y15 min   Y14 scale   Y13 -reach, +reach   Y12 0, end   all for X, Y, X, Y
TEXT ·list(SB), NOSPLIT|NOFRAME, $0-40
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ           s+0(FP), SI
	MOVQ           b+8(FP), DI
	LEAQ           Batch_From(DI), R9
	LEAQ           Batch_runs(DI), R8
	MOVQ           Sieve_starts(SI), R10
	MOVQ           Sieve_row(SI), R11
	XORL           AX, AX
	XORL           R12, R12
	VBROADCASTF128 GAUGE(gauge_min), Y15
	VBROADCASTF128 GAUGE(gauge_scale), Y14
	VMOVSD         reach+24(FP), X0
	VMOVDDUP       X0, X0
	VMOVDDUP       sign<>(SB), X11
	VXORPD         X11, X0, X13
	VINSERTF128    $1, X0, Y13, Y13
	VXORPD         Y10, Y10, Y10
	VINSERTF128    $1, GAUGE(gauge_end), Y10, Y12
	VSUBSD         (Sieve_gauge+gauge_min+16)(SI), X10, X9
	VXORPD         X11, X9, X9

centre:
	// The block's corners are Y2. The comparisons are false for a NaN.
	VBROADCASTF128 (R9), Y0
	VSUBPD         Y15, Y0, Y1
	VMULPD         Y14, Y1, Y1
	VADDPD         Y13, Y1, Y2
	VCMPPD         $13, Y12, Y2, Y3
	VCMPPD         $2, Y12, Y2, Y4
	VBLENDPD       $3, Y3, Y4, Y3
	VMOVMSKPD      Y3, DX
	CMPL           DX, $15
	JNE            done

	VSUBPD  X0, X10, X0
	VXORPD  X11, X0, X0
	VMOVUPD X0, (R9)
	VMOVSD  X9, 16(R9)

	// The run is BX, CX and R14, and R13 is the first cell of the last row.
	VCVTTPD2DQX X1, X1
	VPSHUFB     packing<>(SB), X1, X1
	VMOVD       X1, R14
	ORQ         R12, R14
	VCVTTPD2DQY Y2, X2
	VPSRLD      $const_Shift, X2, X2
	VMOVD       X2, DX
	VPEXTRD     $1, X2, BX
	VPEXTRD     $2, X2, CX
	VPEXTRD     $3, X2, R13
	IMULL       R11, BX
	IMULL       R11, R13
	LEAL        1(CX)(BX*1), CX
	ADDL        DX, BX
	ADDL        DX, R13

row:
	PREFETCHT0 (R10)(BX*4)
	MOVL       BX, run_lo(R8)
	MOVL       CX, run_hi(R8)
	MOVQ       R14, run_xy(R8)
	ADDQ       $run__size, R8
	ADDL       R11, BX
	ADDL       R11, CX
	CMPL       BX, R13
	JLS        row

	MOVQ $0x0101010100000000, DX
	ADDQ DX, R12
	ADDQ $24, R9
	INCQ AX
	CMPQ AX, centres+16(FP)
	JLT  centre

done:
	VZEROUPPER
	LEAQ Batch_runs(DI), DX
	SUBQ DX, R8
	SHRQ $4, R8
	MOVQ R8, Batch_listed(DI)
	MOVQ AX, taken+32(FP)
	RET

plain:
	JMP ·listPlain(SB)

// func sift(s *Sieve, b *Batch, limit int32) int
//
//	AX  points found         BX  the next point
//	R8  the run              R10 past the last run
//	R9  s.xy                 R11 passing
//	Y13 limit in each lane   Y12 1 to 8
TEXT ·sift(SB), NOSPLIT|NOFRAME, $0-32
	CMPB ·hasAVX2(SB), $0
	JEQ  plain

	MOVQ s+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ Sieve_xy(SI), R9
	MOVQ Sieve_starts(SI), R11
	MOVQ Batch_listed(DI), R12
	LEAQ Batch_runs(DI), R8
	MOVQ R8, R10

	// Cells become points, and an empty run is overwritten by the next.
points:
	MOVL       run_lo(R8), BX
	MOVL       run_hi(R8), CX
	MOVQ       run_xy(R8), DX
	MOVL       (R11)(BX*4), BX
	MOVL       (R11)(CX*4), CX
	PREFETCHT0 (R9)(BX*4)
	MOVL       BX, run_lo(R10)
	MOVL       CX, run_hi(R10)
	MOVQ       DX, run_xy(R10)
	LEAQ       run__size(R10), DX
	CMPL       BX, CX
	CMOVQCS    DX, R10
	ADDQ       $run__size, R8
	DECQ       R12
	JNZ        points

	XORL AX, AX
	MOVQ AX, ret+24(FP)
	LEAQ Batch_runs(DI), R8
	CMPQ R8, R10
	JEQ  done

	LEAQ         ·passing(SB), R11
	MOVL         limit+16(FP), DX
	VMOVD        DX, X13
	VPBROADCASTD X13, Y13
	VPMOVZXBD    counting<>(SB), Y12
	MOVL         run_lo(R8), BX

group:
	VPBROADCASTD run_xy(R8), Y0
	VPSUBW       (R9)(BX*4), Y0, Y0
	VPMADDWD     Y0, Y0, Y0
	VPCMPGTD     Y13, Y0, Y0
	VMOVD        BX, X10
	VPBROADCASTD X10, Y10
	VPBROADCASTD run_hi(R8), Y9
	VPADDD       Y12, Y10, Y1
	VPCMPGTD     Y9, Y1, Y1
	VPOR         Y1, Y0, Y0
	VMOVMSKPS    Y0, DX
	VPMOVZXBD    (R11)(DX*8), Y0
	VPADDD       Y10, Y0, Y0
	VMOVDQU      Y0, Batch_Found(DI)(AX*4)
	VPBROADCASTD run_centre(R8), X0
	VMOVQ        X0, Batch_Centre(DI)(AX*1)
	XORL         $0xff, DX
	POPCNTL      DX, DX
	ADDQ         DX, AX
	CMPQ         AX, $const_batchPoints
	JGE          full

	// The next group is in this run or starts the next, which no branch could foresee.
	ADDL    $const_lanes, BX
	LEAQ    run__size(R8), DX
	CMPL    BX, run_hi(R8)
	CMOVLCC (run__size+run_lo)(R8), BX
	CMOVQCC DX, R8
	CMPQ    R8, R10
	JCS     group

full:
	VZEROUPPER
	MOVQ  AX, ret+24(FP)
	MOVQ  Sieve_records(SI), R8
	MOVQ  Sieve_stride(SI), CX
	XORL  BX, BX
	TESTQ AX, AX
	JZ    done

record:
	MOVL       Batch_Found(DI)(BX*4), DX
	IMULQ      CX, DX
	PREFETCHT0 8(R8)(DX*1)
	PREFETCHT0 32(R8)(DX*1)
	INCQ       BX
	CMPQ       BX, AX
	JLT        record

done:
	RET

plain:
	JMP ·siftPlain(SB)

DATA  counting<>(SB)/8, $0x0807060504030201
GLOBL counting<>(SB), RODATA|NOPTR, $8
DATA  eight<>(SB)/4, $const_lanes
GLOBL eight<>(SB), RODATA|NOPTR, $4
DATA  sign<>(SB)/8, $0x8000000000000000
GLOBL sign<>(SB), RODATA|NOPTR, $8

// packing turns three 32-bit numbers into scan.xy and scan.z.
DATA  packing<>+0(SB)/8, $0x8080090805040100
DATA  packing<>+8(SB)/8, $0x8080808080808080
GLOBL packing<>(SB), RODATA|NOPTR, $16
