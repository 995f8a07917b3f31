package space

import (
	"math/bits"

	"github.com/tactus/tactus/ecs"
)

// A loan is the part of a crowd's list that Grid.At has handed out. Until the
// system returns, a loop may be reading it, so a change goes to a copy.
type loan struct {
	end     int    // the length of the list then
	systems uint64 // the store's count of systems that had returned
}

// lend returns who is in a cell, in memory that no later change of this system touches.
// The next to arrive overwrites a slot, so one who has no crowd is copied to lone.
func (l *layer) lend(c Cell, lone *[1]ecs.Entity) []ecs.Entity {
	if !l.lattice.Contains(c) {
		return nil
	}
	index := l.lattice.index(c)
	if l.mayHaveLost() {
		l.dropLost(index)
	}
	s := &l.slots[index]
	if s.crowd == 0 {
		*lone = s.only
		return lone[:s.count:s.count]
	}
	return l.lendCrowd(index)
}

func (l *layer) lendCrowd(index int) []ecs.Entity {
	b, s := l.binding.Load(), &l.slots[index]
	if b == nil || b.store.ReadOnly() {
		return l.at(index)
	}
	b.lending.Lock()
	defer b.lending.Unlock()
	l.closeThrong(b, s)
	b.loans = lengthened(b.loans, len(l.crowds))
	if end := len(l.crowds[s.crowd-1].list); !b.isLent(s.crowd, end-1) {
		b.loans[s.crowd-1] = loan{end, b.store.SystemsReturned()}
	}
	return l.at(index)
}

// isLent reports whether a loop may be reading a crowd's list at index i or later.
func (b *binding) isLent(number uint32, i int) bool {
	return int(number) <= len(b.loans) && i < b.loans[number-1].end && b.loans[number-1].systems == b.store.SystemsReturned()
}

// rewrite makes a crowd's list a copy of entities, which may be a part of it, in memory that is not lent.
func (b *binding) rewrite(number uint32, c *crowd, entities []ecs.Entity) {
	switch {
	case b.isLent(number, 0):
		b.loans[number-1] = loan{}
		c.list = b.grids.lists.exchange(c.list, len(entities)+1, b.store.SystemsReturned())
	case cap(c.list) > 8*len(entities)+maxPooledList:
		c.list = nil
	}
	c.list = append(c.list[:0], entities...)
}

// A list with room for more than this is left to the collector.
const (
	listClasses   = 9
	maxPooledList = 1 << (listClasses - 1)
)

// listPool reuses the lists that were lent, so that a steady step allocates nothing.
type listPool struct {
	free    [listClasses][][]ecs.Entity // by the logarithm of their capacity
	lent    [][]ecs.Entity              // free once the system returns
	systems uint64                      // as in a loan, for all of lent
}

// exchange takes a list that is lent, and returns another with room for n.
func (p *listPool) exchange(old []ecs.Entity, n int, systems uint64) []ecs.Entity {
	const mostLists = 1 << 14 // of lent and of each class: outside a runtime no system ever returns
	if p.systems != systems {
		for _, list := range p.lent {
			if free := &p.free[bits.Len(uint(cap(list)))-1]; len(*free) < mostLists {
				*free = append(*free, list)
			}
		}
		clear(p.lent)
		p.lent, p.systems = p.lent[:0], systems
	}
	if cap(old) <= maxPooledList && len(p.lent) < mostLists {
		p.lent = append(p.lent, old)
	}
	if n > maxPooledList {
		return nil
	}
	least := bits.Len(uint(max(n, 4) - 1))
	for class := least; class < listClasses; class++ {
		if free := p.free[class]; len(free) > 0 {
			p.free[class] = free[:len(free)-1]
			return free[len(free)-1]
		}
	}
	return make([]ecs.Entity, 0, 1<<least)
}
