package compat_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sweep"
)

func pondSweepByQuarters(beforeRun func()) sweep.Sweep[PondParams] {
	s := pondSweep(beforeRun)
	s.Runtime = []phases.RuntimeOption{phases.WithDt(0.25)}
	return s
}

func TestVersion3SweepsFinishWithTheSameResults(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v3/pond")))
	for name, resumed := range map[string]int{"half.csv": 3, "whole.csv": 6} {
		summary, err := pondSweepByQuarters(func() {}).Run(t.Context(), filepath.Join(dir, name), sweep.Options{})
		require.NoError(t, err)
		assert.Equal(t, sweep.Summary{Runs: 6, Done: 6, Resumed: resumed}, summary)
		assert.Equal(t, read(t, "testdata/v3/pond/whole.csv"), read(t, filepath.Join(dir, name)))
	}
}

// Commit 3e2a8db wrote the journal, with the checkpoint's inflow in every run.
func TestAVersion2SweepWhoseRunsLostTheirParametersIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v2/pond")))
	_, err := pondSweep(func() {}).Run(t.Context(), filepath.Join(dir, "half.csv"), sweep.Options{})
	require.ErrorIs(t, err, sweep.ErrForeign)
	assert.ErrorContains(t, err, "a Load gave a run the checkpoint's parameters")
	const journal = "half.csv.sweep/0-of-1.journal"
	assert.Equal(t, read(t, "testdata/v2/pond/"+journal), read(t, filepath.Join(dir, journal)))
}

// This wrote testdata/v3/pond.
func TestWritePondSamples(t *testing.T) {
	if *writeTo == "" {
		t.Skip("pass -write")
	}
	writeSweeps(t, pondSweepByQuarters)
	whole := filepath.Join(*writeTo, "whole.csv")
	require.NoError(t, os.Remove(whole)) // to have it with its receipt
	_, err := pondSweepByQuarters(func() {}).Run(t.Context(), whole, sweep.Options{})
	require.NoError(t, err)
}
