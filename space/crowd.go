package space

import (
	"slices"

	"github.com/tactus/tactus/ecs"
)

// A crowd has its members at the end of list. Before them lies its trail, which
// means nothing but is in hashes, so its rules never change:
//
//   - When the last member leaves, the list ends sooner.
//   - When another leaves, the trail gains a copy of the first.
//   - An arrival drops a trail that is longer than the members by two or more.
type crowd struct {
	list []ecs.Entity `tactus:"storage"`
}

// dropsTrail reports whether an arrival drops a trail. An abridged one is always long enough.
func dropsTrail(trail []ecs.Entity, members int) bool {
	return len(trail) >= members+2 || isAbridged(trail)
}

// join adds e to the crowd of a slot that is not empty.
func (l *layer) join(b *binding, s *slot, e ecs.Entity) {
	if s.crowd == 0 {
		s.crowd = l.takeCrowd()
		b.rewrite(s.crowd, &l.crowds[s.crowd-1], s.only[:])
	}
	if t := b.throngOf(s); t != nil {
		t.join(e, int(s.count), &b.grids.ranks)
		s.count++
		return
	}
	c := &l.crowds[s.crowd-1]
	trail := len(c.list) - int(s.count)
	if dropsTrail(c.list[:trail], int(s.count)) {
		b.rewrite(s.crowd, c, c.list[trail:])
	} else if b.isLent(s.crowd, len(c.list)) {
		b.rewrite(s.crowd, c, c.list)
	}
	c.list = append(c.list, e)
	s.count++
}

// takeCrowd returns the number of a crowd that no cell uses.
func (l *layer) takeCrowd() (number uint32) {
	if last := len(l.spare) - 1; last >= 0 {
		number, l.spare = l.spare[last], l.spare[:last]
		return number
	}
	l.crowds = append(l.crowds, crowd{make([]ecs.Entity, 0, 4)})
	return uint32(len(l.crowds))
}

// part takes the member with this id out of a crowd of two or more.
func (l *layer) part(b *binding, s *slot, id uint32) {
	if t := b.throngOf(s); t != nil {
		t.part(b.grids.ranks[id])
		s.count--
		if s.count <= smallCrowd || len(t.line) > 2*int(s.count) {
			l.closeThrong(b, s)
		}
		return
	}
	c := &l.crowds[s.crowd-1]
	last := len(c.list) - 1
	first, searched := last+1-int(s.count), 0
	if c.list[last].ID() == id {
		c.list = c.list[:last]
	} else if c.list[first].ID() != id {
		if b.isLent(s.crowd, first) {
			b.rewrite(s.crowd, c, c.list)
			b.longSearches = 0 // a throng would not last until the next leave
		}
		members := c.list[first:]
		searched = slices.IndexFunc(members, func(e ecs.Entity) bool { return e.ID() == id })
		copy(members[1:], members[:max(searched, 0)])
	}
	s.count--
	if s.count&(s.count-1) == 0 { // so that a crowd's leaving takes linear time
		l.abridgeTrail(b, s)
	}
	if searched > 2*smallCrowd {
		l.noteLongSearch(b, s)
	}
}
