package replay_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
)

func TestALoadedRunGoesOnAsOneThatNeverStopped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		straight, resumed := newColony(t, phases.WithSeed(7)), newColony(t, phases.WithSerial())
		for _, u := range turns.Draw(t, "before") {
			straight.take(t, u)
		}
		resumed.take(t, turn{Millis: 90, Pushes: []uint8{1}, Control: 3})
		file := checkpointOf(t, straight.RuntimeLoop)
		require.NoError(t, replay.LoadFrom(bytes.NewReader(file), resumed.RuntimeLoop))
		require.Equal(t, file, checkpointOf(t, resumed.RuntimeLoop))
		for _, u := range turns.Draw(t, "after") {
			straight.take(t, u)
			resumed.take(t, u)
			require.Equal(t, straight.outcome(t), resumed.outcome(t))
		}
	})
}

func TestAFileOutlivesChangesToItsTypes(t *testing.T) {
	type zebra struct{ Stripes, Age int }
	type mane struct{ Length float32 }
	var stripy, hairy ecs.Entity
	file := checkpointOf(t, started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		stripy, hairy = s.Spawn(zebra{30, 2}, mane{1}), s.Spawn(mane{2})
	}))
	load := func(register func(s *ecs.Scene)) (*ecs.Scene, error) {
		l := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { s.Spawn(mane{9}); register(s) })
		before := outcomeOf(t, l)
		err := replay.LoadFrom(bytes.NewReader(file), l)
		if err != nil {
			require.Equal(t, before, outcomeOf(t, l))
		}
		return l.Scene(), err
	}

	// The new name sorts ahead of mane, so tables and columns change places.
	type equine struct {
		Name         string
		Age, Stripes int
	}
	for _, former := range []string{"zebra", "replay_test.zebra"} {
		s, err := load(func(s *ecs.Scene) { ecs.Register[equine](s, former) })
		require.NoError(t, err)
		require.Equal(t, equine{Age: 2, Stripes: 30}, *ecs.Get[equine](s, stripy))
		require.Equal(t, mane{2}, *ecs.Get[mane](s, hairy))
		fresh := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { s.Spawn(equine{"", 2, 30}, mane{1}); s.Spawn(mane{2}) })
		hash, err := s.Hash()
		require.NoError(t, err)
		require.Equal(t, outcomeOf(t, fresh).Hash, hash)
	}

	_, err := load(func(*ecs.Scene) {})
	require.ErrorIs(t, err, replay.ErrUnknownType)
	require.ErrorContains(t, err, "replay_test.zebra")

	type ageless struct{ Stripes int }
	type precise struct {
		Stripes int
		Age     float64
	}
	for _, register := range []func(*ecs.Scene, ...string){ecs.Register[ageless], ecs.Register[precise]} {
		_, err := load(func(s *ecs.Scene) { register(s, "zebra") })
		require.ErrorIs(t, err, replay.ErrChangedType)
		require.ErrorContains(t, err, "field Age")
	}
}

type follows struct {
	arche.Relation
	Distance int
}

func TestRelationsSurviveAFile(t *testing.T) {
	var leader, follower ecs.Entity
	saved := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		leader, follower = s.Spawn(), s.Spawn(follows{Distance: 3})
		s.World().Relations().Set(follower, arche.ComponentID[follows](s.World()), leader)
	})
	l := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { ecs.Register[follows](s) })
	require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, saved)), l))
	w := l.Scene().World()
	require.Equal(t, leader, w.Relations().Get(follower, arche.ComponentID[follows](w)))
	require.Equal(t, outcomeOf(t, saved), outcomeOf(t, l))
}

func TestEventsWithNoReaderRefuseTheFile(t *testing.T) {
	c := newColony(t)
	c.take(t, turn{Millis: 40})
	other := newColony(t)
	require.NoError(t, other.Runtime().Remove("echo"))
	require.NoError(t, c.Advance(t.Context(), 1))
	before := other.outcome(t)
	require.ErrorContains(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, c.RuntimeLoop)), other.RuntimeLoop), `"echo"`)
	require.Equal(t, before, other.outcome(t))
}

func TestSaveWorksAfterErrDoneAndLoadNeedsARunningLoop(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run")
	c := newColony(t)
	c.Runtime().AddFunc(phases.FixedUpdate, "end", func(*phases.Context) error { return phases.ErrDone })
	require.NoError(t, c.Advance(t.Context(), 9))
	require.NoError(t, replay.Save(path, c.RuntimeLoop))
	require.ErrorIs(t, replay.Load(path, c.RuntimeLoop), loop.ErrNotRunning)

	resumed := newColony(t)
	require.NoError(t, replay.Load(path, resumed.RuntimeLoop))
	require.Equal(t, c.outcome(t), resumed.outcome(t))
}

func TestSaveAndLoadAreSafeBesideADriver(t *testing.T) {
	c := newColony(t)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- c.Advance(ctx, 1<<30) }()
	for range 20 {
		require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, c.RuntimeLoop)), c.RuntimeLoop))
	}
	cancel()
	require.ErrorIs(t, <-done, context.Canceled)
}

func TestAFailedSaveSaysWhyAndLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "run")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	type trap struct{ Spring func() }
	c := newColony(t)
	require.ErrorContains(t, replay.Save(dir, c.RuntimeLoop), "not a regular file")
	require.ErrorIs(t, replay.Save(filepath.Join(dir, "no", "run"), c.RuntimeLoop), os.ErrNotExist)
	require.ErrorContains(t, replay.Save(path, nil), "nil")
	require.ErrorIs(t, replay.Save(path, loop.New(phases.NewSceneRuntime(), loop.DefaultSettings())), loop.ErrNotRunning)
	require.ErrorContains(t, c.Do(t.Context(), func(*ecs.Scene) error { return replay.Save(path, c.RuntimeLoop) }), "waits for")
	c.Scene().Spawn(trap{})
	require.ErrorContains(t, replay.Save(path, c.RuntimeLoop), "field Spring of replay_test.trap")

	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "old", string(kept))
}

func TestALargeCheckpointIsCompressedAndComesBack(t *testing.T) {
	const n = 200_000
	saved := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		ecs.SpawnMany2(s, n, func(i int, p *spot, _ *drift) { p.X = float64(i % 10) })
	})
	file := checkpointOf(t, saved)
	require.Less(t, len(file), n*32/3)
	loaded := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { s.Spawn(spot{}, drift{}) })
	require.NoError(t, replay.LoadFrom(bytes.NewReader(file), loaded))
	require.Equal(t, outcomeOf(t, saved), outcomeOf(t, loaded))
}
