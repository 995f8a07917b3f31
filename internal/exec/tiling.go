package exec

import "time"

const (
	// tileBytes is how much a group of systems touches in one tile. It leaves a
	// quarter of a 32 KiB L1 cache for everything else. When reading ahead, it
	// must hold the next tile too.
	tileBytes          = 24 << 10
	readAheadTileBytes = 9 << 10
	streamBytes        = 16 // a row's entity and its random stream
	minTileRows        = 32
	rowMultiple        = 16 // so that tiles start on cache lines, and kernels have no tails

	// A worker takes tiles in strips, so that it goes through memory in long forward
	// runs; they are short enough for the workers to finish together.
	maxStripTiles   = 64
	stripsPerWorker = 32

	// Waking the workers costs more than it saves on fewer rows than this,
	// unless the batch is known to take as long as heavyBatch.
	parallelRows = 10_000
	heavyBatch   = 100 * time.Microsecond
	heavyTile    = 20 * time.Microsecond // heavy rows are cut into tiles of about this long

	// Light batches are timed this rarely, so that the clock costs them nothing.
	timingPeriod = 64
)

// bounds is where a tile lies: rows lo to hi of one table.
type bounds struct {
	table, lo, hi int32
}

// tiling is how the current batch is cut.
type tiling struct {
	tableList

	tiles      []bounds
	size       int  // the rows of a full tile
	stripTiles int  // the tiles of a full strip
	readAhead  bool // each call prefetches a piece of the next tile
	timed      bool // worker 0 times its share, to learn the batch's pace
}

// cut cuts the tables that the batch touches, and returns how many workers should share them.
func (x *Executor) cut() (workers int) {
	g, b := &x.tiling, &x.batch
	size, spread := x.chooseTiles()
	g.tiles, g.size = g.tiles[:0], size
	for i, t := range g.tables {
		if !b.touches(i) {
			continue
		}
		for lo, rows := 0, t.Len(); lo < rows; lo += size {
			g.tiles = append(g.tiles, bounds{table: int32(i), lo: int32(lo), hi: int32(min(lo+size, rows))})
		}
	}
	workers = 1
	if spread {
		workers = max(min(x.Pool.Width(), len(g.tiles)), 1)
	}
	g.stripTiles = 1
	if strips := workers * stripsPerWorker; len(g.tiles) > strips {
		g.stripTiles = min(len(g.tiles)/strips, maxStripTiles)
	}
	return workers
}

func (g *tiling) strips() int { return (len(g.tiles) + g.stripTiles - 1) / g.stripTiles }

func (b *batch) touches(table int) bool {
	for _, f := range b.funcs {
		if f.offsets[table] >= 0 {
			return true
		}
	}
	return false
}

// chooseTiles returns the rows of a tile, and whether to use more than one worker.
func (x *Executor) chooseTiles() (size int, spread bool) {
	const wholeTable = 1 << 30
	g, b := &x.tiling, &x.batch
	rows, rowCalls, rowBytes := 0, 0, max(b.rowBytes, 1)
	for _, f := range b.funcs {
		if f.wantsEntities.Load() {
			rowBytes = b.rowBytes + streamBytes
		}
		rows, rowCalls = max(rows, f.matched), rowCalls+f.matched*f.queued
	}
	first := b.funcs[0]
	cost := first.pace.perRowCall * float64(rowCalls)
	heavy := cost >= float64(heavyBatch)
	alone := x.Pool.Width() == 1
	g.timed = !alone && rows > 0 && first.pace.due(heavy)
	spread = !alone && (rows >= parallelRows || heavy || x.TileRows > 0)

	g.readAhead = !x.Serial && len(b.calls) >= readAheadCalls &&
		rowBytes <= readAheadRowBytes && int64(rows)*int64(rowBytes) >= readAheadBytes

	switch {
	case first.Reducer != nil:
		return blockRows, spread
	case x.Serial:
		return wholeTable, false
	case x.TileRows > 0:
		return x.TileRows, spread
	}
	budget := tileBytes
	if g.readAhead {
		budget = readAheadTileBytes
	}
	size = max(minTileRows, budget/rowBytes/rowMultiple*rowMultiple)
	if heavy && spread {
		size = min(size, max(1, int(float64(heavyTile)/cost*float64(rows))))
		if size > rowMultiple {
			size -= size % rowMultiple
		}
	}
	return size, spread
}

// pace is the measured cost of the batches that start with one system.
type pace struct {
	perRowCall float64 // nanoseconds; the lesser of the last two, so one hiccup changes nothing
	last       float64 // the latest measurement
	batches    uint
}

// due reports whether this batch should be timed.
func (p *pace) due(heavy bool) bool {
	p.batches++
	return heavy || p.batches <= 2 || p.batches%timingPeriod == 0
}

func (p *pace) record(took time.Duration, rowCalls int) {
	if rowCalls > 0 {
		now := float64(took) / float64(rowCalls)
		p.perRowCall, p.last = min(now, p.last), now
	}
}
