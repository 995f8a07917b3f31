// Package random has random streams that are small enough to give one to every row,
// and that make the same numbers on every processor and in every release.
//
// A system gets a [Stream] for each of its rows from Streams of phases.Rows, or for
// each of its cells from Streams of space.Line. [New] makes one to keep in a component.
// In a func marked //tactus:vector every method becomes vector code.
//
// The generator is SplitMix64 (Steele, Lea and Flood, 2014), whose period is 2⁶⁴. It is
// for simulation: its numbers can be foretold from one another.
package random

// The bits of every result are promised, since recordings hold hashes of them. So every
// product is converted before it is added, which forbids a fused multiply-add.
//
// The vector compiler inlines this source. What it must leave to the scalar form is in
// funcs marked go:noinline, which few draws reach.

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/tactus/tactus/fmath"
	"github.com/tactus/tactus/internal/quantile"
)

// A Stream is 8 bytes of plain data, so a component may hold one, and a copy repeats
// its numbers. *Stream is a Source of math/rand/v2, so gonum's distuv takes it, and
// rand.New makes it shuffle. The zero Stream is ready to use.
type Stream struct{ state uint64 }

// New returns the stream of a seed. Those of different seeds are unrelated, however
// alike the seeds are.
func New(seed uint64) Stream {
	s := Stream{seed}
	return Stream{s.Uint64()}
}

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	x := s.state + 0x9E3779B97F4A7C15
	s.state = x
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// one is the bits of 1.0. With 52 random bits below it, it is a number from 1 to 2.
const one = 0x3FF << 52

// Float64 returns a multiple of 2⁻⁵² in [0, 1).
func (s *Stream) Float64() float64 { return math.Float64frombits(s.Uint64()>>12|one) - 1 }

// Float32 returns a multiple of 2⁻²⁴ in [0, 1).
func (s *Stream) Float32() float32 { return float32(float32(int32(s.Uint64()>>40)) * 0x1p-24) }

// IntN returns an integer in [0, n), each as likely as any other. It panics if n <= 0.
func (s *Stream) IntN(n int) int {
	// Lemire's method: the high half of a product, unless the low half says that it is one too many.
	high, low := bits.Mul64(s.Uint64(), uint64(n))
	if n <= 0 || low < uint64(n) {
		return s.redraw(n, high, low)
	}
	return int(high)
}

//go:noinline
func (s *Stream) redraw(n int, high, low uint64) int {
	if n <= 0 {
		panic("random: IntN was given " + strconv.Itoa(n) + "; n must be at least 1")
	}
	for surplus := -uint64(n) % uint64(n); low < surplus; {
		high, low = bits.Mul64(s.Uint64(), uint64(n))
	}
	return int(high)
}

// Exp draws from the exponential distribution with mean 1. The result is above 0.
func (s *Stream) Exp() float64 { return -fmath.Log(s.Float64() + 0x1p-53) }

// Normal draws from the normal distribution with mean 0 and standard deviation 1.
//
// It inverts the distribution by a table of cubics, to within 2e-9. One draw in 65,536
// lies past the table, beyond ±4.32, and is made by an exact method with no bound.
func (s *Stream) Normal() float64 {
	draw := s.Uint64()
	p := math.Float64frombits(draw>>12|one) - 1
	if p < quantile.Least {
		return s.tail(draw)
	}
	c := &quantile.Normal[(math.Float64bits(p)>>quantile.Shift-quantile.First)%quantile.Pieces] // the remainder spares a check
	return signed(c.C0+float64(p*c.C1)+float64(float64(p*p)*(c.C2+float64(p*c.C3))), draw)
}

// signed negates z if draw is odd.
func signed(z float64, draw uint64) float64 {
	return math.Float64frombits(math.Float64bits(z) ^ draw<<63)
}

// tail draws from beyond the table, by Marsaglia's method of 1964.
//
//go:noinline
func (s *Stream) tail(draw uint64) float64 {
	for {
		x := s.Exp() / quantile.Tail
		if y := s.Exp(); y+y > x*x {
			return signed(quantile.Tail+x, draw)
		}
	}
}
