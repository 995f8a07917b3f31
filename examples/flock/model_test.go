package main

import (
	"io"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func TestARunIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 20, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return model(defaults, phases.NewSceneRuntime(opts...))
	}))
}

func TestBirdsAlignBecauseTheyMatchHeadings(t *testing.T) {
	after := func(steps int, match float64) float64 {
		p := defaults
		p.Birds, p.Size, p.Match = 60, 40, match
		scene, err := run(io.Discard, p, steps)
		require.NoError(t, err)
		return alignment(scene)
	}
	assert.Less(t, after(0, defaults.Match), 0.25)
	assert.Greater(t, after(600, defaults.Match), 0.9)
	assert.Less(t, after(600, 0), 0.5)
}

func TestANewVisionShowsInTheNextStep(t *testing.T) {
	l, err := model(defaults, phases.NewSceneRuntime())
	require.NoError(t, err)
	before := alignment(l.Scene())
	ecs.Resource[Params](l.Scene()).Vision = 0
	require.NoError(t, l.Advance(t.Context(), 1))
	assert.InDelta(t, before, alignment(l.Scene()), 1e-15, "blind birds fly straight on")
	ecs.Resource[Params](l.Scene()).Vision = 30
	require.NoError(t, l.Advance(t.Context(), 1))
	assert.NotEqual(t, before, alignment(l.Scene()))
	require.NoError(t, l.Stop())
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, p := range map[string]Params{
		"birds must":  {Birds: -1, Size: 1, Vision: 1},
		"vision must": {Size: 1},
		"size must":   {Size: 1e9, Vision: 1},
		"match must":  {Size: 1, Vision: 1, Match: math.NaN()},
	} {
		_, err := run(io.Discard, p, 1)
		assert.ErrorContains(t, err, want)
	}
}

func TestASavedFlockFliesOnAsIfItHadNeverStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flock.checkpoint")
	var hashes []uint64
	for _, resume := range []bool{false, true} {
		l, err := model(defaults, phases.NewSceneRuntime())
		require.NoError(t, err)
		if resume {
			require.NoError(t, replay.Load(path, l))
		} else {
			require.NoError(t, l.Advance(t.Context(), 5))
			require.NoError(t, replay.Save(path, l))
		}
		require.NoError(t, l.Advance(t.Context(), 5))
		hash, err := l.Scene().Hash()
		require.NoError(t, err)
		require.NoError(t, l.Stop())
		hashes = append(hashes, hash)
	}
	assert.Equal(t, hashes[0], hashes[1])
}
