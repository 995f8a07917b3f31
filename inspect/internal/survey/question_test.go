package survey_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/space"
)

type (
	health  int8
	species string
	patient struct {
		Age   int
		state health
		Kind  species
	}
)

func (h *health) String() string { return [...]string{"well", "immune", "ill"}[*h] }

func TestAScaleCoversTheRarestValueAtEveryZoom(t *testing.T) {
	scene := ecs.NewScene()
	ecs.SpawnMany2(scene, 100_000, func(i int, p *position, mass *float64) {
		p.x = int32(i)
		if i == 77_777 {
			*mass = 2
		}
	})
	field, err := space.AddField[float32](scene, space.Lattice{Width: 600, Height: 600})
	require.NoError(t, err)
	*field.At(space.Cell{X: 301, Y: 301}) = 50
	for _, box := range []*survey.Box{nil, {Right: 5, Top: 5}, {Left: 300, Right: 80_000, Top: 302}} {
		view := look(scene, survey.Request{Limit: 100, By: "float64", All: true, Box: box})
		assert.Equal(t, []survey.Scale{{High: 2}, {High: 50}}, []survey.Scale{*view.Scale, view.Fields[0].Scale})
	}
}

func TestFewValuesAreCategoriesWithTheirNames(t *testing.T) {
	scene, s := ecs.NewScene(), new(survey.Survey)
	ecs.SpawnMany2(scene, 20, func(i int, _ *position, p *patient) { *p = patient{i, health(2 * (i % 2)), "cat"} })
	odd := scene.Spawn(position{}, health(-1))
	key := func(by string) survey.Key {
		return s.View(scene, survey.Request{Limit: 1, By: "survey_test." + by, Still: true}, new(survey.Buffer)).Key
	}
	named := []survey.Category{{Value: -1, Name: "-1"}, {Value: 0, Name: "well"}, {Value: 2, Name: "ill"}}
	assert.Equal(t, survey.Key{Categories: named[1:], Named: true}, key("patient.state"))
	assert.Equal(t, named[:1], key("health").Categories[:1], "String panics for this value")
	scene.Despawn(odd)
	assert.Equal(t, named, key("health").Categories, "the legend holds still")
	assert.Equal(t, "cat", key("species").Categories[0].Name)
	assert.Equal(t, survey.Key{Categories: []survey.Category{{Name: "0"}}}, key("position.x"))
	assert.Empty(t, key("patient.Age"))

	rows := s.Entities(scene, survey.Listing{Limit: 2, By: "survey_test.health"}).Entities
	assert.Equal(t, []string{"0", "2"}, []string{rows[0].Value, rows[1].Value})
}

func TestACellHasEachFieldsValueAndWhoStandsOnIt(t *testing.T) {
	scene := ecs.NewScene()
	states, err := space.AddField[health](scene, space.Lattice{Width: 100, Height: 100})
	require.NoError(t, err)
	names, err := space.AddField[string](scene, space.Lattice{Width: 100, Height: 90})
	require.NoError(t, err)
	at := space.Cell{X: 70, Y: 80}
	*states.At(at), *names.At(at) = 2, "home"
	inside := []ecs.Entity{scene.Spawn(position{70, 80.99}), scene.Spawn(at)}
	for _, y := range []float32{79.99, 81, float32(math.NaN())} {
		scene.Spawn(position{70, y})
	}

	cell := new(survey.Survey).Cell(scene, at)
	values := fields.Node{Fields: cell.Fields}
	assert.Equal(t, []string{"ill", "home"}, []string{values.Find([]string{"survey_test.health"}).Label, values.Find([]string{"string"}).Value})
	require.Equal(t, 2, cell.Total)
	assert.ElementsMatch(t, []string{fields.FormatEntity(inside[0]), fields.FormatEntity(inside[1])}, []string{cell.Entities[0].ID, cell.Entities[1].ID})
	assert.Len(t, new(survey.Survey).Cell(scene, space.Cell{Y: 95}).Fields, 1)
	assert.Empty(t, new(survey.Survey).Cell(scene, space.Cell{X: -1}).Fields)
}

func TestNoViewHasMoreLinksThanTheLimitAndNeighboursAreNeverLeftOut(t *testing.T) {
	type owes struct{ Amount int }
	scene := ecs.NewScene()
	all := chain(scene, 30_000, func(i int) ecs.Entity { return scene.Spawn(position{x: int32(i)}) })
	for i := range 20_000 {
		ecs.Link(scene, all[i], all[i+9000], knows{})
	}
	ecs.Link(scene, all[7], all[20], owes{5})
	for _, box := range []*survey.Box{nil, {Right: 5000}} {
		view := look(scene, survey.Request{Limit: 10_000, All: true, Box: box, Selected: all[20]})
		assert.Equal(t, 6000, view.Links[0].Shown+view.Links[1].Shown+view.Selected.Links)
		assert.Len(t, view.Selected.Layers[0].Points, 5*survey.PointBytes)
	}

	lists := survey.LinksOf(scene, all[20], 1)
	require.Len(t, lists, 3)
	assert.Equal(t, []any{false, 2, 1}, []any{lists[0].Incoming, lists[0].Total, len(lists[0].Links)})
	assert.Equal(t, []any{true, "8v0", "5"}, []any{lists[2].Incoming, lists[2].Links[0].Other, lists[2].Links[0].Value.Fields[0].Value})
}
