package components_test

import (
	"bytes"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

var torus = components.Grid{Box: Box{Max: Vec3{X: 64, Y: 64}}, Cell: 4, Wrap: true}

func addIndex[T any](t *testing.T, s *ecs.Scene) *components.Index[T] {
	t.Helper()
	require.NoError(t, components.AddIndex[T](s, torus))
	return ecs.Resource[components.Index[T]](s)
}

// scatter spawns birds whose numbers are the same on every processor.
func scatter(s *ecs.Scene, n int) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() Vec3 { return Vec3{X: float64(rng.IntN(6400)) / 100, Y: float64(rng.IntN(6400)) / 100} }
	ecs.SpawnMany2(s, n, func(_ int, p *Position, v *Velocity) { *p, *v = Position(random()), Velocity(random().Scale(0.1)) })
}

// imitate steers each bird by what the index says of the others.
var imitate = phases.Rows2(func(r *phases.Rows, p []Position, v []Velocity) {
	index := phases.ReadResource[components.Index[Velocity]](r)
	for i := range p {
		var sum Vec3
		for n := range index.Within(p[i], 3) {
			sum = sum.Add(Vec3(n.Value)).Sub(n.Offset.Scale(0.3))
		}
		var room [3]components.Neighbour[Velocity]
		for _, n := range index.Nearest(room[:0], p[i], len(room)) {
			sum = sum.Add(n.Offset.Scale(0.7))
		}
		v[i] = Velocity(sum.Add(Vec3(v[i])).Unit())
	}
})

func velocities(s *ecs.Scene) (all []Velocity) {
	ecs.Each1(s, func(_ ecs.Entity, v *Velocity) { all = append(all, *v) })
	return all
}

func TestRowsOnEveryCoreGetTheSerialAnswers(t *testing.T) {
	fly := func(mode phases.RuntimeOption) []Velocity {
		s := startStage(t, phases.NewSceneRuntime(mode), components.Reindex[Velocity](), imitate, components.Move())
		addIndex[Velocity](t, s.Scene)
		scatter(s.Scene, 2000)
		s.run(5)
		return velocities(s.Scene)
	}
	assert.Equal(t, fly(phases.WithSerial()), fly(phases.WithWorkers(7)))
}

func TestTheIndexKeepsItsOwnCopy(t *testing.T) {
	s := ecs.NewScene()
	index, e := addIndex[Label](t, s), s.Spawn(Position{X: 65, Y: 2, Z: 9}, Label(7))
	index.Rebuild(s)
	*ecs.Get[Label](s, e) = 8
	s.Despawn(e)
	assert.Equal(t, []components.Entry[Label]{{Entity: e, Position: Position{X: 1, Y: 2}, Value: 7}}, index.InCell(Position{}))
	index.Rebuild(s)
	assert.Zero(t, index.Len())
}

func TestAnIndexOfPositionsNeedsNoPayloadAndTakesFilters(t *testing.T) {
	s := newStage(t, components.Reindex[Position](ecs.Without[Frozen]()))
	index, e := addIndex[Position](t, s.Scene), s.Spawn(Position{X: 1})
	s.Spawn(Position{X: 1}, Frozen{})
	s.Spawn(Position{X: nan})
	s.run(1)
	require.Equal(t, 1, index.Len())
	assert.Equal(t, e, index.Nearest(nil, Position{}, 5)[0].Entity)
}

func TestRebuildingAndAskingAllocateNothing(t *testing.T) {
	s := newStage(t, components.Reindex[Velocity](), imitate, components.Move())
	addIndex[Velocity](t, s.Scene)
	scatter(s.Scene, 300)
	s.Spawn(Position{X: 1e300}, Velocity{})
	s.run(4)
	assert.Zero(t, testing.AllocsPerRun(5, func() { _ = s.try(1) }))
}

func TestSearchesStopEarlyAppendAndIgnoreNonsense(t *testing.T) {
	s := ecs.NewScene()
	index := addIndex[Velocity](t, s)
	scatter(s, 300)
	index.Rebuild(s)
	assert.NotPanics(t, func() {
		for range index.Within(Position{}, inf) {
			break
		}
	})
	one := index.Nearest(nil, Position{}, 1)
	assert.Equal(t, slices.Concat(one, one), index.Nearest(one, Position{}, 1))
	assert.Empty(t, index.Nearest(nil, Position{}, -1))
	assert.Empty(t, slices.Collect(index.Within(Position{}, -9)))
	assert.Empty(t, slices.Collect(index.Within(Position{}, nan)))

	var unset components.Index[Label]
	assert.Empty(t, unset.InCell(Position{}))
	assert.Empty(t, slices.Collect(unset.Within(Position{}, 1)))
}

func TestAnImpossibleGridIsRefused(t *testing.T) {
	for want, grid := range map[string]components.Grid{
		"the grid's Cell is 0; give a positive size":              {Box: torus.Box},
		"the grid's Cell is NaN":                                  {Box: torus.Box, Cell: nan},
		"the box runs from 0 to -1 in Y; make Min at most Max":    {Box: Box{Max: Vec3{Y: -1}}, Cell: 1},
		"from 0 to +Inf in X; give an index a finite box":         {Box: Box{Max: Vec3{X: inf}}, Cell: 1},
		"more than 16777216 cells of size 0.01; use larger cells": {Box: torus.Box, Cell: 0.01},
	} {
		s := ecs.NewScene()
		require.ErrorContains(t, components.AddIndex[Label](s, grid), want)
		assert.Nil(t, ecs.Resource[components.Index[Label]](s))
	}
}

func TestReindexWithoutAnIndexNamesTheRemedy(t *testing.T) {
	assert.ErrorContains(t, newStage(t, components.Reindex[Velocity]()).try(1), "call AddIndex[components.Velocity]")
}

// warnings collects what is logged until the test ends.
func warnings(t *testing.T) *bytes.Buffer {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}

func TestAskingAnIndexThatWasNeverRebuiltWarnsOnce(t *testing.T) {
	for name, ask := range map[string]func(x *components.Index[Label]){
		"Within":  func(x *components.Index[Label]) { _ = slices.Collect(x.Within(Position{}, 1)) },
		"Nearest": func(x *components.Index[Label]) { x.Nearest(nil, Position{}, 1) },
		"Closest": func(x *components.Index[Label]) { x.Closest(Position{}, 1, nil) },
		"InCell":  func(x *components.Index[Label]) { x.InCell(Position{}) },
	} {
		logged, s := warnings(t), ecs.NewScene()
		index := addIndex[Label](t, s)
		ask(index)
		ask(index)
		assert.Equal(t, 1, strings.Count(logged.String(), "never rebuilt"), name)
		assert.Contains(t, logged.String(), "index=components_test.Label")

		logged.Reset()
		addIndex[Label](t, s).Rebuild(s)
		ask(index)
		snap, err := s.Snapshot()
		require.NoError(t, err)
		require.NoError(t, s.Restore(snap))
		ask(index)
		assert.Empty(t, logged.String(), "%s: empty is not the same as never rebuilt", name)
	}
}

func TestTheIndexLetsGoOfTheDead(t *testing.T) {
	type Cargo struct{ Items []int }
	for _, survivors := range []int{0, 30} {
		s := ecs.NewScene()
		index := addIndex[Cargo](t, s)
		var doomed []weak.Pointer[int]
		for i := range 100 + survivors {
			items := make([]int, 100)
			e := s.Spawn(Position{X: float64(i)}, Cargo{items})
			if i >= survivors {
				ecs.Add(s, e, Frozen{})
				doomed = append(doomed, weak.Make(&items[0]))
			}
		}
		index.Rebuild(s)
		for e := range ecs.Entities(s, ecs.With[Frozen]()) {
			s.Despawn(e)
		}
		index.Rebuild(s)
		runtime.GC()
		assert.Empty(t, slices.DeleteFunc(doomed, func(p weak.Pointer[int]) bool { return p.Value() == nil }))
		assert.Equal(t, survivors, index.Len())
		runtime.KeepAlive(s)
	}
}

func TestARebuildInsideAQueryLeavesOutTheDespawned(t *testing.T) {
	s := ecs.NewScene()
	index := addIndex[Velocity](t, s)
	scatter(s, 300)
	left := 300
	for e := range ecs.Entities(s) {
		s.Despawn(e)
		index.Rebuild(s)
		left--
		require.Equal(t, left, index.Len())
	}
}

// The hashes are those of the first release, where an index that has had an entry
// differs from one that has not.
func TestAnIndexKeepsItsHash(t *testing.T) {
	s := newStage(t, components.Reindex[Label]())
	addIndex[Label](t, s.Scene)
	hashes := []uint64{s.hash()}
	e := s.Spawn(Position{X: nan}, Label(1))
	for _, x := range []float64{nan, 70, nan} {
		ecs.Get[Position](s.Scene, e).X = x
		s.run(1)
		hashes = append(hashes, s.hash())
	}
	assert.Equal(t, []uint64{0xca30a272001aaf50, 0x5a621200d6ef8a90, 0x8478f5fa296fc559, 0x3ee049979fc39fdc}, hashes)
}
