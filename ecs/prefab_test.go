package ecs_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
)

func atOnce(_ *ecs.Scene, fn func()) { fn() }

func TestAPrefabSpawnsWhatSpawnWould(t *testing.T) {
	for _, around := range []func(*ecs.Scene, func()){atOnce, inQuery} {
		coins := []int{1, 2}
		base := ecs.NewPrefab(health(1), owes{coins}, tag{}, name{"a"})
		strong := base.With(health(9), position{X: 1})
		coins[0] = 0
		s, twin := ecs.NewScene(), ecs.NewScene()
		s.Spawn()
		around(s, func() {
			ecs.Get[owes](s, base.Spawn(s)).Coins[1] = 7
			base.Spawn(s, name{"b"}, health(2))
			base.Spawn(s, velocity{Y: 2}, owes{coins})
			strong.SpawnMany(s, 700, func(i int, e ecs.Entity) { ecs.Get[owes](s, e).Coins[0] = i })
			strong.SpawnMany(s, 0, nil)
			ecs.NewPrefab().SpawnMany(s, 2, nil)
			new(ecs.Prefab).Spawn(s)
		})
		coins[1] = 0

		twin.Spawn()
		around(twin, func() {
			twin.Spawn(health(1), owes{[]int{1, 7}}, tag{}, name{"a"})
			twin.Spawn(health(2), owes{[]int{1, 2}}, tag{}, name{"b"})
			twin.Spawn(health(1), owes{[]int{0, 2}}, tag{}, name{"a"}, velocity{Y: 2})
			for i := range 700 {
				twin.Spawn(health(9), owes{[]int{i, 2}}, tag{}, name{"a"}, position{X: 1})
			}
			for range 3 {
				twin.Spawn()
			}
		})
		assert.Equal(t, hashed(t, twin), hashed(t, s))
	}
}

func TestAPrefabMayBeAsWideAsAScene(t *testing.T) {
	var components []any
	for n := range 240 {
		components = append(components, reflect.Zero(reflect.ArrayOf(n, reflect.TypeFor[byte]())).Interface())
	}
	s := ecs.NewScene()
	e := ecs.NewPrefab(components...).Spawn(s, [2]byte{4, 5})
	assert.True(t, ecs.Has[[239]byte](s, e))
	assert.Equal(t, [2]byte{4, 5}, *ecs.Get[[2]byte](s, e))
}

func TestABadPrefabIsRefusedBeforeAnythingIsSpawned(t *testing.T) {
	s, p := ecs.NewScene(), ecs.NewPrefab(tag{}, childOf{})
	for want, call := range map[string]func(){
		"given twice":     func() { p.Spawn(s, tag{}, tag{}) },
		"is a pointer":    func() { ecs.NewPrefab(&tag{}) },
		"nil is not":      func() { p.Spawn(s, nil) },
		"Think":           func() { p.With(struct{ Think func() }{}) },
		"both relations":  func() { p.Spawn(s, likes{}) },
		"cannot spawn -1": func() { p.SpawnMany(s, -1, nil) },
	} {
		assert.Contains(t, panicText(t, call), want)
	}
	assert.Zero(t, s.Len())
	assert.Zero(t, testing.AllocsPerRun(10, func() { s.Despawn(p.Spawn(s, tag{})) }))
}

func TestSortedIsStableAndIsAQuery(t *testing.T) {
	s := ecs.NewScene()
	all := spawnN(s, 60)
	ecs.Add(s, all[59], tag{})
	var seen, want []ecs.Entity
	for e, h := range ecs.Sorted(s, func(a, b *health) int { return int(*b%3 - *a%3) }, ecs.Without[tag]()) {
		require.Same(t, ecs.Get[health](s, e), h)
		s.Despawn(all[0])
		ecs.Spawn1(s, health(0))
		seen = append(seen, e)
	}
	for _, first := range []int{2, 1, 3} {
		for i := first; i < 59; i += 3 {
			want = append(want, all[i])
		}
	}
	assert.Equal(t, want, seen)
}

type gun struct{ Bullet *ecs.Prefab }

func TestAPrefabIsAValueLikeAnyOther(t *testing.T) {
	build := func(first, second *ecs.Prefab) *ecs.Scene {
		s := ecs.NewScene()
		s.Spawn(gun{first})
		ecs.SetResource(s, map[string]any{"turret": ecs.NewPrefab(gun{second})})
		return s
	}
	bullet := ecs.NewPrefab(health(1), owes{[]int{1}})
	s := build(bullet, bullet)
	want := hashed(t, s)
	assert.Equal(t, want, hashed(t, build(ecs.NewPrefab(owes{[]int{1}}, health(1)), bullet)), "only what it holds counts")
	assert.NotEqual(t, want, hashed(t, build(bullet, bullet.With(owes{[]int{2}}))))
	assert.NotEqual(t, hashed(t, build(nil, bullet)), hashed(t, build(ecs.NewPrefab(), bullet)))

	snap, e := snapshotOf(t, s), entitiesOf(s)[0]
	ecs.Get[gun](s, e).Bullet = bullet.With(tag{})
	require.NoError(t, s.Restore(snap))
	assert.Equal(t, want, hashed(t, s))
	assert.Same(t, bullet, ecs.Get[gun](s, e).Bullet)

	for range 10_000 {
		bullet = ecs.NewPrefab(gun{bullet})
	}
	assert.NotEqual(t, want, hashed(t, build(bullet, nil)))
}

func TestPrefabOfClonesAnEntityAsItIsNow(t *testing.T) {
	for _, around := range []func(*ecs.Scene, func()){atOnce, inQuery} {
		s := ecs.NewScene()
		parent, e := s.Spawn(), s.Spawn(health(1), owes{[]int{1}}, tag{})
		ecs.Link(s, e, parent, knows{})
		ecs.SetRelation[childOf](s, e, parent)
		var p *ecs.Prefab
		around(s, func() {
			ecs.Remove[tag](s, e)
			ecs.Add(s, e, name{"a"})
			p = ecs.PrefabOf(s, e)
			ecs.Get[owes](s, e).Coins[0] = 2
			s.Despawn(e)
			assert.Nil(t, ecs.PrefabOf(s, e))
			assert.NotNil(t, ecs.PrefabOf(s, s.Spawn()))
		})
		assert.Nil(t, ecs.PrefabOf(s, ecs.Entity{}))
		clone, twin := ecs.NewScene(), ecs.NewScene()
		p.Spawn(clone)
		twin.Spawn(health(1), owes{[]int{1}}, name{"a"}, childOf{})
		assert.Equal(t, hashed(t, twin), hashed(t, clone))
	}
}
