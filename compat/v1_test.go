package compat_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

var writeTo = flag.String("write", "", "write the sample files into this `folder`, in the format of the code under test")

var modes = map[string]phases.RuntimeOption{"serial": phases.WithSerial(), "fused": phases.WithWorkers(3)}

func newHarbour(t *testing.T, seed uint64, mode phases.RuntimeOption) *loop.RuntimeLoop {
	t.Helper()
	l, err := startHarbour(phases.NewSceneRuntime(phases.WithSeed(seed), mode), 40)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	return l
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// state is a line with the ledger and the scene's hash.
func state(t *testing.T, l *loop.RuntimeLoop) string {
	t.Helper()
	hash, err := l.Scene().Hash()
	require.NoError(t, err)
	s := l.Stats()
	return fmt.Sprintf("%016x after %d frames and %d steps, %v pending\n", hash, s.Frames, s.Steps, s.Pending)
}

// runFrames runs frames of 0 to 4 steps, and returns the state after each. It
// calls between before each.
func runFrames(t *testing.T, l *loop.RuntimeLoop, frames int, between func(frame int)) string {
	t.Helper()
	var states strings.Builder
	for frame := range frames {
		between(frame)
		require.NoError(t, l.Tick(time.Duration(frame*37%90)*time.Millisecond))
		states.WriteString(state(t, l))
	}
	return states.String()
}

// warmUp leaves a system off, letters unread, and a toll in the inbox.
func warmUp(t *testing.T, l *loop.RuntimeLoop) {
	t.Helper()
	require.NoError(t, l.SetTimeScale(1.1))
	runFrames(t, l, 12, func(int) {})
	require.NoError(t, l.Runtime().SetEnabled("accelerate", false))
	require.NoError(t, l.Runtime().Emit(Letter{Text: "by hand", Stamps: []uint8{1, 2}}))
	require.NoError(t, l.Send(Toll{Coins: 3}))
}

// goOn sends events and flips switches, between frames only.
func goOn(t *testing.T, l *loop.RuntimeLoop) string {
	t.Helper()
	return state(t, l) + runFrames(t, l, 24, func(frame int) {
		if frame%5 == 2 {
			require.NoError(t, l.Send(Toll{Coins: frame}))
			require.NoError(t, l.Runtime().SetEnabled("accelerate", frame%2 == 0))
		}
	})
}

// flipSwitches flips them from outside, and from the first step of a burst.
func flipSwitches(t *testing.T, l *loop.RuntimeLoop) {
	t.Helper()
	inside := map[int]Switch{
		2: {"move", false}, 4: {"move", true}, 7: {"post", false}, 9: {"count frames", false},
		12: {"accelerate", true}, 14: {"count frames", true}, 19: {"post", true}, 21: {"crowd", false},
	}
	outside := map[int]Switch{5: {"countdown", false}, 8: {"countdown", true}, 13: {"accelerate", false}, 16: {"toll", false}, 23: {"toll", true}}
	runFrames(t, l, 30, func(frame int) {
		require.NoError(t, l.Send(Toll{Coins: frame}))
		if s, ok := inside[frame]; ok {
			require.NoError(t, l.Send(s))
		}
		if s, ok := outside[frame]; ok {
			require.NoError(t, l.Runtime().SetEnabled(s.System, s.On))
		}
	})
}

type harbourParams struct{ Boats int }

func harbourSweep(beforeRun func()) sweep.Sweep[harbourParams] {
	return sweep.Sweep[harbourParams]{
		Model: func(p harbourParams, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
			beforeRun()
			return startHarbour(rt, p.Boats)
		},
		Grid: []harbourParams{{5}, {20}, {40}}, Seeds: 2, Steps: 24, Every: 8,
		Columns: []sample.Column{
			sample.Count("mortal", ecs.With[components.Lifetime]()),
			hashColumn(),
		},
	}
}

func hashColumn() sample.Column {
	return sample.Value("hash", func(s *ecs.Scene) float64 {
		hash, err := s.Hash()
		if err != nil {
			panic(err)
		}
		return float64(hash >> 16)
	})
}

func TestANewRunHasTheHashesOfTheFirstRelease(t *testing.T) {
	for name, mode := range modes {
		l := newHarbour(t, 7, mode)
		warmUp(t, l)
		assert.Equal(t, read(t, "testdata/v1/harbour.hashes"), goOn(t, l), name)
	}
}

func TestAVersion1CheckpointGoesOnWithTheSameHashes(t *testing.T) {
	for name, mode := range modes {
		l := newHarbour(t, 99, mode)
		require.NoError(t, replay.Load("testdata/v1/harbour.checkpoint", l))
		assert.Equal(t, read(t, "testdata/v1/harbour.hashes"), goOn(t, l), name)
	}
}

func TestAVersion1CheckpointCanBeSavedAgain(t *testing.T) {
	old, upgraded := newHarbour(t, 98, modes["fused"]), newHarbour(t, 99, modes["fused"])
	require.NoError(t, replay.Load("testdata/v1/harbour.checkpoint", old))
	var file bytes.Buffer
	require.NoError(t, replay.SaveTo(&file, old))
	require.NoError(t, replay.LoadFrom(&file, upgraded))
	assert.Equal(t, read(t, "testdata/v1/harbour.hashes"), goOn(t, upgraded))
}

// Both recordings have a hash in every frame, which Play checks. Version 1 has
// switches by frame, even those that a step flipped.
func TestVersion1RecordingsPlayToTheSameEnd(t *testing.T) {
	for _, recording := range []string{"harbour", "switches"} {
		for name, mode := range modes {
			t.Run(recording+"/"+name, func(t *testing.T) {
				l, path := newHarbour(t, 99, mode), "testdata/v1/"+recording
				require.NoError(t, replay.Play(t.Context(), strings.NewReader(read(t, path+".recording")), l))
				assert.Equal(t, read(t, path+".end"), state(t, l))
			})
		}
	}
}

func TestAHalfDoneVersion1SweepFinishesWithTheSameResults(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	path := filepath.Join(dir, "half.csv")
	summary, err := harbourSweep(func() {}).Run(t.Context(), path, sweep.Options{})
	require.NoError(t, err)
	assert.Equal(t, sweep.Summary{Runs: 6, Done: 6, Resumed: 3}, summary)
	// A row of step 0 now sees the result of the Reduce, which has yet to run, and so does its hash.
	firstHash := regexp.MustCompile(`(?m)^(\d+,\d+,\d+,0,\d+),\d+,$`)
	assert.Equal(t, firstHash.ReplaceAllString(read(t, "testdata/v1/whole.csv"), "$1"), firstHash.ReplaceAllString(read(t, path), "$1"))
}

// This wrote testdata/v1, at commit 683de17.
func TestWriteHarbourSamples(t *testing.T) {
	if *writeTo == "" {
		t.Skip("pass -write")
	}
	record := func(name string, run func(l *loop.RuntimeLoop)) {
		l := newHarbour(t, 7, modes["serial"])
		warmUp(t, l)
		var file strings.Builder
		recorder, err := replay.Record(&file, l)
		require.NoError(t, err)
		recorder.SetHashEvery(1)
		run(l)
		require.NoError(t, recorder.Close())
		writeSample(t, name+".recording", file.String())
		writeSample(t, name+".end", state(t, l))
	}
	record("switches", func(l *loop.RuntimeLoop) { flipSwitches(t, l) })
	record("harbour", func(l *loop.RuntimeLoop) {
		require.NoError(t, replay.Save(filepath.Join(*writeTo, "harbour.checkpoint"), l))
		writeSample(t, "harbour.hashes", goOn(t, l))
	})
	writeSweeps(t, harbourSweep)
}

func writeSample(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(*writeTo, name), []byte(content), 0o600))
}

// writeSweeps writes the results of a whole sweep, and the journal of one that stops after three runs.
func writeSweeps[P any](t *testing.T, sweepOf func(beforeRun func()) sweep.Sweep[P]) {
	t.Helper()
	whole := filepath.Join(t.TempDir(), "whole.csv")
	_, err := sweepOf(func() {}).Run(t.Context(), whole, sweep.Options{Workers: 1})
	require.NoError(t, err)
	writeSample(t, "whole.csv", read(t, whole))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	left := 3
	_, err = sweepOf(func() {
		left--
		if left < 0 {
			cancel()
		}
	}).Run(ctx, filepath.Join(*writeTo, "half.csv"), sweep.Options{Workers: 1})
	require.ErrorIs(t, err, context.Canceled)
}
