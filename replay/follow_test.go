package replay_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// audience is what the readers outside FixedUpdate have made of a run.
type audience struct {
	confirmed, predicted []string
	calls                int // of OnPredicted's two funcs
	sprites              map[ecs.Entity]bool
}

// join adds its readers, which run in every so many frames.
func (a *audience) join(every int) func(rt *phases.SceneRuntime) {
	a.sprites = map[ecs.Entity]bool{}
	return func(rt *phases.SceneRuntime) {
		add := func(name string, s phases.System) { rt.Add(phases.Update, name, s, phases.Every(every)) }
		add("confirmed", phases.OnConfirmed(func(_ *phases.Context, e any) error {
			a.confirmed = append(a.confirmed, describe(e)...)
			return nil
		}))
		add("predicted", phases.OnPredicted(func(_ *phases.Context, e any) error {
			a.predicted, a.calls = append(a.predicted, describe(e)...), a.calls+1
			return nil
		}, func(_ *phases.Context, e any) error {
			a.calls++
			for _, text := range describe(e) {
				i := slices.Index(a.predicted, text)
				if i < 0 {
					return fmt.Errorf("%s is undone, and was never heard", text)
				}
				a.predicted = slices.Delete(a.predicted, i, i+1)
			}
			return nil
		}))
		add("added", phases.On(func(_ *phases.Context, e phases.Added[bullet]) error {
			a.sprites[e.Entity] = true
			return nil
		}))
		add("removed", phases.On(func(_ *phases.Context, e phases.Removed[bullet]) error {
			delete(a.sprites, e.Entity)
			return nil
		}))
	}
}

// describe leaves out a trail, which an On reader finds changed by the steps after it.
func describe(event any) []string {
	if _, is := event.(trail); is {
		return nil
	}
	return []string{fmt.Sprintf("%T%v", event, event)}
}

func (a *audience) mirrors(t require.TestingT, g shootout) {
	want := map[ecs.Entity]bool{}
	for e := range ecs.Entities(g.Scene(), ecs.With[bullet]()) {
		want[e] = true
	}
	require.Equal(t, want, a.sprites)
}

func TestReadersFollowRollbacksAndRewinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, every := plots.Draw(t, "plot"), rapid.SampledFrom([]int{1, 1, 3}).Draw(t, "every")
		var got, want audience
		g, punctual := newShootout(t, 3, got.join(every)), newShootout(t, 3, want.join(1))
		p.onTime(t, punctual, len(p.Frames), p.steps())
		require.Equal(t, want.predicted, want.confirmed, "without a history both are On")

		h := historyOf(t, g.RuntimeLoop, 99)
		for frame, steps := range p.Frames {
			p.send(t, h, frame)
			require.NoError(t, g.Tick(time.Duration(steps)*step))
			if every == 1 {
				got.mirrors(t, g)
			}
			require.Equal(t, append([]string{}, want.confirmed[:len(got.confirmed)]...), append([]string{}, got.confirmed...))
		}
		require.NoError(t, g.Send(shoot{1}))
		require.NoError(t, g.Tick(step))
		require.NoError(t, g.Send(shoot{6}))
		require.NoError(t, g.Tick(3*step))
		require.NoError(t, h.Rewind(p.steps()))
		for range every {
			require.NoError(t, g.Tick(0))
		}
		got.mirrors(t, g)
		require.Equal(t, want.confirmed, got.confirmed)
		require.ElementsMatch(t, want.predicted, got.predicted)
	})
}

func TestAnEventIsConfirmedInTheFirstFrameAfterItsStep(t *testing.T) {
	var a audience
	g := newShootout(t, 0, a.join(1))
	h := historyOf(t, g.RuntimeLoop, 9)
	require.NoError(t, h.SendAt(2, shoot{0}))
	require.NoError(t, g.Tick(4*step))
	require.Len(t, a.predicted, 4)
	h.Confirm(2)
	require.NoError(t, g.Tick(0))
	require.Empty(t, a.confirmed)

	loaded := new(audience)
	other := newShootout(t, 0, loaded.join(1))
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, g.RuntimeLoop)), other.RuntimeLoop))
	require.NoError(t, other.Tick(0))
	require.Equal(t, a.predicted, loaded.confirmed, "a checkpoint keeps what waits to be confirmed")

	h.Confirm(3)
	require.NoError(t, g.Tick(0))
	require.Equal(t, a.predicted, a.confirmed)

	require.NoError(t, g.Send(shoot{0}))
	require.NoError(t, g.Tick(step))
	h.Confirm(99)
	require.NoError(t, g.Stop())
	require.Len(t, a.confirmed, 4, "never if the loop stops first")
}

func TestAnEventThatComesAgainIsNeitherNewNorUndone(t *testing.T) {
	var heard, undone, confirmed [][]int
	into := func(list *[][]int) func(*phases.Context, trail) error {
		return func(_ *phases.Context, e trail) error { *list = append(*list, slices.Clone(e.Kinds)); return nil }
	}
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.Add(phases.LateUpdate, "predicted", phases.OnPredicted(into(&heard), into(&undone)))
		rt.Add(phases.LateUpdate, "no undo", phases.OnPredicted(func(*phases.Context, bang) error { return nil }, nil))
		rt.Add(phases.LateUpdate, "confirmed", phases.OnConfirmed(into(&confirmed)))
	})
	h := historyOf(t, g.RuntimeLoop, 9)
	for _, kind := range []int{1, 2} {
		require.NoError(t, g.Tick(step))
		require.NoError(t, g.Send(shoot{kind}))
		require.NoError(t, g.Tick(step))
	}
	require.NoError(t, h.SendAt(0, shoot{3}))
	h.Confirm(4)
	require.NoError(t, g.Tick(0))
	require.Equal(t, [][]int{{1}, {2}, {3}}, heard)
	require.Empty(t, undone)
	require.Equal(t, [][]int{{3}, {1}, {2}}, confirmed, "each is as it was emitted")
}

func TestAddedAndRemovedGiveTheNetChange(t *testing.T) {
	var log []string
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "clear", phases.On(func(c *phases.Context, _ push) error {
			ecs.Each1(c.Scene, func(e ecs.Entity, _ *bullet) { c.Scene.Despawn(e) })
			return nil
		}))
		rt.Add(phases.Update, "added", phases.On(func(*phases.Context, phases.Added[bullet]) error { log = append(log, "added"); return nil }))
		rt.Add(phases.Update, "removed", phases.On(func(_ *phases.Context, e phases.Removed[bullet]) error {
			log = append(log, fmt.Sprint("removed at ", e.Value.Age))
			return nil
		}))
	})
	h := historyOf(t, g.RuntimeLoop, 20)
	require.NoError(t, g.Advance(t.Context(), 8))
	late := func(at uint64, event any) {
		require.NoError(t, h.SendAt(at, event))
		require.NoError(t, g.Tick(0))
	}
	late(2, shoot{30})
	late(1, bang{})
	require.Equal(t, []string{"added"}, log)
	late(4, push{})
	require.Equal(t, []string{"added", "removed at 3"}, log)
	require.NoError(t, h.Rewind(3))
	require.NoError(t, g.Tick(0))
	require.Equal(t, []string{"added", "removed at 3", "added"}, log)
}

func TestASpawnThatARollbackPutsOffIsNoChange(t *testing.T) {
	var a audience
	g := newShootout(t, 0, func(rt *phases.SceneRuntime) {
		a.join(1)(rt)
		rt.AddFunc(phases.FixedUpdate, "timer", func(c *phases.Context) error {
			if c.Step == 3+uint64(ecs.Resource[score](c.Scene).Shots) {
				ecs.Spawn1(c.Scene, bullet{Kind: 99})
			}
			return nil
		})
	})
	h := historyOf(t, g.RuntimeLoop, 20)
	require.NoError(t, g.Tick(4*step))
	require.NoError(t, h.SendAt(1, bang{Kind: 1}))
	require.NoError(t, g.Tick(step))
	require.Len(t, a.sprites, 1)
	a.mirrors(t, g)
}

func TestOnlyUpdateAndLateUpdateFollowRollbacks(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "early", phases.OnConfirmed(func(*phases.Context, bang) error { return nil }))
	require.ErrorContains(t, rt.Start(ecs.NewScene()), "are for Update and LateUpdate")
}
