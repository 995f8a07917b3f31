package space_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

type (
	Scent float64
	Heat  float32
)

func addField[T any](t require.TestingT, s *ecs.Scene, l space.Lattice) *space.Field[T] {
	f, err := space.AddField[T](s, l)
	require.NoError(t, err)
	return f
}

func start(t require.TestingT, s *ecs.Scene, system phases.System, opts ...phases.RuntimeOption) *loop.RuntimeLoop {
	rt := phases.NewSceneRuntime(opts...)
	rt.Add(phases.FixedUpdate, "system", system)
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(s))
	return l
}

// advance runs one system for some steps, on three workers.
func advance(t require.TestingT, s *ecs.Scene, system phases.System, steps int) error {
	l := start(t, s, system, phases.WithWorkers(3))
	defer func() { _ = l.Stop() }()
	return l.Advance(context.Background(), steps)
}

// fieldLattices has some that are large enough for several bands.
var fieldLattices = rapid.OneOf(lattices(5), rapid.Map(lattices(14), func(l space.Lattice) space.Lattice {
	l.Width += 1100
	return l
}))

func TestAStencilSeesTheOldValuesAroundEachCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, l := ecs.NewScene(), fieldLattices.Draw(t, "lattice")
		f := addField[int](t, s, l)
		for i := range f.Values() {
			f.Values()[i] = i + 1
		}
		want := slices.Clone(f.Values())
		for range 2 {
			old := slices.Clone(want)
			for i := range want {
				want[i] += i / l.Width
				for k := range 9 {
					if c, ok := l.Step(space.Cell{X: i % l.Width, Y: i / l.Width}, k%3-1, k/3-1); ok {
						want[i] += (k + 2) * old[c.Y*l.Width+c.X]
					}
				}
			}
		}
		require.NoError(t, advance(t, s, space.Stencil(func(line *space.Line, next, up, mid, down []int) {
			for x := range next {
				next[x] += line.Y
				for k := range 9 {
					next[x] += (k + 2) * [][]int{up, mid, down}[k/3][x+k%3]
				}
			}
		}), 2))
		require.True(t, slices.Equal(want, f.Values()))
	})
}

func TestDiffusionGivesEachNeighbourAnEighthAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, l, share := ecs.NewScene(), fieldLattices.Draw(t, "lattice"), rapid.Float64Range(0, 1).Draw(t, "share")
		f, rng := addField[Scent](t, s, l), rand.New(rand.NewPCG(1, 2))
		want := make([]float64, len(f.Values()))
		for i := range want {
			v := rng.Float64()
			f.Values()[i], want[i] = Scent(v), want[i]+v
			for k := range 9 {
				if c, ok := l.Step(space.Cell{X: i % l.Width, Y: i / l.Width}, k%3-1, k/3-1); ok && k != 4 {
					want[i] -= v * share / 8
					want[c.Y*l.Width+c.X] += v * share / 8
				}
			}
		}
		require.NoError(t, advance(t, s, space.Diffuse[Scent](share), 1))
		require.True(t, slices.EqualFunc(want, f.Values(), func(a float64, b Scent) bool { return math.Abs(a-float64(b)) < 1e-14 }))
	})
}

func TestEachRowHasAStreamOfItsOwnInEachStep(t *testing.T) {
	s := ecs.NewScene()
	f := addField[[2]float64](t, s, space.Lattice{Width: 3, Height: 5000})
	require.NoError(t, advance(t, s, space.Cells(func(line *space.Line, cells [][2]float64) {
		for x := range cells {
			cells[x][line.Step] = line.Rand().Float64()
		}
	}), 2))
	seen, product := map[float64]bool{}, 0.0
	for i, v := range f.Values() {
		seen[v[0]], seen[v[1]] = true, true
		product += (v[0] - 0.5) * (f.Values()[(i+3)%15_000][0] - 0.5)
	}
	assert.Len(t, seen, 30_000)
	assert.InDelta(t, 0, product/15_000*12, 0.03, "the correlation of one row with the next")
}

func TestACellsStreamDependsOnItsPlaceAndTheStepAlone(t *testing.T) {
	draws := func(l space.Lattice) *space.Field[[4]uint64] {
		s := ecs.NewScene()
		f := addField[[4]uint64](t, s, l)
		require.NoError(t, advance(t, s, space.Cells(func(line *space.Line, cells [][4]uint64) {
			for call := range uint64(2) {
				rng := line.Streams()
				for x := range rng {
					cells[x][2*line.Step+call] = rng[x].Uint64()
				}
			}
		}), 2))
		return f
	}
	small, large := draws(space.Lattice{Width: 7, Height: 9}), draws(space.Lattice{Width: 301, Height: 40})
	for y := range 9 {
		assert.Equal(t, small.Row(y), large.Row(y)[:7])
	}
	seen := map[uint64]bool{}
	for _, cell := range large.Values() {
		for _, draw := range cell {
			seen[draw] = true
		}
	}
	assert.Equal(t, 4*301*40, len(seen))
}

func TestDepositsKeepTheirPlaceAmongOtherCommands(t *testing.T) {
	s, l := ecs.NewScene(), space.Lattice{Width: 1, Height: 1}
	scent, count := addField[Scent](t, s, l).At(space.Cell{}), addField[int](t, s, l).At(space.Cell{})
	ecs.SpawnMany1(s, 30_000, func(i int, a *Ant) { a.Food = 1 / float64(i+1) })
	shrinks := func(food float64) bool { return int(1/food)%5 == 0 }
	var want Scent
	ecs.Each1(s, func(_ ecs.Entity, a *Ant) {
		want += Scent(a.Food)
		if shrinks(a.Food) {
			want = Scent(want*0.999) + 1
		}
	})
	require.NoError(t, advance(t, s, phases.Job1(func(j *phases.Job, ants []Ant) {
		for i, a := range slices.Backward(ants) {
			space.Deposit(j, i, space.Cell{}, Scent(a.Food))
			if shrinks(a.Food) {
				space.Deposit(j, i, space.Cell{}, 0)
				phases.Defer(j, i, scent, func(_ *phases.Context, v *Scent) { *v *= 0.999; *count++ })
				space.Deposit(j, i, space.Cell{}, Scent(1))
			}
		}
	}), 1))
	assert.Equal(t, want, *scent)
	assert.Greater(t, *count, 5000)
}

func TestMisuseIsAFaultThatSaysWhy(t *testing.T) {
	job := func(fn func(j *phases.Job)) phases.System {
		return phases.Job1(func(j *phases.Job, _ []Ant) { fn(j) })
	}
	for _, c := range []struct {
		want   string
		system phases.System
	}{
		{"no field of space_test.Heat", space.Diffuse[Heat](0.5)},
		{"no field of bool", space.Cells(func(*space.Line, []bool) {})},
		{"no field of int", job(func(j *phases.Job) { space.Deposit(j, 0, space.Cell{}, 1) })},
		{"{2 0} is outside the field of space_test.Scent", job(func(j *phases.Job) { space.Deposit(j, 0, space.Cell{X: 2}, Scent(1)) })},
		{"no grid of space_test.Air", job(func(j *phases.Job) { space.Claim[Air](j, 0, space.Cell{}) })},
		{"row 1 is outside", job(func(j *phases.Job) { space.Claim[Ground](j, 1, space.Cell{}) })},
		{"the share to diffuse is 1.5", space.Diffuse[Scent](1.5)},
		{"the share to diffuse is NaN", space.Diffuse[Scent](math.NaN())},
		{"use the up, mid and down", space.Cells(func(line *space.Line, _ []Scent) { space.ReadResource[space.Field[Scent]](line) })},
		{"move with space.Claim", job(func(j *phases.Job) { phases.ReadResource[space.Grid[Ground]](j.Rows).Move(j.Entity(0), space.Cell{}) })},
	} {
		s, l := ecs.NewScene(), space.Lattice{Width: 2, Height: 2}
		addField[Scent](t, s, l)
		addGrid[Ground](t, s, l, 0).Move(s.Spawn(Ant{}), space.Cell{X: 1})
		assert.ErrorContains(t, advance(t, s, c.system, 1), c.want)
	}
}

func TestSteadyStepsAllocateNothing(t *testing.T) {
	for name, system := range map[string]phases.System{
		"Diffuse": space.Diffuse[Scent](0.5),
		"Cells":   space.Cells(func(line *space.Line, cells []Scent) { cells[0] = Scent(line.Rand().Float64()) }),
		"Streams": space.Cells(func(line *space.Line, cells []Scent) { cells[0] = Scent(line.Streams()[0].Float64()) }),
		"Claim":   phases.Job1(func(j *phases.Job, _ []Ant) { space.Claim[Ground](j, 0, space.Cell{X: int(j.Step % 2)}) }),
		"Deposit": phases.Job1(func(j *phases.Job, _ []Ant) { space.Deposit(j, 0, space.Cell{}, Scent(1)) }),
	} {
		s := ecs.NewScene()
		s.Spawn(Ant{})
		place(s, addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 0), space.Cell{}, 1)
		addField[Scent](t, s, space.Lattice{Width: 100, Height: 100})
		l := start(t, s, system, phases.WithWorkers(1))
		assert.Zero(t, testing.AllocsPerRun(20, func() { _ = l.Advance(context.Background(), 1) }), name)
		require.NoError(t, l.Stop())
	}
}
