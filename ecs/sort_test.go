package ecs_test

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sidebyside"
)

type (
	sortKey struct{ Key uint64 }
	odd     struct{ Bytes [11]byte }
)

func byKey(k *sortKey) uint64 { return k.Key }

// mixedScene has several tables with and without a sortKey, relations with dead
// targets, links and free ids. The same arguments give the same scene.
func mixedScene(seed uint64, keyed, others int) *ecs.Scene {
	s, rng := ecs.NewScene(), rand.New(rand.NewPCG(seed, 1))
	all, shift := spawnN(s, others+3), rng.IntN(64)
	for i := range keyed {
		e := ecs.Spawn2(s, sortKey{rng.Uint64() >> shift >> rng.IntN(8)}, position{X: float64(i), Z: 1})
		switch rng.IntN(6) {
		case 0:
			ecs.Add(s, e, owes{[]int{i}})
		case 1:
			ecs.Add(s, e, odd{[11]byte{0: byte(i), 10: byte(i)}})
		case 2:
			ecs.SetRelation[childOf](s, e, all[rng.IntN(3)])
		}
		ecs.Link(s, e, all[rng.IntN(len(all))], follows{Gap: i})
		all = append(all, e)
	}
	s.Despawn(all[0])
	for range keyed / 8 {
		s.Despawn(all[rng.IntN(len(all))])
	}
	return s
}

// facts is all that can be asked about an entity of a mixedScene.
func facts(s *ecs.Scene, e ecs.Entity) []any {
	return []any{
		ecs.Get[sortKey](s, e), ecs.Get[position](s, e), ecs.Get[owes](s, e), ecs.Get[odd](s, e), ecs.Get[health](s, e),
		ecs.RelationTarget[childOf](s, e), ends(ecs.Targets[follows](s, e)), ends(ecs.Sources[follows](s, e)),
	}
}

func TestSortingChangesOnlyTheOrderOfRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, keyed := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 120).Draw(t, "keyed")
		others := rapid.SampledFrom([]int{0, 0, 5, 10 * keyed}).Draw(t, "others")
		s, unsorted := mixedScene(seed, keyed, others), mixedScene(seed, keyed, others)
		switch rapid.IntRange(0, 3).Draw(t, "raw") {
		case 0:
			s.World()
		case 1:
			listenTo(s, func(e arche.EntityEvent) { require.False(t, e.Contains(event.EntityRemoved)) })
		}
		var want []ecs.Entity
		ecs.Columns1(unsorted, func(table ecs.Table, keys []sortKey) {
			for row := range keys {
				want = append(want, table.Entity(row))
			}
			slices.SortStableFunc(want[len(want)-len(keys):], func(a, b ecs.Entity) int {
				return cmp.Compare(ecs.Get[sortKey](unsorted, a).Key, ecs.Get[sortKey](unsorted, b).Key)
			})
		})
		before, err := s.Snapshot()
		require.NoError(t, err)

		ecs.SortRows(s, byKey)
		require.Equal(t, want, entitiesOf(s, ecs.With[sortKey]()))
		require.Equal(t, entitiesOf(unsorted, ecs.Without[sortKey]()), entitiesOf(s, ecs.Without[sortKey]()))
		for _, e := range slices.Concat(want, entitiesOf(s)[:2]) {
			require.Equal(t, facts(unsorted, e), facts(s, e))
		}
		after, err := s.Snapshot()
		require.NoError(t, err)
		fresh := ecs.NewScene()
		require.NoError(t, fresh.Restore(after))
		require.Equal(t, hashed(t, s), hashed(t, fresh))
		require.NoError(t, fresh.Restore(before))
		require.Equal(t, hashed(t, unsorted), hashed(t, fresh))
		require.Equal(t, spawnN(unsorted, 20), spawnN(s, 20))
	})
}

func TestManyRowsAreSortedStablyWhateverTheirKeys(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, key := range map[string]func() uint64{
		"any":      rng.Uint64,
		"few":      func() uint64 { return rng.Uint64N(3) << 62 },
		"two axes": func() uint64 { return rng.Uint64N(50)<<32 | rng.Uint64N(50) },
		"skewed":   func() uint64 { return rng.Uint64() >> rng.IntN(64) },
	} {
		s := ecs.NewScene()
		ecs.SpawnMany1(s, 30_000, func(_ int, k *sortKey) { k.Key = key() })
		ecs.SortRows(s, byKey)
		assert.True(t, slices.IsSortedFunc(entitiesOf(s), func(a, b ecs.Entity) int {
			return cmp.Or(cmp.Compare(ecs.Get[sortKey](s, a).Key, ecs.Get[sortKey](s, b).Key), cmp.Compare(a.ID(), b.ID()))
		}), name)
		assert.Equal(t, 30_000, ecs.Count(s))
	}
}

func TestSortingKeepsPointersInSightOfTheCollector(t *testing.T) {
	type boxed struct{ ID *[8]uint64 }
	s := ecs.NewScene()
	ecs.SpawnMany1(s, 2000, func(i int, b *boxed) { b.ID = &[8]uint64{uint64(i + 1)} })
	collected := make(chan struct{})
	go func() {
		defer close(collected)
		for range 10 {
			runtime.GC()
		}
	}()
	for round := uint64(1); ; round += 2 {
		ecs.SortRows(s, func(b *boxed) uint64 { return b.ID[0] * round * 0x9E3779B97F4A7C15 })
		ecs.Each1(s, func(e ecs.Entity, b *boxed) {
			if b.ID[0] != uint64(e.ID()) {
				t.Fatalf("%v holds %d", e, b.ID[0])
			}
			b.ID = &[8]uint64{b.ID[0]}
		})
		select {
		case <-collected:
			return
		default:
		}
	}
}

func TestATrackerReportsNothingOfASort(t *testing.T) {
	s, tracker := mixedScene(1, 200, 0), ecs.NewTracker[position]()
	changes := func() (n int) {
		tracker.Diff(s, func(ecs.Entity, *position) { n++ }, func(ecs.Entity) { n++ })
		return n
	}
	require.Positive(t, changes())
	ecs.SortRows(s, byKey)
	assert.Zero(t, changes())
}

func TestASortThatCannotBeDoneChangesNothing(t *testing.T) {
	s := mixedScene(1, 50, 0)
	before, sort := hashed(t, s), func() { ecs.SortRows(s, byKey) }
	inQuery(s, func() { assert.Contains(t, panicText(t, sort), "inside a query") })
	readOnly(s, func() { assert.Contains(t, panicText(t, sort), "inside a query") })
	assert.Contains(t, panicText(t, func() { ecs.SortRows[sortKey](s, nil) }), "nil func")
	assert.Contains(t, panicText(t, func() {
		ecs.SortRows(s, func(*sortKey) uint64 { return uint64(s.Spawn().ID()) })
	}), "structure cannot change")
	q := s.World().Query(arche.All())
	assert.Contains(t, panicText(t, sort), "raw Arche query")
	q.Close()
	ecs.SortRows(s, func(*velocity) uint64 { return 0 })
	assert.Equal(t, before, hashed(t, s))
}

// BenchmarkSortRows reports the time to sort a million rows of 48 bytes as a
// multiple of a snapshot's: from a random order, and when each row is near its place.
func BenchmarkSortRows(b *testing.B) {
	for name, next := range map[string]func(row int, rng *rand.Rand) float64{
		"shuffled": func(_ int, rng *rand.Rand) float64 { return float64(rng.Uint64N(1 << 52)) },
		"drifted":  func(row int, rng *rand.Rand) float64 { return float64(row + rng.IntN(10_000)) },
	} {
		b.Run(name, func(b *testing.B) {
			s, rng := ecs.NewScene(), rand.New(rand.NewPCG(1, 2))
			ecs.SpawnMany2(s, 1_000_000, func(int, *place, *pace) {})
			var snap ecs.Snapshot
			snapshot := func(int) { require.NoError(b, s.SnapshotInto(&snap)) }
			times := sidebyside.Run(b, 1, 1, func(int) {
				ecs.Columns1(s, func(_ ecs.Table, places []place) {
					for row := range places {
						places[row].X = next(row, rng)
					}
				})
			}, func(int) { ecs.SortRows(s, func(p *place) uint64 { return uint64(p.X) }) }, snapshot, snapshot)
			b.ReportMetric(times.Median(1)/1e6, "ns/row")
			b.ReportMetric(times.Ratio(1, 2), "x-snapshot")
			b.ReportMetric(times.Ratio(1, 3), "x-snapshot-of-still-rows")
		})
	}
}
