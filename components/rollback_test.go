package components_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
)

type gust struct{ X float64 }

// flash lights the firefly nearest to each whose timer fires. That one may in turn
// put it to sleep, or eat it.
func flash(j *phases.Job, p []Position, timers []components.Timer) {
	flies := phases.ReadResource[components.Index[Label]](j.Rows)
	for i := range p {
		me := j.Entity(i)
		if timers[i].Fired {
			if n, ok := flies.Closest(p[i], 20, func(e *components.Entry[Label]) bool { return e.Entity != me }); ok {
				phases.Change(j, i, n.Entity, 1, func(lit *Label, by Label) { *lit += by })
				if n.Value > 2 {
					phases.Add(j, i, me, Frozen{})
				} else if n.Offset.Len() < 0.2 {
					j.Despawn(i)
				}
			}
		}
	}
}

// fireflies asks its index on steps that do not rebuild it, so a rollback meets a restored one.
func fireflies(t *testing.T, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	s := ecs.NewScene()
	addIndex[Label](t, s)
	scatter(s, 1100)
	for e := range ecs.Entities(s) {
		ecs.Add(s, e, Label(0))
		ecs.Add(s, e, components.Timer{Period: uint64(3 + e.ID()%5)})
		s.Spawn(Position{}, components.Parent{Entity: e, Offset: Vec3{Z: 1}})
	}
	rt.Add(phases.FixedUpdate, "gust", phases.On(func(c *phases.Context, g gust) error {
		ecs.Each1(c.Scene, func(e ecs.Entity, v *Velocity) { v.X += g.X * float64(e.ID()%3) })
		return nil
	}))
	rt.Add(phases.FixedUpdate, "move", components.Move())
	rt.Add(phases.FixedUpdate, "index", components.Reindex[Label](), phases.Every(3))
	rt.Add(phases.FixedUpdate, "timers", components.Countdown(ecs.Without[Frozen]()))
	rt.Add(phases.FixedUpdate, "flash", phases.Job2(flash))
	rt.Add(phases.FixedUpdate, "follow", components.FollowParents())
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(s)
}

func TestALateInputEndsAsAPunctualOneDoes(t *testing.T) {
	sentAt := func(step int, input gust) (hash uint64, rows string) {
		var csv strings.Builder
		rt := phases.NewSceneRuntime(phases.WithWorkers(2))
		rt.SetProfiling(true)
		require.NoError(t, sample.Write(&csv, rt, 2, sample.Count("alive"), sample.Count("asleep", ecs.With[Frozen]())))
		l, err := fireflies(t, rt)
		require.NoError(t, err)
		history, err := replay.NewHistory(l, 10)
		require.NoError(t, err)
		require.NoError(t, l.Advance(t.Context(), step))
		require.NoError(t, history.SendAt(10, input))
		require.NoError(t, l.Advance(t.Context(), 24-step))
		hash, err = l.Scene().Hash()
		require.NoError(t, err)
		require.NoError(t, l.Stop())
		return hash, csv.String()
	}
	wantHash, wantRows := sentAt(0, gust{9})
	hash, rows := sentAt(14, gust{9})
	assert.Equal(t, wantHash, hash)
	assert.Equal(t, wantRows, rows)
	_, calm := sentAt(0, gust{})
	assert.NotEqual(t, wantRows, calm)
}

func TestStockSystemsPassTheCheck(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 8, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return fireflies(t, phases.NewSceneRuntime(opts...))
	}))
}
