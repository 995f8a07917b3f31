package replay_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/space"
)

type (
	policy struct {
		Rate  int
		Waves []int
	}
	citizen struct{ Rate *int }
	weapon  struct{ Shot *ecs.Prefab }
	armoury map[string]*ecs.Prefab
)

func loadInto(l *loop.RuntimeLoop, file []byte) error {
	return replay.LoadFrom(bytes.NewReader(file), l)
}

func TestABranchKeepsItsSeedAndParameters(t *testing.T) {
	town := func(seed uint64, p *policy) *loop.RuntimeLoop {
		return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
			phases.WithSeed(seed)(rt)
			ecs.Register[citizen](s)
			if p != nil {
				ecs.SetResource(s, *p)
			}
		})
	}
	trunk := town(1, &policy{Rate: 1})
	e := trunk.Scene().Spawn(citizen{&ecs.Resource[policy](trunk.Scene()).Rate})
	require.NoError(t, trunk.Advance(t.Context(), 30))
	file := checkpointOf(t, trunk)

	own := policy{2, []int{3}}
	l := town(5, &own)
	require.NoError(t, replay.Branch[policy](bytes.NewReader(file), l))
	kept := ecs.Resource[policy](l.Scene())
	assert.Equal(t, own, *kept)
	assert.Same(t, &kept.Rate, ecs.Get[citizen](l.Scene(), e).Rate)
	assert.Equal(t, []uint64{5, 30}, []uint64{l.Runtime().Seed(), l.Stats().Steps})
	require.NoError(t, loadInto(l, file))
	assert.Equal(t, outcomeOf(t, trunk), outcomeOf(t, l), "the next Load is a plain one")

	l = town(5, nil)
	require.NoError(t, replay.Branch[policy](bytes.NewReader(file), l))
	assert.Equal(t, policy{Rate: 1}, *ecs.Resource[policy](l.Scene()))
	assert.ErrorContains(t, replay.Branch[*policy](bytes.NewReader(file), l), "is a pointer")
	assert.ErrorIs(t, replay.Branch[policy](bytes.NewReader(file[:40]), l), replay.ErrTruncated)
}

var unitGrid = components.Grid{Box: components.Box{Max: components.Vec3{X: 4, Y: 4}}, Cell: 1}

func TestAMigrationReachesComponentsResourcesLinksEventsAndIndexes(t *testing.T) {
	type (
		body     struct{ R float32 }
		collider struct{ Radius, Mass float64 }
	)
	var a, b ecs.Entity
	old := started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
		a, b = s.Spawn(body{1}, components.Position{X: 1}), s.Spawn(weapon{ecs.NewPrefab(body{5})})
		ecs.SetResource(s, body{2})
		ecs.Link(s, a, b, body{3})
		require.NoError(t, components.AddIndex[body](s, unitGrid))
		ecs.Resource[components.Index[body]](s).Rebuild(s)
		rt.Add(phases.FixedUpdate, "hit", phases.On(func(*phases.Context, body) error { return nil }))
	})
	require.NoError(t, old.Send(body{4}))
	file := checkpointOf(t, old)

	var heard []collider
	build := func(convert func(body) collider) *loop.RuntimeLoop {
		return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
			ecs.Migrate(s, "body", convert)
			s.Spawn(weapon{}, components.Position{})
			require.NoError(t, components.AddIndex[collider](s, unitGrid))
			rt.Add(phases.FixedUpdate, "hit", phases.On(func(_ *phases.Context, c collider) error { heard = append(heard, c); return nil }))
		})
	}
	l := build(func(old body) collider { return collider{float64(old.R), 9} })
	require.NoError(t, loadInto(l, file))
	require.NoError(t, l.Advance(t.Context(), 1))
	s := l.Scene()
	got := []collider{*ecs.Get[collider](s, a), *ecs.Resource[collider](s)}
	for _, link := range ecs.Targets[collider](s, a) {
		got = append(got, *link)
	}
	got = append(append(got, heard...), *ecs.Get[collider](s, ecs.Get[weapon](s, b).Shot.Spawn(s)))
	assert.Equal(t, []collider{{1, 9}, {2, 9}, {3, 9}, {4, 9}, {5, 9}}, got)
	assert.Equal(t, collider{1, 9}, ecs.Resource[components.Index[collider]](s).InCell(components.Position{X: 1})[0].Value)

	again := checkpointOf(t, l)
	l = build(func(body) collider { panic("out of cheese") })
	before := outcomeOf(t, l)
	assert.ErrorContains(t, loadInto(l, file), "out of cheese")
	assert.Equal(t, before, outcomeOf(t, l))
	assert.NoError(t, loadInto(l, again), "a new file needs no migration")
}

func TestAFormerNameCountsInASlice(t *testing.T) {
	type (
		body     struct{ R int }
		collider struct{ R int }
	)
	file := checkpointOf(t, started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) { ecs.SetResource(s, []body{{3}}) }))
	l := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		ecs.Register[collider](s, "body")
		ecs.SetResource(s, []collider{})
	})
	require.NoError(t, loadInto(l, file))
	assert.Equal(t, []collider{{3}}, *ecs.Resource[[]collider](l.Scene()))
}

type (
	gauge[Unit any] struct{ Now int }
	meter[Unit any] struct{ Now, Most int }
)

func TestEachInstanceOfAGenericTypeGetsItsOwnMigration(t *testing.T) {
	var a, b ecs.Entity
	file := checkpointOf(t, started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		a, b = s.Spawn(gauge[citizen]{1}), s.Spawn(gauge[weapon]{2}, spot{})
	}))
	l := started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		ecs.Register[spot](s)
		ecs.Migrate(s, "gauge", func(old gauge[citizen]) meter[citizen] { return meter[citizen]{old.Now, 10} })
		ecs.Migrate(s, "gauge", func(old gauge[weapon]) meter[weapon] { return meter[weapon]{old.Now, 20} })
	})
	require.NoError(t, loadInto(l, file))
	assert.Equal(t, &meter[citizen]{1, 10}, ecs.Get[meter[citizen]](l.Scene(), a))
	assert.Equal(t, &meter[weapon]{2, 20}, ecs.Get[meter[weapon]](l.Scene(), b))
}

func TestAllUnknownTypesAreNamed(t *testing.T) {
	file := checkpointOf(t, started(t, func(s *ecs.Scene, _ *phases.SceneRuntime) {
		s.Spawn(citizen{})
		ecs.SetResource(s, armoury{"a": ecs.NewPrefab(policy{})})
	}))
	err := loadInto(started(t, func(*ecs.Scene, *phases.SceneRuntime) {}), file)
	require.ErrorIs(t, err, replay.ErrUnknownType)
	for _, name := range []string{"citizen", "armoury", "policy"} {
		assert.ErrorContains(t, err, "replay_test."+name)
	}
}

func TestALoadedPrefabHashesAsTheProgramsOwn(t *testing.T) {
	type ring struct{ Next *ring }
	loopy := ring{new(ring)}
	loopy.Next.Next = loopy.Next
	shot := ecs.NewPrefab(spot{X: 1}, policy{Waves: make([]int, 1000)}, loopy)
	build := func() *loop.RuntimeLoop {
		return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
			ecs.SetResource(s, armoury{"turret": ecs.NewPrefab(weapon{shot})})
			rt.AddFunc(phases.FixedUpdate, "arm", func(c *phases.Context) error {
				c.Scene.Spawn(weapon{shot})
				turret := (*ecs.Resource[armoury](c.Scene))["turret"].Spawn(c.Scene)
				if c.Step >= 100 {
					ecs.Get[weapon](c.Scene, turret).Shot.Spawn(c.Scene)
				}
				return nil
			})
		})
	}
	straight, resumed := build(), build()
	require.NoError(t, straight.Advance(t.Context(), 100))
	file := checkpointOf(t, straight)
	assert.Less(t, len(file), 8000, "the prefab is in it once")
	require.NoError(t, loadInto(resumed, file))
	require.NoError(t, straight.Advance(t.Context(), 3))
	require.NoError(t, resumed.Advance(t.Context(), 3))
	assert.Equal(t, outcomeOf(t, straight), outcomeOf(t, resumed))
}

func TestCheckReportsAWriteToAFrozenResource(t *testing.T) {
	writing := func(write func(s *ecs.Scene)) error {
		return checkWith(t, func(rt *phases.SceneRuntime) {
			rt.AddFunc(phases.Startup, "map", func(c *phases.Context) error {
				ecs.SetResource(c.Scene, policy{Waves: []int{0, 0}})
				ecs.Freeze[policy](c.Scene)
				return nil
			})
			from(7, func(c *phases.Context) { write(c.Scene) })(rt)
		})
	}
	err := writing(func(s *ecs.Scene) { ecs.Resource[policy](s).Waves[1]++ })
	requireBlamed(t, err, 7, "culprit", 0, "replay_test.policy Waves[1]", "SetResource")
	assert.NoError(t, writing(func(s *ecs.Scene) { ecs.SetResource(s, policy{Rate: ecs.Resource[policy](s).Rate + 1}) }))
}

func TestARestoreWritesIntoTheStorageOfFieldsGridsAndIndexes(t *testing.T) {
	type view struct{ Row []float64 }
	s, lattice := ecs.NewScene(), space.Lattice{Width: 512, Height: 16}
	field, err := space.AddField[float64](s, lattice)
	require.NoError(t, err)
	grid, err := space.AddGrid[spot](s, lattice, 0)
	require.NoError(t, err)
	require.NoError(t, components.AddIndex[spot](s, unitGrid))
	var last ecs.Entity
	for i := range 9 {
		last = s.Spawn(spot{}, components.Position{})
		grid.Move(last, space.Cell{X: i % 3})
	}
	ecs.Resource[components.Index[spot]](s).Rebuild(s)
	ecs.SetResource(s, view{field.Row(1)})
	values := field.Values()
	values[512] = 1
	snap, err := s.Snapshot()
	require.NoError(t, err)
	want, err := s.Hash()
	require.NoError(t, err)

	values[512] = 2
	grid.Move(last, space.Cell{})
	require.NoError(t, s.Restore(snap))
	got, err := s.Hash()
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, 1.0, values[512])
	assert.Same(t, &values[512], &ecs.Resource[view](s).Row[0])
	fewest := 1.0
	for range 100 { // under -race, pools drop what they hold at random
		fewest = min(fewest, testing.AllocsPerRun(1, func() { err = errors.Join(s.SnapshotInto(snap), s.Restore(snap)) }))
	}
	require.NoError(t, err)
	assert.Zero(t, fewest)
}

func TestARecordedEventMayHoldAPrefab(t *testing.T) {
	build := func() *loop.RuntimeLoop {
		return started(t, func(s *ecs.Scene, rt *phases.SceneRuntime) {
			s.Spawn(spot{})
			rt.Add(phases.FixedUpdate, "drop", phases.On(func(c *phases.Context, w weapon) error { w.Shot.Spawn(c.Scene); return nil }))
		})
	}
	l, played := build(), build()
	file, err := record(t, l, func() {
		require.NoError(t, l.Send(weapon{ecs.NewPrefab(spot{X: 2})}))
		require.NoError(t, l.Advance(t.Context(), 2))
	})
	require.NoError(t, err)
	require.NoError(t, replay.Play(t.Context(), file, played))
	assert.Equal(t, outcomeOf(t, l), outcomeOf(t, played))
}
