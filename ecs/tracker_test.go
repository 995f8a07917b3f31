package ecs_test

import (
	"fmt"
	"maps"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
)

func TestATrackerReportsExactlyWhatAMirrorLacks(t *testing.T) {
	t.Run("plain", func(t *testing.T) { trackAtRandom(t, func(p *position, n int) { p.Y = float64(n) }) })
	t.Run("text", func(t *testing.T) { trackAtRandom(t, func(c *name, n int) { c.Text = fmt.Sprint(n) }) })
	t.Run("empty", func(t *testing.T) { trackAtRandom(t, func(*knows, int) {}) })
	t.Run("deep", func(t *testing.T) {
		trackAtRandom(t, func(c *owes, n int) { c.Coins = append(c.Coins[:0], n) })
	})
}

func trackAtRandom[C any](t *testing.T, write func(c *C, n int)) {
	rapid.Check(t, func(t *rapid.T) {
		s, tracker, mirror := ecs.NewScene(), ecs.NewTracker[C](ecs.Without[tag]()), map[ecs.Entity]string{}
		anchor := s.Spawn()
		all := []ecs.Entity{{}}
		restored := false // since the last Diff, so that a handle may name another entity
		snap, err := s.Snapshot()
		require.NoError(t, err)
		pick := func() ecs.Entity { return rapid.SampledFrom(all).Draw(t, "entity") }
		diff := func() {
			want := map[ecs.Entity]string{}
			ecs.Each1(s, func(e ecs.Entity, c *C) { want[e] = fmt.Sprint(*c) }, ecs.Without[tag]())
			tracker.Diff(s, func(e ecs.Entity, c *C) {
				require.True(t, restored || mirror[e] != fmt.Sprint(*c), "no change")
				mirror[e] = fmt.Sprint(*c)
			}, func(e ecs.Entity) {
				require.True(t, mirror[e] != "" && want[e] == "", "%v was not removed", e)
				delete(mirror, e)
			})
			require.True(t, maps.Equal(want, mirror), "%v is not %v", mirror, want)
			restored = false
		}
		t.Repeat(map[string]func(*rapid.T){
			"spawn": func(t *rapid.T) {
				ecs.NewPrefab(*new(C)).SpawnMany(s, rapid.IntRange(1, 3).Draw(t, "n"), func(_ int, e ecs.Entity) { all = append(all, e) })
			},
			"write": func(t *rapid.T) {
				if c := ecs.Get[C](s, pick()); c != nil {
					write(c, rapid.IntRange(0, 2).Draw(t, "n"))
				}
			},
			"despawn":    func(*rapid.T) { s.Despawn(pick()) },
			"move":       func(*rapid.T) { _ = ecs.Remove[health](s, pick()) || ecs.Add(s, pick(), health(0)) },
			"retarget":   func(*rapid.T) { ecs.SetRelation[childOf](s, pick(), anchor) },
			"filter":     func(*rapid.T) { _ = ecs.Remove[tag](s, pick()) || ecs.Add(s, pick(), tag{}) },
			"lose":       func(*rapid.T) { _ = ecs.Remove[C](s, pick()) || ecs.Add(s, pick(), *new(C)) },
			"snapshot":   func(t *rapid.T) { require.NoError(t, s.SnapshotInto(snap)) },
			"restore":    func(t *rapid.T) { require.NoError(t, s.Restore(snap)); restored = true },
			"diff":       func(*rapid.T) { diff() },
			"in a query": func(*rapid.T) { inQuery(s, func() { diff(); s.Despawn(pick()); diff() }) },
		})
		diff()
	})
}

func changesOf[C any](tracker *ecs.Tracker[C], s *ecs.Scene) (changed []ecs.Entity) {
	tracker.Diff(s, func(e ecs.Entity, _ *C) { changed = append(changed, e) }, nil)
	return changed
}

func TestATrackerFindsOneWriteAmongManyAndTakesNaNForItself(t *testing.T) {
	s, tracker := ecs.NewScene(), ecs.NewTracker[position]()
	ecs.SpawnMany1(s, 1000, func(_ int, p *position) { p.X = math.NaN() })
	all := entitiesOf(s)
	assert.Equal(t, all, changesOf(tracker, s))
	ecs.Get[position](s, all[3]).X = -math.NaN()
	ecs.Get[position](s, all[999]).Z++
	assert.Equal(t, all[999:], changesOf(tracker, s))
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		ecs.Get[position](s, all[500]).Z++
		s.Despawn(ecs.Spawn1(s, position{}))
		tracker.Diff(s, nil, nil)
	}))
}

func TestATrackerGoesOnAfterAPanic(t *testing.T) {
	s, tracker := ecs.NewScene(), ecs.NewTracker[health]()
	all := spawnN(s, 3)
	assert.Panics(t, func() { tracker.Diff(s, func(ecs.Entity, *health) { panic("no connection") }, nil) })
	assert.Equal(t, all[1:], changesOf(tracker, s))
	assert.Contains(t, panicText(t, func() { ecs.NewTracker[struct{ Do func() }]() }), "Do")
}

func TestATrackerNoticesAnIDThatARestoreGaveToAnother(t *testing.T) {
	for what, c := range map[string]struct {
		second  []any
		changed bool
	}{
		"other components": {[]any{position{X: 1}, velocity{}}, true},
		"fewer components": {[]any{position{X: 1}}, true},
		"other values":     {[]any{position{X: 1}, health(2)}, true},
		"the same again":   {[]any{position{X: 1}, health(1)}, false},
	} {
		s, tracker := ecs.NewScene(), ecs.NewTracker[position]()
		old := s.Spawn(position{}, health(1))
		before := snapshotOf(t, s)
		monster := s.Spawn(position{X: 1}, health(1))
		ecs.Add(s, old, tag{})
		changesOf(tracker, s)

		present := snapshotOf(t, s)
		require.NoError(t, s.Restore(before))
		require.NoError(t, s.Restore(present))
		*ecs.Get[health](s, monster) = 5
		assert.Empty(t, changesOf(tracker, s), "going there and back leaves no trace")
		*ecs.Get[health](s, monster) = 1

		require.NoError(t, s.Restore(before))
		require.Equal(t, monster, s.Spawn(c.second...))
		assert.Equal(t, c.changed, len(changesOf(tracker, s)) == 1, what)

		require.NoError(t, s.Restore(present))
		if what == "other components" {
			assert.Equal(t, []ecs.Entity{monster}, changesOf(tracker, s), "from one past to another")
		}
	}
}

func TestATrackerDoesNotCopyWhatComponentsShare(t *testing.T) {
	type learner struct{ Table *[16 << 10]float64 }
	s, tracker, table := ecs.NewScene(), ecs.NewTracker[learner](), new([16 << 10]float64)
	ecs.SpawnMany1(s, 2000, func(_ int, l *learner) { l.Table = table })
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	tracker.Diff(s, nil, nil)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
	assert.Empty(t, changesOf(tracker, s))
	table[9000] = 1
	assert.Len(t, changesOf(tracker, s), 2000)
}
