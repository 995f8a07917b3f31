package ecs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
)

type (
	level struct {
		Name  [4]byte
		Tiles []int
		Kinds map[string]*int
		Score *score
	}
	score  struct{ N int }
	walker struct {
		Level *level
		On    *int
		Ahead []int
		Kinds map[string]*int
	}
)

func newLevel(tiles, first int) level {
	l := level{Tiles: make([]int, tiles, tiles+4)}
	l.Tiles[0], l.Kinds = first, map[string]*int{"first": &l.Tiles[0]}
	return l
}

func snapshotOf(t require.TestingT, s *ecs.Scene) *ecs.Snapshot {
	snap, err := s.Snapshot()
	require.NoError(t, err)
	return snap
}

func TestSnapshotsShareAFrozenResource(t *testing.T) {
	s := ecs.NewScene()
	ecs.SetResource(s, newLevel(1<<17, 1))
	ecs.Freeze[level](s)
	l := ecs.Resource[level](s)
	tiles := l.Tiles
	e := s.Spawn(walker{l, &tiles[5], tiles[7:], l.Kinds})
	first := snapshotOf(t, s)
	assert.Less(t, first.Size(), 1000)
	require.NoError(t, s.Restore(first))
	assert.Same(t, &tiles[5], ecs.Get[walker](s, e).On)
	assert.Same(t, &tiles[5], &l.Tiles[5])

	ecs.SetResource(s, newLevel(1<<17, 2))
	s.Despawn(e)
	second := snapshotOf(t, s)
	assert.Less(t, second.Size(), 1000)
	require.NoError(t, s.Restore(first))
	assert.Equal(t, 1, l.Tiles[0])
	assert.Same(t, &l.Tiles[7], &ecs.Get[walker](s, e).Ahead[0])

	other := ecs.NewScene()
	require.NoError(t, other.Restore(second))
	ecs.Resource[level](other).Tiles[0] = 9 // it has promised nothing
	written := snapshotOf(t, other)
	require.NoError(t, other.Restore(second))
	assert.Equal(t, 2, ecs.Resource[level](other).Tiles[0])
	require.NoError(t, other.Restore(written))
	assert.Equal(t, 9, ecs.Resource[level](other).Tiles[0])
	assert.Contains(t, panicText(t, func() { ecs.Freeze[*level](s) }), "is a pointer")
}

// sharingOf says which references of a scene lead into its level, and to its score.
func sharingOf(s *ecs.Scene) (shared []bool) {
	l := ecs.Resource[level](s)
	ecs.Each1(s, func(_ ecs.Entity, w *walker) {
		shared = append(shared, w.Level == l, w.On == &l.Tiles[1], &w.Ahead[0] == &l.Tiles[2], w.Kinds["first"] == &l.Tiles[0])
	})
	return append(shared, l.Score == ecs.Resource[score](s))
}

func TestFreezingChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenes := [2]*ecs.Scene{ecs.NewScene(), ecs.NewScene()} // the second freezes
		type moment struct {
			snaps  [2]*ecs.Snapshot
			frozen bool
			hash   uint64
		}
		var past []moment
		frozen := false
		both := func(do func(s *ecs.Scene)) {
			do(scenes[0])
			do(scenes[1])
		}
		both(func(s *ecs.Scene) {
			ecs.SetResource(s, newLevel(4, 0))
			ecs.SetResource(s, score{})
		})
		t.Repeat(map[string]func(*rapid.T){
			"freeze": func(*rapid.T) {
				ecs.Freeze[level](scenes[1])
				frozen = true
			},
			"write": func(*rapid.T) {
				both(func(s *ecs.Scene) {
					ecs.Resource[score](s).N++
					if !frozen {
						ecs.Resource[level](s).Tiles[1]++
					}
				})
			},
			"replace": func(t *rapid.T) {
				first, tangle := rapid.IntRange(0, 9).Draw(t, "first"), rapid.IntRange(0, 4).Draw(t, "tangle")
				both(func(s *ecs.Scene) {
					l := newLevel(4, first)
					switch tangle {
					case 0:
						l.Score = ecs.Resource[score](s)
					case 1:
						s.Spawn(walker{Ahead: l.Tiles[2:5]}) // it reaches past the level's slice
					}
					ecs.SetResource(s, l)
				})
			},
			"spawn": func(*rapid.T) {
				both(func(s *ecs.Scene) {
					l := ecs.Resource[level](s)
					s.Spawn(walker{l, &l.Tiles[1], l.Tiles[2:], l.Kinds})
				})
			},
			"snapshot": func(t *rapid.T) {
				past = append(past, moment{[2]*ecs.Snapshot{snapshotOf(t, scenes[0]), snapshotOf(t, scenes[1])}, frozen, hashed(t, scenes[0])})
			},
			"restore": func(t *rapid.T) {
				if len(past) == 0 {
					t.Skip()
				}
				m := rapid.SampledFrom(past).Draw(t, "moment")
				require.NoError(t, scenes[0].Restore(m.snaps[0]))
				require.NoError(t, scenes[1].Restore(m.snaps[1]))
				require.Equal(t, m.hash, hashed(t, scenes[1]))
				frozen = m.frozen
			},
			"": func(t *rapid.T) {
				require.Equal(t, hashed(t, scenes[0]), hashed(t, scenes[1]))
				require.Equal(t, sharingOf(scenes[0]), sharingOf(scenes[1]))
			},
		})
	})
}

func TestSnapshotsOfPlainDataAllocateNothing(t *testing.T) {
	s, inner := ecs.NewScene(), new(store.Snapshot)
	all := spawnN(s, 500)
	ecs.SetResource(s, score{})
	ecs.SetResource(s, newLevel(1000, 1))
	ecs.Freeze[level](s)
	ecs.Link(s, all[0], all[1], knows{})
	var ring [3]ecs.Snapshot
	turn := func(between func()) func() {
		return func() {
			for i := range ring {
				between()
				if err := s.SnapshotInto(&ring[i]); err != nil {
					t.Fatal(err)
				}
			}
			if err := s.Restore(&ring[2]); err != nil {
				t.Fatal(err)
			}
		}
	}
	assert.Zero(t, testing.AllocsPerRun(5, turn(func() {})))
	churn := turn(func() { s.Despawn(ecs.Spawn1(s, health(1))) })
	churn()
	assert.Zero(t, testing.AllocsPerRun(5, churn))

	require.NoError(t, seam.Open(s).SnapshotInto(inner))
	want := hashed(t, s)
	s.Despawn(all[0])
	got, err := inner.Hash()
	require.NoError(t, err)
	assert.Equal(t, want, got)
}
