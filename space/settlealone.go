package space

import (
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
)

// bidAlone is the first pass on a grid with one place in a cell. Such a grid has no
// crowds, so until moveAlone a slot's crowd holds the number of the best bid for it.
func (s *settlement) bidAlone(t *claimTile) {
	s.makeBids(t, wonFirst)
	for i := range t.bids {
		b := &t.bids[i]
		best := &s.layer.slots[b.to].crowd
		for rival := uint32(0); ; rival = atomic.LoadUint32(best) {
			if rival != 0 && s.lot(&s.bids[rival]) < s.lot(b) {
				b.outcome = lost
				break
			}
			if atomic.CompareAndSwapUint32(best, rival, t.first+uint32(i)) {
				if rival != 0 {
					s.bids[rival].outcome = lost
				}
				break
			}
		}
	}
}

// moveAlone makes the winners' moves. A cell that anyone bids for was empty, so no
// two moves touch the same cell.
func (s *settlement) moveAlone(t *claimTile) {
	l := s.layer
	for i := range t.bids {
		b := &t.bids[i]
		if b.outcome == lost {
			continue
		}
		l.slots[b.to] = slot{only: [1]ecs.Entity{b.entity}, count: 1}
		if b.from == nowhere {
			t.filled++
			continue
		}
		l.slots[b.from].count = 0
		*s.cellOf(t, b) = l.lattice.cell(int(b.to))
	}
	s.notePlaces(t)
}
