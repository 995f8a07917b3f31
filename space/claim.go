package space

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// Claim asks to move row i's entity to a cell of the grid K. A job's claims are
// settled together, after its other commands.
//
// A cell takes as many as it had room for before any of them moved. They are
// drawn by a fair lot, which depends on the seed, the system's name, the step (or
// frame) and the entity, and never on the row. They arrive in the order of the
// lot, and join the grid as by [Grid.Move] if they were not on it. The others stay.
//
// A row's last claim counts, on whichever grid. One by an entity that is dead by
// then, for its own cell or for a cell outside the lattice does nothing. Claim
// panics, which fails the job, if the scene has no such grid.
func Claim[K any](j *phases.Job, i int, to Cell) {
	tile := seam.Open(j)
	t, _ := tile.Late.(*claimTile)
	if t == nil || uint(i) >= uint(len(t.claims)) {
		t = claimsOf[K](tile, i)
	} else if _, ok := t.grid.(*Grid[K]); !ok {
		t = claimsOf[K](tile, i)
	}
	c := claim{int32(to.Y*t.width + to.X), t.number}
	if uint(to.X) >= uint(t.width) || uint(to.Y) >= uint(t.height) {
		c.to = nowhere
	}
	t.claims[i] = c
}

// A claim is a row's last.
type claim struct {
	to   int32  // the index of a cell, or nowhere
	grid uint32 // one more than an index in the tile's layers, or 0 for no claim
}

// A claimTile is the claims of some rows of a table, which one worker takes at a time.
type claimTile struct {
	settlement *settlement
	table      *store.Table
	lo         int          // its first row
	claims     []claim      // by row
	entities   []ecs.Entity // by row, as the job saw them
	layers     []*layer     // the grids that its rows have named

	// These describe the grid of the latest claim.
	grid          any
	number        uint32
	width, height int

	// These are the settlement's.
	first       uint32 // the number of its first bid
	bids        []bid
	ahead       stretch      // the cells to read before each pass
	cells       []Cell       // the components in its rows, as far as the table still has those
	present     []ecs.Entity // who is in those rows, if any have moved
	filled      int          // how many more cells it has filled than emptied
	anyNewcomer bool
	newcomers   []int32 // the rows whose entities have won a cell on a grid that they were not on
	waiting     []waiting
}

// claimsOf returns the claims of a tile, ready for one by row i on the grid K.
func claimsOf[K any](tile *exec.Tile, i int) *claimTile {
	tile.JobRow(i)
	g, _ := tile.Store().Resource(reflect.TypeFor[Grid[K]]()).(*Grid[K])
	if g == nil || g.binding.Load() == nil {
		panic(fmt.Sprintf("space: the scene has no grid of %v; add one first with space.AddGrid[%[1]v]", reflect.TypeFor[K]()))
	}
	t, _ := tile.Late.(*claimTile)
	if t == nil {
		t = g.binding.Load().grids.settlement.begin(tile)
	}
	if !slices.Contains(t.layers, &g.layer) {
		t.layers = append(t.layers, &g.layer)
	}
	t.grid, t.number = g, uint32(slices.Index(t.layers, &g.layer)+1)
	t.width, t.height = g.lattice.Width, g.lattice.Height
	return t
}

// begin gives a tile empty claims, in the memory that a tile of its number had before.
func (s *settlement) begin(tile *exec.Tile) *claimTile {
	s.keeping.Lock()
	s.kept = lengthened(s.kept, tile.Number+1)
	if s.kept[tile.Number] == nil {
		s.kept[tile.Number] = &claimTile{settlement: s}
	}
	t := s.kept[tile.Number]
	s.keeping.Unlock()

	rows := tile.Hi - tile.Lo
	t.table, t.lo, t.layers, t.newcomers = tile.Table, tile.Lo, t.layers[:0], t.newcomers[:0]
	t.claims, t.entities = lengthened(t.claims[:0], rows), append(t.entities[:0], tile.Entities()...)
	tile.SetLate(t)
	return t
}

// Settle implements exec.Late.
func (t *claimTile) Settle(job *exec.Settling) { t.settlement.settle(job) }
