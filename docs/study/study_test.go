package study_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/spatial/r1"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/samplemv"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
	"github.com/tactus/tactus/table"
)

func readPeople(file io.Reader) (people []Person, err error) {
	for person, err := range table.Read[Person](file) {
		if err != nil {
			return nil, err
		}
		people = append(people, person)
	}
	return people, nil
}

func warmUp(ctx context.Context, people []Person) ([]byte, error) {
	var checkpoint bytes.Buffer
	l, err := start(Params{Spread: 0.3, Recovery: 0.1}, phases.NewSceneRuntime(), people)
	if err == nil {
		err = errors.Join(l.Advance(ctx, 10), replay.SaveTo(&checkpoint, l), l.Stop())
	}
	return checkpoint.Bytes(), err
}

func branches(checkpoint []byte) sweep.Sweep[Params] {
	return sweep.Sweep[Params]{
		Model: func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			l, err := start(p, rt, nil)
			if err == nil {
				err = replay.Branch[Params](bytes.NewReader(checkpoint), l)
			}
			return l, err
		},
		Seeds: 4, Steps: 20, Every: 5,
		Columns: sample.CountBy("people", func(p *Person) Health { return p.Health }, Sick, Immune),
	}
}

// curves returns the mean counts over time at each point.
func curves(ctx context.Context, s sweep.Sweep[Params], points ...Params) (map[Params][]float64, error) {
	s.Grid = points
	results, err := s.Collect(ctx, sweep.Options{Quiet: true})
	means := map[Params][]float64{}
	for _, run := range results {
		if run.Err != nil {
			return nil, run.Err
		}
		var curve []float64
		for _, row := range run.Rows {
			curve = append(curve, row.Float(0), row.Float(1))
		}
		if means[run.Params] == nil {
			means[run.Params] = make([]float64, len(curve))
		}
		floats.AddScaled(means[run.Params], float64(len(points))/float64(len(results)), curve)
	}
	return means, err
}

func hypercube(n int) (points []Params) {
	draws := mat.NewDense(n, 2, nil)
	bounds := distmv.NewUniform([]r1.Interval{{Min: 0.05, Max: 0.6}, {Min: 0.05, Max: 0.3}}, nil)
	samplemv.LatinHypercube{Q: bounds, Src: rand.NewPCG(1, 1)}.Sample(draws)
	for i := range n {
		points = append(points, Params{Spread: draws.At(i, 0), Recovery: draws.At(i, 1)})
	}
	return points
}

func calibrate(ctx context.Context, s sweep.Sweep[Params], observed []float64) (Params, error) {
	points := hypercube(12)
	tried, err := curves(ctx, s, points...)
	if err != nil {
		return Params{}, err
	}
	misfit := func(curve []float64) float64 { return floats.Distance(curve, observed, 2) }
	best := slices.MinFunc(points, func(a, b Params) int { return cmp.Compare(misfit(tried[a]), misfit(tried[b])) })

	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			p := Params{Spread: x[0], Recovery: x[1]}
			tried, err = curves(ctx, s, p)
			if err != nil {
				return 0
			}
			return misfit(tried[p])
		},
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, err },
	}
	fit, err := optimize.Minimize(problem, []float64{best.Spread, best.Recovery}, &optimize.Settings{FuncEvaluations: 40}, &optimize.NelderMead{})
	if err != nil {
		return Params{}, err
	}
	return Params{Spread: fit.X[0], Recovery: fit.X[1]}, nil
}

func TestTheStudyRecoversKnownParameters(t *testing.T) {
	file, err := os.ReadFile("testdata/people.csv")
	require.NoError(t, err)
	people, err := readPeople(bytes.NewReader(file))
	require.NoError(t, err)
	checkpoint, err := warmUp(t.Context(), people)
	require.NoError(t, err)

	truth, world := Params{Spread: 0.2, Recovery: 0.15}, branches(checkpoint)
	world.Seeds, world.SeedList = 0, []uint64{101, 102, 103, 104}
	observed, err := curves(t.Context(), world, truth)
	require.NoError(t, err)

	fit, err := calibrate(t.Context(), branches(checkpoint), observed[truth])
	require.NoError(t, err)
	t.Log(fit)
	assert.InEpsilon(t, truth.Spread, fit.Spread, 0.1)
	assert.InEpsilon(t, truth.Recovery, fit.Recovery, 0.1)
}
