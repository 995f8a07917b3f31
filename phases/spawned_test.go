package phases_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
)

type (
	shot struct{ Step uint64 }
	gun  struct {
		Last ecs.Entity
		Kept []ecs.Entity
	}
	// heir holds entities in every way that a placeholder is found.
	heir struct {
		Next   ecs.Entity
		nested [2]struct{ named namedEntity }
		Boxed  any
	}
	namedEntity ecs.Entity
	born        struct{ heir }
)

func heirOf(e ecs.Entity) (h heir) {
	h.Next, h.nested[1].named, h.Boxed = e, namedEntity(e), [1]ecs.Entity{e}
	return h
}

// armed starts rt with a job over 20 guns, runs two steps, and returns the steps of the living shots.
func armed(t *testing.T, rt *phases.SceneRuntime, fire func(j *phases.Job, guns []gun, i int)) (steps []uint64) {
	rt.Add(phases.FixedUpdate, "fire", phases.Sees[gun](phases.Job1(func(j *phases.Job, guns []gun) {
		for i := range guns {
			phases.Spawn1(j, i, shot{j.Step})
			fire(j, guns, i)
		}
	})))
	s := start(t, rt, 0)
	ecs.SpawnMany1[gun](s, 20, nil)
	require.NoError(t, frame(rt, 2))
	ecs.Each1(s, func(_ ecs.Entity, s *shot) { steps = append(steps, s.Step) })
	slices.Sort(steps)
	return steps
}

func TestAPlaceholderInARowsOwnComponentBecomesItsEntity(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		assert.Equal(t, slices.Repeat([]uint64{1}, 20), armed(t, rt, func(j *phases.Job, guns []gun, i int) {
			phases.Despawn(j, i, guns[i].Last)
			guns[i].Last = j.Spawned(i)
		}))
	})
}

func TestAPlaceholderThatIsKeptElsewhereIsDeadForGood(t *testing.T) {
	all := slices.Concat(slices.Repeat([]uint64{0}, 20), slices.Repeat([]uint64{1}, 20))
	for place, fire := range map[string]func(j *phases.Job, guns []gun, i int){
		"in a slice": func(j *phases.Job, guns []gun, i int) {
			next := j.Spawned(i)
			for _, old := range guns[i].Kept {
				phases.Despawn(j, i, old)
			}
			guns[i].Kept = append(guns[i].Kept, next)
		},
		"in another row's command": func(j *phases.Job, _ []gun, i int) {
			phases.Despawn(j, i, j.Spawned(max(i-1, 0)))
			if i == 0 {
				phases.Spawn1(j, i, shot{j.Step}) // its own was despawned
			}
		},
	} {
		t.Run(place, func(t *testing.T) {
			inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) { assert.Equal(t, all, armed(t, rt, fire)) })
		})
	}
}

func TestAPlaceholderInTheValueOfACommandBecomesItsEntity(t *testing.T) {
	prefab := ecs.NewPrefab(tag{})
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		var got []heir
		rt.Add(phases.FixedUpdate, "bear", phases.Job2(func(j *phases.Job, _ []counter, own []heir) {
			for i := range own {
				phases.Spawn1(j, i, shot{uint64(j.Entity(i).ID())})
				first, mother := j.Spawned(i), j.Entity(i)
				phases.Spawn1(j, i, born{heirOf(first)})
				phases.SpawnPrefab(j, i, prefab, born{heirOf(first)})
				phases.SpawnPrefab(j, i, prefab.With(born{heirOf(first)}))
				phases.Add(j, i, first, born{heirOf(first)})
				phases.Link(j, i, mother, j.Spawned(i), heirOf(first))
				phases.Emit(j, i, heirOf(first))
				phases.Emit[any](j, i, heirOf(first))
				phases.Change(j, i, mother, heirOf(first), func(_ *counter, h heir) { got = append(got, h) })
				phases.Defer(j, i, heirOf(first), func(_ *phases.Context, h heir) { got = append(got, h) })
				own[i] = heirOf(first)
				phases.Despawn(j, i, ecs.Entity{})
			}
		}))
		rt.Add(phases.FixedUpdate, "hear", phases.On(func(_ *phases.Context, h heir) error {
			got = append(got, h)
			return nil
		}))
		s := start(t, rt, 0)
		ecs.SpawnMany2[counter, heir](s, 20, nil)
		require.NoError(t, frame(rt, 1))

		ecs.Each1(s, func(_ ecs.Entity, b *born) { got = append(got, b.heir) })
		ecs.Each1(s, func(mother ecs.Entity, h *heir) {
			require.Equal(t, &shot{uint64(mother.ID())}, ecs.Get[shot](s, h.Next))
			got = append(got, *h)
			for _, link := range ecs.Targets[heir](s, mother) {
				got = append(got, *link)
			}
		})
		times := map[ecs.Entity]int{}
		for _, h := range got {
			require.Equal(t, heirOf(h.Next), h)
			times[h.Next]++
		}
		require.Len(t, times, 20)
		for e, n := range times {
			assert.True(t, ecs.Has[shot](s, e))
			assert.Equal(t, 10, n)
		}
	})
}

func TestARunOfSpawnsGetsTheIDsRowsAndEventsOfSingleOnes(t *testing.T) {
	outcome := func(rt *phases.SceneRuntime, bear phases.System) (hash uint64, added []ecs.Entity) {
		rt.Add(phases.FixedUpdate, "bear", bear)
		rt.Add(phases.FixedUpdate, "cull", phases.Rows1(func(r *phases.Rows, shots []shot) {
			for i := range shots {
				if shots[i].Step%3 == r.Step {
					r.Despawn(i)
				}
			}
		}))
		rt.Add(phases.FixedUpdate, "hear", phases.On(func(_ *phases.Context, a phases.Added[shot]) error {
			added = append(added, a.Entity)
			return nil
		}))
		s := start(t, rt, 1500)
		require.NoError(t, frame(rt, 3))
		hash, err := s.Hash()
		require.NoError(t, err)
		return hash, added
	}
	wantHash, wantAdded := outcome(phases.NewSceneRuntime(), phases.Func(func(c *phases.Context) error {
		for _, e := range slices.Collect(ecs.Entities(c.Scene, ecs.With[counter]())) {
			n := *ecs.Get[counter](c.Scene, e)
			ecs.Link(c.Scene, ecs.Spawn1(c.Scene, shot{uint64(n)}), e, tag{})
			if n > 1200 && n%9 < 2 {
				ecs.Spawn2(c.Scene, shot{}, tag{})
			}
		}
		return nil
	}))
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		hash, added := outcome(rt, phases.Job1(func(j *phases.Job, cs []counter) {
			for i, n := range cs {
				phases.Spawn1(j, i, shot{uint64(n)})
				phases.Link(j, i, j.Spawned(i), j.Entity(i), tag{})
				if n > 1200 && n%9 < 2 {
					phases.Spawn2(j, i, shot{}, tag{})
				}
			}
		}))
		assert.Equal(t, wantHash, hash)
		assert.Equal(t, wantAdded, added)
	})
}
