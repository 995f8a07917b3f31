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
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

// A spot is a cell of the grid Ground or Air.
type spot struct {
	onAir bool
	cell  space.Cell
}

// census lists who is where.
func census(s *ecs.Scene) map[spot][]ecs.Entity {
	ground, air, all := ecs.Resource[space.Grid[Ground]](s), ecs.Resource[space.Grid[Air]](s), map[spot][]ecs.Entity{}
	for _, c := range allCells(ground.Lattice()) {
		all[spot{false, c}], all[spot{true, c}] = slices.Clone(ground.At(c)), slices.Clone(air.At(c))
	}
	return all
}

// Wish is the last claim that an entity has made in this step.
type Wish struct {
	Made  bool
	OnAir bool
	Cell  space.Cell
}

// restless claims any cell of two grids or beside them, and gives other commands too.
func restless(l space.Lattice, mayMoveRows bool) func(j *phases.Job, wishes []Wish) {
	return func(j *phases.Job, wishes []Wish) {
		for i := range slices.Backward(wishes) {
			rng, e := j.Rand(i), j.Entity(i)
			wishes[i] = Wish{}
			for range rng.IntN(3) {
				wishes[i] = Wish{true, rng.IntN(4) == 0, space.Cell{X: rng.IntN(l.Width + 1), Y: rng.IntN(l.Height)}}
				if wishes[i].OnAir {
					space.Claim[Air](j, i, wishes[i].Cell)
				} else {
					space.Claim[Ground](j, i, wishes[i].Cell)
				}
			}
			switch choice := rng.IntN(40); {
			case !mayMoveRows:
			case choice == 0:
				j.Despawn(i)
				phases.Spawn1(j, i, Wish{})
			case choice == 1:
				phases.Remove[space.Cell](j, i, e)
			case choice == 2:
				phases.Add(j, i, e, Ant{})
			case choice == 3:
				phases.Defer(j, i, step{e, l.Random(rng)}, func(c *phases.Context, s step) {
					ecs.Resource[space.Grid[Ground]](c.Scene).Move(s.ant, s.to)
				})
			}
		}
	}
}

func twoGrids(t require.TestingT, l space.Lattice, capacities [2]int, entities int) *ecs.Scene {
	s := ecs.NewScene()
	addGrid[Ground](t, s, l, capacities[0])
	addGrid[Air](t, s, l, capacities[1])
	ecs.SpawnMany1(s, entities/2, func(int, *Wish) {})
	ecs.SpawnMany2(s, entities/2, func(int, *Wish, *space.Cell) {})
	return s
}

func TestClaimsKeepTheirRulesAmongOtherCommands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, capacity := lattices(5).Draw(t, "lattice"), rapid.SampledFrom([]int{0, 1, 1, 2, 5})
		capacities := [2]int{capacity.Draw(t, "ground"), capacity.Draw(t, "air")}
		s := twoGrids(t, l, capacities, rapid.IntRange(2, 80).Draw(t, "entities"))
		if rapid.IntRange(0, 3).Draw(t, "listener") == 0 {
			mute := listener.NewCallback(func(*arche.World, arche.EntityEvent) {}, event.All)
			s.World().SetListener(&mute)
		}
		var before map[spot][]ecs.Entity
		job := restless(l, rapid.Bool().Draw(t, "other commands"))
		run := start(t, s, phases.Job1(func(j *phases.Job, wishes []Wish) {
			job(j, wishes)
			phases.Defer(j, len(wishes)-1, 0, func(c *phases.Context, _ int) { before = census(c.Scene) })
		}), phases.WithSerial(), phases.WithSeed(rapid.Uint64().Draw(t, "seed")))
		defer func() { require.NoError(t, run.Stop()) }()
		for range 6 {
			require.NoError(t, run.Advance(context.Background(), 1))
			claimants, after, placed := map[spot][]ecs.Entity{}, census(s), map[ecs.Entity]spot{}
			ecs.Each1(s, func(e ecs.Entity, w *Wish) {
				if to := (spot{w.OnAir, w.Cell}); w.Made && !slices.Contains(before[to], e) {
					claimants[to] = append(claimants[to], e)
				}
			})
			for at, members := range after {
				for _, e := range members {
					require.NotContains(t, placed, e)
					require.Equal(t, at.cell, *ecs.Get[space.Cell](s, e))
					placed[e] = at
				}
			}
			empty := 0
			for at, members := range after {
				stayed := slices.DeleteFunc(slices.Clone(before[at]), func(e ecs.Entity) bool {
					require.Contains(t, placed, e)
					return placed[e] != at
				})
				room := len(claimants[at])
				if limit := capacities[map[bool]int{true: 1}[at.onAir]]; limit > 0 {
					room = min(room, limit-len(before[at]))
				}
				require.Len(t, members, len(stayed)+room)
				require.True(t, slices.Equal(stayed, members[:len(stayed)]))
				require.Subset(t, claimants[at], members[len(stayed):])
				if !at.onAir && len(members) == 0 {
					empty++
				}
			}
			_, found := ecs.Resource[space.Grid[Ground]](s).RandomEmpty(rand.New(rand.NewPCG(1, 1)))
			require.Equal(t, empty > 0, found)
		}
	})
}

func TestClaimsAreSettledAlikeOnAnyWorkersAndAfterARestore(t *testing.T) {
	steps := 3
	if testing.Short() {
		steps = 2
	}
	for _, capacities := range [][2]int{{1, 3}, {0, 1}} {
		l := space.Lattice{Width: 80, Height: 60}
		require.NoError(t, replay.Check(t.Context(), steps, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
			rt := phases.NewSceneRuntime(opts...)
			rt.Add(phases.FixedUpdate, "sort", space.SortByCell(), phases.Every(2))
			rt.Add(phases.FixedUpdate, "claim", phases.Job1(restless(l, capacities[0] == 1)))
			run := loop.New(rt, loop.DefaultSettings())
			return run, run.Start(twoGrids(t, l, capacities, 9000))
		}))
	}
}

// lottery has ants claim one cell in each step, and returns who got in, in order of arrival.
func lottery(t *testing.T, ants, capacity, steps int, reversed bool, seed uint64) (winners [][]ecs.Entity) {
	s := ecs.NewScene()
	g := addGrid[Ground](t, s, space.Lattice{Width: 1, Height: 1}, capacity)
	ecs.SpawnMany2(s, ants, func(i int, a *Ant, _ *space.Cell) { a.Food = float64(i) })
	l := start(t, s, phases.Job1(func(j *phases.Job, ants []Ant) {
		for i := range ants {
			space.Claim[Ground](j, i, space.Cell{})
		}
	}), phases.WithSeed(seed))
	for range steps {
		if reversed {
			ecs.SortRows(s, func(a *Ant) uint64 { return ^uint64(a.Food) })
		}
		require.NoError(t, l.Advance(t.Context(), 1))
		winners = append(winners, slices.Clone(g.At(space.Cell{})))
		for _, e := range g.At(space.Cell{}) {
			g.Remove(e)
		}
	}
	require.NoError(t, l.Stop())
	return winners
}

func TestTheLotIsFairAndIgnoresRowsAndCapacity(t *testing.T) {
	orders, counts := lottery(t, 3, 0, 6000, false, 1), map[[3]ecs.Entity]int{}
	for _, order := range orders {
		counts[[3]ecs.Entity(order)]++
	}
	require.Len(t, counts, 6)
	for _, n := range counts {
		assert.InDelta(t, 1000, n, 100)
	}
	for capacity := 1; capacity <= 3; capacity++ {
		for step, winners := range lottery(t, 3, capacity, 40, true, 1) {
			require.Equal(t, orders[step][:capacity], winners)
		}
	}
	assert.NotEqual(t, orders[:40], lottery(t, 3, 0, 40, false, 2))
}

// Recordings depend on the lot, so these winners may never change.
func TestTheLotOfAGreatCrowdNeverChanges(t *testing.T) {
	var ids []uint32
	for _, e := range slices.Concat(lottery(t, 20_000, 1, 1, false, 1)[0], lottery(t, 20_000, 3, 1, false, 1)[0]) {
		ids = append(ids, e.ID())
	}
	assert.Equal(t, []uint32{16072, 16072, 12281, 5020}, ids)
}

func TestAFailedJobsClaimsDoNothing(t *testing.T) {
	s := ecs.NewScene()
	g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 0)
	s.Spawn(Ant{})
	l := start(t, s, phases.Job1(func(j *phases.Job, _ []Ant) {
		if j.Step == 0 {
			space.Claim[Ground](j, 0, space.Cell{})
			panic("after the claim")
		}
	}))
	assert.ErrorContains(t, l.Advance(t.Context(), 1), "after the claim")
	require.NoError(t, l.Advance(t.Context(), 1))
	assert.Empty(t, g.At(space.Cell{}))
	require.NoError(t, l.Stop())
}

func TestRandomEmptyFollowsAFewClaimsOnAFullGrid(t *testing.T) {
	s, l, rng := ecs.NewScene(), space.Lattice{Width: 50, Height: 41}, rand.New(rand.NewPCG(1, 2))
	g := addGrid[Ground](t, s, l, 1)
	for _, c := range allCells(l)[1:] {
		place(s, g, c, 1)
	}
	gap, _ := g.RandomEmpty(rng)
	var mover space.Cell
	run := start(t, s, phases.Job1(func(j *phases.Job, at []space.Cell) {
		if i := slices.Index(at, mover); i >= 0 {
			space.Claim[Ground](j, i, gap)
		}
	}))
	for range 100 {
		mover = l.Random(rng)
		require.NoError(t, run.Advance(t.Context(), 1))
		gap, _ = g.RandomEmpty(rng)
		require.Equal(t, mover, gap)
	}
	require.NoError(t, run.Stop())
}
