package space

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/store"
)

// A settlement decides a job's claims and makes the moves, in passes over the job's
// tiles. The first pass chains the claims for each cell. The chains' order depends on
// the workers' timing, so nothing but the lot may decide between their members.
//
// A scene keeps one, so that steady steps allocate nothing.
type settlement struct {
	store *store.Store

	keeping sync.Mutex
	kept    []*claimTile // by the number of the executor's tile

	job       *exec.Settling
	tiles     []*claimTile // the job's, in the order of their rows
	rowsMoved bool         // since the job saw them

	layer *layer // the grid whose claims are being settled
	cell  *store.Component
	bids  []bid // a place for each row, and one before them that ends a chain

	// heads holds, by cell, base plus the number of the latest bid for it. Lower
	// values are left from earlier settlements, which spares clearing them.
	heads []uint32
	base  uint32

	pass    func(s *settlement, t *claimTile)
	runPass func(lo, hi int) // a method, bound once
	emptied []bool           // by crowd; see leaveCells
}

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

func (s *settlement) settle(job *exec.Settling) {
	s.job, s.tiles, s.cell = job, s.tiles[:0], s.store.Register(reflect.TypeFor[Cell]())
	rows := 0
	for _, late := range job.Tiles {
		t := late.(*claimTile)
		s.tiles, t.first = append(s.tiles, t), uint32(rows+1)
		rows += len(t.claims)
	}
	s.bids = slices.Grow(s.bids[:0], rows+1)[:rows+1]
	s.settleGrids()
	// Only now, because one who leaves another grid must not make room for the claims there.
	for _, t := range s.tiles {
		s.admitNewcomers(t)
	}
}

func (s *settlement) settleGrids() {
	s.rowsMoved = s.store.BeginReadOnly() != s.job.Version
	defer s.store.EndReadOnly()
	var few [4]*layer
	settled := few[:0]
	for _, t := range s.tiles {
		for _, l := range t.layers {
			if !slices.Contains(settled, l) && l.binding.Load() != nil {
				settled = append(settled, l)
				s.settleGrid(l)
			}
		}
	}
}

func (s *settlement) settleGrid(l *layer) {
	s.layer = l
	s.heads = lengthened(s.heads, len(l.slots))
	if span := uint32(len(s.bids)); s.base > ^uint32(0)-span {
		clear(s.heads)
		s.base = 0
	}
	s.eachTile((*settlement).placeBids)
	if l.capacity == 1 {
		s.eachTile((*settlement).moveAlone)
	} else {
		s.moveCrowds()
	}
	s.base += uint32(len(s.bids))
	s.account()
}

// eachTile runs a pass, on the workers if it has enough to do.
func (s *settlement) eachTile(pass func(s *settlement, t *claimTile)) {
	const worthWorkers = 8192
	if s.runPass == nil {
		s.runPass = func(lo, hi int) {
			for _, t := range s.tiles[lo:hi] {
				s.pass(s, t)
			}
		}
	}
	s.pass = pass
	if len(s.bids) < worthWorkers {
		s.runPass(0, len(s.tiles))
		return
	}
	s.job.Parallel(len(s.tiles), s.runPass)
}

// placeBids makes bids of the tile's claims, and chains each to the others for its cell.
func (s *settlement) placeBids(t *claimTile) {
	l := s.layer
	t.bids, t.filled, t.anyNewcomer = nil, 0, false
	grid := uint32(slices.Index(t.layers, l) + 1)
	if grid == 0 {
		return
	}
	bids, n := s.bids[t.first:][:len(t.claims)], 0
	slots, capacity := l.slots, uint64(l.capacity-1) // which makes no limit the highest
	for row, c := range t.claims {
		if c.grid != grid || uint(c.to) >= uint(len(slots)) {
			continue
		}
		// Whether there is room cannot be predicted, so no branch depends on it.
		bids[n].row = int32(row)
		hasRoom := 0
		if uint64(slots[c.to].count) <= capacity {
			hasRoom = 1
		}
		n += hasRoom
	}
	s.findCells(t)
	t.bids, n = bids[:n], 0
	for i := range t.bids {
		row := t.bids[i].row
		e, b := t.entities[row], &t.bids[n]
		b.entity, b.to, b.row, b.outcome = e, t.claims[row].to, row, lost
		if int(row) < len(t.cells) && t.holds(row, s.rowsMoved) && l.holdsAlone(t.cells[row], e) {
			b.from = int32(l.lattice.index(t.cells[row]))
		} else if s.store.Alive(e) {
			b.from = int32(l.placeOf(e))
			t.anyNewcomer = t.anyNewcomer || b.from == nowhere
		} else {
			continue
		}
		if b.from != b.to {
			n++
		}
	}
	t.bids = bids[:n]
	for i := range t.bids {
		b := &t.bids[i]
		b.next = max(atomic.SwapUint32(&s.heads[b.to], s.base+t.first+uint32(i)), s.base) - s.base
	}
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

// holds reports whether a row that the table still has belongs to the entity that claimed from it.
func (t *claimTile) holds(row int32, rowsMoved bool) bool {
	return !rowsMoved || t.present[row] == t.entities[row]
}

// cellOf returns the component of a bidder that is on the grid.
func (s *settlement) cellOf(t *claimTile, b *bid) *Cell {
	if int(b.row) < len(t.cells) && t.holds(b.row, s.rowsMoved) {
		return &t.cells[b.row]
	}
	return column.As[Cell](s.store.Cell(b.entity, s.cell))
}

// moveAlone draws the lots and makes the moves on a grid with one place in a cell. A
// cell that anyone bids for was empty, so no two moves touch the same cell.
func (s *settlement) moveAlone(t *claimTile) {
	l := s.layer
	for i := range t.bids {
		b := &t.bids[i]
		head := s.heads[b.to] - s.base
		if (head != t.first+uint32(i) || b.next != 0) && !s.beatsChain(b, head) {
			continue
		}
		b.outcome = wonFirst
		l.slots[b.to] = slot{only: [1]ecs.Entity{b.entity}, count: 1}
		if b.from == nowhere {
			t.filled++
			continue
		}
		l.slots[b.from].count = 0
		l.places[b.entity.ID()] = uint32(b.to + 1)
		*s.cellOf(t, b) = l.lattice.cell(int(b.to))
	}
}

// beatsChain reports whether no bid of a chain has a lower lot than b. Most meet
// one soon, so all n bids of a chain together take about n log n steps.
func (s *settlement) beatsChain(b *bid, head uint32) bool {
	own := s.lot(b)
	for number := head; number != 0; number = s.bids[number].next {
		if other := &s.bids[number]; other != b && s.lot(other) < own {
			return false
		}
	}
	return true
}

// account brings the grid's counts of empty cells up to date, and marks the claims of newcomers that have won.
func (s *settlement) account() {
	l, bids := s.layer, 0
	for _, t := range s.tiles {
		l.occupied, bids = l.occupied+t.filled, bids+len(t.bids)
		for i := 0; t.anyNewcomer && i < len(t.bids); i++ {
			if b := &t.bids[i]; b.from == nowhere && b.outcome != lost {
				t.newcomers = append(t.newcomers, b.row)
			}
		}
	}
	v := l.vacancies.Load()
	if v == nil || bids > len(l.slots)/(2*cellsPerBlock) { // counting all anew is quicker
		l.vacancies.Store(nil)
		return
	}
	for _, t := range s.tiles {
		for _, b := range t.bids {
			v.recount(l.slots, int(b.to))
			v.recount(l.slots, int(max(b.from, 0)))
		}
	}
}

// admitNewcomers completes the moves of those who have been put in a cell of a grid that they were not on.
func (s *settlement) admitNewcomers(t *claimTile) {
	slices.Sort(t.newcomers)
	for _, row := range t.newcomers {
		c, e := t.claims[row], t.entities[row]
		l := t.layers[c.grid-1]
		l.binding.Load().grids.release(e)
		l.setPlace(e, int(c.to))
		*column.As[Cell](s.store.Add(e, s.cell)) = l.lattice.cell(int(c.to))
	}
}
