package sweep_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sweep"
)

// growth spawns as many atoms in each step as its resource says.
func growth(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
	scene := ecs.NewScene()
	ecs.Register[Atom](scene)
	ecs.SetResource(scene, p)
	rt.AddFunc(phases.FixedUpdate, "grow", func(c *phases.Context) error {
		ecs.SpawnMany1[Atom](c.Scene, ecs.Resource[Params](c.Scene).Atoms, nil)
		return nil
	})
	l := loop.New(rt, loop.DefaultSettings())
	return l, l.Start(scene)
}

// branching is a sweep that goes on for ten steps from a run that has spawned one atom a step.
func branching(t *testing.T, warmUp int, atoms ...int) sweep.Sweep[Params] {
	var checkpoint bytes.Buffer
	warm, err := growth(Params{Atoms: 1}, phases.NewSceneRuntime())
	require.NoError(t, errors.Join(err, warm.Advance(t.Context(), warmUp), replay.SaveTo(&checkpoint, warm), warm.Stop()))
	s := experiment
	s.Grid, s.Steps = sweep.Product(Params{}, sweep.Vary(func(p *Params, n int) { p.Atoms = n }, atoms...)), 10
	s.Model = func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		l, err := growth(p, rt)
		return l, errors.Join(err, replay.LoadFrom(bytes.NewReader(checkpoint.Bytes()), l))
	}
	return s
}

const branches = "0,1,3,0,15,35,\n1,2,3,0,15,35,\n2,1,1,0,15,15,\n3,2,1,0,15,15,\n"

func TestARunKeepsItsParametersThroughALoad(t *testing.T) {
	s := branching(t, 5, 3, 1)
	assert.Contains(t, unbroken(t, s), branches)
	results, err := s.Collect(t.Context(), sweep.Options{})
	require.NoError(t, err)
	assert.Equal(t, branches, asCSV(results, 1))
}

func TestARunKeepsItsParametersThroughABranchOfAnotherType(t *testing.T) {
	type label string
	var checkpoint bytes.Buffer
	warm, err := growth(Params{Atoms: 1}, phases.NewSceneRuntime())
	require.NoError(t, err)
	ecs.SetResource(warm.Scene(), label("trunk"))
	require.NoError(t, errors.Join(warm.Advance(t.Context(), 5), replay.SaveTo(&checkpoint, warm), warm.Stop()))
	s := branching(t, 5, 3, 1)
	s.Model = func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		l, err := growth(p, rt)
		ecs.SetResource(l.Scene(), label("branch"))
		err = errors.Join(err, replay.Branch[label](bytes.NewReader(checkpoint.Bytes()), l))
		assert.Equal(t, label("branch"), *ecs.Resource[label](l.Scene()))
		return l, err
	}
	assert.Contains(t, unbroken(t, s), branches)
}

// asVersion2 relabels the journals beside path, whose records are the same in that version.
func asVersion2(t *testing.T, path string) {
	journals, err := filepath.Glob(path + ".sweep/*.journal")
	require.NoError(t, err)
	require.NotEmpty(t, journals)
	for _, name := range journals {
		require.NoError(t, os.WriteFile(name, bytes.Replace([]byte(read(t, name)), []byte(`"version":3`), []byte(`"version":2`), 1), 0o600))
	}
}

func TestAnEarlierJournalIsRefusedWhereALoadTookTheParameters(t *testing.T) {
	const why = "an earlier release began it, in which a Load gave a run the checkpoint's parameters"
	// Only the finished runs differ from the checkpoint, or only the others.
	for _, s := range []sweep.Sweep[Params]{branching(t, 5, 3, 1), branching(t, 5, 1, 3)} {
		path := newPath(t)
		interrupt(t, s, path, sweep.Options{}, 2)
		asVersion2(t, path)
		requireRefused(t, s, path, why)
	}

	// A checkpoint of step 0 leaves no sign in the rows.
	for _, s := range []sweep.Sweep[Params]{branching(t, 0, 3, 1), branching(t, 0, 1, 3)} {
		path := newPath(t)
		interrupt(t, s, path, sweep.Options{}, 2)
		asVersion2(t, path)
		before := filesBeside(t, path)
		_, err := s.Run(t.Context(), path, sweep.Options{})
		assert.ErrorContains(t, err, why)
		assert.Equal(t, before, filesBeside(t, path))
	}

	s, path := branching(t, 5, 3, 1), newPath(t)
	runShard(t, s, path, 0, 2)
	runShard(t, s, path, 1, 2)
	asVersion2(t, path)
	_, err := s.Merge(t.Context(), path)
	assert.ErrorContains(t, err, why)
}

func TestAnEarlierJournalIsFinishedWhereALoadChangedNothing(t *testing.T) {
	same, setAgain := branching(t, 5, 1, 1), branching(t, 5, 3, 1)
	loading := setAgain.Model
	setAgain.Model = func(p Params, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) {
		l, err := loading(p, rt)
		ecs.SetResource(l.Scene(), p)
		return l, err
	}
	for _, s := range []sweep.Sweep[Params]{same, setAgain, varied()} {
		path := newPath(t)
		interrupt(t, s, path, sweep.Options{}, 1)
		asVersion2(t, path)
		summary, calls := counted(t, s, path)
		assert.Equal(t, unbroken(t, s), read(t, path))
		if s.Seeds == varied().Seeds {
			assert.Equal(t, summary.Runs-1, calls, "a model that loads nothing is called for its runs alone")
		}
	}
}
