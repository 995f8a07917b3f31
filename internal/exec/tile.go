package exec

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// Tile is the rows that a worker is at, and the call that it is making on them.
// Each worker has one for as long as it lives. Row numbers count from Lo.
type Tile struct {
	// Face is the *phases.Rows that wraps the tile, once there is one.
	Face any
	// Scratch is package components', for the neighbour lists that the worker hands out.
	Scratch any

	Call     *Call
	Table    *store.Table
	Lo, Hi   int    // the rows of the table that the tile has
	Number   int    // its place among the tiles of the batch, which are in canonical order
	Calls    uint64 // counts the calls that the worker has begun, on all tiles
	Walks    store.Walks
	Commands store.Commands
	Late     Late // nil until SetLate

	x        *Executor
	columns  []column.Column
	lates    []numberedLate         // of the tiles that the worker has done in this batch
	entities []store.Entity         // those of all rows, or empty
	copied   []store.Entity         // the memory for them, if the table has no listing
	nearby   rowCache[store.Entity] // those of some rows, for a func that does not ask for all
	named    []namedSpawn
	random   rowStreams
	sources  []source // the types that Get and Optional were asked for in this batch

	// These are by row of the tile, and empty until a row needs them.
	gone   []uint64 // a bit for each row that has been despawned
	spawns []rowSpawns
}

// Store returns the scene, which is read only.
func (t *Tile) Store() *store.Store { return t.x.store }

// Column returns the tile's part of the call's n-th column.
func Column[C any](t *Tile, n int) []C { return column.Slice[C](&t.columns[n], t.Lo, t.Hi) }

// Entities returns the entity of each row.
func (t *Tile) Entities() []store.Entity {
	if len(t.entities) == 0 {
		if !t.Call.wantsEntities.Load() {
			t.Call.wantsEntities.Store(true)
		}
		t.copied = slices.Grow(t.copied[:0], t.Hi-t.Lo)
		t.entities = t.copied[: t.Hi-t.Lo : t.Hi-t.Lo]
		t.Table.CopyEntities(t.entities, t.Lo)
	}
	return t.entities
}

// Entity returns the entity in row i.
func (t *Tile) Entity(i int) store.Entity {
	if uint(i) < uint(len(t.entities)) {
		return t.entities[i]
	}
	if t.nearby.has(i) {
		return t.nearby.at(i)
	}
	row := t.tableRow(i)
	block := t.nearby.miss(i, t.Hi-row)
	if block == nil {
		return t.Table.Entity(row)
	}
	t.Table.CopyEntities(block, row)
	return block[0]
}

// tableRow returns where in the table row i is.
func (t *Tile) tableRow(i int) int {
	if uint(i) >= uint(t.Hi-t.Lo) {
		panic(rowError{i, t.Hi - t.Lo})
	}
	return t.Lo + i
}

type rowError struct{ row, rows int }

func (e rowError) Error() string {
	return fmt.Sprintf("phases: row %d is outside the %d rows that the system was given; use an index of its slices", e.row, e.rows)
}

// JobRow returns where in the table row i is, for a command that it gives.
func (t *Tile) JobRow(i int) int {
	if !t.Call.IsJob {
		panic("phases: only a job can give commands; make the system with Job1 to Job6")
	}
	return t.tableRow(i)
}

// Despawn adds the command to remove the entity in row i.
func (t *Tile) Despawn(i int) {
	e := t.Entity(i)
	if t.Call.IsJob {
		t.Commands.Despawn(t.Lo+i, e)
		return
	}
	if len(t.gone) == 0 {
		t.gone = zeros(t.gone, (t.Hi-t.Lo+63)/64)
	}
	if word, bit := &t.gone[i/64], uint64(1)<<(i%64); *word&bit == 0 {
		*word |= bit
		t.Commands.Despawn(t.Call.place, e)
	}
}

// zeros returns n zero values, in the memory of s if they fit.
func zeros[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
