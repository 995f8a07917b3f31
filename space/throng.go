package space

import (
	"slices"

	"github.com/tactus/tactus/ecs"
)

// smallCrowd is a number of members that are quick to search and to move up.
const smallCrowd = 32

// A throng stands in for the list of a large crowd while many leave from its
// middle, each in constant time. The list is brought up to date before it is read.
type throng struct {
	trail []ecs.Entity
	line  []ecs.Entity // the members, with zeros where some have left, but not at the end
	first int          // where in line the first member is
}

// ranks holds, by entity id, where a member of a throng stands in its line.
type ranks []uint32

func (r *ranks) set(e ecs.Entity, rank int) {
	*r = lengthened(*r, int(e.ID())+1)
	(*r)[e.ID()] = uint32(rank)
}

func (b *binding) throngOf(s *slot) *throng {
	if s.count <= smallCrowd {
		return nil
	}
	return b.throngs[s]
}

// noteLongSearch opens a throng once the searches have cost about as much as that does.
func (l *layer) noteLongSearch(b *binding, s *slot) {
	const searchesPerThrong = 8
	b.longSearches++
	if b.longSearches < searchesPerThrong {
		return
	}
	list := l.crowds[s.crowd-1].list
	trail := len(list) - int(s.count)
	t := &throng{trail: slices.Clone(list[:trail]), line: slices.Clone(list[trail:])}
	for rank, e := range t.line {
		b.grids.ranks.set(e, rank)
	}
	if b.throngs == nil {
		b.throngs = map[*slot]*throng{}
	}
	b.throngs[s], b.longSearches = t, 0
	b.store.SettleLater()
}

func (t *throng) join(e ecs.Entity, members int, r *ranks) {
	if dropsTrail(t.trail, members) {
		t.trail = t.trail[:0]
	}
	r.set(e, len(t.line))
	t.line = append(t.line, e)
}

func (t *throng) part(rank uint32) {
	if int(rank) < len(t.line)-1 {
		t.trail = append(t.trail, t.line[t.first])
	}
	t.line[rank] = ecs.Entity{}
	for t.line[t.first].IsZero() {
		t.first++
	}
	for t.line[len(t.line)-1].IsZero() {
		t.line = t.line[:len(t.line)-1]
	}
}

// closeThrong brings a slot's list up to date, if a throng stands in for it.
func (l *layer) closeThrong(b *binding, s *slot) {
	t := b.throngs[s]
	if t == nil {
		return
	}
	delete(b.throngs, s)
	members := slices.DeleteFunc(t.line, ecs.Entity.IsZero)
	b.rewrite(s.crowd, &l.crowds[s.crowd-1], append(t.trail, members...))
	l.abridgeTrail(b, s)
}
