package ecs_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
)

// modelKind lets the model treat a component type as a number.
type modelKind struct {
	make   func(n int) any
	add    func(s *ecs.Scene, e ecs.Entity, n int) bool
	remove func(s *ecs.Scene, e ecs.Entity) bool
	get    func(s *ecs.Scene, e ecs.Entity) (n int, ok bool)
	set    func(s *ecs.Scene, e ecs.Entity, n int)
	with   ecs.Filter
	absent ecs.Filter
}

func kindOf[C any](from func(int) C, to func(C) int) modelKind {
	return modelKind{
		make:   func(n int) any { return from(n) },
		add:    func(s *ecs.Scene, e ecs.Entity, n int) bool { return ecs.Add(s, e, from(n)) },
		remove: ecs.Remove[C],
		get: func(s *ecs.Scene, e ecs.Entity) (int, bool) {
			if c := ecs.Get[C](s, e); c != nil {
				return to(*c), ecs.Has[C](s, e)
			}
			return 0, ecs.Has[C](s, e)
		},
		set:  func(s *ecs.Scene, e ecs.Entity, n int) { *ecs.Get[C](s, e) = from(n) },
		with: ecs.With[C](), absent: ecs.Without[C](),
	}
}

// In canonical order: childOf, health, name, position.
var modelKinds = []modelKind{
	kindOf(func(int) childOf { return childOf{} }, func(childOf) int { return 0 }),
	kindOf(func(n int) health { return health(n) }, func(h health) int { return int(h) }),
	kindOf(func(n int) name { return name{strconv.Itoa(n)} }, func(c name) int { n, _ := strconv.Atoi(c.Text); return n }),
	kindOf(func(n int) position { return position{Z: float64(n)} }, func(p position) int { return int(p.Z) }),
}

// sceneModel is the truth, as maps, beside the tables as queries should see them.
type sceneModel struct {
	t       *rapid.T
	scene   *ecs.Scene
	truth   map[ecs.Entity]map[int]int
	known   []ecs.Entity // the dead too
	tables  map[string][]ecs.Entity
	tableOf map[ecs.Entity]string
	waiting []func()
	unseen  int
	depth   int
}

// place moves e to the table of its present components, now or after the query.
func (m *sceneModel) place(e ecs.Entity) {
	values, alive := m.truth[e]
	key := ""
	for _, k := range slices.Sorted(maps.Keys(values)) {
		key += strconv.Itoa(k)
	}
	move := func() {
		if old, ok := m.tableOf[e]; ok {
			rows := m.tables[old]
			rows[slices.Index(rows, e)] = rows[len(rows)-1]
			m.tables[old] = rows[:len(rows)-1]
		}
		delete(m.tableOf, e)
		if alive {
			m.tables[key], m.tableOf[e] = append(m.tables[key], e), key
		}
	}
	if m.depth > 0 {
		m.waiting = append(m.waiting, move)
	} else {
		move()
	}
}

func (m *sceneModel) born(e ecs.Entity, values map[int]int) {
	require.NotContains(m.t, m.known, e, "an entity was given out twice")
	m.truth[e], m.known = values, append(m.known, e)
	if m.depth > 0 { // it holds its id among the entities without components, unseen
		m.tables[""], m.tableOf[e], m.unseen = append(m.tables[""], e), "", m.unseen+1
	}
	m.place(e)
}

// rows is what a query should list, dead rows included.
func (m *sceneModel) rows(kind int, with bool) (rows []ecs.Entity) {
	for _, key := range slices.Sorted(maps.Keys(m.tables)) {
		if slices.Contains([]byte(key), byte('0'+kind)) == with {
			rows = append(rows, m.tables[key]...)
			if key == "" {
				rows = rows[:len(rows)-m.unseen]
			}
		}
	}
	return rows
}

func (m *sceneModel) step() {
	t, s := m.t, m.scene
	k := rapid.IntRange(0, len(modelKinds)-1).Draw(t, "kind")
	n := rapid.IntRange(1, 99).Draw(t, "value") * min(k, 1)
	e := rapid.SampledFrom(m.known).Draw(t, "entity")
	values, alive := m.truth[e]
	_, has := values[k]
	switch rapid.IntRange(0, 9).Draw(t, "operation") {
	case 0:
		m.born(s.Spawn(modelKinds[k].make(n)), map[int]int{k: n})
	case 1:
		m.born(ecs.Spawn2(s, position{Z: float64(n)}, health(n)), map[int]int{1: n, 3: n})
	case 2:
		require.Equal(t, alive, s.Despawn(e))
		delete(m.truth, e)
		if alive {
			m.place(e)
		}
	case 3, 4:
		require.Equal(t, alive, modelKinds[k].add(s, e, n))
		if alive {
			values[k] = n
			if !has {
				m.place(e)
			}
		}
	case 5:
		require.Equal(t, has, modelKinds[k].remove(s, e))
		if has {
			delete(values, k)
			m.place(e)
		}
	case 6:
		if has {
			modelKinds[k].set(s, e, n)
			values[k] = n
		}
	case 7, 8:
		if m.depth < 2 {
			m.query(k, rapid.Bool().Draw(t, "with"))
		}
	case 9:
		if rapid.IntRange(0, 7).Draw(t, "expose") == 7 {
			s.World()
		}
	}
	m.check(k)
}

func (m *sceneModel) query(k int, with bool) {
	filter := map[bool]ecs.Filter{true: modelKinds[k].with, false: modelKinds[k].absent}[with]
	left := m.rows(k, with)
	dead := func(e ecs.Entity) bool { return m.truth[e] == nil }
	m.depth++
	for e := range ecs.Entities(m.scene, filter) {
		left = slices.DeleteFunc(left, dead)
		require.Equal(m.t, left[0], e)
		left = left[1:]
		for range rapid.IntRange(0, 3).Draw(m.t, "steps") {
			m.step()
		}
		if rapid.IntRange(0, 3).Draw(m.t, "break") == 0 {
			left = nil
			break
		}
	}
	require.Empty(m.t, slices.DeleteFunc(left, dead))
	m.depth--
	if m.depth == 0 {
		for _, move := range m.waiting {
			move()
		}
		m.waiting, m.unseen = nil, 0
	}
}

func (m *sceneModel) check(k int) {
	require.Equal(m.t, len(m.truth), m.scene.Len())
	for _, e := range m.known {
		values, alive := m.truth[e]
		want, has := values[k]
		if got, ok := modelKinds[k].get(m.scene, e); got != want || ok != has || m.scene.Alive(e) != alive {
			m.t.Fatalf("%v kind %d: got %d, %t, alive %t; want %d, %t, %t", e, k, got, ok, m.scene.Alive(e), want, has, alive)
		}
	}
	for with, filter := range map[bool]ecs.Filter{true: modelKinds[k].with, false: modelKinds[k].absent} {
		want := slices.DeleteFunc(m.rows(k, with), func(e ecs.Entity) bool { return m.truth[e] == nil })
		require.Equal(m.t, len(want), ecs.Count(m.scene, filter))
		require.True(m.t, slices.Equal(want, entitiesOf(m.scene, filter)), "rows differ from %v", want)
	}
}

func TestSceneAgreesWithAModelUnderNestedChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &sceneModel{
			t: t, scene: ecs.NewScene(), known: []ecs.Entity{{}},
			truth: map[ecs.Entity]map[int]int{}, tables: map[string][]ecs.Entity{}, tableOf: map[ecs.Entity]string{},
		}
		for range rapid.IntRange(20, 150).Draw(t, "length") {
			m.step()
		}
	})
}
