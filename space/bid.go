package space

import (
	"math/bits"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
)

// A bid is a living entity's claim for another cell, which has room.
type bid struct {
	entity   ecs.Entity
	to, from int32  // indexes of cells; from is nowhere for a newcomer to the grid
	next     uint32 // the number of the next bid in the cell's chain, or 0
	row      int32  // in its tile
	outcome  outcome
}

type outcome uint8

const (
	lost     outcome = iota
	won              // after another
	wonFirst         // and next leads to the others who have won, in the order of the lot
)

// lot returns a bid's number in the draw, where the lowest wins. No two are equal.
func (s *settlement) lot(b *bid) uint64 {
	// These are rounds of SplitMix64's finaliser. Users' recorded results depend on them.
	x := uint64(b.entity.Generation())<<32 | uint64(b.entity.ID())
	for _, key := range [...]uint64{s.job.Key, ^s.job.Key} {
		x += key
		x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
		x = (x ^ x>>27) * 0x94D049BB133111EB
		x ^= x >> 31
	}
	return x
}

// makeBids makes bids of the tile's claims.
func (s *settlement) makeBids(t *claimTile, presumed outcome) {
	l := s.layer
	t.bids, t.filled, t.anyNewcomer = nil, 0, false
	grid := uint32(slices.Index(t.layers, l) + 1)
	if grid == 0 {
		return
	}
	s.findCells(t)
	bids, allKnown := s.bids[t.first:][:0:len(t.claims)], true
	for lo := 0; lo < len(t.claims); lo += 64 {
		for rows := l.withRoom(t.claims[lo:min(lo+64, len(t.claims))], grid); rows != 0; rows &= rows - 1 {
			row := int32(lo + bits.TrailingZeros64(rows))
			e, to := t.entities[row], t.claims[row].to
			from := int32(nowhere)
			switch stands := t.holds(row, s.rowsMoved); {
			case stands && l.holdsAlone(t.cells[row], e):
				from = int32(l.lattice.index(t.cells[row]))
			case s.rowsMoved && !stands && !s.store.Alive(e):
				continue
			}
			bids = bids[:len(bids)+1]
			b := &bids[len(bids)-1]
			b.entity, b.to, b.from, b.row, b.outcome = e, to, from, row, presumed
			allKnown = allKnown && from != nowhere && from != to
		}
	}
	t.bids = bids
	if allKnown {
		return
	}
	// Ids lie anywhere. In a loop of their own, the misses of these reads overlap.
	for i := range bids {
		if b := &bids[i]; b.from == nowhere {
			b.from = int32(l.placeOf(b.entity))
		}
	}
	t.bids = slices.DeleteFunc(bids, func(b bid) bool { return b.from == b.to })
	t.anyNewcomer = slices.ContainsFunc(t.bids, func(b bid) bool { return b.from == nowhere })
}

// notePlaces records the new cells of the tile's winners, but for newcomers. Ids lie
// anywhere, and in a loop of their own the misses of these writes overlap.
func (s *settlement) notePlaces(t *claimTile) {
	places := s.layer.places
	for i := range t.bids {
		if b := &t.bids[i]; b.outcome != lost && b.from != nowhere {
			places[b.entity.ID()] = uint32(b.to + 1)
		}
	}
}

// withRoom returns a bit for each of up to 64 claims, which is set if it is for a cell
// of this grid that has room. That cannot be predicted, so no branch depends on it.
func (l *layer) withRoom(claims []claim, grid uint32) (set uint64) {
	slots, most := l.slots, uint64(l.capacity-1) // which makes no limit the highest
	for i, c := range claims {
		if c.grid == grid && uint(c.to) < uint(len(slots)) {
			_, full := bits.Sub64(most, uint64(slots[c.to].count), 0)
			set |= (full ^ 1) << (i & 63)
		}
	}
	return set
}

// holdsAlone reports whether e is alone in c. If rows are sorted by cell, that is
// a quicker way to e's place than by its id.
func (l *layer) holdsAlone(c Cell, e ecs.Entity) bool {
	if uint(c.X) >= uint(l.lattice.Width) || uint(c.Y) >= uint(l.lattice.Height) {
		return false
	}
	s := &l.slots[c.Y*l.lattice.Width+c.X]
	return s.only[0] == e && s.count == 1 && s.crowd == 0
}

// findCells finds the Cell column of the tile's rows, and who is in those rows now.
func (s *settlement) findCells(t *claimTile) {
	t.cells = nil
	if !t.table.Has(s.cell) {
		return
	}
	if cells := t.table.Rest(s.cell, t.lo, len(t.claims)); cells.Rows > 0 {
		t.cells = column.All[Cell](cells)
		if s.rowsMoved {
			t.present = slices.Grow(t.present[:0], cells.Rows)[:cells.Rows]
			t.table.CopyEntities(t.present, t.lo)
		}
	}
}

// holds reports whether t.cells has the component of the entity that claimed from a row.
func (t *claimTile) holds(row int32, rowsMoved bool) bool {
	return int(row) < len(t.cells) && (!rowsMoved || t.present[row] == t.entities[row])
}

// cellOf returns the component of a bidder that is on the grid.
func (s *settlement) cellOf(t *claimTile, b *bid) *Cell {
	if t.holds(b.row, s.rowsMoved) {
		return &t.cells[b.row]
	}
	return column.As[Cell](s.store.Cell(b.entity, s.cell))
}
