// Package kin spells exact funcs of the standard library in the subset that the
// compiler takes, so that it can inline them like a user's own. Each has the name
// of the func that it stands for. Where one calls that func, the row is left to
// the scalar form.
package kin

import "math"

const (
	sign64 = 1 << 63
	inf64  = 0x7FF << 52
)

func mathNaN() float64           { return math.Float64frombits(inf64 | 1<<51 | 1) }
func mathIsNaN(x float64) bool   { return x != x }
func mathSignbit(x float64) bool { return int64(math.Float64bits(x)) < 0 }

func mathInf(sign int) float64 {
	if sign < 0 {
		return math.Float64frombits(inf64 | sign64)
	}
	return math.Float64frombits(inf64)
}

func mathIsInf(x float64, sign int) bool {
	if sign == 0 {
		return math.Abs(x) == mathInf(1)
	}
	return x == mathInf(sign)
}

func mathCopysign(x, sign float64) float64 {
	return math.Float64frombits(math.Float64bits(math.Abs(x)) | math.Float64bits(sign)&sign64)
}

func mathMax(x, y float64) float64 {
	if x == mathInf(1) || y == mathInf(1) {
		return mathInf(1)
	}
	return max(x, y)
}

func mathMin(x, y float64) float64 {
	if x == mathInf(-1) || y == mathInf(-1) {
		return mathInf(-1)
	}
	return min(x, y)
}

func mathHypot(x, y float64) float64 {
	x, y = math.Abs(x), math.Abs(y)
	if x == mathInf(1) || y == mathInf(1) {
		return mathInf(1)
	}
	if x < y {
		x, y = y, x
	}
	if x == 0 {
		return y
	}
	y /= x
	return x * math.Sqrt(1+float64(y*y))
}

func mathDim(x, y float64) float64 { return max(x-y, 0) }

// Adding a half would carry the number just below a half up to 1.
func mathRound(x float64) float64 { return math.Trunc(x + mathCopysign(0.5-0x1p-54, x)) }

func mathModf(x float64) (whole, fraction float64) {
	whole = math.Trunc(x)
	return whole, mathCopysign(x-whole, x)
}

// The rounded quotient is right or 1 too high, and either remainder is exact.
func mathMod(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	quotient := math.Trunc(a / b)
	if !(quotient < 0x1p52 && b < mathInf(1)) {
		return math.Mod(x, y)
	}
	rest := math.FMA(-quotient, b, a)
	if rest < 0 {
		rest += b
	}
	return mathCopysign(rest, x)
}

func timeSeconds(d int64) float64    { return float64(d/1e9) + float64(d%1e9)/1e9 }
func timeMilliseconds(d int64) int64 { return d / 1e6 }
func timeMicroseconds(d int64) int64 { return d / 1e3 }
func timeNanoseconds(d int64) int64  { return d }

func bitsRotateLeft8(x uint8, k int) uint8    { return x<<(uint32(k)&7) | x>>(8-uint32(k)&7) }
func bitsRotateLeft16(x uint16, k int) uint16 { return x<<(uint32(k)&15) | x>>(16-uint32(k)&15) }
func bitsRotateLeft32(x uint32, k int) uint32 { return x<<(uint32(k)&31) | x>>(32-uint32(k)&31) }
func bitsRotateLeft64(x uint64, k int) uint64 { return x<<(uint64(k)&63) | x>>(64-uint64(k)&63) }
func bitsRotateLeft(x uint, k int) uint       { return uint(bitsRotateLeft64(uint64(x), k)) }

func bitsOnesCount32(x uint32) int {
	x -= x >> 1 & 0x55555555
	x = x&0x33333333 + x>>2&0x33333333
	return int(int32((x + x>>4) & 0x0F0F0F0F * 0x01010101 >> 24))
}

func bitsOnesCount8(x uint8) int   { return bitsOnesCount32(uint32(x)) }
func bitsOnesCount16(x uint16) int { return bitsOnesCount32(uint32(x)) }
func bitsOnesCount64(x uint64) int {
	return bitsOnesCount32(uint32(x)) + bitsOnesCount32(uint32(x>>32))
}
func bitsOnesCount(x uint) int { return bitsOnesCount64(uint64(x)) }

// The length is in the exponent of the number as a float.
func bitsLen32(x uint32) int { return int(math.Float64bits(float64(x)+0.5)>>52) - 1022 }

func bitsLen64(x uint64) int {
	if x>>32 == 0 {
		return bitsLen32(uint32(x))
	}
	return 32 + bitsLen32(uint32(x>>32))
}

func bitsLen(x uint) int               { return bitsLen64(uint64(x)) }
func bitsLeadingZeros32(x uint32) int  { return 32 - bitsLen32(x) }
func bitsLeadingZeros64(x uint64) int  { return 64 - bitsLen64(x) }
func bitsTrailingZeros32(x uint32) int { return bitsOnesCount32((x - 1) &^ x) }
func bitsTrailingZeros64(x uint64) int { return bitsLen64((x - 1) &^ x) }

func bitsMul32(x, y uint32) (hi, lo uint32) { return uint32(uint64(x) * uint64(y) >> 32), x * y }

func bitsMul64(x, y uint64) (hi, lo uint64) {
	const low = 1<<32 - 1
	middle := (x>>32)*(y&low) + (x&low)*(y&low)>>32
	carry := (x&low)*(y>>32) + middle&low
	return (x>>32)*(y>>32) + middle>>32 + carry>>32, x * y
}
