package value_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/value"
)

func TestEqualAgreesWithDiff(t *testing.T) {
	type few struct {
		On    bool
		Waves [1]complex128
		Level *float32
		Names []string
		Ring  *node
	}
	floats := rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.NaN(), -math.NaN()})
	changes := []func(t *rapid.T, v *few){
		func(_ *rapid.T, v *few) { v.On = true },
		func(t *rapid.T, v *few) { v.Waves[0] = complex(0, floats.Draw(t, "wave")) },
		func(t *rapid.T, v *few) { level := float32(floats.Draw(t, "level")); v.Level = &level },
		func(t *rapid.T, v *few) { v.Names = rapid.SliceOfN(rapid.StringMatching("a?"), 0, 2).Draw(t, "names") },
		func(t *rapid.T, v *few) { v.Ring = &node{id: rapid.IntRange(0, 1).Draw(t, "id")}; v.Ring.next = v.Ring },
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, change := range changes {
			var a, b few
			change(t, &a)
			if rapid.Bool().Draw(t, "both") {
				change(t, &b)
			}
			require.Equal(t, value.Diff(value.Of(&a), value.Of(&b)) == nil, value.Equal(value.Of(&a), value.Of(&b)))
		}
	})
}

func TestEqualAllocatesNothingForSlicesAndStrings(t *testing.T) {
	type bag struct {
		Name  string
		Items []square
	}
	a, b := value.Of(&bag{"a", []square{{1}}}), value.Of(&bag{"a", []square{{2}}})
	require.Zero(t, testing.AllocsPerRun(5, func() {
		if value.Equal(a, b) {
			t.Fail()
		}
	}))
}
