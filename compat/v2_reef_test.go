package compat_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/compat/internal/current"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

func newReef(t *testing.T, seed uint64, mode phases.RuntimeOption) *loop.RuntimeLoop {
	t.Helper()
	l, err := startReef(phases.NewSceneRuntime(phases.WithSeed(seed), mode), 60)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func runReef(t *testing.T, l *loop.RuntimeLoop) string {
	t.Helper()
	return state(t, l) + runFrames(t, l, 24, func(frame int) {
		if frame%7 == 3 {
			require.NoError(t, l.Send(Turn{flood}))
		}
	})
}

type reefParams struct{ Fish int }

func reefSweep(beforeRun func()) sweep.Sweep[reefParams] {
	return sweep.Sweep[reefParams]{
		Model: func(p reefParams, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			beforeRun()
			return startReef(rt, p.Fish)
		},
		Grid: []reefParams{{10}, {30}, {60}}, Seeds: 2, Steps: 24, Every: 8,
		Columns: []sample.Column{sample.Count("alive", ecs.With[Fish]()), hashColumn()},
	}
}

func TestANewRunHasTheHashesOfTheSecondRelease(t *testing.T) {
	for name, mode := range modes {
		l := newReef(t, 7, mode)
		require.NoError(t, l.Advance(t.Context(), 21))
		assert.Equal(t, read(t, "testdata/v2/reef.hashes"), runReef(t, l), name)
	}
}

func TestACheckpointOfTheSecondReleaseGoesOnWithTheSameHashes(t *testing.T) {
	for name, mode := range modes {
		l := newReef(t, 99, mode)
		require.NoError(t, replay.Load("testdata/v2/reef.checkpoint", l))
		assert.Equal(t, read(t, "testdata/v2/reef.hashes"), runReef(t, l), name)
	}
}

func TestARecordingOfTheSecondReleasePlaysToTheSameEnd(t *testing.T) {
	for name, mode := range modes {
		l := newReef(t, 99, mode)
		require.NoError(t, replay.Play(t.Context(), strings.NewReader(read(t, "testdata/v2/reef.recording")), l))
		assert.True(t, strings.HasSuffix(read(t, "testdata/v2/reef.hashes"), state(t, l)), name)
	}
}

func TestAHalfDoneSweepOfTheSecondReleaseFinishesWithTheSameResults(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v2")))
	path := filepath.Join(dir, "half.csv")
	summary, err := reefSweep(func() {}).Run(t.Context(), path, sweep.Options{})
	require.NoError(t, err)
	assert.Equal(t, sweep.Summary{Runs: 6, Done: 6, Resumed: 3}, summary)
	assert.Equal(t, read(t, "testdata/v2/whole.csv"), read(t, path))
}

func TestAReleasedTwinIsNotStaleAndGivesItsFuncsResults(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))

	plain := make([]current.Drifter, 101)
	for i := range plain {
		plain[i] = current.Drifter{At: float64(i % 64), Speed: float64(i)}
	}
	twin, r := slices.Clone(plain), &phases.Rows{Time: phases.Time{Dt: 0.25}} // a power of two, so that a fused product rounds alike
	current.Carry(r, plain)
	current.CarryVec(r, twin)
	assert.Equal(t, plain, twin)
	assert.Empty(t, log.String())
}

// This wrote the reef's files and the sweep in testdata/v2, at commit 3e2a8db.
func TestWriteReefSamples(t *testing.T) {
	if *writeTo == "" {
		t.Skip("pass -write")
	}
	l := newReef(t, 7, modes["serial"])
	require.NoError(t, l.Advance(t.Context(), 21))
	require.NoError(t, replay.Save(filepath.Join(*writeTo, "reef.checkpoint"), l))
	var file strings.Builder
	recorder, err := replay.Record(&file, l)
	require.NoError(t, err)
	recorder.SetHashEvery(1)
	hashes := runReef(t, l)
	require.NoError(t, recorder.Close())
	writeSample(t, "reef.recording", file.String())
	writeSample(t, "reef.hashes", hashes)
	writeSweeps(t, reefSweep)
}
