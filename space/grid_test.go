package space_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/space"
)

type (
	Ground struct{}
	Air    struct{}
	Ant    struct{ Food float64 }
)

func addGrid[K any](t require.TestingT, s *ecs.Scene, l space.Lattice, capacity int) *space.Grid[K] {
	g, err := space.AddGrid[K](s, l, capacity)
	require.NoError(t, err)
	return g
}

// An arrival is an entity's place in the model that grids are held to.
type arrival struct {
	e      ecs.Entity
	onAir  bool
	inCell space.Cell
}

func TestGridsAgreeWithAListOfArrivals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, l, capacity := ecs.NewScene(), lattices(2).Draw(t, "lattice"), rapid.IntRange(0, 3).Draw(t, "capacity")
		addGrid[Ground](t, s, l, capacity)
		addGrid[Air](t, s, l, 0)
		entities := []ecs.Entity{{}}
		var arrivals []arrival
		in := func(onAir bool, c space.Cell) (list []ecs.Entity) {
			for _, a := range arrivals {
				if a.onAir == onAir && a.inCell == c {
					list = append(list, a.e)
				}
			}
			return list
		}
		forget := func(e ecs.Entity) { arrivals = slices.DeleteFunc(arrivals, func(a arrival) bool { return a.e == e }) }
		ground := func() *space.Grid[Ground] { return ecs.Resource[space.Grid[Ground]](s) }
		air := func() *space.Grid[Air] { return ecs.Resource[space.Grid[Air]](s) }
		anyone := func(t *rapid.T) ecs.Entity { return rapid.SampledFrom(entities).Draw(t, "entity") }
		move := func(t *rapid.T) {
			a := arrival{anyone(t), rapid.IntRange(0, 3).Draw(t, "air") == 0, space.Cell{
				X: rapid.IntRange(0, l.Width).Draw(t, "x"), Y: rapid.IntRange(0, l.Height-1).Draw(t, "y"),
			}}
			there := slices.Contains(arrivals, a)
			want := there || s.Alive(a.e) && l.Contains(a.inCell) && (a.onAir || capacity == 0 || len(in(false, a.inCell)) < capacity)
			if a.onAir {
				require.Equal(t, want, air().Move(a.e, a.inCell))
			} else {
				require.Equal(t, want, ground().Move(a.e, a.inCell))
			}
			if want && !there {
				forget(a.e)
				arrivals = append(arrivals, a)
			}
		}
		for range 8 {
			entities = append(entities, s.Spawn(Ant{}))
		}
		t.Repeat(map[string]func(*rapid.T){
			"spawn": func(*rapid.T) { entities = append(entities, s.Spawn(Ant{}, space.Cell{})) },
			"move":  move,
			"move in a query": func(t *rapid.T) {
				ecs.Each1(s, func(ecs.Entity, *Ant) { move(t) })
			},
			"leave": func(t *rapid.T) {
				e := anyone(t)
				switch route := rapid.IntRange(0, 3).Draw(t, "route"); {
				case route == 0 && s.Alive(e):
					s.World().RemoveEntity(e)
				case route == 1:
					ecs.Remove[space.Cell](s, e)
				case route == 2:
					on := slices.ContainsFunc(arrivals, func(a arrival) bool { return a.e == e })
					require.Equal(t, on, ground().Remove(e) || air().Remove(e))
				default:
					s.Despawn(e)
				}
				forget(e)
			},
			"restore": func(t *rapid.T) {
				snap, err := s.Snapshot()
				require.NoError(t, err)
				before, _ := s.Hash()
				s.Despawn(anyone(t))
				if rapid.Bool().Draw(t, "into a new scene") {
					s = ecs.NewScene()
				}
				require.NoError(t, s.Restore(snap))
				after, _ := s.Hash()
				require.Equal(t, before, after)
			},
			"": func(t *rapid.T) {
				anyEmpty := false
				for i := range l.Width * l.Height {
					c := space.Cell{X: i % l.Width, Y: i / l.Width}
					require.True(t, slices.Equal(in(false, c), ground().At(c)) && slices.Equal(in(true, c), air().At(c)))
					require.Equal(t, len(in(false, c)), ground().Count(c))
					anyEmpty = anyEmpty || len(in(false, c)) == 0
				}
				for _, a := range arrivals {
					require.Equal(t, a.inCell, *ecs.Get[space.Cell](s, a.e))
				}
				c, ok := ground().RandomEmpty(rand.New(rand.NewPCG(1, 1)))
				require.Equal(t, anyEmpty, ok)
				require.True(t, !ok || len(in(false, c)) == 0)
			},
		})
	})
}

func TestALoopOverACellMayRemoveTheEntityAtHand(t *testing.T) {
	for pattern := range 243 {
		s := ecs.NewScene()
		g := addGrid[Ground](t, s, space.Lattice{Width: 2, Height: 1}, 0)
		var want, got []ecs.Entity
		for range 5 {
			want = append(want, s.Spawn(Ant{}))
			g.Move(want[len(want)-1], space.Cell{})
		}
		for _, e := range g.At(space.Cell{}) {
			got = append(got, e)
			switch pattern % 3 {
			case 0:
				s.Despawn(e)
			case 1:
				g.Move(e, space.Cell{X: 1})
			}
			pattern /= 3
		}
		require.Equal(t, want, got)
	}
}

func TestRandomEmptyIsFairToTheLastCell(t *testing.T) {
	s, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	g := addGrid[Ground](t, s, space.Lattice{Width: 41, Height: 37}, 1)
	for left := 41 * 37; left > 0; left-- {
		if left == 5 {
			counts := map[space.Cell]int{}
			for range 5000 {
				c, _ := g.RandomEmpty(rng)
				counts[c]++
			}
			require.Len(t, counts, 5)
			for _, n := range counts {
				assert.InDelta(t, 1000, n, 120)
			}
		}
		c, ok := g.RandomEmpty(rng)
		require.True(t, ok && g.Move(s.Spawn(Ant{}), c))
	}
	_, ok := g.RandomEmpty(rng)
	require.False(t, ok)
	s.Despawn(g.At(space.Cell{X: 40, Y: 36})[0])
	c, _ := g.RandomEmpty(rng)
	assert.Equal(t, space.Cell{X: 40, Y: 36}, c)
}

// needsInlining skips a test of what At allocates when coverage counters keep it from being inlined.
func needsInlining(t *testing.T) {
	if testing.CoverMode() != "" {
		t.Skip("At is not inlined with -cover")
	}
}

func TestMovingAndLookingAllocateNothing(t *testing.T) {
	needsInlining(t)
	s, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
	g := addGrid[Ground](t, s, space.Lattice{Width: 4, Height: 4}, 0)
	e, seen := s.Spawn(Ant{}), 0
	g.Move(s.Spawn(Ant{}), space.Cell{})
	assert.Zero(t, testing.AllocsPerRun(200, func() {
		g.Move(e, space.Cell{})
		to, _ := g.RandomEmpty(rng)
		g.Move(e, to)
		for c := range g.Lattice().Around(to, 1, space.Square) {
			seen += len(g.At(c))
		}
	}))
	assert.Positive(t, seen)
}

func TestImpossibleSpacesAreRefused(t *testing.T) {
	s, small := ecs.NewScene(), space.Lattice{Width: 2, Height: 2}
	for _, l := range []space.Lattice{{}, {Width: -2, Height: -2}, {Width: 1 << 30, Height: 1 << 30}} {
		_, err := space.AddGrid[Ground](s, l, 0)
		assert.ErrorContains(t, err, "each side must be 1 or more, and the cells at most 134217728")
		_, err = space.AddField[Scent](s, l)
		assert.ErrorContains(t, err, "the field of space_test.Scent: the lattice is")
	}
	_, err := space.AddField[[1000]float64](s, space.Lattice{Width: 1000, Height: 1000})
	assert.ErrorContains(t, err, "7.5 GiB")
	_, err = space.AddGrid[Ground](s, small, -1)
	assert.ErrorContains(t, err, "the capacity is -1")

	addGrid[Ground](t, s, small, 0)
	addField[Scent](t, s, small)
	_, err = space.AddGrid[Ground](s, small, 0)
	assert.ErrorContains(t, err, "already")
	_, err = space.AddField[Scent](s, small)
	assert.ErrorContains(t, err, "already")
	assert.Panics(t, func() { new(space.Grid[Air]).Move(s.Spawn(Ant{}), space.Cell{}) })
}
