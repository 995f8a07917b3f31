package exec

import (
	"slices"

	"github.com/tactus/tactus/internal/column"
)

// The first calls on a tile wait for memory, and the rest leave it idle. So in a
// long batch over a large scene, each call first asks for a piece of the next tile.
const (
	readAheadCalls    = 4
	readAheadBytes    = 4 << 20 // smaller scenes come from a nearby cache anyway
	readAheadRowBytes = 64      // with wider rows, the smaller tiles cost more than is gained
)

// readAhead is a worker's place in the tile that it prefetches.
type readAhead struct {
	table   int32           // the table that columns lies in; -1 for none
	columns []column.Column // the columns that the batch touches, each once
	rows    int             // the rows of one piece
	column  int             // the index in columns of the next piece
	lo, end int             // the first row of the next piece; the end of the tile
}

// aim prepares to fetch the tile that follows t in its table.
func (a *readAhead) aim(b *batch, t bounds, tileRows int) {
	if a.table != t.table {
		a.table, a.columns = t.table, a.columns[:0]
		for _, f := range b.funcs {
			if f.offsets[t.table] >= 0 {
				a.add(f.found[f.offsets[t.table]:][:len(f.Columns)])
			}
		}
		pieces := max(len(b.calls)/max(len(a.columns), 1), 1)
		a.rows = (tileRows + pieces - 1) / pieces
	}
	a.column, a.lo, a.end = 0, int(t.hi), int(t.hi)
	if len(a.columns) > 0 {
		a.end = min(a.lo+tileRows, a.columns[0].Rows)
	}
}

func (a *readAhead) add(columns []column.Column) {
	for _, c := range columns {
		if c.Type.Bytes > 0 && !slices.Contains(a.columns, c) {
			a.columns = append(a.columns, c)
		}
	}
}

// fetch asks for the next piece.
func (a *readAhead) fetch() {
	a.columns[a.column].Prefetch(a.lo, a.rows)
	a.column++
	if a.column == len(a.columns) {
		a.column, a.lo = 0, a.lo+a.rows
	}
}

func (a *readAhead) reset() {
	clear(a.columns)
	a.table, a.lo, a.end = -1, 0, 0
}
