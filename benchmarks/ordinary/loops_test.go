package ordinary

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

const rows = 1024 // as in a block of a Reduce

type fold = func(*phases.Rows, *report, []components.Velocity, []mass)

// compare reports how many times as fast as plain vec is, by the quickest of many turns each.
func compare(b *testing.B, plain, vec fold) {
	const blocks = 16 // so many that the processor does not learn the branches
	r := rand.New(rand.NewPCG(1, 2))
	v, m := make([]components.Velocity, blocks*rows), make([]mass, blocks*rows)
	for i := range v {
		v[i], m[i] = components.Velocity{X: r.Float64(), Y: r.Float64(), Z: r.Float64()}, mass(r.Float64())
	}
	least := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for k, f := range []fold{plain, vec} {
			acc, start := new(report), time.Now()
			for at := 0; at < len(v); at += rows {
				f(nil, acc, v[at:at+rows], m[at:at+rows])
			}
			least[k] = min(least[k], time.Since(start))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(least[1])/float64(len(v)), "ns/row")
	b.ReportMetric(float64(least[0])/float64(least[1]), "x-func")
}

func BenchmarkFolds(b *testing.B) {
	for _, f := range []struct {
		name       string
		plain, vec fold
	}{
		{"kinetic", kinetic, kineticVec}, {"sum", sum, sumVec}, {"sumOfFew", sumOfFew, sumOfFewVec},
		{"centre", centre, centreVec}, {"heaviest", heaviest, heaviestVec}, {"bounds", bounds, boundsVec},
		{"fastest", fastest, fastestVec}, {"speeds", speeds, speedsVec}, {"masses", masses, massesVec},
		{"ring", ring, ringVec}, {"ringAndBins", ringAndBins, ringAndBinsVec},
	} {
		b.Run(f.name, func(b *testing.B) { compare(b, f.plain, f.vec) })
	}
}

func BenchmarkRareBranch(b *testing.B) {
	for _, share := range []mass{0.001, 0.01, 0.03, 0.1, 0.3, 1} {
		of := func(f func(mass, []components.Velocity, []mass)) fold {
			return func(_ *phases.Rows, _ *report, v []components.Velocity, m []mass) { f(share, v, m) }
		}
		b.Run(fmt.Sprint("share=", share), func(b *testing.B) { compare(b, of(branch), of(branchVec)) })
	}
}
