package sweep_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
	"github.com/tactus/tactus/sweep"
)

// interrupt runs s until it has finished so many runs, and is inside the next.
func interrupt(t *testing.T, s sweep.Sweep[Params], path string, opts sweep.Options, runs int) sweep.Summary {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Workers = 1
	summary, err := watched(s, func(Params, *phases.SceneRuntime) {
		runs--
		if runs < 0 {
			cancel()
		}
	}).Run(ctx, path, opts)
	require.ErrorIs(t, err, context.Canceled)
	return summary
}

// counted runs s, and also returns how often the model was called.
func counted(t *testing.T, s sweep.Sweep[Params], path string) (sweep.Summary, int) {
	t.Helper()
	var calls atomic.Int64
	summary, err := watched(s, func(Params, *phases.SceneRuntime) { calls.Add(1) }).Run(t.Context(), path, sweep.Options{})
	require.NoError(t, err)
	return summary, int(calls.Load())
}

func TestResumingNeitherRepeatsNorLosesARun(t *testing.T) {
	path := newPath(t)
	assert.Equal(t, sweep.Summary{Runs: 60, Done: 45, Failed: 20}, interrupt(t, varied(), path, sweep.Options{}, 45))
	assert.NoFileExists(t, path, "half a file would pass for results")

	summary, calls := counted(t, varied(), path)
	assert.Equal(t, sweep.Summary{Runs: 60, Done: 60, Resumed: 45, Failed: 20}, summary)
	assert.Equal(t, 15, calls)
	assert.Equal(t, unbroken(t, varied()), read(t, path))

	summary, calls = counted(t, varied(), path)
	assert.Equal(t, sweep.Summary{Runs: 60, Done: 60, Resumed: 60, Failed: 20}, summary)
	assert.Zero(t, calls)
}

func TestDeletingTheResultsStartsAfresh(t *testing.T) {
	path := newPath(t)
	for _, s := range []sweep.Sweep[Params]{varied(), varied(), experiment} {
		summary, calls := counted(t, s, path)
		assert.Equal(t, summary.Runs, calls)
		require.NoError(t, os.Remove(path))
	}
}

func requireRefused(t *testing.T, s sweep.Sweep[Params], path, want string) {
	t.Helper()
	before := filesBeside(t, path)
	_, runErr := s.Run(t.Context(), path, sweep.Options{})
	_, mergeErr := s.Merge(t.Context(), path)
	for _, err := range []error{runErr, mergeErr} {
		require.ErrorIs(t, err, sweep.ErrForeign)
		require.ErrorContains(t, err, want)
	}
	require.Equal(t, before, filesBeside(t, path))
}

func TestAnotherSweepsResultsAreRefused(t *testing.T) {
	finished, unfinished := newPath(t), newPath(t)
	counted(t, varied(), finished)
	interrupt(t, varied(), unfinished, sweep.Options{}, 5)
	for want, change := range map[string]func(*sweep.Sweep[Params]){
		"another grid, of the same size": func(s *sweep.Sweep[Params]) { slices.Reverse(s.Grid) },
		"of 3 points, not 2":             func(s *sweep.Sweep[Params]) { s.Grid = s.Grid[:2] },
		"Seeds 20, not 21":               func(s *sweep.Sweep[Params]) { s.Seeds++ },
		"Steps 10, not 11":               func(s *sweep.Sweep[Params]) { s.Steps++ },
		"Every 4, not 5":                 func(s *sweep.Sweep[Params]) { s.Every++ },
		"the columns":                    func(s *sweep.Sweep[Params]) { s.Columns = []sample.Column{sample.Count("n")} },
		`Revision "", not "b"`:           func(s *sweep.Sweep[Params]) { s.Revision = "b" },
	} {
		other := varied()
		change(&other)
		requireRefused(t, other, finished, want)
		requireRefused(t, other, unfinished, want)
	}
}

func TestSomebodysFileIsLeftAsItWas(t *testing.T) {
	for _, content := range []string{"", "my thesis\n"} {
		path := newPath(t)
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		requireRefused(t, experiment, path, "nothing shows that a sweep wrote it")
		assert.NoDirExists(t, path+".sweep")
	}
	requireRefused(t, experiment, t.TempDir(), "nothing shows")

	edited := newPath(t)
	counted(t, experiment, edited)
	require.NoError(t, os.WriteFile(edited, []byte(read(t, edited)+"mean,,,\n"), 0o600))
	requireRefused(t, experiment, edited, "has changed")
}

func TestAFileThatAppearsMeanwhileIsNotOverwritten(t *testing.T) {
	path := newPath(t)
	_, err := watched(experiment, func(Params, *phases.SceneRuntime) {
		assert.NoError(t, os.WriteFile(path, []byte("mine"), 0o600))
	}).Run(t.Context(), path, sweep.Options{Workers: 1})
	require.ErrorIs(t, err, sweep.ErrForeign)
	require.Equal(t, "mine", read(t, path))

	require.NoError(t, os.Remove(path))
	_, calls := counted(t, experiment, path)
	assert.Zero(t, calls, "the runs were kept")
}

// frozen is the sweep of the files in testdata/v1. It has no randomness, so
// that they depend on the format alone.
func frozen() sweep.Sweep[Params] {
	s := varied()
	s.Grid, s.Seeds, s.Revision = []Params{{3, 0}, {0, 0}, {7, 1}}, 2, "v1 sample"
	return s
}

// frozenAt returns the sweep of the files in testdata/version.
func frozenAt(version string) sweep.Sweep[Params] {
	s := frozen()
	if version == "v2" {
		s.Seeds, s.SeedList, s.Revision = 0, []uint64{9, 4}, "v2 sample"
		s.Columns = []sample.Column{sample.Entities("entity"), s.Columns[0]}
	}
	return s
}

func copyOf(t *testing.T, version, name string) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", version))))
	return filepath.Join(dir, name)
}

func TestJournalsOfEveryVersionResumeAndMerge(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		for _, lost := range []bool{false, true} {
			path, want := copyOf(t, version, "split.csv"), sweep.Summary{Runs: 3, Done: 3, Resumed: 2, Failed: 1}
			if lost {
				want.Resumed = 0
				require.NoError(t, os.Remove(filepath.Join(path+".sweep", "1-of-2.journal")))
			}
			summary, err := frozenAt(version).Run(t.Context(), path, shard(1, 2))
			require.NoError(t, err)
			assert.Equal(t, want, summary)
			_, err = frozenAt(version).Merge(t.Context(), path)
			require.NoError(t, err)
			assert.Equal(t, read(t, filepath.Join("testdata", version, "finished.csv")), read(t, path))
		}
	}
}

func TestAReceiptOfEveryVersionIsHonoured(t *testing.T) {
	for _, version := range []string{"v1", "v2"} {
		summary, calls := counted(t, frozenAt(version), copyOf(t, version, "finished.csv"))
		assert.Equal(t, sweep.Summary{Runs: 6, Done: 6, Resumed: 6, Failed: 2}, summary)
		assert.Zero(t, calls)
	}
}

func TestMinusInfinityIsNoFormulaButInASweepThatVersion1Began(t *testing.T) {
	s, path := experiment, newPath(t)
	s.Grid = []Params{{1, math.Inf(-1)}}
	assert.Contains(t, unbroken(t, s), "\n0,1,1,-1.7976931348623157E+308,")

	label := fmt.Sprintf(`{"format":"tactus sweep","version":1,"sweep":{"header":"run,seed,atoms,decay_rate,step,left,error\n",`+
		`"grid":"%x","points":1,"seeds":2,"steps":20,"every":0,"revision":""},"shard":{"index":0,"count":2}}`+"\n", sha256.Sum256([]byte("1,-Inf,")))
	require.NoError(t, os.Mkdir(path+".sweep", 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(path+".sweep", "0-of-2.journal"), []byte(label), 0o600))
	runShard(t, s, path, 1, 2)
	runShard(t, s, path, 0, 2)
	_, err := s.Merge(t.Context(), path)
	require.NoError(t, err)
	assert.Contains(t, read(t, path), "\n0,1,1,-Inf,20,1,\n1,2,1,-Inf,20,1,\n")

	grid, err := sweep.ReadGrid(strings.NewReader("decay_rate\n-1.7976931348623157E+308\n-Inf\n-1.7976931348623157e+308"), Params{})
	require.NoError(t, err)
	assert.Equal(t, []Params{{0, math.Inf(-1)}, {0, math.Inf(-1)}, {0, -math.MaxFloat64}}, grid)
}
