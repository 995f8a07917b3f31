package inspect_test

import (
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/space"
)

type herdParams struct{ Size int }

// herd has one entity before Startup, which spawns the rest. It ends at step 4.
func herd(t *testing.T, size int) *loop.RuntimeLoop {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime(phases.WithSeed(3))
	scene.Spawn(components.Position{})
	ecs.SetResource(scene, herdParams{size})
	ecs.SetResource(scene, score{})
	rt.AddFunc(phases.Startup, "populate", func(c *phases.Context) error {
		size := ecs.Resource[herdParams](c.Scene).Size
		if size < 0 || c.Scene.Len() != 1 {
			return errors.New("need a size of zero or more, and a fresh scene")
		}
		ecs.SpawnMany1(c.Scene, size, func(_ int, p *components.Position) { p.X = c.Rand().Float64() })
		return nil
	})
	rt.AddFunc(phases.FixedUpdate, "grow", func(c *phases.Context) error {
		ecs.Resource[score](c.Scene).Points++
		c.Scene.Spawn(components.Position{X: c.Rand().Float64()})
		return nil
	})
	l := start(t, rt, scene)
	endAt(l, 4)
	return l
}

func (c client) setSize(size int) {
	c.post("edit", fmt.Sprintf(`{"type": "inspect_test.herdParams", "path": ["Size"], "value": %d}`, size))
}

func (c client) playToTheEnd() {
	c.post("watch", `{"seconds": 60}`)
	c.post("play", "")
	c.await(func(s play.State) bool { return !s.Running })
}

func TestStartingAgainIsLikeLaunchingWithTheNewValues(t *testing.T) {
	c := run(t, herd(t, 2))
	for size, before := range []func(){func() {}, func() { c.post("step", "") }, c.playToTheEnd} {
		before()
		c.setSize(size)
		state := c.post("start-again", "")
		assert.True(t, state.Running && state.Paused && state.Step == 0 && len(state.History.Steps) == 0, "%+v", state)

		launched := herd(t, size)
		tick(t, launched, 1)
		c.post("run-to", `{"step": 1}`)
		c.await(func(s play.State) bool { return s.Step == 1 })
		assert.Equal(t, newClient(t, launched).hash(), c.hash())
	}
}

func TestValuesThatStartupRefusesLoseNothing(t *testing.T) {
	c := run(t, herd(t, 2))
	first := c.hash()
	for _, before := range []func(){func() { c.post("step", "") }, c.playToTheEnd} {
		before()
		c.setSize(-1)
		hash, state := c.hash(), c.state()
		c.refusedPost("start-again", "", http.StatusConflict, "a size of zero or more")
		assert.Equal(t, hash, c.hash())
		after := c.state()
		assert.Equal(t, []any{state.Running, state.Step, state.History.Steps}, []any{after.Running, after.Step, after.History.Steps})
	}
	c.post("stop", "")
	assert.Equal(t, first, c.hash())
}

func TestTheLastStepOfAnEndedRunCannotBeLeftForwards(t *testing.T) {
	c := run(t, herd(t, 2))
	c.playToTheEnd()
	last := c.state().Step
	assert.True(t, c.post("rewind", `{"step": 0}`).Running)
	assert.False(t, c.post("rewind", fmt.Sprintf(`{"step": %d}`, last)).Running)
	for route, body := range map[string]string{"play": "", "step": "", "step-frame": "", "run-to": `{"step": 9}`} {
		c.refusedPost(route, body, http.StatusConflict, "has ended")
	}
	assert.Equal(t, last, c.state().Step)
}

func TestARunWhoseStartupCannotRunTwiceCanStillBeRewound(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "survey", func(c *phases.Context) error {
		_, err := space.AddField[float64](c.Scene, space.Lattice{Width: 2, Height: 2})
		return err
	})
	l := start(t, rt, ecs.NewScene())
	endAt(l, 2)
	c := run(t, l)
	for range 2 {
		c.playToTheEnd()
		assert.True(t, c.post("stop", "").Running)
		assert.True(t, get[[]play.System](c, "schedule")[0].Enabled)
	}
}

func TestNothingChangesARunBetweenTwoCallsOfAdvance(t *testing.T) {
	l := herd(t, 2)
	c := newClient(t, l)
	require.NoError(t, l.Advance(t.Context(), 1))
	c.refusedPost("system", `{"name": "grow", "enabled": false}`, http.StatusConflict, "Advance")
	c.refusedPost("edit", `{"type": "inspect_test.herdParams", "path": ["Size"], "value": 1}`, http.StatusConflict, "Advance")
}

func TestStartingAgainTakesBackWhatSystemsDidToTheSchedule(t *testing.T) {
	for name, meddle := range map[string]func(l *loop.RuntimeLoop) error{
		"switch": func(l *loop.RuntimeLoop) error { return l.Runtime().SetEnabled("count", false) },
		"remove": func(l *loop.RuntimeLoop) error { return l.Runtime().Remove("count") },
		"add": func(l *loop.RuntimeLoop) error {
			l.Runtime().AddFunc(phases.FixedUpdate, "more", addPoints(100))
			return nil
		},
		"step": func(l *loop.RuntimeLoop) error {
			settings := l.Settings()
			settings.FixedDeltaTime = time.Second
			l.SetSettings(settings)
			return nil
		},
	} {
		scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
		l := loop.New(rt, loop.DefaultSettings())
		ecs.SetResource(scene, herdParams{})
		ecs.SetResource(scene, score{})
		rt.AddFunc(phases.Startup, "hire", func(*phases.Context) error {
			rt.AddFunc(phases.FixedUpdate, "hired", addPoints(10))
			return rt.SetEnabled("sized", ecs.Resource[herdParams](scene).Size > 0)
		})
		rt.AddFunc(phases.FixedUpdate, "sized", addPoints(1000))
		rt.AddFunc(phases.FixedUpdate, "unwanted", explode)
		rt.AddFunc(phases.FixedUpdate, "count", func(c *phases.Context) error {
			ecs.Resource[score](c.Scene).Ratio += c.Dt
			if c.Step == 3 {
				return meddle(l)
			}
			return nil
		})
		require.NoError(t, errors.Join(l.Start(scene), rt.SetEnabled("unwanted", false)))
		t.Cleanup(func() { require.NoError(t, l.Stop()) })
		c := run(t, l)
		sixSteps := func() string {
			for range 6 {
				require.Zero(t, c.post("step", "").Faults, name)
			}
			return c.hash()
		}
		first := sixSteps()
		c.post("start-again", "")
		assert.Equal(t, first, sixSteps(), name)

		c.setSize(1)
		c.post("system", `{"name": "unwanted", "enabled": true}`)
		c.post("start-again", "")
		for _, system := range get[[]play.System](c, "schedule") {
			assert.True(t, system.Enabled, "%s after %s", system.Name, name)
		}
	}
}

func addPoints(n uint64) func(*phases.Context) error {
	return func(c *phases.Context) error {
		ecs.Resource[score](c.Scene).Points += n
		return nil
	}
}

func TestASwitchOfTheViewersOutlastsStartingAgainButNotAStop(t *testing.T) {
	c := run(t, herd(t, 2))
	grows := func() bool { return get[[]play.System](c, "schedule")[1].Enabled }
	for _, stop := range []bool{true, false} {
		c.post("step", "")
		c.post("system", `{"name": "grow", "enabled": false}`)
		if stop {
			c.post("stop", "")
		}
		c.post("start-again", "")
		assert.Equal(t, stop, grows())
	}
}

func TestStartKeepsNoCopyOfASceneOfManyBytes(t *testing.T) {
	type row struct{ Cells []byte }
	const megabytes = 40
	for name, fill := range map[string]func(*ecs.Scene){
		"field": func(s *ecs.Scene) {
			_, err := space.AddField[float64](s, space.Lattice{Width: 1 << 17, Height: megabytes})
			require.NoError(t, err)
		},
		"slices": func(s *ecs.Scene) {
			ecs.SpawnMany1(s, megabytes, func(_ int, r *row) { r.Cells = make([]byte, 1<<20) })
		},
		"map": func(s *ecs.Scene) {
			ecs.SetResource(s, struct{ Rows map[int]*row }{map[int]*row{1: {make([]byte, megabytes<<20)}}})
		},
	} {
		scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
		ecs.SetResource(scene, herdParams{})
		fill(scene)
		rt.AddFunc(phases.Startup, "nothing", func(*phases.Context) error { return nil })
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l := start(t, rt, scene)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(megabytes<<20/4), name)
		run(t, l).refusedPost("start-again", "", http.StatusConflict, "at most 32 MiB")
	}
}
