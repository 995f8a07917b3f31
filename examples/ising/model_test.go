package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

// The magnetisation is (1 - sinh(2/T)⁻⁴)^⅛ below the critical point, and the energies are from the same solution.
func TestTheMagnetIsOnsagers(t *testing.T) {
	samples, tolerance := 100, 1.0
	if testing.Short() {
		samples, tolerance = 4, 5
	}
	for _, want := range []struct{ temperature, magnetisation, energy, within float64 }{
		{1.5, 0.9865, -1.9511, 0.0006}, {2, 0.9113, -1.7456, 0.002}, {4, 0, -0.5573, 0.003},
	} {
		l, err := model(Params{Size: 256, Temperature: want.temperature}, phases.NewSceneRuntime())
		require.NoError(t, err)
		require.NoError(t, l.Advance(t.Context(), 60))
		var m, e float64
		for range samples {
			require.NoError(t, l.Advance(t.Context(), 5))
			m, e = m+magnetisation(l.Scene())/float64(samples), e+energy(l.Scene())/float64(samples)
		}
		require.NoError(t, l.Stop())
		assert.InDelta(t, want.magnetisation, m, want.within*tolerance, "at %v", want.temperature)
		assert.InDelta(t, want.energy, e, 2*want.within*tolerance, "at %v", want.temperature)
	}
}

func TestARunIsRepeatable(t *testing.T) {
	require.NoError(t, replay.Check(t.Context(), 8, func(opts ...phases.RuntimeOption) (*loop.RuntimeLoop, error) {
		return model(Params{Size: 98, Temperature: 2.3, Disorder: 1}, phases.NewSceneRuntime(opts...))
	}))
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for name, p := range map[string]Params{
		"size": {Size: 255, Temperature: 2}, "temperature": {Size: 4, Temperature: math.NaN()}, "disorder": {Size: 4, Temperature: 2, Disorder: -1},
	} {
		_, err := model(p, phases.NewSceneRuntime())
		assert.ErrorContains(t, err, name+" must be")
	}
}
