package sample_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

type health uint8

func (h health) String() string { return []string{"S", "E", "I", "R"}[h] }

type patient struct {
	Age    int
	Health health
	Town   string
	Dose   float64
}

type stratum struct {
	Decade int
	Health health
}

func stratumOf(p *patient) stratum { return stratum{p.Age / 10, p.Health} }

func codeOf(p *patient) int { return p.Age/10*4 + int(p.Health) }

// ward returns a scene with patients in two tables, and 36 keys of three types.
func ward(n int) (s *ecs.Scene, strata []stratum, codes []int, towns []string) {
	for i := range 36 {
		strata, codes = append(strata, stratum{i / 4, health(i % 4)}), append(codes, i)
		towns = append(towns, fmt.Sprintf("%s%d", []string{"Ash", "Birchwood", "Elmley"}[i%3], i))
	}
	s = ecs.NewScene()
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		p := patient{rng.IntN(90), health(rng.IntN(4)), strings.Clone(towns[rng.IntN(36)]), rng.Float64()}
		if i%3 == 0 {
			s.Spawn(p, health(0))
		} else {
			s.Spawn(p)
		}
	}
	return s, strata, codes, towns
}

// sampling returns a started loop that writes the columns at every step.
func sampling(t testing.TB, s *ecs.Scene, columns []sample.Column) (*loop.RuntimeLoop, *strings.Builder) {
	rt, out := phases.NewSceneRuntime(phases.WithWorkers(1)), new(strings.Builder)
	require.NoError(t, sample.Write(out, rt, 1, columns...))
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(s))
	t.Cleanup(func() { assert.NoError(t, l.Stop()) })
	return l, out
}

func checkBy[K comparable](t *testing.T, key func(*patient) K, keys ...K) {
	t.Helper()
	dose := func(p *patient) float64 { return p.Dose }
	want := make([]float64, 2*len(keys))
	s, _, _, _ := ward(1000)
	ecs.Each1(s, func(_ ecs.Entity, p *patient) {
		if i := slices.Index(keys, key(p)); i >= 0 {
			want[i]++
			want[len(keys)+i] += p.Dose
		}
	})
	calls := 0
	counted := func(p *patient) K {
		calls++
		return key(p)
	}
	l, out := sampling(t, s, slices.Concat(sample.CountBy("n", counted, keys...), sample.SumBy("dose", counted, dose, keys...)))
	require.NoError(t, l.Advance(t.Context(), 1))
	lines := strings.Fields(strings.ReplaceAll(out.String(), " ", ""))
	assert.Equal(t, "1,"+strings.ReplaceAll(strings.Trim(fmt.Sprint(want), "[]"), " ", ","), lines[len(lines)-1], "%T", keys)
	assert.Equal(t, 2*2*1000, calls, "each group takes one pass for a row")
}

func TestKeysOfEveryKindAreCountedAndSummedInOnePass(t *testing.T) {
	_, strata, codes, towns := ward(0)
	checkBy(t, stratumOf, strata[3:]...)
	checkBy(t, codeOf, codes[:30]...)
	checkBy(t, func(p *patient) string { return p.Town }, append(towns[5:], "")...)
	checkBy(t, func(p *patient) string { return "aaaaaaa" + p.Health.String() + strings.Repeat("a", 30) }, "aaaaaaaS"+strings.Repeat("a", 30))
	for n := range 18 { // an unlisted key that differs in one byte
		checkBy(t, func(p *patient) string {
			key := []byte(strings.Repeat("a", n) + "b")
			key[p.Age%len(key)] += byte(p.Health)
			return string(key)
		}, strings.Repeat("a", n)+"b", "")
	}
	checkBy(t, func(p *patient) bool { return p.Age > 17 }, true)
	checkBy(t, func(p *patient) int16 { return int16(p.Age%3 - 1) }, -1, 0, 1)
	checkBy(t, func(p *patient) [2]int32 { return [2]int32{int32(p.Age % 12), int32(p.Age / 7)} }, [2]int32{1, 11}, [2]int32{11, 1})
	checkBy(t, func(p *patient) float64 { return math.Copysign(float64(p.Age/30)*1.5, p.Dose-0.5) }, 0, 1.5, -1.5, 15)
	checkBy(t, func(p *patient) fmt.Stringer { return p.Health }, fmt.Stringer(health(1)), fmt.Stringer(health(2)))
}

func TestPlayModeChartsAGroupFromOnePass(t *testing.T) {
	s, calls := ecs.NewScene(), 0
	l, _ := sampling(t, s, sample.CountBy("n", func(h *health) health {
		calls++
		return *h
	}, 0, 1))
	for want := 1.0; want < 3; want++ {
		s.Spawn(health(1))
		calls = 0
		columns := seam.Open(l.Runtime()).Columns()
		assert.Equal(t, []float64{0, want}, []float64{columns[0].Read(), columns[1].Read()})
		assert.Equal(t, s.Len(), calls)
	}
}

func TestAColumnIsNamedAfterItsKey(t *testing.T) {
	healthOf := func(p *patient) health { return p.Health }
	sampler, err := sample.NewSampler(1, sample.CountBy("people", healthOf, 2, 0)...)
	require.NoError(t, err)
	assert.Equal(t, []string{"step", "people_I", "people_S"}, sampler.Names())

	for want, columns := range map[string][]sample.Column{
		`"n_I" clashes with "n_I"`: sample.CountBy("n", healthOf, 2, 2),
		`"n_I" clashes with "ni"`:  append([]sample.Column{sample.Count("ni")}, sample.CountBy("n", healthOf, 2)...),
		"has no keys":              sample.CountBy("n", healthOf),
		"has no func":              sample.SumBy("n", healthOf, nil, 1),
	} {
		_, err := sample.NewSampler(1, columns...)
		assert.ErrorContains(t, err, want)
	}
}

// BenchmarkCountBy reports the time of 36 keys over that of one CountIf of such a key.
func BenchmarkCountBy(b *testing.B) {
	const patients = 100_000
	_, strata, codes, towns := ward(0)
	for _, c := range []struct {
		name string
		by   []sample.Column
		one  sample.Column
	}{
		{"int", sample.CountBy("n", codeOf, codes...), sample.CountIf("n", func(p *patient) bool { return codeOf(p) == 5 })},
		{"struct", sample.CountBy("n", stratumOf, strata...), sample.CountIf("n", func(p *patient) bool { return stratumOf(p) == stratum{1, 1} })},
		{"string", sample.CountBy("n", func(p *patient) string { return p.Town }, towns...), sample.CountIf("n", func(p *patient) bool { return p.Town == towns[5] })},
	} {
		b.Run(c.name, func(b *testing.B) {
			rival := func(columns ...sample.Column) func(int) {
				s, _, _, _ := ward(patients)
				l, _ := sampling(b, s, columns)
				return func(steps int) { require.NoError(b, l.Advance(b.Context(), steps)) }
			}
			times := sidebyside.Run(b, 3, 10, rival(c.by...), rival(c.one))
			b.ReportMetric(times.Median(0)/patients, "ns/entity")
			b.ReportMetric(times.Ratio(0, 1), "x-CountIf")
		})
	}
}
