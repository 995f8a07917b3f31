package inspect_test

import (
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/play"
	"github.com/tactus/tactus/phases"
)

type farmParams struct {
	Regrowth int
	Rates    []float64
	ByName   map[string]int
	Shared   *int
}

func (p farmParams) Validate() error {
	if p.Regrowth == 13 {
		panic("unlucky")
	}
	if p.Regrowth < 1 || p.Rates[0] < 0 || p.ByName["a"] < 0 || *p.Shared < 0 {
		return errors.New("nothing may be negative")
	}
	return nil
}

// fence is no parameter, and tidies itself as it is checked.
type fence struct{ Height, Checks int }

func (f *fence) Validate() error {
	f.Checks++
	if f.Height < 0 {
		return errors.New("nothing may be negative")
	}
	return nil
}

func farm(t *testing.T) client {
	scene, rt := ecs.NewScene(), phases.NewSceneRuntime()
	ecs.SetResource(scene, farmParams{Regrowth: 10, Rates: []float64{1}, ByName: map[string]int{"a": 1}, Shared: new(int)})
	ecs.SetResource(scene, fence{})
	rt.AddFunc(phases.Startup, "build", func(*phases.Context) error { return nil })
	return run(t, start(t, rt, scene))
}

func editOf(resource, path string, value int) string {
	return fmt.Sprintf(`{"type": "inspect_test.%s", "path": [%s], "value": %d}`, resource, path, value)
}

func (c client) setRegrowth(steps int) { c.post("edit", editOf("farmParams", `"Regrowth"`, steps)) }

func (c client) parameter(path ...string) fields.Node {
	all := fields.Node{Fields: get[[]fields.Node](c, "resources")}
	return *all.Find(append([]string{"inspect_test.farmParams"}, path...))
}

// regrowth returns the value, and then the one that has been taken back, if any.
func (c client) regrowth() []string {
	leaf := c.parameter("Regrowth")
	if leaf.TakenBack == nil {
		return []string{leaf.Value}
	}
	return []string{leaf.Value, *leaf.TakenBack}
}

func TestAnEditThatValidateRefusesChangesNothing(t *testing.T) {
	c := farm(t)
	before := c.hash()
	for _, path := range []string{`"Regrowth"`, `"Rates", 0`, `"ByName", "a"`, `"Shared"`} {
		c.refusedPost("edit", editOf("farmParams", path, -5), http.StatusBadRequest, "nothing may be negative")
		c.refusedPost("edit", `{"check": true, `+editOf("farmParams", path, -5)[1:], http.StatusBadRequest, "nothing may be negative")
		c.post("edit", `{"check": true, `+editOf("farmParams", path, 5)[1:])
	}
	c.refusedPost("edit", editOf("farmParams", `"Regrowth"`, 13), http.StatusBadRequest, "panicked: unlucky")
	c.refusedPost("edit", editOf("fence", `"Height"`, -1), http.StatusBadRequest, "nothing may be negative")
	c.post("edit", editOf("fence", `"Height"`, 0))
	assert.Equal(t, before, c.hash())

	c.post("play", "")
	c.refusedPost("edit", editOf("farmParams", `"Regrowth"`, -5), http.StatusBadRequest, "nothing may be negative")
	assert.Equal(t, []string{"10"}, c.regrowth())
}

func TestAnEditThatGoingBackUndoesIsOfferedAgain(t *testing.T) {
	c := farm(t)
	c.setRegrowth(11)
	c.post("step", "")
	c.post("step", "")
	c.setRegrowth(20)
	c.post("step", "")
	for step, want := range [][]string{{"11", "20"}, {"11", "20"}, {"20"}, {"20"}} {
		c.post("rewind", fmt.Sprintf(`{"step": %d}`, step))
		assert.Equal(t, want, c.regrowth(), step)
	}
	c.post("stop", "")
	assert.Equal(t, []string{"11", "20"}, c.regrowth())
	c.post("start-again", "")
	assert.Equal(t, []string{"11", "20"}, c.regrowth())
	c.post("forget-edits", "")
	assert.Equal(t, []string{"11"}, c.regrowth())
}

func TestAnEditAtStepZeroIsKeptLikeAnyOther(t *testing.T) {
	c := farm(t)
	c.post("step", "")
	c.post("rewind", `{"step": 0}`)
	c.setRegrowth(20)
	c.post("step", "")
	assert.Equal(t, []uint64{0, 1}, c.post("rewind", `{"step": 0}`).History.Steps)
	assert.Equal(t, []string{"20"}, c.regrowth())
	c.post("stop", "")
	assert.Equal(t, []string{"10", "20"}, c.regrowth())
}

func TestStartingAgainKeepsEditsInsideListsAndMaps(t *testing.T) {
	c := farm(t)
	for _, path := range []string{`"Rates", 0`, `"ByName", "a"`, `"Shared"`} {
		c.post("edit", editOf("farmParams", path, 7))
	}
	edited := c.hash()
	c.post("start-again", "")
	assert.Equal(t, edited, c.hash())
}

func TestNoAnswerShowsTheInsideOfARestart(t *testing.T) {
	c := run(t, herd(t, 2))
	steady := func(s play.State) {
		assert.Equal(t, []any{true, true, "Run", 3, uint64(0)}, []any{s.Running, s.Paused, string(s.Driver), s.Entities, s.Faults})
	}
	c.await(func(s play.State) bool { return s.Driver != "" })
	var others sync.WaitGroup
	for _, route := range []string{"state", "state?prompt"} {
		others.Go(func() {
			for range 100 {
				steady(get[play.State](c, route))
			}
		})
	}
	for range 100 {
		steady(c.post("start-again", ""))
	}
	others.Wait()
}

func TestStartingAgainForgetsTheOldFaults(t *testing.T) {
	l := herd(t, 2)
	l.Runtime().AddFunc(phases.FixedUpdate, "explode", explode)
	c := run(t, l)
	c.post("watch", `{"seconds": 60}`)
	require.EqualValues(t, 1, c.post("step", "").Faults)
	assert.Zero(t, c.post("start-again", "").Faults)
	assert.Empty(t, get[[]play.Fault](c, "faults"))
}
