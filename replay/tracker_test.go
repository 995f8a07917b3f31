package replay_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func TestATrackerReportsOnlyWhomARollbackReplaced(t *testing.T) {
	type (
		place int
		age   int
		kind  string
	)
	for next, want := range map[kind]int{"monster": 0, "bullet": 1} {
		scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
		ecs.SetResource(scene, kind("monster"))
		rt.Add(phases.FixedUpdate, "choose", phases.On(func(c *phases.Context, k kind) error {
			ecs.SetResource(c.Scene, k)
			return nil
		}))
		rt.AddFunc(phases.FixedUpdate, "live", func(c *phases.Context) error {
			if c.Step == 2 {
				c.Scene.Spawn(place(1), age(0), *ecs.Resource[kind](c.Scene))
			}
			ecs.Each1(c.Scene, func(_ ecs.Entity, a *age) { *a++ })
			return nil
		})
		l := loop.New(rt, loop.DefaultSettings())
		require.NoError(t, l.Start(scene))
		history, err := replay.NewHistory(l, 10)
		require.NoError(t, errors.Join(err, l.Advance(t.Context(), 4)))
		tracker, changes := ecs.NewTracker[place](), 0
		tracker.Diff(scene, nil, nil)

		require.NoError(t, errors.Join(history.SendAt(1, next), l.Advance(t.Context(), 2), l.Stop()))
		tracker.Diff(scene, func(ecs.Entity, *place) { changes++ }, nil)
		assert.Equal(t, want, changes, next)
	}
}
