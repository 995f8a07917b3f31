package space_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

type Rides struct{ ecs.Cascade }

// place spawns n ants in one cell.
func place[K any](s *ecs.Scene, g *space.Grid[K], c space.Cell, n int) (ants []ecs.Entity) {
	for i := range n {
		ants = append(ants, ecs.Spawn2(s, Ant{}, space.Cell{}))
		g.Move(ants[i], c)
	}
	return ants
}

func sceneHash(t require.TestingT, s *ecs.Scene) uint64 {
	hash, err := s.Hash()
	require.NoError(t, err)
	return hash
}

func TestALoopOverACellMeetsEachOfTheLivingOnceDespiteACascade(t *testing.T) {
	s := ecs.NewScene()
	g := addGrid[Ground](t, s, space.Lattice{Width: 1, Height: 1}, 0)
	all := place(s, g, space.Cell{}, 5)
	horse, rider := all[0], all[3]
	ecs.Link(s, rider, horse, Rides{})
	var met []ecs.Entity
	for _, e := range g.At(space.Cell{}) {
		if s.Alive(e) {
			met = append(met, e)
		}
		s.Despawn(horse)
	}
	assert.Equal(t, []ecs.Entity{horse, all[1], all[2], all[4]}, met)
}

func TestNoChangeSpoilsWhatASystemHasFromAt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, l := ecs.NewScene(), space.Lattice{Width: 4, Height: 1}
		g, rng := addGrid[Ground](t, s, l, 0), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		all := place(s, g, space.Cell{}, rapid.SampledFrom([]int{3, 6, 20, 400}).Draw(t, "ants"))
		require.NoError(t, advance(t, s, phases.Func(func(*phases.Context) error {
			var lent, copies [][]ecs.Entity
			for range 200 {
				if at := l.Random(rng); rng.IntN(len(all)/8+3) == 0 {
					lent, copies = append(lent, g.At(at)), append(copies, slices.Clone(g.At(at)))
				}
				g.Move(all[rng.IntN(len(all))], l.Random(rng))
			}
			assert.Equal(t, copies, lent)
			return nil
		}), 3))
	})
}

func TestTwoLoneEntitiesSwapCellsByWhatAtGave(t *testing.T) {
	s, left, right := ecs.NewScene(), space.Cell{}, space.Cell{X: 1}
	g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 1)
	ant, bee := place(s, g, left, 1), place(s, g, right, 1)
	a, b := g.At(left), g.At(right)
	g.Remove(a[0])
	g.Move(b[0], left)
	g.Move(a[0], right)
	assert.Equal(t, bee, g.At(left))
	assert.Equal(t, ant, g.At(right))
}

func TestLoopsThatChangeTheirCellsAllocateNothingInASteadyStep(t *testing.T) {
	needsInlining(t)
	s := ecs.NewScene()
	g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 0)
	place(s, g, space.Cell{}, 20)
	l := start(t, s, phases.Func(func(*phases.Context) error {
		for x := range 2 {
			for _, e := range slices.Backward(g.At(space.Cell{X: x})[x:]) {
				g.Move(e, space.Cell{X: 1 - x})
			}
		}
		return nil
	}), phases.WithWorkers(1))
	require.NoError(t, l.Advance(context.Background(), 20))
	assert.Zero(t, testing.AllocsPerRun(20, func() { _ = l.Advance(context.Background(), 1) }))
	require.NoError(t, l.Stop())
}

func TestAGridForgetsThoseWhoLeaveUnderAUsersListener(t *testing.T) {
	home, away := space.Cell{}, space.Cell{X: 1}
	for name, check := range map[string]func(s *ecs.Scene, g *space.Grid[Ground], ants []ecs.Entity){
		"its id moves away": func(s *ecs.Scene, g *space.Grid[Ground], _ []ecs.Entity) {
			heir := s.Spawn(Ant{})
			require.True(t, g.Move(heir, away))
			require.Equal(t, []ecs.Entity{heir}, g.At(away))
		},
		"its id moves in": func(s *ecs.Scene, g *space.Grid[Ground], ants []ecs.Entity) {
			heir := s.Spawn(Ant{})
			require.True(t, g.Move(heir, home))
			require.Equal(t, []ecs.Entity{ants[0], ants[2], heir}, g.At(home))
			s.Despawn(heir)
		},
		"its id moves to another grid": func(s *ecs.Scene, _ *space.Grid[Ground], _ []ecs.Entity) {
			require.True(t, addGrid[Air](t, s, space.Lattice{Width: 1, Height: 1}, 0).Move(s.Spawn(Ant{}), home))
		},
		"its id dies again": func(s *ecs.Scene, _ *space.Grid[Ground], _ []ecs.Entity) { s.Despawn(s.Spawn(away)) },
		"its id is not on the grid": func(s *ecs.Scene, g *space.Grid[Ground], _ []ecs.Entity) {
			require.False(t, g.Remove(s.Spawn(away)))
		},
		"it is not counted": func(_ *ecs.Scene, g *space.Grid[Ground], _ []ecs.Entity) { require.Equal(t, 2, g.Count(home)) },
		"it takes no room": func(s *ecs.Scene, g *space.Grid[Ground], ants []ecs.Entity) {
			require.True(t, g.Move(ants[3], home))
			s.Despawn(ants[3])
		},
		"a job does not see it": func(s *ecs.Scene, g *space.Grid[Ground], _ []ecs.Entity) {
			require.NoError(t, advance(t, s, phases.Job1(func(*phases.Job, []Ant) { assert.Equal(t, 2, g.Count(home)) }), 1))
		},
		"the listener has gone": func(s *ecs.Scene, _ *space.Grid[Ground], _ []ecs.Entity) {
			s.World().SetListener(nil)
			ecs.Count(s)
		},
	} {
		for _, dies := range []bool{true, false} {
			s := ecs.NewScene()
			g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 3)
			ants := place(s, g, home, 4)
			mute := listener.NewCallback(func(*arche.World, arche.EntityEvent) {}, event.All)
			s.World().SetListener(&mute)
			if dies {
				s.World().RemoveEntity(ants[1])
			} else {
				s.World().Remove(ants[1], arche.ComponentID[space.Cell](s.World()))
			}
			check(s, g, ants)
			assert.Equal(t, []ecs.Entity{ants[0], ants[2]}, g.At(home), name)
		}
	}
}

func TestALargeCrowdKeepsItsOrderUnderAUsersListener(t *testing.T) {
	s, home, rng := ecs.NewScene(), space.Cell{}, rand.New(rand.NewPCG(1, 2))
	g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 0)
	want := place(s, g, home, 600)
	mute := listener.NewCallback(func(*arche.World, arche.EntityEvent) {}, event.All)
	s.World().SetListener(&mute)
	for turn := range 600 {
		i := rng.IntN(len(want))
		e := want[i]
		require.True(t, g.Move(e, home))
		want = slices.Delete(want, i, i+1)
		switch rng.IntN(3) {
		case 0:
			require.True(t, g.Move(e, space.Cell{X: 1}))
		case 1:
			s.World().RemoveEntity(e)
		default:
			s.World().RemoveEntity(e)
			heir := s.Spawn(Ant{})
			require.True(t, g.Move(heir, home))
			require.False(t, g.Move(e, home))
			want = append(want, heir)
		}
		if turn%100 == 99 {
			require.Equal(t, want, g.At(home))
		}
	}
}

// crossing has a herd pass through all cells of a row, each of which has a resident.
func crossing(t require.TestingT, animals, cells int, shuffled bool) (s *ecs.Scene, before, after int) {
	s = ecs.NewScene()
	g, rng := addGrid[Ground](t, s, space.Lattice{Width: cells, Height: 1}, 0), rand.New(rand.NewPCG(1, 2))
	for x := range cells {
		place(s, g, space.Cell{X: x}, 1)
	}
	herd := place(s, g, space.Cell{}, animals)
	size := func() int {
		snap, err := s.Snapshot()
		require.NoError(t, err)
		return snap.Size()
	}
	before = size()
	for x := range cells {
		if shuffled {
			rng.Shuffle(len(herd), func(i, j int) { herd[i], herd[j] = herd[j], herd[i] })
		}
		for _, e := range herd {
			g.Move(e, space.Cell{X: x})
		}
	}
	return s, before, size()
}

func TestAHerdLeavesLittleInASnapshot(t *testing.T) {
	for _, shuffled := range []bool{false, true} {
		_, before, after := crossing(t, 1000, 200, shuffled)
		assert.Less(t, after, before*3/2)
	}
}

// churn moves entities between a few cells, in spells that fill and drain them in many ways.
func churn(t require.TestingT, seed uint64) (sum uint64) {
	s, l, rng := ecs.NewScene(), space.Lattice{Width: 3, Height: 1}, rand.New(rand.NewPCG(seed, 2))
	g := addGrid[Ground](t, s, l, 0)
	all := place(s, g, space.Cell{}, 10<<(seed%8))
	for range 25 {
		to, stride, ahead, stray := l.Random(rng), 1+rng.IntN(3), rng.IntN(3), rng.IntN(3)
		order := slices.Clone(all[rng.IntN(3) : len(all)-rng.IntN(3)])
		switch ahead {
		case 0:
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		case 1:
			slices.Reverse(order)
		}
		for i := 0; i < len(order); i += stride {
			g.Move(order[i], to)
			if stray == 0 && rng.IntN(3) == 0 {
				g.Move(all[rng.IntN(len(all))], l.Random(rng))
			}
			if at := l.Random(rng); rng.IntN(len(all)) == 0 && g.Count(at) > 0 {
				sum += uint64(g.At(at)[g.Count(at)/2].ID())
			}
		}
		switch rng.IntN(3) {
		case 0:
			sum = 31*sum + sceneHash(t, s)
		case 1:
			snap, err := s.Snapshot()
			require.NoError(t, err)
			g.Move(all[5], l.Random(rng))
			require.NoError(t, s.Restore(snap))
		}
	}
	return sum + sceneHash(t, s)
}

// The numbers are from the release, which kept every crowd's list in full.
func TestCrowdsKeepTheirReleasedHashes(t *testing.T) {
	var sum uint64
	for seed := range uint64(32) {
		sum += churn(t, seed)
	}
	assert.Equal(t, uint64(0x2ad432fe8dcbbf15), sum)
	s, _, _ := crossing(t, 300, 20, true)
	assert.Equal(t, uint64(0x4e279416bce31f88), sceneHash(t, s))
}

// BenchmarkLeavingACell has half of a cell's entities leave it. It reports the time
// for each of 100,000, as a multiple of that for each of 10,000.
func BenchmarkLeavingACell(b *testing.B) {
	b.Run("plain", func(b *testing.B) { benchmarkLeaving(b, false) })
	b.Run("listener", func(b *testing.B) { benchmarkLeaving(b, true) })
}

func benchmarkLeaving(b *testing.B, listens bool) {
	half := func(n int) func(int) {
		s := ecs.NewScene()
		g := addGrid[Ground](b, s, space.Lattice{Width: 2, Height: 1}, 0)
		all, rng := place(s, g, space.Cell{}, n), rand.New(rand.NewPCG(1, 2))
		if listens {
			mute := listener.NewCallback(func(*arche.World, arche.EntityEvent) {}, event.All)
			s.World().SetListener(&mute)
		}
		return func(int) {
			rng.Shuffle(n, func(i, j int) { all[i], all[j] = all[j], all[i] })
			for _, to := range []space.Cell{{X: 1}, {}} {
				for _, e := range all[:n/2] {
					g.Move(e, to)
				}
			}
		}
	}
	times := sidebyside.Run(b, 1, 1, half(100_000), half(10_000))
	b.ReportMetric(times.Median(0)/1e6, "ms")
	b.ReportMetric(times.Ratio(0, 1)/10, "x-per-entity")
}
