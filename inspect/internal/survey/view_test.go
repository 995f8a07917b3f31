package survey_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/survey"
)

func floats(packed []byte) (values []float64) {
	for bytes := range slices.Chunk(packed, 8) {
		values = append(values, math.Float64frombits(binary.LittleEndian.Uint64(bytes)))
	}
	return values
}

func TestABoxThatHoldsFewShowsThemAll(t *testing.T) {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 10_000, func(i int, p *position) { *p = position{int32(i % 100), float32(i / 100)} })
	rapid.Check(t, func(t *rapid.T) {
		x, y, side := rapid.IntRange(0, 39).Draw(t, "x"), rapid.IntRange(0, 39).Draw(t, "y"), rapid.IntRange(0, 60).Draw(t, "side")
		box := survey.Box{Left: float64(x), Bottom: float64(y), Right: float64(x + side), Top: float64(y + side)}
		view, inside := look(scene, survey.Request{Limit: 1000, Box: &box}), (side+1)*(side+1)
		require.Less(t, view.Shown, 1300)
		require.InEpsilon(t, inside, view.InView, 0.2)
		if inside < 800 {
			require.Equal(t, []int{inside, inside}, []int{view.Shown, view.InView})
		}
		for p := range slices.Chunk(floats(view.Layers[0].Points), 3) {
			require.True(t, p[0] >= box.Left && p[0] <= box.Right && p[1] >= box.Bottom && p[1] <= box.Top)
		}
	})
}

func TestAnyNumberOrBoolCanBeColouredBy(t *testing.T) {
	type body struct {
		Name  string
		awake bool
		Owner ecs.Entity
		Legs  [2]struct{ Length float32 }
		Mass  *float64
	}
	type energy int8
	scene := ecs.NewScene()
	ecs.SpawnMany3(scene, 3, func(i int, _ *position, b *body, e *energy) {
		b.awake, b.Legs[1].Length, *e = i == 1, float32([]float64{0.5, math.Inf(1), 7}[i]), energy(-13*i)
	})
	table := new(survey.Survey).Tables(scene)[0]
	table.NameNumbers()
	assert.Equal(t, []string{
		"survey_test.body.awake", "survey_test.body.Legs.0.Length", "survey_test.body.Legs.1.Length",
		"survey_test.energy", "survey_test.position.x", "survey_test.position.y",
	}, table.Numbers)

	for name, want := range map[string]struct {
		values []float64
		scale  *survey.Scale
	}{
		"body.awake":         {[]float64{0, 1, 0}, &survey.Scale{High: 1, Boolean: true}},
		"body.Legs.0.Length": {[]float64{0, 0, 0}, &survey.Scale{High: 1}},
		"body.Legs.1.Length": {[]float64{0.5, math.Inf(1), 7}, &survey.Scale{High: 7}},
		"energy":             {[]float64{0, -13, -26}, &survey.Scale{Low: -30}},
		"body.Name":          {},
	} {
		view := look(scene, survey.Request{Limit: 10, By: "survey_test." + name})
		assert.Equal(t, want.values, floats(view.Layers[0].Values), name)
		assert.Equal(t, want.scale, view.Scale, name)
	}
}

type knows struct{}

// chain links each of so many entities to the next.
func chain(scene *ecs.Scene, length int, spawn func(i int) ecs.Entity) (all []ecs.Entity) {
	for i := range length {
		all = append(all, spawn(i))
		if i > 0 {
			ecs.Link(scene, all[i-1], all[i], knows{})
		}
	}
	return all
}

func TestLinksThatTouchTheBoxAreDrawnOnce(t *testing.T) {
	scene := ecs.NewScene()
	all := chain(scene, 6, func(i int) ecs.Entity { return scene.Spawn(position{x: int32(i)}) })
	view := look(scene, survey.Request{Limit: 10, All: true, Box: &survey.Box{Left: 2, Right: 3}, Selected: all[4]})
	assert.ElementsMatch(t, [][]float64{{1, 0, 2, 0}, {2, 0, 3, 0}, {3, 0, 4, 0}}, slices.Collect(slices.Chunk(floats(view.Links[0].Ends), 4)))
	assert.Equal(t, []float64{4, 0, 5, 0, 3, 0, 4, 0}, floats(view.Selected.Ends))

	hidden := look(scene, survey.Request{Limit: 10, All: true, Hide: []string{"survey_test.knows"}})
	assert.Equal(t, []survey.Links{{Name: "survey_test.knows", Total: 5}}, hidden.Links)
}

func TestAHubCannotFloodAView(t *testing.T) {
	scene := ecs.NewScene()
	hub := scene.Spawn(position{})
	for range 30_000 {
		ecs.Link(scene, hub, scene.Spawn(position{x: 1}), knows{})
	}
	view := look(scene, survey.Request{Limit: 10_000, All: true, Box: &survey.Box{}, Selected: hub})
	assert.Equal(t, []int{3000, 3000, 30_000}, []int{view.Links[0].Shown, len(floats(view.Selected.Ends)) / 4, view.Selected.Links})
}

func TestANetworkIsLaidOutAndAgainWhenItChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scene, s := ecs.NewScene(), new(survey.Survey)
		all := chain(scene, 10, func(int) ecs.Entity { return scene.Spawn() })
		view := func() survey.View { return s.View(scene, survey.Request{Limit: 100, All: true}, new(survey.Buffer)) }
		gap := func() float64 {
			time.Sleep(time.Second)
			view()
			synctest.Wait()
			x0, y0, _ := s.Locate(scene, all[0])
			x1, y1, _ := s.Locate(scene, all[9])
			return math.Hypot(x1-x0, y1-y0)
		}
		assert.Zero(t, look(scene, survey.Request{Limit: 100}).Total, "unless it is asked for")
		assert.Greater(t, gap(), 6.0)
		assert.Equal(t, []any{"laid out", 10, 9}, []any{view().Network, view().Shown, view().Links[0].Shown})

		ecs.Link(scene, all[9], all[0], knows{})
		scene.Spawn()
		assert.Equal(t, 10, view().Shown)
		assert.Less(t, gap(), 2.0)
		assert.Equal(t, 11, view().Shown)
	})
}
