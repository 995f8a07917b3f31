package space_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

type step struct {
	ant ecs.Entity
	to  space.Cell
}

// colony uses all of the package: ants walk, crowd, die, are born, and lay a scent that warms another field.
func colony(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
	rt := phases.NewSceneRuntime(opts...)
	rt.AddFunc(phases.Startup, "spaces", func(c *phases.Context) error {
		wide := space.Lattice{Width: 700, Height: 12, WrapY: true}
		_, errGrid := space.AddGrid[Ground](c.Scene, space.Lattice{Width: 9, Height: 8, WrapX: true}, 4)
		_, errScent := space.AddField[Scent](c.Scene, wide)
		_, errHeat := space.AddField[Heat](c.Scene, wide)
		return errors.Join(errGrid, errScent, errHeat)
	})
	rt.AddFunc(phases.FixedUpdate, "hatch", func(c *phases.Context) error {
		g := ecs.Resource[space.Grid[Ground]](c.Scene)
		for range 25 {
			if to, ok := g.RandomEmpty(c.Rand()); ok {
				g.Move(c.Scene.Spawn(Ant{}), to)
			}
		}
		return nil
	})
	rt.Add(phases.FixedUpdate, "walk", phases.Job2(func(j *phases.Job, at []space.Cell, ants []Ant) {
		g := phases.ReadResource[space.Grid[Ground]](j.Rows)
		for i := range at {
			for c := range g.Lattice().Around(at[i], 2, space.Disc) {
				if others := g.At(c); len(others) > 0 {
					ants[i].Food += float64(others[0].ID())
				}
			}
			space.Deposit(j, i, space.Cell{X: at[i].X % 2, Y: at[i].Y}, Scent(j.Rand(i).Float64()))
			to, _ := g.Lattice().Step(at[i], j.Rand(i).IntN(3)-1, j.Rand(i).IntN(3)-1)
			if vacant, ok := g.RandomEmpty(j.Rand(i)); ok && j.Rand(i).IntN(9) == 0 {
				to = vacant
			}
			phases.Defer(j, i, step{j.Entity(i), to}, func(c *phases.Context, s step) {
				ecs.Resource[space.Grid[Ground]](c.Scene).Move(s.ant, s.to)
			})
		}
	}))
	rt.Add(phases.FixedUpdate, "die", phases.Rows1(func(r *phases.Rows, ants []Ant) {
		for i := range ants {
			if r.Rand(i).IntN(20) == 0 {
				r.Despawn(i)
			}
		}
	}))
	rt.Add(phases.FixedUpdate, "spread", space.Diffuse[Scent](0.3))
	rt.Add(phases.FixedUpdate, "warm", space.Cells(func(line *space.Line, heat []Heat) {
		for x, scent := range space.ReadResource[space.Field[Scent]](line).Row(line.Y) {
			heat[x] += Heat(scent) + Heat(line.Rand().Float32())
		}
	}))
	rt.Add(phases.FixedUpdate, "cool", space.DiffuseBy[Heat](func(line *space.Line) float64 { return line.Rand().Float64() }))
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(ecs.NewScene())
}

func newColony(t *testing.T, steps int) *loop.RuntimeLoop {
	l, err := colony()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	require.NoError(t, l.Advance(t.Context(), steps))
	return l
}

func hashOf(t *testing.T, l *loop.RuntimeLoop) uint64 {
	hash, err := l.Scene().Hash()
	require.NoError(t, err)
	return hash
}

// Recordings hold such hashes, so this one may never change.
const colonyAt20 = uint64(0x194753163f906d2b)

func TestGoldenHash(t *testing.T) {
	assert.Equal(t, colonyAt20, hashOf(t, newColony(t, 20)))
}

func TestARunIsTheSameInEveryMode(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 12, colony))
}

func TestARunGoesOnFromACheckpoint(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, replay.SaveTo(&file, newColony(t, 9)))
	l := newColony(t, 0)
	require.NoError(t, replay.LoadFrom(&file, l))
	require.NoError(t, l.Advance(t.Context(), 11))
	assert.Equal(t, colonyAt20, hashOf(t, l))
}

// This file holds the colony after nine steps, and must load in every later release.
func TestStoredSpacesStillLoad(t *testing.T) {
	l := newColony(t, 0)
	require.NoError(t, replay.Load("testdata/v2.checkpoint", l))
	require.NoError(t, l.Advance(t.Context(), 11))
	assert.Equal(t, colonyAt20, hashOf(t, l))
}

func TestARunIsRewoundAndPlayedBack(t *testing.T) {
	l := newColony(t, 0)
	var tape bytes.Buffer
	recorder, err := replay.Record(&tape, l)
	require.NoError(t, err)
	require.NoError(t, l.Advance(t.Context(), 6))
	require.NoError(t, recorder.Close())
	require.NoError(t, replay.Play(t.Context(), &tape, newColony(t, 0)))

	history, err := replay.NewHistory(l, 16)
	require.NoError(t, err)
	for range 3 {
		require.NoError(t, l.Advance(t.Context(), 4))
	}
	require.NoError(t, history.Rewind(11))
	require.NoError(t, l.Advance(t.Context(), 9))
	assert.Equal(t, colonyAt20, hashOf(t, l))
}

func TestARowsFuncNeverFindsTheDeadOnAGrid(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 6, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		s := ecs.NewScene()
		g := addGrid[Ground](t, s, space.Lattice{Width: 1, Height: 1}, 0)
		for range 50 {
			g.Move(s.Spawn(Ant{}), space.Cell{})
		}
		rt := phases.NewSceneRuntime(opts...)
		rt.Add(phases.FixedUpdate, "count and die", phases.Rows1(func(r *phases.Rows, ants []Ant) {
			for i := range ants {
				ants[i].Food += float64(phases.ReadResource[space.Grid[Ground]](r).Count(space.Cell{}))
				if r.Rand(i).IntN(9) == 0 {
					r.Despawn(i)
				}
			}
		}))
		l := loop.New(rt, loop.DefaultSettings())
		return l, l.Start(s)
	}))
}

func TestCheckNamesASystemThatWritesACell(t *testing.T) {
	var placed ecs.Entity
	shift := func(step uint64, at []space.Cell) {
		for i := range at {
			at[i].X += int(step / 3)
		}
	}
	for _, system := range []phases.System{
		phases.Rows1(func(r *phases.Rows, at []space.Cell) { shift(r.Step, at) }),
		phases.Job1(func(j *phases.Job, at []space.Cell) { shift(j.Step, at) }),
		phases.Func(func(c *phases.Context) error {
			ecs.Add(c.Scene, placed, space.Cell{X: int(c.Step / 3)})
			return nil
		}),
	} {
		err := replay.Check(t.Context(), 6, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
			s, rt := ecs.NewScene(), phases.NewSceneRuntime(opts...)
			s.Spawn(space.Cell{X: 9}) // on no grid, so its Cell is its own affair
			placed = place(s, addGrid[Ground](t, s, space.Lattice{Width: 5, Height: 1}, 0), space.Cell{}, 3)[0]
			rt.Add(phases.FixedUpdate, "sort", space.SortByCell())
			rt.Add(phases.FixedUpdate, "walk", system)
			l := loop.New(rt, loop.DefaultSettings())
			return l, l.Start(s)
		})
		var d *replay.Divergence
		require.ErrorAs(t, err, &d)
		assert.Equal(t, []any{uint64(3), "walk", placed, "space.Cell", "{X:0 Y:0}", "{X:1 Y:0}"}, []any{d.Step, d.System, d.Entity, d.Component, d.Want, d.Got})
		assert.ErrorContains(t, err, "space.Claim")
	}
}

func TestAFileHoldsTheTrailsOfAHerdAsTheHashSeesThem(t *testing.T) {
	s, _, _ := crossing(t, 100, 5, true)
	saved, loaded := start(t, s, space.SortByCell()), start(t, ecs.NewScene(), space.SortByCell())
	addGrid[Ground](t, loaded.Scene(), space.Lattice{Width: 1, Height: 1}, 0)
	ecs.Register[Ant](loaded.Scene())
	var file bytes.Buffer
	require.NoError(t, replay.SaveTo(&file, saved))
	require.NoError(t, replay.LoadFrom(&file, loaded))
	for _, l := range []*loop.RuntimeLoop{saved, loaded} {
		place(l.Scene(), ecs.Resource[space.Grid[Ground]](l.Scene()), space.Cell{X: 2}, 1)
	}
	assert.Equal(t, hashOf(t, saved), hashOf(t, loaded))
	require.NoError(t, errors.Join(saved.Stop(), loaded.Stop()))
}
