package components_test

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

type answer struct {
	row  int
	bits [8]uint64
}

func answersOf(each iter.Seq2[int, components.Neighbour[Label]]) (list []answer) {
	for i, n := range each {
		list = append(list, answer{i, bitsOf(n)})
	}
	return list
}

func requireEachEqualsOneByOne(t require.TestingT, index *components.Index[Label], at []Position, radius float64) {
	keep := func(i int, e *components.Entry[Label]) bool { return int(e.Value)%3 != i%3 }
	var within, closest []answer
	for i, p := range at {
		for _, bits := range exactly(index.Within(p, radius)) {
			within = append(within, answer{i, bits})
		}
		if n, ok := index.Closest(p, radius, func(e *components.Entry[Label]) bool { return keep(i, e) }); ok {
			closest = append(closest, answer{i, bitsOf(n)})
		}
	}
	require.True(t, slices.Equal(within, answersOf(index.WithinEach(at, radius))), "WithinEach")
	require.Equal(t, closest, answersOf(index.ClosestEach(at, radius, keep)))
}

func TestAskingForManyEqualsAskingOneByOneAtWallsAndSeams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawField(t, true)
		at := rapid.SliceOfN(rapid.Custom(f.drawPosition), 0, 30).Draw(t, "at")
		radius := rapid.SampledFrom([]float64{1, 2.5, 0.7, 0.1, 3.65, 15, 0, 1e200, inf, -1, nan}).Draw(t, "radius")
		requireEachEqualsOneByOne(t, f.index, at, radius)
	})
}

func TestAskingForManyEqualsAskingOneByOneAtAnyDensity(t *testing.T) {
	for _, perCell := range []float64{0.01, 0.5, 8, 300} {
		for _, wrap := range []bool{false, true} {
			s, rng := ecs.NewScene(), rand.New(rand.NewPCG(3, 4))
			grid, at := populate(s, 6000, 2, perCell, wrap)
			ecs.Each1(s, func(e ecs.Entity, p *Position) { p.Z = rng.Float64(); ecs.Add(s, e, Label(e.ID())) })
			require.NoError(t, components.AddIndex[Label](s, grid))
			index := ecs.Resource[components.Index[Label]](s)
			index.Rebuild(s)
			for _, radius := range []float64{0, 0.3, 1, 1.49, 1.5} {
				requireEachEqualsOneByOne(t, index, at[:150], radius)
			}
		}
	}
}

func TestAskingForManyStopsAtABreakAndAllocatesNothing(t *testing.T) {
	s := ecs.NewScene()
	grid, at := populate(s, 1000, 2, 2, true)
	require.NoError(t, components.AddIndex[Position](s, grid))
	index := ecs.Resource[components.Index[Position]](s)
	index.Rebuild(s)
	rows := 0
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		for i := range index.WithinEach(at, 1) {
			rows = i
			if i == 500 {
				break
			}
		}
		for i := range index.ClosestEach(at, 1, nil) {
			rows++
			if i == 99 {
				break
			}
		}
	}))
	assert.Equal(t, 600, rows)
}
