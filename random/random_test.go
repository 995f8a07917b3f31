package random

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tactus/tactus/internal/quantile"
)

var _ rand.Source = (*Stream)(nil)

func TestTheGeneratorIsSplitMix64(t *testing.T) {
	var s Stream
	assert.Equal(t, []uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F}, []uint64{s.Uint64(), s.Uint64(), s.Uint64()})
}

// 300,000 draws read nearly every piece of the table, and reach the tail.
func TestTheNumbersAreThoseOfTheRelease(t *testing.T) {
	digest := func(draw func(*Stream) uint64) (sum uint64) {
		s := New(1)
		for range 300_000 {
			sum = (sum<<7 | sum>>57) + draw(&s)
		}
		return sum
	}
	assert.Equal(t, "[5dfde2c8e0dcade4 8bdd7d5c4a0c117f 9d679f3703f7d04c 8c9ede3e43edb7c0 8057a636132f9891 6c30627c2a3e00c4]", fmt.Sprintf("%x", []uint64{
		digest((*Stream).Uint64),
		digest(func(s *Stream) uint64 { return math.Float64bits(s.Float64()) }),
		digest(func(s *Stream) uint64 { return uint64(math.Float32bits(s.Float32())) }),
		digest(func(s *Stream) uint64 { return uint64(s.IntN(1_000_003)) }),
		digest(func(s *Stream) uint64 { return math.Float64bits(s.Exp()) }),
		digest(func(s *Stream) uint64 { return math.Float64bits(s.Normal()) }),
	}))
}

func TestDrawsFollowTheirDistributions(t *testing.T) {
	const n, huge = 100_000, math.MaxInt/4*3 + 3
	uniform := distuv.UnitUniform.CDF
	for name, c := range map[string]struct {
		draw func(*Stream) float64
		cdf  func(float64) float64
	}{
		"Float64": {(*Stream).Float64, uniform},
		"Float32": {func(s *Stream) float64 { return float64(s.Float32()) }, uniform},
		"IntN":    {func(s *Stream) float64 { return (float64(s.IntN(7)) + s.Float64()) / 7 }, uniform},
		// Without its second draws, one remainder by 3 would come up two thirds as often as the others.
		"IntN of a huge n": {func(s *Stream) float64 { return (float64(s.IntN(huge)%3) + s.Float64()) / 3 }, uniform},
		"Exp":              {(*Stream).Exp, distuv.Exponential{Rate: 1}.CDF},
		"Normal":           {(*Stream).Normal, distuv.UnitNormal.CDF},
		"Normal's tail": {func(s *Stream) float64 { return s.tail(0) }, func(z float64) float64 {
			return 1 - math.Erfc(z/math.Sqrt2)*(1<<16)
		}},
		"through gonum": {func(s *Stream) float64 { return distuv.Gamma{Alpha: 2, Beta: 3, Src: s}.Rand() }, distuv.Gamma{Alpha: 2, Beta: 3}.CDF},
		"successive seeds": {func(s *Stream) float64 {
			s.state++
			fresh := New(s.state)
			return fresh.Float64()
		}, uniform},
	} {
		s, draws, distance := New(2), make([]float64, n), 0.0
		for i := range draws {
			draws[i] = c.draw(&s)
		}
		slices.Sort(draws)
		for i, x := range draws {
			distance = max(distance, math.Abs(c.cdf(x)-(float64(i)+0.5)/n))
		}
		assert.Less(t, distance*math.Sqrt(n), 1.95, "%s fails Kolmogorov's test at 0.1%%", name)
	}
}

// before returns the stream whose next Uint64 is draw.
func before(draw uint64) *Stream {
	x := draw ^ draw>>31 ^ draw>>62
	x *= 0x319642B2D24D8EC3
	x ^= x>>27 ^ x>>54
	x *= 0x96DE1B173F119089
	return &Stream{x ^ x>>30 ^ x>>60 - 0x9E3779B97F4A7C15}
}

func TestTheLeastAndGreatestDrawsStayInRange(t *testing.T) {
	const top = math.MaxUint64
	require.Equal(t, uint64(top), before(top).Uint64())
	assert.Equal(t, []float64{0, 1 - 0x1p-52}, []float64{before(0).Float64(), before(top).Float64()})
	assert.Equal(t, []float32{0, 1 - 0x1p-24}, []float32{before(0).Float32(), before(top).Float32()})
	assert.Equal(t, []int{0, 9, 0}, []int{before(1).IntN(10), before(top).IntN(10), before(top).IntN(1)})
	assert.InDelta(t, 53*math.Ln2, before(0).Exp(), 1e-12)
	assert.Positive(t, before(top).Exp())
	assert.Greater(t, before(0).Normal(), quantile.Tail)
	assert.Less(t, before(1).Normal(), -quantile.Tail)
}

func TestNormalInvertsTheDistribution(t *testing.T) {
	worst := 0.0
	for p := 0x1p-16; p < 1; p *= 1.0003 {
		draw := uint64(p*0x1p52) << 12
		want := -distuv.UnitNormal.Quantile(before(draw).Float64() / 2)
		worst = max(worst, math.Abs(before(draw).Normal()-want), math.Abs(before(draw+1).Normal()+want))
	}
	assert.Less(t, worst, 2e-9)
}

func TestIntNRefusesAnEmptyRange(t *testing.T) {
	assert.PanicsWithValue(t, "random: IntN was given 0; n must be at least 1", func() { new(Stream).IntN(0) })
	assert.PanicsWithValue(t, "random: IntN was given -3; n must be at least 1", func() { new(Stream).IntN(-3) })
}
