package phases_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

// hear adds a reader that notes each event with the step that read it.
func hear[E any](rt *phases.SceneRuntime, log *[]string, opts ...phases.Option) {
	rt.Add(phases.FixedUpdate, fmt.Sprintf("hear %T", new(E)), phases.On(func(c *phases.Context, event E) error {
		*log = append(*log, fmt.Sprint(c.Step, ":", event))
		return nil
	}), opts...)
}

func TestEachGainAndLossOfAComponentIsAnEvent(t *testing.T) {
	var added, removed []string
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "spawn", func(c *phases.Context) error { ecs.Spawn1(c.Scene, weather("first")); return nil })
	hear[phases.Added[weather]](rt, &added)
	hear[phases.Removed[weather]](rt, &removed)
	start(t, rt, 0)
	scene := rt.Scene()
	before, err := scene.Snapshot()
	require.NoError(t, err)
	e := scene.Spawn()
	ecs.Add(scene, e, weather("added"))
	ecs.Add(scene, e, weather("overwritten"))
	ecs.Remove[weather](scene, e)
	ecs.Each1(scene, func(e ecs.Entity, w *weather) { scene.Despawn(e); *w = "too late" })
	require.NoError(t, scene.Restore(before))
	require.NoError(t, frame(rt, 2))
	assert.Equal(t, []string{"0:{{1 0}}", "0:{{2 0}}"}, added)
	assert.Equal(t, []string{"0:{{2 0} overwritten}", "0:{{1 0} first}"}, removed)
}

func TestOnlyAReaderOfItsExactTypeSwitchesAChangeOn(t *testing.T) {
	type wrapped struct{ phases.Added[counter] }
	var all, exact []string
	rt := phases.NewSceneRuntime()
	hear[any](rt, &all)
	hear[*phases.Added[counter]](rt, &all)
	hear[wrapped](rt, &all)
	start(t, rt, 0)
	spawn := func() { ecs.Spawn1(rt.Scene(), counter(0)); require.NoError(t, frame(rt, 1)) }
	spawn()
	hear[phases.Added[counter]](rt, &exact)
	require.NoError(t, frame(rt, 0))
	spawn()
	require.NoError(t, rt.Remove("hear *phases.Added[github.com/tactus/tactus/phases_test.counter]"))
	require.NoError(t, frame(rt, 0))
	spawn()
	assert.Equal(t, []string{"1:{{2 0}}"}, all)
	assert.Equal(t, all, exact)
}

func TestARemovedValueIsTheSameFusedAndSerial(t *testing.T) {
	for _, mode := range []phases.RuntimeOption{phases.WithSerial(), phases.WithWorkers(2)} {
		var removed []string
		rt := phases.NewSceneRuntime(mode)
		rt.Add(phases.FixedUpdate, "cull", phases.Rows1(func(r *phases.Rows, _ []counter) {
			if r.Step == 1 {
				r.Despawn(0)
			}
		}))
		rt.Add(phases.FixedUpdate, "count", increment)
		hear[phases.Removed[counter]](rt, &removed, phases.EveryAt(4, 3))
		start(t, rt, 1)
		require.NoError(t, frame(rt, 4))
		assert.Equal(t, []string{"3:{{1 0} 1}"}, removed)
	}
}

func TestADelayedEventIsQueuedAsItsStepBegins(t *testing.T) {
	var read []string
	rt := phases.NewSceneRuntime()
	hear[string](rt, &read)
	rt.AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error {
		for _, steps := range []uint64{3, 1, 0, math.MaxUint64} {
			c.EmitAfter(steps, fmt.Sprint("after ", steps))
		}
		return nil
	}, phases.EveryAt(99, 1))
	rt.AddFunc(phases.Update, "update", func(c *phases.Context) error { c.EmitAfter(2, "from Update"); return nil }, phases.Every(99))
	start(t, rt, 0)
	require.NoError(t, frame(rt, 2))
	require.NoError(t, frame(rt, 9))
	assert.Equal(t, []string{"2:after 0", "2:after 1", "4:after 3", "4:from Update"}, read)
}

func TestDelayedEventsPastTheLimitAreAFault(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.FixedUpdate, "flood", func(c *phases.Context) error {
		for range 1<<20 + 2 {
			c.EmitAfter(1, 0)
		}
		return nil
	}, phases.Every(99))
	start(t, rt, 0)
	var fault *phases.SystemError
	require.ErrorAs(t, frame(rt, 1), &fault)
	assert.ErrorContains(t, fault, `"flood" failed in FixedUpdate at step 0`)
	assert.ErrorContains(t, fault, "it lost 2 events: 1048576 events from EmitAfter")
	require.NoError(t, frame(rt, 1))
}

func TestAPointerThatOnlyAReaderOfValuesCouldTakeIsWarnedOfOnce(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	var read []string
	rt := phases.NewSceneRuntime()
	hear[weather](rt, &read)
	hear[counter](rt, &read)
	hear[*counter](rt, &read)
	rt.AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error {
		c.Emit(new(weather))
		c.Emit(new(counter))
		c.Emit(new(string))
		return nil
	})
	start(t, rt, 0)
	require.NoError(t, frame(rt, 3))
	assert.Equal(t, 1, strings.Count(log.String(), "level=WARN"))
	assert.Contains(t, log.String(), "*phases_test.weather")
}

func TestARemovalKeepsItsPlaceAmongOtherEvents(t *testing.T) {
	var all, exact []string
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.Startup, "emit", func(c *phases.Context) error { c.EmitAfter(1, "later"); return nil })
	hear[any](rt, &all)
	hear[phases.Removed[counter]](rt, &exact, phases.Every(9))
	rt.Add(phases.FixedUpdate, "cull", phases.Rows1(func(r *phases.Rows, _ []counter) { r.Despawn(0) }))
	start(t, rt, 1)
	require.NoError(t, frame(rt, 2))
	assert.Equal(t, []string{"1:{{1 0} 0}", "1:later"}, all)
}

func TestTheProfileSaysThatAReaderOfRemovalsEndsFusion(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "count", increment)
	hear[phases.Removed[weather]](rt, new([]string))
	assert.Contains(t, rt.Profile().Systems[0].Fusion, "reads Removed on every step")
}

func TestAReaderOfRemovedIsNotAskedItsIfWithNothingToRead(t *testing.T) {
	asked := 0
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "cull", phases.Rows1(func(r *phases.Rows, _ []counter) { r.Despawn(0) }), phases.EveryAt(9, 2))
	rt.Add(phases.FixedUpdate, "mourn", phases.On(func(*phases.Context, phases.Removed[counter]) error { return nil }), phases.If(func(*phases.Context) bool {
		asked++
		return true
	}))
	start(t, rt, 1)
	require.NoError(t, frame(rt, 5))
	assert.Equal(t, 1, asked)
}
