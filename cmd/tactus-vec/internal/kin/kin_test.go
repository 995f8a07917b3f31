package kin

import (
	"math"
	"math/bits"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "github.com/tactus/tactus/internal/testseed"

	"github.com/tactus/tactus/vec/twin"
)

func TestEachFloatStandInEqualsTheLibrarysFunc(t *testing.T) {
	float := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{
		0, math.Copysign(0, -1), 0.5, 0.5 - 0x1p-54, -2.5, 0x1p52 + 1, math.Inf(1), math.Inf(-1), mathNaN(),
	}))
	bitsOf := func(xs ...float64) (all []uint64) {
		for _, x := range xs {
			if math.IsNaN(x) {
				x = math.NaN()
			}
			all = append(all, math.Float64bits(x))
		}
		return all
	}
	rapid.Check(t, func(t *rapid.T) {
		x, y, sign := float.Draw(t, "x"), float.Draw(t, "y"), rapid.IntRange(-1, 1).Draw(t, "sign")
		require.Equal(t,
			bitsOf(math.Inf(sign), math.Copysign(x, y), math.Max(x, y), math.Min(x, y), math.Dim(x, y), math.Round(x), math.Mod(x, y)),
			bitsOf(mathInf(sign), mathCopysign(x, y), mathMax(x, y), mathMin(x, y), mathDim(x, y), mathRound(x), mathMod(x, y)))
		require.Equal(t, bitsOf(twin.Hypot(x, y)), bitsOf(mathHypot(x, y)))
		if runtime.GOARCH == "amd64" { // elsewhere the library fuses a product
			require.Equal(t, bitsOf(math.Hypot(x, y)), bitsOf(mathHypot(x, y)))
		}
		require.Equal(t, bitsOf(math.Modf(x)), bitsOf(mathModf(x)))
		require.Equal(t, []bool{math.IsNaN(x), math.IsInf(x, sign), math.Signbit(x)}, []bool{mathIsNaN(x), mathIsInf(x, sign), mathSignbit(x)})
	})
}

func TestEachIntegerStandInEqualsTheLibrarysFunc(t *testing.T) {
	all := func(values ...any) []any { return values }
	rapid.Check(t, func(t *rapid.T) {
		x, y, k := rapid.Uint64().Draw(t, "x"), rapid.Uint64().Draw(t, "y"), rapid.Int().Draw(t, "k")
		b, h, w, u, d := uint8(x), uint16(x), uint32(x), uint(x), time.Duration(k)
		require.Equal(t,
			all(bits.RotateLeft8(b, k), bits.RotateLeft16(h, k), bits.RotateLeft32(w, k), bits.RotateLeft64(x, k), bits.RotateLeft(u, k)),
			all(bitsRotateLeft8(b, k), bitsRotateLeft16(h, k), bitsRotateLeft32(w, k), bitsRotateLeft64(x, k), bitsRotateLeft(u, k)))
		require.Equal(t,
			all(bits.OnesCount8(b), bits.OnesCount16(h), bits.OnesCount32(w), bits.OnesCount64(x), bits.OnesCount(u), bits.Len32(w), bits.Len64(x), bits.Len(u)),
			all(bitsOnesCount8(b), bitsOnesCount16(h), bitsOnesCount32(w), bitsOnesCount64(x), bitsOnesCount(u), bitsLen32(w), bitsLen64(x), bitsLen(u)))
		require.Equal(t,
			all(bits.LeadingZeros32(w), bits.LeadingZeros64(x), bits.TrailingZeros32(w), bits.TrailingZeros64(x)),
			all(bitsLeadingZeros32(w), bitsLeadingZeros64(x), bitsTrailingZeros32(w), bitsTrailingZeros64(x)))
		require.Equal(t, all(bits.Mul32(w, uint32(y))), all(bitsMul32(w, uint32(y))))
		require.Equal(t, all(bits.Mul64(x, y)), all(bitsMul64(x, y)))
		require.Equal(t,
			all(d.Seconds(), d.Milliseconds(), d.Microseconds(), d.Nanoseconds()),
			all(timeSeconds(int64(d)), timeMilliseconds(int64(d)), timeMicroseconds(int64(d)), timeNanoseconds(int64(d))))
	})
}
