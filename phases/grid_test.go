package phases_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

func TestARowsSystemSeesTheGridAsTheDespawnsBeforeItLeftIt(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "cull", phases.Rows1(func(r *phases.Rows, vs []velocity) {
			for i, v := range vs {
				if v.X == float64(r.Step) {
					r.Despawn(i)
				}
			}
		}))
		rt.Add(phases.FixedUpdate, "watch", phases.Rows1(func(r *phases.Rows, cs []counter) {
			cs[0] = cs[0]*10 + counter(len(phases.ReadResource[space.Grid[tag]](r).At(space.Cell{})))
		}))
		s := start(t, rt, 1)
		grid, err := space.AddGrid[tag](s, space.Lattice{Width: 1, Height: 1}, 0)
		require.NoError(t, err)
		for i := range 4 {
			require.True(t, grid.Move(s.Spawn(velocity{X: float64(i)}), space.Cell{}))
		}
		require.NoError(t, frame(rt, 3))
		ecs.Each1(s, func(_ ecs.Entity, c *counter) { assert.Equal(t, counter(321), *c) })
		assert.Contains(t, rt.Profile().Systems[0].Fusion, "not fused")
	})
}

func TestOnlyAGridEndsFusionAndFromTheStepThatAddsIt(t *testing.T) {
	var steps []uint64 // of each call on each of two tiles
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	seam.Open(rt).SetTileRows(1)
	rt.AddFunc(phases.FixedUpdate, "build", func(c *phases.Context) error {
		_, err := space.AddGrid[tag](c.Scene, space.Lattice{Width: 1, Height: 1}, 0)
		return err
	}, phases.EveryAt(99, 2))
	rt.Add(phases.FixedUpdate, "rows", phases.Rows1(func(r *phases.Rows, _ []counter) { steps = append(steps, r.Step) }))
	s := start(t, rt, 2)
	s.Despawn(s.Spawn(space.Cell{}))
	before, err := s.Snapshot()
	require.NoError(t, err)
	require.NoError(t, frame(rt, 4))
	require.NoError(t, s.Restore(before))
	require.NoError(t, frame(rt, 2))
	assert.Equal(t, []uint64{0, 1, 0, 1, 2, 2, 3, 3, 4, 5, 4, 5}, steps)
	assert.NotZero(t, rt.Profile().Systems[1].Group)
}
