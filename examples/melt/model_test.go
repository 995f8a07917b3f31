package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

var small = Params{Cells: 4, Density: defaults.Density, Temperature: defaults.Temperature, Cutoff: defaults.Cutoff}

func start(t testing.TB, p Params, opts ...phases.RuntimeOption) *loop.RuntimeLoop {
	l, err := model(p, phases.NewSceneRuntime(opts...))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

// The figures here are what LAMMPS prints for testdata/in.melt.
func TestTheCrystalHasTheEnergiesOfLAMMPS(t *testing.T) {
	s := start(t, defaults).Scene()
	assert.Equal(t, 32_000, s.Len())
	assert.InDelta(t, 1.44, temperature(s), 1e-12)
	assert.InDelta(t, -6.7733681, potential(s), 1e-7)
	assert.InDelta(t, -4.6134356, total(s), 1e-7)
}

func TestTheMeltHasTheEnergiesOfLAMMPS(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 100 steps of 32,000 atoms")
	}
	l := start(t, defaults)
	require.NoError(t, l.Advance(t.Context(), 100))
	assert.InDelta(t, -4.622, total(l.Scene()), 0.001)
	assert.InDelta(t, 0.757, temperature(l.Scene()), 0.01)
}

func TestForcesCancelInPairs(t *testing.T) {
	l := start(t, small)
	require.NoError(t, l.Advance(t.Context(), 50))
	var momentum Vec3
	ecs.Each1(l.Scene(), func(_ ecs.Entity, v *Velocity) { momentum = momentum.Add(Vec3(*v)) })
	assert.Less(t, momentum.Len(), 1e-10)
	assert.Greater(t, potential(l.Scene()), -6.0)
}

func TestARunIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 8, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return model(small, phases.NewSceneRuntime(opts...))
	}))
}

func TestANewCutoffShowsInTheNextStep(t *testing.T) {
	l := start(t, small)
	ecs.Resource[Params](l.Scene()).Cutoff = 0.5
	require.NoError(t, l.Advance(t.Context(), 1))
	assert.Zero(t, potential(l.Scene()))
}

func TestARunWritesItsEnergies(t *testing.T) {
	var csv strings.Builder
	require.NoError(t, run(&csv, 2, small, 4))
	assert.Regexp(t, `^step,temperature,potential,kinetic,total\n0,1\.4.*,-6\.773368.*\n2,.*\n4,.*\n$`, csv.String())
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, p := range map[string]Params{
		"from 1 to 200":       {Density: 1, Cutoff: 1},
		"density must be":     {Cells: 4, Density: math.NaN(), Cutoff: 1},
		"temperature must be": {Cells: 4, Density: 1, Cutoff: 1, Temperature: -1},
		"from two sides":      {Cells: 2, Density: 1, Cutoff: 2.5},
	} {
		assert.ErrorContains(t, run(io.Discard, 1, p, 1), want)
	}
}
