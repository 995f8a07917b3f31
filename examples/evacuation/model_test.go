package main

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

var small = Params{Room: 10, Door: 1, Walkers: 200, Doubt: 1.5}

func after(t *testing.T, p Params, steps int) *ecs.Scene {
	s, err := run(io.Discard, p, steps)
	require.NoError(t, err)
	return s
}

func TestARunIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 55, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return model(small, phases.NewSceneRuntime(opts...))
	}))
}

func TestWalkersQueueAtTheDoorsAndStayOutOfWalls(t *testing.T) {
	s := after(t, defaults, 100)
	assert.Greater(t, queuing(s), inside(s)/3)
	plan, taken := ecs.Resource[space.Field[Ground]](s), map[space.Cell]bool{}
	ecs.Each1(s, func(_ ecs.Entity, at *space.Cell) {
		require.False(t, taken[*at] || *plan.At(*at) == Wall)
		taken[*at] = true
	})
}

func TestAllLeaveAndSoonerByWiderDoors(t *testing.T) {
	wide := small
	wide.Door = 4
	assert.Positive(t, after(t, small, 120).Len())
	assert.Zero(t, after(t, wide, 120).Len())
	assert.Zero(t, after(t, small, 500).Len())
	assert.Zero(t, after(t, Params{Room: 4, Door: 4, Walkers: 64}, 100).Len())
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, p := range map[string]Params{
		"room": {}, "door": {Room: 4, Door: 5}, "walkers": {Room: 4, Door: 1, Walkers: 65}, "doubt": {Room: 4, Door: 1, Doubt: math.NaN()},
	} {
		_, err := run(io.Discard, p, 1)
		assert.ErrorContains(t, err, want+" must be")
	}
}

func TestThePictureShowsEveryWalker(t *testing.T) {
	path := filepath.Join(t.TempDir(), "building.png")
	require.NoError(t, draw(path, after(t, defaults, 1)))
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	img, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	pixels := img.(*image.Paletted).Pix
	assert.Equal(t, 2000*4*4, bytes.Count(pixels, []byte{blue})+bytes.Count(pixels, []byte{orange}))
}
