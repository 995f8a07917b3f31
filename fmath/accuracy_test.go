package fmath_test

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/fmath"
	"github.com/tactus/tactus/fmath/internal/precise"
)

var samples = flag.Int("samples", 600, "how many arguments of each kind to hold against math/big")

// A draw makes an argument, or two, the same on every processor.
type draw func(rng *rand.Rand) (x, y float64)

func uniform(rng *rand.Rand, from, to float64) float64 {
	return from + float64(float64(rng.Float64())*(to-from))
}

// scaled returns a number of either sign, whose binary exponent is uniform.
func scaled(rng *rand.Rand, from, to int) float64 {
	return math.Ldexp(uniform(rng, 1, 2)*float64(1-2*rng.IntN(2)), from+rng.IntN(to-from+1))
}

func between(from, to float64) draw {
	return func(rng *rand.Rand) (x, y float64) { return uniform(rng, from, to), uniform(rng, from, to) }
}

func exponents(from, to int) draw {
	return func(rng *rand.Rand) (x, y float64) { return scaled(rng, from, to), scaled(rng, from, to) }
}

func positive(d draw) draw {
	return func(rng *rand.Rand) (x, y float64) {
		x, y = d(rng)
		return math.Abs(x), y
	}
}

func nearOne(rng *rand.Rand) (x, y float64) { return 1 + scaled(rng, -52, -2), 0 }

// reaching pairs each base with an exponent that puts the log of the result between from and to.
func reaching(base draw, from, to float64) draw {
	return func(rng *rand.Rand) (x, y float64) {
		x, _ = base(rng)
		return x, uniform(rng, from, to) / fmath.Log(x)
	}
}

type function struct {
	name      string
	ours, std func(x, y float64) float64
	exact     func(x, y *big.Float) *big.Float
	draws     []draw // the first is typical of a simulation
	hash      uint64 // see TestGoldenHash
}

func unary[T any](f func(T) T) func(x, _ T) T { return func(x, _ T) T { return f(x) } }

var angles = []draw{between(-7, 7), between(0.5, 0.8), between(-1e8, 1e8), exponents(-1074, 0), exponents(-30, 40), exponents(26, 1023)}

var functions = []function{
	{"Sin", unary(fmath.Sin), unary(math.Sin), unary(precise.Sin), angles, 0x59d848ff6370c91a},
	{"Cos", unary(fmath.Cos), unary(math.Cos), unary(precise.Cos), angles, 0x746b9ebb62fbf28e},
	{"Atan2", fmath.Atan2, math.Atan2, exactAtan2, []draw{
		between(-9, 9), between(0.9, 2.2), exponents(-30, 30), exponents(-1074, 1023), exponents(-1074, -1020), exponents(1020, 1023),
	}, 0x1a32996937c21fcf},
	{"Exp", unary(fmath.Exp), unary(math.Exp), unary(precise.Exp), []draw{
		between(-10, 10), between(-750, 712), between(-746, -707), between(709, 710), exponents(-60, 0), exponents(-1074, 0),
	}, 0xad55dc59df99d8a4},
	{"Log", unary(fmath.Log), unary(math.Log), unary(precise.Log), []draw{
		between(0, 100), between(0.5, 2), nearOne, positive(exponents(-1074, 1023)), positive(exponents(-1074, -1020)),
	}, 0x8ec9ddd277d5f11d},
	{"Pow", fmath.Pow, math.Pow, exactPow, []draw{
		between(0, 5),
		reaching(between(0.68, 0.73), -746, 710), reaching(between(1.38, 1.45), 690, 710), reaching(nearOne, -746, 710),
		reaching(positive(exponents(-1074, 1023)), -746, 710), reaching(between(0, 9), -746, -707),
		func(rng *rand.Rand) (x, y float64) { return uniform(rng, -9, 9), float64(rng.IntN(600) - 300) },
		func(rng *rand.Rand) (x, y float64) { return uniform(rng, 0, 9), scaled(rng, -1074, 0) },
	}, 0x2d9f9487f3c5ba0e},
	{"Tanh", unary(fmath.Tanh), unary(math.Tanh), unary(precise.Tanh), []draw{
		between(-3, 3), between(0.5, 0.8), between(-22, 22), exponents(-30, 10), exponents(-1074, 0),
	}, 0x7db9633e1f25af93},
}

func exactAtan2(y, x *big.Float) *big.Float {
	angle := precise.Atan(precise.Quo(y, x))
	if x.Sign() < 0 {
		return precise.Add(angle, precise.Mul(precise.New(float64(y.Sign())), precise.Pi))
	}
	return angle
}

func exactPow(x, y *big.Float) *big.Float {
	p := precise.Exp(precise.Mul(y, precise.Log(new(big.Float).Abs(x))))
	if n, _ := y.Int64(); x.Sign() < 0 && n%2 != 0 {
		p.Neg(p)
	}
	return p
}

// ulps returns how far got is from want, in units of the last place of want.
func ulps(got float64, want *big.Float) float64 {
	if got == precise.Float64(want) && math.IsInf(got, 0) {
		return 0
	}
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	last := max(want.MantExp(nil)-53, -1074)
	return math.Abs(precise.Float64(precise.Scale(precise.Sub(precise.New(got), want), -last)))
}

func TestResultsAreWithinTwoUlp(t *testing.T) {
	n := *samples
	if testing.Short() {
		n /= 6
	}
	for _, f := range functions {
		t.Run(f.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			worst := make([]float64, len(f.draws))
			for i, draw := range f.draws {
				for range n {
					x, y := draw(rng)
					off := ulps(f.ours(x, y), f.exact(precise.New(x), precise.New(y)))
					require.Less(t, off, 2.0, "at %v, %v", x, y)
					worst[i] = max(worst[i], off)
				}
			}
			t.Logf("worst ulp by kind of argument: %.2f", worst)
		})
	}
}

// The floats of each exponent that lie closest to a multiple of π/2 have
// mantissas that are denominators in the continued fraction of 2ᵉ/(π/2).
func TestAnglesNextToQuarterTurnsKeepTheirDigits(t *testing.T) {
	worst := 0.0
	for e := -52; e <= 971; e++ {
		if testing.Short() && e > -20 {
			break
		}
		rest := precise.Quo(precise.Scale(precise.New(2), e), precise.Pi)
		for before, q := 0.0, 1.0; q < 1<<53; {
			x := math.Ldexp(q, e)
			if q > 1<<48 || e < -20 {
				worst = max(worst, ulps(fmath.Sin(x), precise.Sin(precise.New(x))), ulps(fmath.Cos(x), precise.Cos(precise.New(x))))
				require.Less(t, worst, 2.0, "at %v", x)
			}
			whole, _ := rest.Int(nil)
			rest = precise.Quo(precise.New(1), precise.Sub(rest, new(big.Float).SetInt(whole)))
			before, q = q, math.Floor(precise.Float64(rest))*q+before
		}
	}
	t.Logf("worst ulp: %.2f", worst)
}

// The reference is held to package math, so that it and fmath cannot share a fault.
func TestReferenceAgreesWithPackageMath(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, f := range functions {
		for range 100 {
			x, y := f.draws[0](rng)
			require.InEpsilon(t, f.std(x, y), precise.Float64(f.exact(precise.New(x), precise.New(y))), 1e-13, f.name)
		}
	}
	require.InEpsilon(t, math.Sin(1e300), precise.Float64(precise.Sin(precise.New(1e300))), 1e-13)
}

func TestPowIsExactWhenItCanBe(t *testing.T) {
	for base := 2.0; base < 3000; base++ {
		for n, want := 1.0, base; want < 1<<53; n, want = n+1, want*base {
			require.Equal(t, want, fmath.Pow(base, n), "%v to the %v", base, n)
		}
		require.Equal(t, base, fmath.Pow(base*base, 0.5))
	}
	for n := -1074; n <= 1023; n++ {
		require.Equal(t, math.Ldexp(1, n), fmath.Pow(2, float64(n)))
	}
	rng := rand.New(rand.NewPCG(5, 6))
	for range 100 * *samples {
		if x := scaled(rng, -1074, 1023); fmath.Pow(x, 1) != x {
			t.Fatalf("Pow(%v, 1) = %v", x, fmath.Pow(x, 1))
		}
	}
}
