package replay_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// The samples in testdata hold these types and were made by these systems.
type (
	spot  struct{ X, Y float64 }
	drift struct{ X, Y float64 }
	pouch struct {
		Label string
		coins map[string]int
		Charm any
		Bank  *tally
	}
	amulet struct{ Power []int8 }
	tally  struct {
		Sum   uint64
		Marks []string
	}

	push  struct{ Force uint8 } // comes from outside
	echo  struct{ From uint64 } // from FixedUpdate, for a reader that is seldom due
	nudge struct{ Frame int }   // from LateUpdate
)

const step = 20 * time.Millisecond

// colony is a model in which every kind of state decides the future: ids, row
// order, randomness, Every, and events between all phases.
type colony struct {
	*loop.RuntimeLoop
	heard    []push // by a reader in Update
	echoes   int    // likewise
	replayed int    // steps
}

func newColony(t require.TestingT, opts ...phases.RuntimeOption) *colony {
	c := new(colony)
	rt := phases.NewSceneRuntime(opts...)
	note := func(c *phases.Context, n uint64) error {
		sum := &ecs.Resource[tally](c.Scene).Sum
		*sum = *sum*31 + n + c.Step
		return nil
	}
	rt.Add(phases.FixedUpdate, "push", phases.On(func(c *phases.Context, p push) error {
		ecs.Spawn2(c.Scene, spot{X: float64(p.Force)}, drift{Y: 1})
		return note(c, uint64(p.Force))
	}))
	rt.Add(phases.FixedUpdate, "echo", phases.On(func(c *phases.Context, e echo) error { return note(c, e.From) }), phases.Every(5))
	rt.Add(phases.FixedUpdate, "nudge", phases.On(func(c *phases.Context, n nudge) error { return note(c, uint64(n.Frame)) }))
	rt.Add(phases.FixedUpdate, "wander", phases.Rows2(func(r *phases.Rows, p []spot, v []drift) {
		for i := range p {
			p[i].X += float64(v[i].X * r.Dt)
			v[i].X += float64(r.Rand(i).IntN(5))
			if r.Rand(i).IntN(9) == 0 {
				r.Despawn(i)
			}
		}
	}))
	rt.AddFunc(phases.FixedUpdate, "breed", func(c *phases.Context) error {
		bank := ecs.Resource[tally](c.Scene)
		e := ecs.Spawn3(c.Scene, spot{}, drift{}, pouch{fmt.Sprint(c.Elapsed), map[string]int{"gold": c.Rand().IntN(99)}, &amulet{[]int8{1}}, bank})
		bank.Marks = append(bank.Marks[max(0, len(bank.Marks)-3):], fmt.Sprint(e))
		ecs.Each1(c.Scene, func(_ ecs.Entity, p *pouch) { p.coins["gold"]++; p.Bank.Sum++; p.Charm.(*amulet).Power[0]++ })
		c.Emit(echo{c.Step})
		return nil
	}, phases.Every(2))
	rt.AddFunc(phases.FixedUpdate, "count replays", func(ctx *phases.Context) error {
		if ctx.Replaying {
			c.replayed++
		}
		return nil
	})
	rt.Add(phases.Update, "hear", phases.On(func(_ *phases.Context, p push) error { c.heard = append(c.heard, p); return nil }))
	rt.Add(phases.Update, "hear echoes", phases.On(func(*phases.Context, echo) error { c.echoes++; return nil }))
	rt.AddFunc(phases.LateUpdate, "stir", func(c *phases.Context) error { c.Emit(nudge{c.Rand().IntN(99)}); return nil }, phases.Every(3))

	scene := ecs.NewScene()
	ecs.Register[amulet](scene)
	ecs.Register[pouch](scene)
	ecs.SetResource(scene, tally{})
	ecs.SpawnMany2(scene, 20, func(i int, p *spot, _ *drift) { p.Y = float64(i) })
	c.RuntimeLoop = loop.New(rt, loop.DefaultSettings())
	require.NoError(t, c.Start(scene))
	return c
}

// turn is what a host does for one frame.
type turn struct {
	Millis  uint8
	Pushes  []uint8
	Control uint8
}

var turns = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) turn {
	return turn{uint8(rapid.IntRange(0, 110).Draw(t, "millis")), rapid.SliceOfN(rapid.Uint8(), 0, 2).Draw(t, "pushes"), rapid.Uint8().Draw(t, "control")}
}), 10, 30)

// take ticks, and then prepares the next frame, so that events wait in between.
func (c *colony) take(t require.TestingT, u turn) {
	require.NoError(t, c.Tick(time.Duration(u.Millis)*time.Millisecond))
	for _, force := range u.Pushes {
		require.NoError(t, c.Send(push{force}))
	}
	switch s := c.Settings(); u.Control % 12 {
	case 1:
		s.FixedDeltaTime = time.Duration(7+u.Control%23) * time.Millisecond
		c.SetSettings(s)
	case 2:
		require.NoError(t, c.SetTimeScale(0.5+float64(u.Control)/301))
	case 3:
		require.NoError(t, c.Runtime().SetEnabled("wander", u.Control > 100))
	case 4:
		require.NoError(t, c.Runtime().Emit(push{u.Control}))
	}
}

// outcome is all that two equal runs have in common.
type outcome struct {
	Hash  uint64
	Stats loop.Stats
}

func outcomeOf(t require.TestingT, l *loop.RuntimeLoop) outcome {
	hash, err := l.Scene().Hash()
	require.NoError(t, err)
	return outcome{hash, l.Stats()}
}

func (c *colony) outcome(t require.TestingT) outcome { return outcomeOf(t, c.RuntimeLoop) }

func checkpointOf(t require.TestingT, l *loop.RuntimeLoop) []byte {
	var file bytes.Buffer
	require.NoError(t, replay.SaveTo(&file, l))
	return file.Bytes()
}

// started returns a running loop on a scene that fill has set up.
func started(t testing.TB, fill func(s *ecs.Scene, rt *phases.SceneRuntime)) *loop.RuntimeLoop {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	fill(scene, rt)
	l := loop.New(rt, loop.DefaultSettings())
	require.NoError(t, l.Start(scene))
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}
