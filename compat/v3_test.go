package compat_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func newFort(t *testing.T, seed uint64, mode phases.RuntimeOption, opening string) *loop.RuntimeLoop {
	t.Helper()
	l, err := startFort(phases.NewSceneRuntime(phases.WithSeed(seed), mode), opening)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

// runFort sends late orders under a history, until the run ends.
func runFort(t *testing.T, l *loop.RuntimeLoop, h *replay.History) string {
	t.Helper()
	states := state(t, l)
	for frame := 0; l.IsRunning(); frame++ {
		if frame%4 == 3 {
			require.NoError(t, h.SendAt(l.Stats().Steps-3, Order{uint64(frame)}))
		}
		require.NoError(t, l.Advance(t.Context(), 1+frame%3))
		states += state(t, l)
	}
	return states
}

func historyOf(t *testing.T, l *loop.RuntimeLoop) *replay.History {
	t.Helper()
	h, err := replay.NewHistory(l, 8)
	require.NoError(t, err)
	return h
}

func TestAVersion3CheckpointGoesOnWithTheSameHashes(t *testing.T) {
	for name, mode := range modes {
		for _, opening := range []string{"open", "renamed"} {
			l := newFort(t, 99, mode, opening)
			require.NoError(t, replay.Load("testdata/v3/fort.checkpoint", l))
			assert.Nil(t, ecs.Resource[Scaffold](l.Scene()))
			assert.Equal(t, read(t, "testdata/v3/fort.hashes"), runFort(t, l, historyOf(t, l)), name)
		}
	}
}

func TestAVersion3RecordingPlaysToTheSameEnd(t *testing.T) {
	for name, mode := range modes {
		l := newFort(t, 99, mode, "open")
		require.NoError(t, replay.Play(t.Context(), strings.NewReader(read(t, "testdata/v3/fort.recording")), l))
		assert.True(t, strings.HasSuffix(read(t, "testdata/v3/fort.hashes"), state(t, l)), name)
	}
}

// This wrote the fort's files in testdata/v3.
func TestWriteFortSamples(t *testing.T) {
	if *writeTo == "" {
		t.Skip("pass -write")
	}
	l := newFort(t, 7, modes["serial"], "open")
	seam.Open(l.Scene()).RemoveResource(reflect.TypeFor[Scaffold]())
	require.NoError(t, l.Advance(t.Context(), 15))
	require.NoError(t, replay.Save(filepath.Join(*writeTo, "fort.checkpoint"), l))
	h := historyOf(t, l)
	var file strings.Builder
	recorder, err := replay.Record(&file, l)
	require.NoError(t, err)
	recorder.SetHashEvery(1)
	hashes := runFort(t, l, h)
	require.NoError(t, recorder.Close())
	writeSample(t, "fort.recording", file.String())
	writeSample(t, "fort.hashes", hashes)
}
