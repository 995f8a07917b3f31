package space

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/store"
)

// A settlement decides a job's claims and makes the moves, in passes over the job's
// tiles. No result depends on which worker takes a tile, or when.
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
	bids  []bid // a place for each row, after the one with the number 0, which stands for none

	// These are for grids whose cells hold several. heads has, by cell, base plus the number
	// of the latest bid for it. Lower values are left from before, which spares clearing them.
	heads   []uint32
	base    uint32
	emptied []bool // by crowd: whether all its members have just left

	pass    func(s *settlement, t *claimTile)
	runPass func(lo, hi int) // a method, bound once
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
	for _, t := range s.tiles {
		t.ahead = unknown
	}
	if l.capacity == 1 {
		s.eachTile((*settlement).bidAlone)
		s.eachTile((*settlement).moveAlone)
	} else {
		s.moveCrowds()
	}
	s.account()
}

// eachTile runs a pass, on the workers if it has enough to do.
func (s *settlement) eachTile(pass func(s *settlement, t *claimTile)) {
	const worthWorkers = 8192
	if s.runPass == nil {
		s.runPass = func(lo, hi int) {
			reached := 0
			for _, t := range s.tiles[lo:hi] {
				if t.ahead == unknown {
					t.ahead = t.widen(s.layer, reached)
					reached = t.ahead.hi
				}
				s.readAhead(t.ahead)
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
