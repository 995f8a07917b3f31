package space_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

var wall = math.Inf(1)

func level(space.Cell) float64 { return 1 }

func allCells(l space.Lattice) (cells []space.Cell) {
	for i := range l.Width * l.Height {
		cells = append(cells, space.Cell{X: i % l.Width, Y: i / l.Width})
	}
	return cells
}

// stepPrice is the price of a step to a cell around from, as the documentation has it.
func stepPrice(from, to space.Cell, shape space.Shape, cost func(space.Cell) float64) float64 {
	if shape != space.Square || from.X == to.X || from.Y == to.Y {
		return cost(to)
	}
	if max(cost(space.Cell{X: from.X, Y: to.Y}), cost(space.Cell{X: to.X, Y: from.Y})) == wall {
		return wall
	}
	return float64(cost(to) * math.Sqrt2)
}

func TestDistancesAndPathsAgreeWithRelaxingEveryStepUntilNoneHelps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, shape := lattices(11).Draw(t, "lattice"), space.Shape(rapid.IntRange(0, int(space.Hex)).Draw(t, "shape"))
		if shape == space.Hex && l.WrapY {
			l.Height += l.Height % 2
		}
		cells := allCells(l)
		costs := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 1, 1, 0, 2.5, 7, wall, wall}), len(cells), len(cells)).Draw(t, "costs")
		cost := func(c space.Cell) float64 { return costs[c.Y*l.Width+c.X] }
		goals := rapid.SliceOfN(rapid.SampledFrom(cells), 0, 3).Draw(t, "goals")
		want := addField[float64](t, ecs.NewScene(), l)
		for _, c := range cells {
			if !slices.Contains(goals, c) || cost(c) == wall {
				*want.At(c) = wall
			}
		}
		for helped := true; helped; {
			helped = false
			for _, c := range cells {
				for to := range l.Around(c, 1, shape) {
					if d := *want.At(to) + stepPrice(c, to, shape, cost); d < *want.At(c) && cost(c) != wall {
						*want.At(c), helped = d, true
					}
				}
			}
		}
		got := addField[float64](t, ecs.NewScene(), l)
		copy(got.Values(), costs)
		space.Distances(got, shape, func(c space.Cell) float64 { return *got.At(c) }, append(goals, space.Cell{X: -1})...)
		require.Equal(t, want.Values(), got.Values())

		from, cheapest := rapid.SampledFrom(cells).Draw(t, "from"), wall
		for _, goal := range goals {
			path, found := l.Path(from, goal, shape, cost)
			at, price := from, 0.0
			for _, to := range path {
				require.Contains(t, slices.Collect(l.Around(at, 1, shape)), to)
				at, price = to, price+stepPrice(at, to, shape, cost)
			}
			if found {
				require.Equal(t, goal, at)
				cheapest = min(cheapest, price)
			}
		}
		if cost(from) != wall {
			require.InDelta(t, min(*want.At(from), 1e9), min(cheapest, 1e9), 1e-9)
		}
	})
}

func TestTiesBetweenPathsAreAlwaysBrokenAlike(t *testing.T) {
	path, _ := space.Lattice{Width: 9, Height: 9}.Path(space.Cell{X: 1, Y: 1}, space.Cell{X: 3, Y: 3}, space.Diamond, level)
	assert.Equal(t, []space.Cell{{X: 2, Y: 1}, {X: 3, Y: 1}, {X: 3, Y: 2}, {X: 3, Y: 3}}, path)
}

func TestAPathAsksOnlyForTheCellsNearIt(t *testing.T) {
	l, asked := space.Lattice{Width: 1 << 30, Height: 1 << 30, WrapX: true, WrapY: true}, map[space.Cell]int{}
	for _, price := range []float64{0, 1} {
		clear(asked)
		path, found := l.Path(space.Cell{X: 2}, space.Cell{X: l.Width - 3}, space.Square, func(c space.Cell) float64 {
			asked[c]++
			require.Equal(t, 1, asked[c])
			return price
		})
		assert.True(t, found)
		assert.Len(t, path, 5)
		assert.Less(t, len(asked), 200)
	}
}

func TestAPathMayLeaveAWallButNotTheLattice(t *testing.T) {
	l, from, to := space.Lattice{Width: 2, Height: 1, WrapX: true}, space.Cell{}, space.Cell{X: 1}
	cost := func(c space.Cell) float64 { return []float64{wall, 1}[c.X] }
	for _, c := range []struct {
		from, to space.Cell
		want     []space.Cell
		found    bool
	}{{from, to, []space.Cell{to}, true}, {to, to, nil, true}, {to, from, nil, false}, {to, space.Cell{X: 3}, nil, false}, {space.Cell{Y: -1}, to, nil, false}} {
		path, found := l.Path(c.from, c.to, space.Square, cost)
		assert.Equal(t, c.want, path)
		assert.Equal(t, c.found, found)
	}
}

func TestPathsAreFoundSideBySideInAJob(t *testing.T) {
	s, l := ecs.NewScene(), space.Lattice{Width: 40, Height: 40}
	ecs.SpawnMany2(s, 12_000, func(i int, c *space.Cell, _ *Ant) { *c = space.Cell{X: i % 3, Y: i % 4} })
	require.NoError(t, advance(t, s, phases.Job2(func(_ *phases.Job, at []space.Cell, ants []Ant) {
		for i := range at {
			path, _ := l.Path(at[i], space.Cell{}, space.Diamond, level)
			ants[i].Food = float64(len(path) - at[i].X - at[i].Y + 1)
		}
	}), 1))
	food := 0.0
	ecs.Each1(s, func(_ ecs.Entity, a *Ant) { food += a.Food })
	assert.Equal(t, 12_000.0, food)
}

func TestImpossibleSearchesPanicWithTheReason(t *testing.T) {
	l, far := space.Lattice{Width: 4, Height: 3, WrapY: true}, space.Cell{X: 3}
	f := addField[Heat](t, ecs.NewScene(), l)
	for want, c := range map[string]struct {
		shape space.Shape
		cost  func(space.Cell) float64
	}{
		"is -1;":     {space.Square, func(c space.Cell) float64 { return float64(1 - 2*(c.X%2)) }},
		"is NaN;":    {space.Hex - 1, func(space.Cell) float64 { return math.NaN() }},
		"nil func":   {space.Square, nil},
		"odd height": {space.Hex, level},
		"no Shape":   {space.Hex + 1, level},
	} {
		for _, search := range []func(){func() { l.Path(space.Cell{}, far, c.shape, c.cost) }, func() { space.Distances(f, c.shape, c.cost, far) }} {
			func() {
				defer func() { assert.Contains(t, recover(), want) }()
				search()
			}()
		}
	}
	assert.Equal(t, make([]Heat, 12), f.Values())
}

func BenchmarkDistances(b *testing.B) {
	f := addField[Heat](b, ecs.NewScene(), space.Lattice{Width: 1000, Height: 1000})
	for b.Loop() {
		space.Distances(f, space.Square, level, space.Cell{X: 300, Y: 400})
	}
}
