package ecs_test

import (
	"iter"
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

type (
	knows   struct{}
	owes    struct{ Coins []int }
	follows struct {
		ecs.Exclusive
		Gap int
	}
	partOf struct{ ecs.Cascade }
)

func ends[R any](links iter.Seq2[ecs.Entity, *R]) []ecs.Entity {
	var list []ecs.Entity
	for e := range links {
		list = append(list, e)
	}
	return list
}

func spawnN(s *ecs.Scene, n int) []ecs.Entity {
	list := make([]ecs.Entity, n)
	for i := range list {
		list[i] = ecs.Spawn1(s, health(i))
	}
	return list
}

// modelLink is a link of type owes, follows or partOf, for the kinds 0 to 2.
type modelLink struct {
	kind     int
	from, to ecs.Entity
	n        int
}

// linkModel is the links of a scene as a plain list.
type linkModel struct {
	links []modelLink
	alive []ecs.Entity
}

func (m *linkModel) index(l modelLink) int {
	return slices.IndexFunc(m.links, func(x modelLink) bool { return x.kind == l.kind && x.from == l.from && x.to == l.to })
}

func (m *linkModel) link(s *ecs.Scene, l modelLink) {
	switch l.kind {
	case 0:
		ecs.Link(s, l.from, l.to, owes{[]int{l.n}})
	case 1:
		ecs.Link(s, l.from, l.to, follows{Gap: l.n})
	default:
		l.n = 0
		ecs.Link(s, l.from, l.to, partOf{})
	}
	if i := m.index(l); i >= 0 {
		m.links[i] = l
		return
	}
	m.links = append(slices.DeleteFunc(m.links, func(x modelLink) bool { return l.kind == 1 && x.kind == 1 && x.from == l.from }), l)
}

func (m *linkModel) unlink(t *rapid.T, s *ecs.Scene, l modelLink) {
	i := m.index(l)
	unlink := []func(*ecs.Scene, ecs.Entity, ecs.Entity) bool{ecs.Unlink[owes], ecs.Unlink[follows], ecs.Unlink[partOf]}
	require.Equal(t, i >= 0, unlink[l.kind](s, l.from, l.to))
	if i >= 0 {
		m.links = slices.Delete(m.links, i, i+1)
	}
}

func (m *linkModel) die(e ecs.Entity) {
	var parts []ecs.Entity
	m.alive = slices.DeleteFunc(m.alive, func(x ecs.Entity) bool { return x == e })
	m.links = slices.DeleteFunc(m.links, func(l modelLink) bool {
		if l.kind == 2 && l.to == e {
			parts = append(parts, l.from)
		}
		return l.from == e || l.to == e
	})
	for _, part := range parts {
		m.die(part)
	}
}

func appendLinks[R any](out, in *[]modelLink, s *ecs.Scene, e ecs.Entity, kind int, n func(*R) int) {
	for to, r := range ecs.Targets[R](s, e) {
		*out = append(*out, modelLink{kind, e, to, n(r)})
	}
	for from, r := range ecs.Sources[R](s, e) {
		*in = append(*in, modelLink{kind, from, e, n(r)})
	}
}

func (m *linkModel) check(t *rapid.T, s *ecs.Scene) {
	require.Equal(t, len(m.alive), ecs.Count(s))
	byKind := slices.SortedStableFunc(slices.Values(m.links), func(a, b modelLink) int { return a.kind - b.kind })
	for _, e := range m.alive {
		var out, in, wantOut, wantIn []modelLink
		appendLinks(&out, &in, s, e, 0, func(r *owes) int { return r.Coins[0] })
		appendLinks(&out, &in, s, e, 1, func(r *follows) int { return r.Gap })
		appendLinks(&out, &in, s, e, 2, func(*partOf) int { return 0 })
		for _, l := range byKind {
			if l.from == e {
				wantOut = append(wantOut, l)
			}
			if l.to == e {
				wantIn = append(wantIn, l)
			}
		}
		if !s.Alive(e) || !slices.Equal(out, wantOut) || !slices.Equal(in, wantIn) {
			t.Fatalf("%v has %v and %v, not %v and %v", e, out, in, wantOut, wantIn)
		}
	}
}

func listenTo(s *ecs.Scene, fn func(arche.EntityEvent)) {
	l := listener.NewCallback(func(_ *arche.World, e arche.EntityEvent) { fn(e) }, event.All)
	s.World().SetListener(&l)
}

func TestLinksBehaveAsAPlainListOfThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, raw := ecs.NewScene(), rapid.IntRange(0, 3).Draw(t, "raw")
		m := &linkModel{alive: spawnN(s, 80)}
		if raw == 3 {
			listenTo(s, func(arche.EntityEvent) {})
		}
		var snap ecs.Snapshot
		var saved linkModel
		var savedHash uint64
		pick := func() ecs.Entity { return rapid.SampledFrom(m.alive).Draw(t, "entity") }
		draw := func() modelLink {
			return modelLink{rapid.IntRange(0, 2).Draw(t, "kind"), pick(), pick(), rapid.IntRange(0, 99).Draw(t, "n")}
		}
		// Most entities at once, which makes lists long enough to keep gaps.
		fan := func(do func(modelLink)) {
			l, step, out := draw(), rapid.IntRange(1, 4).Draw(t, "step"), rapid.Bool().Draw(t, "out")
			for i := l.n % step; i < len(m.alive); i += step {
				each := (modelLink{l.kind % 2, m.alive[i], m.alive[l.n%2], i})
				if out {
					do(modelLink{each.kind, each.to, each.from, i})
				} else {
					do(each)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"link":        func(*rapid.T) { m.link(s, draw()) },
			"unlink":      func(t *rapid.T) { m.unlink(t, s, draw()) },
			"link many":   func(*rapid.T) { fan(func(l modelLink) { m.link(s, l) }) },
			"unlink many": func(t *rapid.T) { fan(func(l modelLink) { m.unlink(t, s, l) }) },
			"change in a walk": func(t *rapid.T) {
				for range ecs.Sources[owes](s, m.alive[0]) {
					fan(func(l modelLink) { m.unlink(t, s, l); m.link(s, l) })
					hashed(t, s)
					break
				}
			},
			"despawn": func(t *rapid.T) {
				switch e, way := pick(), rapid.IntRange(0, 2).Draw(t, "way"); {
				case way == 0 && raw >= 2:
					s.World().RemoveEntity(e)
					m.die(e)
				case way == 1:
					inQuery(s, func() { s.Despawn(e); m.die(e) })
				default:
					s.Despawn(e)
					m.die(e)
				}
				m.alive = append(m.alive, spawnN(s, 80-len(m.alive))...)
			},
			"replace a hub": func(t *rapid.T) { // its heir has the same id, and as long a list
				for heir := range 2 {
					hub, out := m.alive[len(m.alive)-1], rapid.Bool().Draw(t, "out")
					spoke := func(i int) modelLink {
						if out {
							return modelLink{0, hub, m.alive[i], i}
						}
						return modelLink{0, m.alive[i], hub, i}
					}
					for i := range 40 {
						m.link(s, spoke(i))
					}
					for i := range rapid.IntRange(1, 9).Draw(t, "lost") {
						m.unlink(t, s, spoke(i))
					}
					if heir == 0 {
						s.Despawn(hub)
						m.die(hub)
						m.alive = append(m.alive, spawnN(s, 80-len(m.alive))...)
					}
				}
			},
			"snapshot": func(t *rapid.T) {
				require.NoError(t, s.SnapshotInto(&snap))
				saved, savedHash = linkModel{slices.Clone(m.links), slices.Clone(m.alive)}, hashed(t, s)
			},
			"restore": func(t *rapid.T) {
				if savedHash == 0 {
					t.Skip()
				}
				require.NoError(t, s.Restore(&snap))
				*m = linkModel{slices.Clone(saved.links), slices.Clone(saved.alive)}
				require.Equal(t, savedHash, hashed(t, s))
			},
			"move to a new scene": func(t *rapid.T) {
				state, err := seam.Open(s).State()
				require.NoError(t, err)
				fresh := ecs.NewScene()
				require.NoError(t, seam.Open(fresh).SetState(state))
				require.Equal(t, hashed(t, s), hashed(t, fresh))
				m.check(t, fresh)
			},
			"": func(t *rapid.T) { m.check(t, s) },
		})
	})
}

func TestLinksMayChangeWhileTheyAreWalked(t *testing.T) {
	for _, n := range []int{6, 300} {
		s := ecs.NewScene()
		hub, all := s.Spawn(), spawnN(s, n)
		for _, e := range all {
			ecs.Link(s, hub, e, owes{})
		}
		var seen, want []ecs.Entity
		for e, debt := range ecs.Targets[owes](s, hub) {
			i := slices.Index(all, e)
			ecs.Unlink[owes](s, hub, all[i+1])
			s.Despawn(all[i+2])
			for range 3 {
				ecs.Link(s, hub, s.Spawn(), owes{})
			}
			debt.Coins, seen, want = []int{i}, append(seen, e), append(want, all[3*len(want)])
		}
		require.Len(t, seen, n/3)
		require.Equal(t, want, seen)
		for i, e := range seen {
			for _, debt := range ecs.Sources[owes](s, e) {
				assert.Equal(t, []int{3 * i}, debt.Coins, "a write after the links grew")
			}
		}
		assert.Len(t, ends(ecs.Targets[owes](s, hub)), n/3+n)
	}
}

func TestACascadeEndsOnACycleOfAnyLength(t *testing.T) {
	s := ecs.NewScene()
	ring, bystander := spawnN(s, 20_000), s.Spawn()
	for i, e := range ring {
		ecs.Link(s, e, ring[(i+1)%len(ring)], partOf{})
	}
	ecs.Link(s, ring[7], bystander, partOf{})
	inQuery(s, func() {
		s.Despawn(ring[0])
		assert.Equal(t, 1, s.Len())
	})
	assert.Equal(t, []ecs.Entity{bystander}, entitiesOf(s))
	assert.Empty(t, ends(ecs.Sources[partOf](s, bystander)))
}

func TestLinksFollowADespawnThroughTheWorld(t *testing.T) {
	for _, ownListener := range []bool{false, true} {
		s, heard := ecs.NewScene(), 0
		w, e := s.World(), spawnN(s, 4)
		if ownListener {
			listenTo(s, func(arche.EntityEvent) { heard++ })
		}
		ecs.Link(s, e[0], e[1], knows{})
		ecs.Link(s, e[1], e[0], knows{})
		ecs.Link(s, e[2], e[1], partOf{})
		ecs.Link(s, e[3], e[1], partOf{})
		w.RemoveEntity(e[1])
		assert.Equal(t, ownListener, s.Alive(e[2]))
		heir := w.NewEntity()
		require.Equal(t, e[1].ID(), heir.ID())
		w.RemoveEntity(e[3])
		other := w.NewEntity()
		assert.Empty(t, ends(ecs.Targets[knows](s, heir)))
		assert.Empty(t, ends(ecs.Targets[knows](s, e[0])))
		assert.ElementsMatch(t, []ecs.Entity{e[0], heir, other}, entitiesOf(s))
		assert.Equal(t, ownListener, heard > 0)
	}
}

func TestTheHashSeesLinksTheirOrderAndTheirValues(t *testing.T) {
	s := ecs.NewScene()
	e := spawnN(s, 3)
	hashes := []uint64{hashed(t, s)}
	for _, change := range []func(){
		func() { ecs.Link(s, e[0], e[1], owes{}) },
		func() { ecs.Link(s, e[0], e[2], owes{}) },
		func() { ecs.Unlink[owes](s, e[0], e[1]); ecs.Link(s, e[0], e[1], owes{}) },
		func() { ecs.Link(s, e[0], e[1], owes{[]int{1}}) },
		func() { ecs.Link(s, e[0], e[1], knows{}) },
	} {
		change()
		require.NotContains(t, hashes, hashed(t, s))
		hashes = append(hashes, hashed(t, s))
	}
	ecs.Unlink[owes](s, e[0], e[1])
	ecs.Unlink[owes](s, e[0], e[2])
	ecs.Unlink[knows](s, e[0], e[1])
	assert.Equal(t, hashes[0], hashed(t, s), "links that have gone leave no trace")
}

func TestBadLinksAreRefused(t *testing.T) {
	s := ecs.NewScene()
	e, dead := s.Spawn(), s.Spawn()
	s.Despawn(dead)
	assert.False(t, ecs.Link(s, e, dead, knows{}) || ecs.Link(s, dead, e, knows{}) || ecs.Link(s, e, ecs.Entity{}, knows{}))
	assert.Contains(t, panicText(t, func() { ecs.Link(s, e, e, childOf{}) }), "SetRelation")
	assert.Contains(t, panicText(t, func() { ecs.Link(s, e, e, &knows{}) }), "cannot be a link")
	readOnly(s, func() {
		assert.Contains(t, panicText(t, func() { ecs.Link(s, e, e, knows{}) }), "a job's commands")
		assert.Contains(t, panicText(t, func() { ecs.Unlink[knows](s, e, e) }), "a job's commands")
	})

	other, before := s.Spawn(), hashed(t, s)
	state, err := seam.Open(s).State()
	require.NoError(t, err)
	for want, links := range map[string]store.LinkState{
		"dead end":         {Pairs: []store.Pair{{From: e, To: dead}}, Values: value.Elements([]knows{{}})},
		"appears twice":    {Pairs: []store.Pair{{From: e, To: e}, {From: e, To: e}}, Values: value.Elements([]knows{{}, {}})},
		"is exclusive":     {Pairs: []store.Pair{{From: e, To: e}, {From: e, To: other}}, Values: value.Elements([]follows{{}, {}})},
		"with 0 values":    {Pairs: []store.Pair{{From: e, To: e}}, Values: value.Elements([]owes{})},
		"cannot be a link": {Pairs: []store.Pair{{From: e, To: e}}, Values: value.Elements([]childOf{{}})},
	} {
		state.Links = []store.LinkState{links}
		assert.ErrorContains(t, seam.Open(s).SetState(state), want)
	}
	assert.Equal(t, before, hashed(t, s))
}

func TestSteadyLinkingAllocatesNothing(t *testing.T) {
	s := ecs.NewScene()
	owners, shots := spawnN(s, 50), spawnN(s, 500)
	turn := 0
	round := func() {
		for i := range 5000 {
			turn++
			s.Despawn(shots[i%len(shots)])
			shots[i%len(shots)] = ecs.Spawn1(s, health(0))
			ecs.Link(s, shots[i%len(shots)], owners[i%len(owners)], follows{Gap: turn})
			for _, f := range ecs.Sources[follows](s, owners[0]) {
				f.Gap++
			}
		}
	}
	round()
	round()
	assert.Zero(t, testing.AllocsPerRun(2, round))
}

func TestLinksDoNotOutliveAResetOfTheWorld(t *testing.T) {
	s := ecs.NewScene()
	before, e := hashed(t, s), spawnN(s, 3)
	ecs.Link(s, e[0], e[1], knows{})
	ecs.Link(s, e[2], e[2], knows{})
	s.World().Reset()
	require.Equal(t, e[:2], spawnN(s, 2))
	assert.Empty(t, ends(ecs.Targets[knows](s, e[0])))
	s.World().Reset()
	assert.Equal(t, before, hashed(t, s))
}
