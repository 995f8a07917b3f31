package inspect_test

import (
	"encoding/binary"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func TestNaNInfinitiesAndLongIntegersSurviveTheTrip(t *testing.T) {
	l := newLoop(t, 1)
	c := newClient(t, l)
	c.post("pause", "")
	c.post("edit", `{"type": "inspect_test.score", "path": ["Points"], "value": 18446744073709551615}`)
	c.post("edit", `{"type": "inspect_test.score", "path": ["Ratio"], "value": "NaN"}`)
	c.post("edit", `{"entity": "1v0", "type": "components.Position", "path": ["Y"], "value": "-Inf"}`)

	assert.Equal(t, uint64(math.MaxUint64), ecs.Resource[score](l.Scene()).Points)
	shown := get[[]fields.Node](c, "resources")[0].Fields
	assert.Equal(t, []string{"18446744073709551615", "NaN"}, []string{shown[0].Value, shown[1].Value})
	assert.Equal(t, []string{"0", "-Inf"}, get[struct{ Position []string }](c, "entity?id=1v0").Position)
	assert.Equal(t, math.Float64bits(math.Inf(-1)), binary.LittleEndian.Uint64(get[survey.View](c, "view").Layers[0].Points[8:]))
}

func TestABadRequestSaysWhyAndChangesNothing(t *testing.T) {
	l := newLoop(t, 2)
	stale, err := fields.ParseEntity("2v0")
	require.NoError(t, err)
	l.Scene().Despawn(stale)
	l.Scene().Spawn(components.Position{})
	c := newClient(t, l)
	edit := func(entity, field, value string) string {
		return `{"entity": "` + entity + `", "type": "components.Position", "path": ["` + field + `"], "value": ` + value + `}`
	}
	hash := c.hash()
	c.refusedPost("edit", edit("1v0", "X", "1"), http.StatusConflict, "pause it")
	c.post("edit", strings.Replace(edit("1v0", "X", "1"), "{", `{"check": true, `, 1))
	before := c.post("pause", "")

	for _, bad := range []struct {
		route, body string
		status      int
		reason      string
	}{
		{"edit", edit("2v0", "X", "1"), 404, "2v0 is not alive"},
		{"edit", edit("4000000000v0", "X", "1"), 404, "not alive"},
		{"edit", edit("two", "X", "1"), 400, "no entity"},
		{"edit", edit("1v0", "W", "1"), 400, `no field "W"`},
		{"edit", edit("1v0", "X", `"far"`), 400, `"far" is no float64`},
		{"edit", edit("1v0", "X", "1e999"), 400, "out of range"},
		{"edit", edit("1v0", "X", "null"), 400, "needs a type and a value"},
		{"edit", edit("1v0", "X", "[1]"), 400, "not a string"},
		{"edit", edit("", "X", "1"), 404, "no resource"},
		{"edit", `{"entity": "1v0", "type": "main.Other", "value": 1}`, 404, "no component"},
		{"edit", edit("1v0", "X", "1") + "{}", 400, "goes on"},
		{"edit", edit("1v0", "X", "1") + strings.Repeat(" ", 70_000), 413, "larger than 65536 bytes"},
		{"play", "{", 400, "JSON"},
		{"play", `{"speed": 2}`, 400, `unknown field "speed"`},
		{"speed", `{"speed": -1}`, 400, "cannot be -1"},
		{"speed", `{"speed": "NaN"}`, 400, "cannot be NaN"},
		{"speed", "", 400, "must be a number"},
		{"run-to", `{"step": 1.5}`, 400, "whole number"},
		{"run-to", `{"step": 0}`, 409, "not ahead"},
		{"rewind", "", 400, "whole number"},
		{"rewind", `{"step": 5}`, 409, "history reaches"},
		{"system", `{"name": "fly", "enabled": false}`, 404, `"fly"`},
		{"system", `{"name": "move"}`, 400, "true or false"},
		{"start-again", "", 409, "needs inspect.Run"},
		{"watch", `{"seconds": 99999}`, 400, "0 to 3600"},
		{"state", "", 405, "GET"},
		{"nonsense", "", 404, "no route"},
	} {
		c.refusedPost(bad.route, bad.body, bad.status, bad.reason)
	}
	for route, status := range map[string]int{
		"entities?limit=501": 400, "entities?offset=-1": 400, "entity": 400, "entity?id=2v0": 404, "entity?id=3": 404,
		"view?box=1,2,3": 400, "view?box=0,0,NaN,1": 400, "view?box=1,0,0,1": 400, "view?selected=x": 400,
		"cell": 400, "cell?x=1.5&y=0": 400, "entity?id=1v0&links=5001": 400,
	} {
		c.refused(localRequest(http.MethodGet, "/api/"+route, ""), status, "inspect: ")
	}
	assert.Equal(t, before, c.state())
	assert.Equal(t, hash, c.hash())
}

func TestALoopThatWasNeverStartedIsAConflictNotACrash(t *testing.T) {
	c := newClient(t, loop.New(phases.NewSceneRuntime(), loop.DefaultSettings()))
	assert.False(t, c.state().Running)
	for _, route := range []string{"view", "tables", "resources", "hash", "checkpoint"} {
		c.refused(localRequest(http.MethodGet, "/api/"+route, ""), http.StatusConflict, "Start")
	}
	for _, route := range []string{"play", "pause", "step", "stop"} {
		c.refusedPost(route, "", http.StatusConflict, "Start")
	}
}

func TestALargeSceneIsSampled(t *testing.T) {
	view := get[survey.View](newClient(t, newLoop(t, 50_000)), "view")
	assert.Equal(t, []int{50_000, 10_000}, []int{view.Total, view.Shown})
}

func TestAPositionTypeCanBeNamed(t *testing.T) {
	type lot int
	l := newLoop(t, 0)
	l.Scene().Spawn(lot(34))
	assert.Zero(t, get[survey.View](newClient(t, l), "view").Total)

	c := newClient(t, l, inspect.WithPosition(func(at *lot) (x, y float64) { return float64(*at % 10), float64(*at / 10) }))
	assert.Equal(t, 1, get[survey.View](c, "view").Total)
	assert.Equal(t, []string{"4", "3"}, get[struct{ Position []string }](c, "entity?id=1v0").Position)
}

func TestASystemCanBeSwitchedOff(t *testing.T) {
	l := newLoop(t, 1)
	c := newClient(t, l)
	c.post("watch", `{"seconds": 60}`)
	c.post("system", `{"name": "churn", "enabled": false}`)
	tick(t, l, 1)
	systems := get[[]play.System](c, "schedule")
	assert.Equal(t, []uint64{1, 0}, []uint64{systems[0].Calls, systems[1].Calls})
	assert.Equal(t, "switched off", systems[1].Fusion)
}

func TestADownloadedCheckpointLoads(t *testing.T) {
	l, other := newLoop(t, 100), newLoop(t, 0)
	tick(t, l, 5)
	file := newClient(t, l).serve(localRequest(http.MethodGet, "/api/checkpoint", ""))
	assert.Contains(t, file.Header().Get("Content-Disposition"), "scene-step-5.checkpoint")
	require.NoError(t, replay.LoadFrom(file.Body, other))
	assert.Equal(t, hash(t, l), hash(t, other))
	assert.Equal(t, l.Stats(), other.Stats())
}
