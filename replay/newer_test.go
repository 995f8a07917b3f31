package replay_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

type chapter int

func TestAResourceThatIsNewerThanTheFileStays(t *testing.T) {
	old := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { s.Spawn(spot{}) })
	file := checkpointOf(t, old)
	recording, err := record(t, old, func() { require.NoError(t, old.Advance(t.Context(), 2)) })
	require.NoError(t, err)

	entered := 0
	l := started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		ecs.SetResource(s, chapter(1))
		rt.AddFunc(phases.Startup, "build", func(*phases.Context) error {
			grid, err := space.AddGrid[spot](s, space.Lattice{Width: 2, Height: 2}, 1)
			grid.Move(s.Spawn(spot{}, components.Position{}), space.Cell{})
			require.NoError(t, components.AddIndex[spot](s, unitGrid))
			ecs.Resource[components.Index[spot]](s).Rebuild(s)
			return err
		})
		rt.Add(phases.FixedUpdate, "enter", phases.OnEnter(chapter(2), func(*phases.Context) error { entered++; return nil }))
	})
	s := l.Scene()
	ecs.SetResource(s, chapter(2))
	ecs.SetResource(s, policy{})
	require.NoError(t, loadInto(l, file))
	require.NoError(t, l.Advance(t.Context(), 2))
	assert.Equal(t, 1, entered, "the state has kept its present value")
	assert.Nil(t, ecs.Resource[policy](s), "it came after Start")
	assert.Zero(t, ecs.Resource[components.Index[spot]](s).Len())
	grid := ecs.Resource[space.Grid[spot]](s)
	assert.Empty(t, grid.At(space.Cell{}))
	e := s.Spawn()
	assert.True(t, grid.Move(e, space.Cell{}))
	s.Despawn(e)
	assert.Empty(t, grid.At(space.Cell{}))

	require.NoError(t, replay.Play(t.Context(), recording, l))
	assert.Nil(t, ecs.Resource[chapter](s), "Play is exact")
}

func TestAResourceThatTheSavedRunRemovedGoes(t *testing.T) {
	old := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { ecs.SetResource(s, chapter(1)) })
	seam.Open(old.Scene()).RemoveResource(reflect.TypeFor[chapter]())
	type act int
	l := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		ecs.Register[act](s, "chapter")
		ecs.SetResource(s, act(1))
		ecs.SetResource(s, policy{})
	})
	require.NoError(t, loadInto(l, checkpointOf(t, old)))
	assert.Nil(t, ecs.Resource[act](l.Scene()))
	assert.NotNil(t, ecs.Resource[policy](l.Scene()))
}

// story has a system of each name, which enters or leaves a chapter, and notes its runs.
func story[S ~int](t *testing.T, ran *[]string, enter1, exit1, enter2 string) *loop.RuntimeLoop {
	note := func(what string) func(*phases.Context) error {
		return func(*phases.Context) error { *ran = append(*ran, what); return nil }
	}
	return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		ecs.Register[S](s, "chapter")
		ecs.SetResource(s, S(1))
		rt.Add(phases.FixedUpdate, exit1, phases.OnExit(S(1), note("exit 1")))
		rt.Add(phases.FixedUpdate, enter1, phases.OnEnter(S(1), note("enter 1")))
		rt.Add(phases.FixedUpdate, enter2, phases.OnEnter(S(2), note("enter 2")))
	})
}

func TestARenamedTransitionRemembersItsState(t *testing.T) {
	type act int
	var ran []string
	old := story[chapter](t, &ran, "a", "b", "c")
	atStart := checkpointOf(t, old)
	require.NoError(t, old.Advance(t.Context(), 1))
	within := checkpointOf(t, old)
	ecs.SetResource(old.Scene(), chapter(2))
	leaving := checkpointOf(t, old)

	after := func(file []byte, l *loop.RuntimeLoop) []string {
		ran = nil
		require.NoError(t, loadInto(l, file))
		require.NoError(t, l.Advance(t.Context(), 2))
		return ran
	}
	for _, names := range [][3]string{{"x", "y", "z"}, {"c", "a", "b"}} {
		l := story[chapter](t, &ran, names[0], names[1], names[2])
		assert.Equal(t, []string{"enter 1"}, after(atStart, l))
		assert.Empty(t, after(within, l))
		assert.Equal(t, []string{"exit 1", "enter 2"}, after(leaving, l))
	}
	l := story[act](t, &ran, "x", "b", "z")
	assert.Empty(t, after(within, l), "its state's type was renamed too")
	assert.Equal(t, []string{"exit 1", "enter 2"}, after(leaving, l))

	l = story[chapter](t, &ran, "x", "y", "z")
	seam.Open(l.Runtime()).FollowRenames(nil, []string{"a", "b"}, nil)
	assert.Equal(t, []string{"x", "y"}, seam.Open(l.Runtime()).InState(), "version 2 has only the names")
}

func TestALoadCanBeMadeToBranch(t *testing.T) {
	file := checkpointOf(t, started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { ecs.SetResource(s, policy{Rate: 1}) }))
	for rate, want := range map[int]int{1: 0, 2: 1} {
		changes := 0
		l := started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
			seam.Open(rt).BranchOnLoad(reflect.TypeFor[policy](), func() { changes++ })
			ecs.SetResource(s, policy{Rate: rate})
		})
		require.NoError(t, replay.LoadFrom(bytes.NewReader(file), l))
		assert.Equal(t, []int{rate, want}, []int{ecs.Resource[policy](l.Scene()).Rate, changes})
	}
}
