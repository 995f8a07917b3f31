package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// mirrors is what lets the readers outside FixedUpdate follow the scene through a
// rollback or a rewind, whose own Added and Removed they do not hear.
type mirrors struct {
	changes  []*Change // the types that have a reader
	censuses map[reflect.Type]*census
	netted   map[subject]bool // those whose net change may be unread
}

type subject struct {
	component reflect.Type
	entity    store.Entity
}

// census is who had one component before the run went back, with its values.
type census struct {
	component *store.Component
	entities  []store.Entity
	values    column.Column // has at least as many rows, if removals are read
	rowOf     []int32       // by id, one more than the index in entities; zero between rollbacks

	added, removed *Change // either may be nil
	unwatch        func()
	scratch        []store.Entity
}

// censuses is those that have been taken for one rollback or rewind.
type censuses struct {
	runtime *Runtime
	taken   []*census
}

func (r *Runtime) isChange(event reflect.Type) bool {
	return slices.ContainsFunc(r.changes, func(ch *Change) bool { return ch.Event == event })
}

// mirrorsOf yields the readers of a change that get its net effect.
func (r *Runtime) mirrorsOf(ch *Change) (readers []*System) {
	if ch == nil {
		return nil
	}
	for _, s := range r.readersOf(ch.Event) {
		if !s.fixed() && s.journal == nil {
			readers = append(readers, s)
		}
	}
	return readers
}

// takeCensus notes who has the components whose changes are read outside FixedUpdate.
func (r *Runtime) takeCensus() censuses {
	all := censuses{runtime: r}
	for _, ch := range r.changes {
		if r.mirrorsOf(ch) == nil {
			continue
		}
		c := r.censuses[ch.Component]
		if c == nil || c.component != r.Store.Lookup(ch.Component) {
			c = &census{component: r.Store.Register(ch.Component)}
			if r.censuses == nil {
				r.censuses = map[reflect.Type]*census{}
			}
			r.censuses[ch.Component] = c
		}
		if !slices.Contains(all.taken, c) {
			c.added, c.removed, all.taken = nil, nil, append(all.taken, c)
		}
		if ch.Removal {
			c.removed = ch
		} else {
			c.added = ch
		}
	}
	for _, c := range all.taken {
		c.take(r.Store)
	}
	return all
}

func (c *census) eachTable(st *store.Store, visit func(t *store.Table, entities []store.Entity)) {
	st.EachTable(store.NewSelection[store.Filter](st, []*store.Component{c.component}, nil), func(t *store.Table) bool {
		c.scratch = slices.Grow(c.scratch[:0], t.Len())[:t.Len()]
		t.CopyEntities(c.scratch, 0)
		visit(t, c.scratch)
		return true
	})
}

func (c *census) take(st *store.Store) {
	c.entities = c.entities[:0]
	c.eachTable(st, func(_ *store.Table, entities []store.Entity) { c.entities = append(c.entities, entities...) })
	for i, e := range c.entities {
		if short := int(e.ID()) + 1 - len(c.rowOf); short > 0 {
			c.rowOf = append(c.rowOf, make([]int32, short)...)
		}
		c.rowOf[e.ID()] = int32(i + 1)
	}
	if c.removed == nil {
		return
	}
	if c.values.Rows < len(c.entities) {
		c.values = column.Make(&c.component.Type, cap(c.entities))
	}
	row := 0
	c.eachTable(st, func(t *store.Table, entities []store.Entity) {
		if len(entities) > 0 {
			c.values.Cut(row, row+len(entities)).CopyFrom(t.Column(c.component))
			row += len(entities)
		}
	})
	// One that a repeated step removes is reported with the value that it had then.
	c.unwatch = st.Watch(c.removed.Component, nil, func(e store.Entity, value column.Cell) {
		if row := c.row(e); row >= 0 {
			c.values.Type.Copy(c.values.Cell(row), value)
		}
	})
}

// row returns the index of e in entities, or -1.
func (c *census) row(e store.Entity) int {
	if int(e.ID()) >= len(c.rowOf) || c.rowOf[e.ID()] == 0 || c.entities[c.rowOf[e.ID()]-1] != e {
		return -1
	}
	return int(c.rowOf[e.ID()]) - 1
}

// reportChanges queues the difference between each census and the scene: all
// removals, and then all additions.
func (all censuses) reportChanges() {
	r := all.runtime
	gained := make([][]store.Entity, len(all.taken))
	for i, c := range all.taken {
		c.eachTable(r.Store, func(_ *store.Table, entities []store.Entity) {
			for _, e := range entities {
				if c.row(e) >= 0 {
					c.rowOf[e.ID()] = 0
				} else {
					gained[i] = append(gained[i], e)
				}
			}
		})
		for row, e := range c.entities {
			if c.removed != nil && c.rowOf[e.ID()] != 0 {
				r.postNetChange(c.removed, e, c.values.Cell(row))
			}
		}
	}
	for i, c := range all.taken {
		for _, e := range gained[i] {
			if c.added != nil {
				r.postNetChange(c.added, e, nil)
			}
		}
	}
}

func (r *Runtime) postNetChange(ch *Change, e store.Entity, value column.Cell) {
	event := ch.Box(e, value)
	for _, s := range r.readersOf(ch.Event) {
		if !s.fixed() && s.journal == nil {
			r.offer(s, event)
		}
	}
	if r.netted == nil {
		r.netted = map[subject]bool{}
	}
	r.netted[subject{ch.Component, e}] = true
}

func (all censuses) close() {
	for _, c := range all.taken {
		if c.unwatch != nil {
			c.unwatch()
			c.unwatch = nil
		}
		clear(c.rowOf)
	}
}

// cancelNetChanges takes out each unread pair of an Added and a Removed that a net
// change is part of, as when a rollback moves a spawn into the step after it. The two
// have different readers, which could hear them in the wrong order.
func (r *Runtime) cancelNetChanges() {
	unread := map[subject]bool{}
	for component, c := range r.censuses {
		var backlogs []backlog
		sides := 0
		for _, ch := range []*Change{c.added, c.removed} {
			readers := r.mirrorsOf(ch)
			sides += min(len(readers), 1)
			for _, s := range readers {
				backlogs = append(backlogs, r.backlogOf(s, ch))
			}
		}
		pairs := map[store.Entity]int{}
		for _, b := range backlogs {
			for e, n := range b.count {
				unread[subject{component, e}] = true
				for _, other := range backlogs {
					n = min(n, other.count[e])
				}
				if n > 0 && sides == 2 {
					pairs[e] = n
				}
			}
		}
		for _, b := range backlogs {
			b.cancel(pairs)
		}
	}
	r.netted = unread
}

// backlog is how often each netted entity is among one reader's unread events of one type.
type backlog struct {
	reader *System
	change *Change
	count  map[store.Entity]int
}

func (r *Runtime) backlogOf(s *System, ch *Change) backlog {
	b := backlog{s, ch, map[store.Entity]int{}}
	for _, event := range s.queue.appendTo(nil) {
		if reflect.TypeOf(event) == ch.Event && r.netted[subject{ch.Component, ch.Subject(event)}] {
			b.count[ch.Subject(event)]++
		}
	}
	return b
}

// cancel drops the first so many events of each entity.
func (b backlog) cancel(pairs map[store.Entity]int) {
	if len(pairs) == 0 {
		return
	}
	dropped := map[store.Entity]int{}
	b.reader.setEvents(slices.DeleteFunc(b.reader.queue.appendTo(nil), func(event any) bool {
		if reflect.TypeOf(event) != b.change.Event {
			return false
		}
		e := b.change.Subject(event)
		dropped[e]++
		return dropped[e] <= pairs[e]
	}))
}
