package phases_test

import (
	"fmt"
	"log/slog"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

type weather string

// forecast has the weather of each step set by that step's first system; "" removes it.
func forecast(rt *phases.SceneRuntime, steps ...weather) {
	rt.AddFunc(phases.FixedUpdate, "forecast", func(c *phases.Context) error {
		if w := steps[c.Step]; w == "" {
			seam.Open(c.Scene).RemoveResource(reflect.TypeFor[weather]())
		} else {
			ecs.SetResource(c.Scene, w)
		}
		return nil
	})
}

func noteStep(steps *[]uint64) func(c *phases.Context) error {
	return func(c *phases.Context) error { *steps = append(*steps, c.Step); return nil }
}

func TestAStateIsReadAtEachSystemsTurn(t *testing.T) {
	var inside, entered, left, earlier, seldom []uint64
	rt := phases.NewSceneRuntime()
	rt.AddFunc(phases.FixedUpdate, "earlier", noteStep(&earlier), phases.InState[weather]("rain"))
	forecast(rt, "rain", "rain", "sun", "rain", "", "sun", "rain")
	rt.AddFunc(phases.FixedUpdate, "inside", noteStep(&inside), phases.InState[weather]("rain"))
	rt.Add(phases.FixedUpdate, "entered", phases.OnEnter[weather]("rain", noteStep(&entered)))
	rt.Add(phases.FixedUpdate, "left", phases.OnExit[weather]("rain", noteStep(&left)))
	rt.Add(phases.FixedUpdate, "seldom", phases.OnEnter[weather]("rain", noteStep(&seldom)), phases.EveryAt(2, 1))
	start(t, rt, 0)
	require.NoError(t, frame(rt, 7))
	assert.Equal(t, []uint64{1, 2, 4}, earlier)
	assert.Equal(t, []uint64{0, 1, 3, 6}, inside)
	assert.Equal(t, []uint64{0, 3, 6}, entered)
	assert.Equal(t, []uint64{2, 4}, left)
	assert.Equal(t, []uint64{1}, seldom, "it did not see the sun of step 2")

	start(t, rt, 0)
	require.NoError(t, frame(rt, 1))
	assert.Equal(t, []uint64{0, 3, 6, 0}, entered, "a new run remembers nothing")
}

func TestAReaderOutsideItsStateKeepsItsEvents(t *testing.T) {
	var read []uint64
	rt := phases.NewSceneRuntime()
	forecast(rt, "sun", "sun", "rain")
	rt.AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error { c.Emit(1); return nil })
	rt.Add(phases.FixedUpdate, "read", phases.On(func(c *phases.Context, _ int) error { return noteStep(&read)(c) }), phases.InState[weather]("rain"))
	start(t, rt, 0)
	require.NoError(t, frame(rt, 3))
	assert.Equal(t, []uint64{2, 2, 2}, read)
}

func TestStatesCostNoFusion(t *testing.T) {
	var steps []uint64 // of each call on each tile
	rt := phases.NewSceneRuntime(phases.WithWorkers(1))
	rt.Add(phases.FixedUpdate, "left", phases.OnExit[weather]("sun", func(*phases.Context) error { return assert.AnError }))
	rt.Add(phases.FixedUpdate, "rows", phases.Rows1(func(r *phases.Rows, _ []counter) { steps = append(steps, r.Step) }), phases.InState[weather]("sun"))
	start(t, rt, 50_000)
	ecs.SetResource[weather](rt.Scene(), "sun")
	require.NoError(t, frame(rt, 3))
	assert.Equal(t, []uint64{0, 1, 2, 0}, steps[:4])
}

func TestBadStatesAndOffsetsAreRefused(t *testing.T) {
	assert.Panics(t, func() { phases.InState(struct{ V any }{[]int{}}) })
	for want, add := range map[string]func(rt *phases.SceneRuntime){
		"from 0 to 2":     func(rt *phases.SceneRuntime) { rt.Add(phases.Update, "s", increment, phases.EveryAt(3, 3)) },
		"EveryAt(3, -1)":  func(rt *phases.SceneRuntime) { rt.Add(phases.Update, "s", increment, phases.EveryAt(3, -1)) },
		"1 or more":       func(rt *phases.SceneRuntime) { rt.Add(phases.Update, "s", increment, phases.EveryAt(0, 0)) },
		"from a nil func": func(rt *phases.SceneRuntime) { rt.Add(phases.Update, "s", phases.OnEnter(1, nil)) },
	} {
		rt := phases.NewSceneRuntime()
		add(rt)
		assert.ErrorContains(t, rt.Start(ecs.NewScene()), want)
	}
}

func TestWithDtSetsOnlyTheDtOfSteps(t *testing.T) {
	var seen []string
	note := func(t phases.Time) { seen = append(seen, fmt.Sprint(t.Dt, " ", t.Delta)) }
	rt := phases.NewSceneRuntime(phases.WithDt(2e-15), phases.WithSeed(7))
	rt.Add(phases.FixedUpdate, "rows", phases.Rows1(func(r *phases.Rows, _ []counter) { note(r.Time) }))
	rt.AddFunc(phases.Update, "plain", func(c *phases.Context) error { note(c.Time); assert.EqualValues(t, 7, c.Seed()); return nil })
	start(t, rt, 1)
	_, err := rt.RunFrame(phases.Frame{Steps: 1, Fixed: time.Second, Delta: 2 * time.Second})
	require.NoError(t, err)
	assert.Equal(t, []string{"2e-15 1s", "2 2s"}, seen)
	for _, dt := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		assert.ErrorContains(t, phases.NewSceneRuntime(phases.WithDt(dt)).Start(ecs.NewScene()), "WithDt")
	}
}

func TestATransitionRemembersTheStateAsItsOwnFuncLeftIt(t *testing.T) {
	runs := map[string]int{}
	set := func(name string, to weather) func(c *phases.Context) error {
		return func(c *phases.Context) error {
			runs[name]++
			ecs.SetResource(c.Scene, to)
			return nil
		}
	}
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "sun", phases.OnEnter[weather]("sun", set("sun", "rain")))
	rt.Add(phases.FixedUpdate, "rain", phases.OnEnter[weather]("rain", set("rain", "sun")))
	rt.Add(phases.Update, "undo", phases.OnExit[weather]("sun", set("undo", "sun")))
	ecs.SetResource[weather](start(t, rt, 0), "sun")
	require.NoError(t, frame(rt, 100))
	for range 3 {
		ecs.SetResource[weather](rt.Scene(), "fog")
		require.NoError(t, frame(rt, 0))
	}
	assert.Equal(t, map[string]int{"sun": 100, "rain": 100, "undo": 3}, runs)
}

func TestStartWarnsOnceOfStateSystemsInAnUnlikelyOrder(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewJSONHandler(&log, nil)))
	systems := map[string]phases.System{
		"open": phases.OnEnter[weather]("rain", idle), "dry": phases.OnExit[weather]("rain", idle),
		"close": phases.OnExit[weather]("sun", idle), "other": phases.OnExit(7, idle), "drip": increment,
	}
	warnings := func(options map[string]phases.Option, order ...string) string {
		log.Reset()
		rt := phases.NewSceneRuntime()
		for _, name := range order {
			rt.Add(phases.FixedUpdate, name, systems[name], options[name], map[string]phases.Option{"drip": phases.InState[weather]("rain")}[name])
		}
		start(t, rt, 0)
		require.NoError(t, frame(rt, 2))
		assert.LessOrEqual(t, strings.Count(log.String(), "\n"), 1)
		return strings.ReplaceAll(log.String(), `\"`, "'")
	}
	assert.Empty(t, warnings(nil, "close", "open", "dry", "other", "drip"))
	assert.Regexp(t, `'close'.*'open'.*Before\('open'\)`, warnings(nil, "open", "close"))
	assert.Regexp(t, `'drip'.*'open'.*After\('open'\).*'close'`, warnings(nil, "drip", "open", "close"))
	assert.Empty(t, warnings(map[string]phases.Option{"close": phases.Before("open"), "drip": phases.After("open")}, "drip", "open", "close"))
}
