package survey_test

import (
	"encoding/binary"
	"math"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/survey"
	_ "github.com/tactus/tactus/internal/testseed"
)

type (
	position struct {
		x int32
		y float32
	}
	tag     struct{}
	childOf struct{ arche.Relation }
)

// randomScene has entities at (id, 0.5), some with one of several parents, and
// some with no position.
func randomScene(t *rapid.T) *ecs.Scene {
	scene := ecs.NewScene()
	parents := []ecs.Entity{scene.Spawn(), scene.Spawn(tag{}), scene.Spawn(tag{})}
	for _, kind := range rapid.SliceOfN(rapid.IntRange(0, 4), 0, 200).Draw(t, "kinds") {
		e := scene.Spawn()
		ecs.Add(scene, e, position{int32(e.ID()), 0.5})
		if kind < len(parents) {
			ecs.Add(scene, e, childOf{})
			scene.World().Relations().Set(e, arche.ComponentID[childOf](scene.World()), parents[kind])
		} else if kind == 3 {
			ecs.Add(scene, e, tag{})
		}
	}
	return scene
}

func look(scene *ecs.Scene, r survey.Request) survey.View {
	return new(survey.Survey).View(scene, r, new(survey.Buffer))
}

func TestPagesListWhatAQueryVisits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scene, size := randomScene(t), rapid.IntRange(1, 30).Draw(t, "size")
		var want, got []string
		for e := range ecs.Entities(scene, ecs.With[position]()) {
			want = append(want, fields.FormatEntity(e))
		}
		for offset := 0; offset <= len(want); offset += size {
			page := new(survey.Survey).Entities(scene, survey.Listing{With: []string{"survey_test.position"}, Offset: offset, Limit: size})
			require.Equal(t, len(want), page.Total)
			for _, row := range page.Entities {
				got = append(got, row.ID)
			}
		}
		require.Equal(t, want, got)

		counted, tables := 0, new(survey.Survey).Tables(scene)
		for _, table := range tables {
			counted += table.Count
		}
		require.Equal(t, scene.Len(), counted)
		require.LessOrEqual(t, len(tables), 5, "the targets of a relation count as one table")
	})
}

func TestASampleIsBoundedTrueAndFromEveryTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scene, limit := randomScene(t), rapid.IntRange(1, 50).Draw(t, "limit")
		view := look(scene, survey.Request{Limit: limit})
		require.Equal(t, ecs.Count(scene, ecs.With[position]()), view.Total)
		require.LessOrEqual(t, view.Shown, limit+len(view.Layers))
		if view.Total <= limit {
			require.Equal(t, view.Total, view.Shown)
		}
		seen := map[uint32]bool{}
		for _, layer := range view.Layers {
			require.NotEmpty(t, layer.Points)
			for p := layer.Points; len(p) > 0; p = p[survey.PointBytes:] {
				id := binary.LittleEndian.Uint32(p[16:])
				require.Equal(t, math.Float64bits(float64(id)), binary.LittleEndian.Uint64(p))
				require.Equal(t, math.Float64bits(0.5), binary.LittleEndian.Uint64(p[8:]))
				seen[id] = true
			}
		}
		require.Len(t, seen, view.Shown)
	})
}

func TestASampleOfAGridHasNoStripes(t *testing.T) {
	scene := ecs.NewScene()
	ecs.SpawnMany1(scene, 100*100, func(i int, p *position) { p.x = int32(i % 100) })
	columns := map[uint64]bool{}
	for p := look(scene, survey.Request{Limit: 1000}).Layers[0].Points; len(p) > 0; p = p[survey.PointBytes:] {
		columns[binary.LittleEndian.Uint64(p)] = true
	}
	require.Greater(t, len(columns), 90)
}
