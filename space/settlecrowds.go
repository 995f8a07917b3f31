package space

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
)

// moveCrowds draws the lots and makes the moves on a grid whose cells hold several.
// In each pass one worker has a cell to itself. Only the crowds' numbers, which are
// in hashes, are given out on one goroutine.
func (s *settlement) moveCrowds() {
	l := s.layer
	s.heads = lengthened(s.heads, len(l.slots))
	span := uint32(len(s.bids))
	if s.base > math.MaxUint32-span {
		clear(s.heads)
		s.base = 0
	}
	s.eachTile((*settlement).chainBids)
	s.eachTile((*settlement).drawLots)
	s.eachTile((*settlement).notePlaces)
	s.emptied = lengthened(s.emptied, len(l.crowds))
	s.eachTile((*settlement).leaveCells)
	for i := range s.emptied[:len(l.crowds)] {
		if s.emptied[i] {
			l.spare, s.emptied[i] = append(l.spare, uint32(i+1)), false
		}
	}
	s.eachTile((*settlement).enterCells)
	for _, t := range s.tiles {
		for i := range t.waiting {
			t.waiting[i].crowd = l.takeCrowd()
		}
	}
	s.eachTile((*settlement).formCrowds)
	s.base += span
}

// chainBids chains each of the tile's bids to the others for its cell. The order of
// a chain depends on the workers' timing, so only the lot may decide between its bids.
func (s *settlement) chainBids(t *claimTile) {
	s.makeBids(t, lost)
	for i := range t.bids {
		b := &t.bids[i]
		b.next = max(atomic.SwapUint32(&s.heads[b.to], s.base+t.first+uint32(i)), s.base) - s.base
	}
}

// drawn is a bid with its lot.
type drawn struct {
	lot    uint64
	number uint32
}

// drawLots decides the chains whose heads are in the tile.
func (s *settlement) drawLots(t *claimTile) {
	for i := range t.bids {
		b, number := &t.bids[i], t.first+uint32(i)
		if s.heads[b.to]-s.base != number {
			continue
		}
		if b.next == 0 {
			b.win(wonFirst, 0)
			continue
		}
		var few [16]drawn
		chain := few[:0]
		for ; number != 0; number = s.bids[number].next {
			chain = append(chain, drawn{s.lot(&s.bids[number]), number})
		}
		slices.SortFunc(chain, func(a, b drawn) int { return cmp.Compare(a.lot, b.lot) })
		next := uint32(0)
		for _, d := range slices.Backward(chain[1:min(len(chain), s.layer.room(int(b.to)))]) {
			s.bids[d.number].win(won, next)
			next = d.number
		}
		s.bids[chain[0].number].win(wonFirst, next)
	}
}

func (b *bid) win(o outcome, next uint32) { b.outcome, b.next = o, next }

// leaveCells sets the winners' components. The first worker to come to a cell takes out all who leave it.
func (s *settlement) leaveCells(t *claimTile) {
	l, taken := s.layer, s.base+uint32(len(s.bids))
	for i := range t.bids {
		b := &t.bids[i]
		if b.outcome == lost || b.from == nowhere {
			continue
		}
		*s.cellOf(t, b) = l.lattice.cell(int(b.to))
		if atomic.SwapUint32(&s.heads[b.from], taken) == taken {
			continue
		}
		from := &l.slots[b.from]
		if from.crowd != 0 {
			c := &l.crowds[from.crowd-1]
			staying := c.list[:0]
			for _, e := range c.list[len(c.list)-int(from.count):] {
				if l.placeOf(e) == int(b.from) {
					staying = append(staying, e)
				}
			}
			c.list, from.count = staying, uint32(len(staying))
			if len(staying) > 0 {
				continue
			}
			s.emptied[from.crowd-1] = true
		}
		from.count, from.crowd = 0, 0
		t.filled--
	}
}

// waiting is the first winner of a cell that needs a crowd, and the number of that crowd.
type waiting struct{ bid, crowd uint32 }

// enterCells puts the winners in their cells, unless that takes a new crowd.
func (s *settlement) enterCells(t *claimTile) {
	t.waiting = t.waiting[:0]
	for i := range t.bids {
		b := &t.bids[i]
		if b.outcome != wonFirst {
			continue
		}
		to, number := &s.layer.slots[b.to], t.first+uint32(i)
		if to.count == 0 {
			to.only[0], to.count, number = b.entity, 1, b.next
			t.filled++
		}
		if to.crowd != 0 {
			s.joinAll(to, number)
		} else if number != 0 {
			t.waiting = append(t.waiting, waiting{bid: number})
		}
	}
}

func (s *settlement) formCrowds(t *claimTile) {
	for _, w := range t.waiting {
		to, c := &s.layer.slots[s.bids[w.bid].to], &s.layer.crowds[w.crowd-1]
		to.crowd, c.list = w.crowd, append(c.list[:0], to.only[0])
		s.joinAll(to, w.bid)
	}
}

// joinAll adds a chain of winners to a cell's crowd, which loses its trail.
func (s *settlement) joinAll(to *slot, number uint32) {
	c := &s.layer.crowds[to.crowd-1]
	list := c.list
	if trail := len(list) - int(to.count); trail > 0 {
		list = list[:copy(list, list[trail:])]
	}
	for ; number != 0; number = s.bids[number].next {
		list = append(list, s.bids[number].entity)
	}
	c.list, to.count = list, uint32(len(list))
}
