package store

// These tests pin what this package relies on and Arche does not promise, so
// that an upgrade shows what has moved.

import (
	"reflect"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	callback "github.com/mlange-42/arche/listener"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/column"
	_ "github.com/tactus/tactus/internal/testseed"
)

func newStore() *Store {
	s := new(Store)
	s.Init(Markers{Transient: reflect.TypeFor[error]()})
	return s
}

func spawn(s *Store, components ...any) Entity { return s.SpawnValues(components) }

func spawnInts(s *Store, n int) {
	s.SpawnMany(s.RecipeFor(reflect.TypeFor[func(int)]()), n, func(NewRows) {})
}

func TestArcheHandlesHaveTheLayoutWeCastTo(t *testing.T) {
	w := arche.NewWorld()
	arche.ComponentID[int](&w)
	arche.ResourceID[int](&w)
	assert.Equal(t, componentID(1), arche.ComponentID[string](&w))
	assert.Equal(t, resourceID(1), arche.ResourceID[string](&w))
	e := MakeEntity(7, 9)
	assert.Equal(t, [2]uint32{7, 9}, [2]uint32{e.ID(), e.Generation()})
	for size, types := range map[uintptr][]reflect.Type{
		1: {reflect.TypeFor[arche.ID](), reflect.TypeFor[arche.ResID]()}, entityBytes: {reflect.TypeFor[Entity]()},
	} {
		for _, handle := range types {
			assert.Equal(t, column.Type{Type: handle, Bytes: size}, column.TypeOf(handle))
		}
	}
}

func TestArcheQueryCopiesFollowAContiguousColumnAsItGrows(t *testing.T) {
	s := newStore()
	spawn(s, 0)
	handle, c := s.allTables()[0], s.Register(reflect.TypeFor[int]())
	for i := 1; i < 1000; i++ {
		spawn(s, i)
	}
	require.False(t, s.world.IsLocked())
	handle.measure()
	require.Equal(t, 1000, handle.rows)
	for row, value := range column.All[int](handle.Column(c)) {
		require.Equal(t, row, value)
		require.Equal(t, row, *Get[int](s, handle.Entity(row)))
	}
}

func TestArcheOffersEachNewTableToItsCachedFilters(t *testing.T) {
	w, all := arche.NewWorld(), archetypes{}
	all.watch(&w)
	id := arche.ComponentID[int](&w)
	w.Reset()
	w.NewEntity(id)
	assert.Equal(t, []arche.Mask{{}, arche.All(id)}, all.fresh)
}

func TestArcheTakesItsCacheBackFromACopy(t *testing.T) {
	w := arche.NewWorld()
	id := arche.ComponentID[int](&w)
	filter := arche.All(id)
	kept := w.Cache().Register(filter)
	w.NewEntity(id)
	passing := func() arche.CachedFilter {
		cached := w.Cache().Register(arche.All())
		defer w.Cache().Unregister(&cached)
		return cached
	}
	require.NotEqual(t, passing(), passing(), "Unregister does not give an id back")

	before := *w.Cache()
	first := passing()
	*w.Cache() = before
	assert.Equal(t, first, passing(), "putting the cache back does")
	w.NewEntity(id, arche.ComponentID[string](&w))
	q := w.Query(&kept)
	defer q.Close()
	assert.Equal(t, 2, q.Count(), "and the older filter still follows new tables")
}

func TestArcheTakesAWorldBackFromACopyAndLetsAnyQueryReleaseALock(t *testing.T) {
	s := newStore()
	e := spawn(s, 7)
	s.world.Query(&everything)
	keys := s.lockKeys()
	require.True(t, s.world.IsLocked(), "the world that was put back has its lock")
	keys[0].Close()
	assert.False(t, s.world.IsLocked())
	assert.Equal(t, 7, *(*int)(s.world.Get(e, arche.ComponentID[int](&s.world))))
	assert.Equal(t, e.ID()+1, s.world.NewEntity().ID())
}

func TestArcheKeepsItsListenerInTheWorldsBytesAndNowhereElse(t *testing.T) {
	heard := 0
	ours := callback.NewCallback(func(*arche.World, arche.EntityEvent) { heard++ }, event.All)
	theirs := callback.NewCallback(func(*arche.World, arche.EntityEvent) {}, event.All)
	w := arche.NewWorld()
	assert.False(t, hasListener(&w, &ours))
	w.SetListener(&ours)
	assert.True(t, hasListener(&w, &ours))
	assert.False(t, hasListener(&w, &theirs))
	e := w.NewEntity()
	assert.Equal(t, 1, heard, "asking has changed nothing")
	assert.Panics(t, func() { w.Add(e) }, "a listener makes an empty move panic")
}

func TestArcheReusesIDsAsOurCopyOfItsFreeListSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStore()
		for _, n := range rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "rounds") {
			spawnInts(s, n/2)
			s.EachEntity(Selection{}, func(e Entity) bool {
				if int(e.ID()+e.Generation())%3 == n%3 && s.Despawn(e) && n > 6 {
					spawn(s)
				}
				return true
			})
			if snap := new(Snapshot); n == 5 && assert.NoError(t, s.SnapshotInto(snap)) {
				spawn(s)
				require.NoError(t, s.Restore(snap))
			}
		}
		ours := s.appendFree([]Entity{})
		s.World()
		require.Equal(t, s.appendFree([]Entity{}), ours)
	})
}

func TestArcheAliveIsWrongOrPanicsOnMadeUpEntities(t *testing.T) {
	w := arche.NewWorld()
	w.RemoveEntity(w.NewEntity())
	assert.True(t, w.Alive(MakeEntity(1, 1)))
	assert.Panics(t, func() { w.HasUnchecked(MakeEntity(1, 1), arche.ID{}) })
	assert.Panics(t, func() { w.Alive(MakeEntity(2, 0)) })
}

func TestArcheBreaksPast240ComponentTypes(t *testing.T) {
	use := func(types int) {
		w := arche.NewWorld()
		for n := range types {
			w.NewEntity(arche.TypeID(&w, reflect.ArrayOf(n, reflect.TypeFor[byte]())))
		}
	}
	assert.NotPanics(t, func() { use(maxComponentTypes) })
	assert.Panics(t, func() { use(maxComponentTypes + 1) })
}

// A table of 4 GiB is too much for a test, so this one shrinks the limit by
// making its component seem huge.
func TestEveryWayIntoAFullColumnIsRefused(t *testing.T) {
	s := newStore()
	c := s.Register(reflect.TypeFor[int]())
	outsider, tagged := spawn(s), spawn(s, 0, "")
	spawnInts(s, 3)
	c.Bytes = maxColumnBytes / 4
	s.components.rowLimit = maxRows(c.Bytes)

	spawn(s, 0)
	assert.Panics(t, func() { spawn(s, 0) })
	assert.Panics(t, func() { s.Add(outsider, c) })
	assert.Panics(t, func() { s.Remove(tagged, s.Lookup(reflect.TypeFor[string]())) })
	assert.NotPanics(t, func() { spawn(s, 0, "") }, "another table has room")
	assert.Equal(t, 4, s.Count(NewSelection(s, []*Component{c}, []Filter{{reflect.TypeFor[string](), true}})))
}
