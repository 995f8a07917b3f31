package main

import (
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func TestARunIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 12, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return model(defaults, phases.NewSceneRuntime(opts...))
	}))
}

func energy[Kind any](s *ecs.Scene) (total float64) {
	ecs.Each1(s, func(_ ecs.Entity, e *Energy) { total += float64(*e) }, ecs.With[Kind]())
	return total
}

// The wolves of a crowded field gain one meal for each sheep that goes.
func TestNoSheepIsEatenTwice(t *testing.T) {
	p := defaults
	p.Size, p.Sheep, p.Wolves, p.WolfBirths = 5, 200, 150, 0
	rt := phases.NewSceneRuntime()
	var sheep, eaten int
	var before float64
	rt.AddFunc(phases.FixedUpdate, "count", func(c *phases.Context) error {
		ecs.Each1(c.Scene, func(_ ecs.Entity, e *Energy) { *e = 2 }, ecs.With[Wolf]()) // each has 1 left after its step
		sheep, before = ecs.Count(c.Scene, ecs.With[Sheep]()), float64(p.Wolves)
		return nil
	}, phases.After("graze"), phases.Before("hunt"))
	rt.AddFunc(phases.FixedUpdate, "audit", func(c *phases.Context) error {
		gone := sheep - ecs.Count(c.Scene, ecs.With[Sheep]())
		assert.InDelta(t, float64(gone)*p.WolfFood, energy[Wolf](c.Scene)-before, 1e-6)
		eaten += gone
		return nil
	}, phases.After("hunt"))
	l, err := model(p, rt)
	require.NoError(t, err)
	require.NoError(t, l.Advance(t.Context(), 5))
	require.NoError(t, l.Stop())
	assert.Greater(t, eaten, 100)
}

func TestWolvesBoomAfterSheepAndBothRecover(t *testing.T) {
	l, err := model(defaults, phases.NewSceneRuntime())
	require.NoError(t, err)
	var sheep, wolves []int
	for range 100 {
		require.NoError(t, l.Advance(t.Context(), 1))
		sheep = append(sheep, ecs.Count(l.Scene(), ecs.With[Sheep]()))
		wolves = append(wolves, ecs.Count(l.Scene(), ecs.With[Wolf]()))
	}
	require.NoError(t, l.Stop())
	peak := func(counts []int) int { return slices.Index(counts, slices.Max(counts[:50])) }
	assert.Less(t, peak(sheep), peak(wolves))
	assert.Less(t, slices.Min(sheep), defaults.Sheep/2, "the crash")
	assert.Greater(t, sheep[99], defaults.Sheep)
	assert.Greater(t, wolves[99], defaults.Wolves)
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, p := range map[string]Params{
		"size must be from 1":    {Regrowth: 1},
		"0 to 50 million wolves": {Size: 1, Regrowth: 1, Wolves: -1},
		"to 10,000 cells":        {Size: 1e6, Regrowth: 1},
		"regrowth must take":     {Size: 1, Regrowth: -5},
	} {
		_, err := run(io.Discard, p, 1)
		assert.ErrorContains(t, err, want)
	}
}
