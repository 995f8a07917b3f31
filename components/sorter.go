package components

import (
	"math"
	"math/bits"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/phases"
)

// sorter rebuilds an [Index] by a stable counting sort in two passes, both on the
// workers. The first takes the rows piece by piece, and groups each piece by
// band, which is a range of cells. The second takes a band from every piece, and
// sorts it by cell. Either writes to a stretch of memory that fits the cache.
type sorter[T any] struct {
	ecs.Transient

	// These are of the last rebuild.
	index  *Index[T]
	finder *finder
	lists  *listCache[T]

	// These describe the rebuild that is under way.
	rowList
	store           *store.Store
	position, value *store.Component
	pieceRows       int
	pieces          int
	bands           int
	bandShift       int // a cell's number, shifted by this, is its band's

	grouped []Entry[T] // a piece has the same stretch here as it has of the rows
	cells   []uint32   // the cell of each of grouped
	homes   []uint32   // the cell of each row, or nowhere
	bounds  []uint32   // for each piece, where each band starts in grouped, and where the last ends

	pointers                        bool // T must not linger where nothing needs it
	groupPieces, sortBands, sortAll func(lo, hi int)
}

const (
	// A home is nowhere for a row that the index leaves out, and has the bit
	// adjusted for one whose position it changes.
	nowhere  = math.MaxUint32
	adjusted = 1 << 31

	// There are about as many bands as pieces, and the second pass visits every
	// pair of the two, so neither may be small or many.
	minPieceRows = 2048
	maxPieces    = 128

	// Scattered writes to cold memory wait for it one by one. So the loops that only
	// compute stop after this many rows, and fetch as much of what is written next.
	stint = 16

	// Up to this many rows fit the cache, so that one worker needs no first pass.
	mostAlone = 1 << 17

	cellsPerRow = 16 // cost as much to rebuild as one row
)

// rebuild uses the workers of c, unless that is nil.
func (z *sorter[T]) rebuild(x *Index[T], s *ecs.Scene, filters []ecs.Filter, c *phases.Context) {
	if z.groupPieces == nil {
		z.pointers = column.TypeOf(reflect.TypeFor[T]()).HoldsPointers
		z.groupPieces, z.sortBands, z.sortAll = each(z.group), each(z.sort), z.sortAlone
	}
	z.adopt(x)
	z.store = seam.Open(s)
	z.store.Begin()
	defer z.store.End()
	z.list(filters)
	z.plan()
	switch {
	case z.bands == 1 && z.pieces < 2:
		z.sortAlone(0, 1)
	case c != nil && z.store.Workers.Width() == 1 && z.rows <= mostAlone:
		c.Parallel(1, z.sortAll) // the profile counts it as work that more workers would share
	default:
		z.grouped, z.cells, z.bounds = resized(z.grouped, z.rows), resized(z.cells, z.rows), resized(z.bounds, z.pieces*(z.bands+1))
		share(c, z.pieces, z.groupPieces)
		z.makeRoom(z.before(z.bands))
		share(c, z.bands, z.sortBands)
	}
	z.finder.unbuilt.Store(false)
	x.finder.Store(z.finder)
	if z.lists != nil {
		z.lists.restored = z.lists != x.lists.Load()
		z.lists.follow(x, z.store.IDs(), c)
		x.lists.Store(z.lists)
	}
}

// adopt starts on an index. If that has been restored since its last rebuild, it gets its
// caches back: their memory is of use, and Verlet lists find out themselves whether they hold.
func (z *sorter[T]) adopt(x *Index[T]) {
	if z.index != x || z.finder.lattice != x.lattice || len(x.starts) != x.lattice.cells()+1 {
		z.index, z.finder, z.lists = nil, x.finder.Load(), nil
	}
	if z.finder == nil {
		z.finder = x.emptyFinder()
	}
	z.index = x
	if z.lists == nil {
		z.lists = x.lists.Load()
	}
}

func each(fn func(i int)) func(lo, hi int) {
	return func(lo, hi int) {
		for i := lo; i < hi; i++ {
			fn(i)
		}
	}
}

func (z *sorter[T]) list(filters []ecs.Filter) {
	z.position, z.value = z.store.Queried(reflect.TypeFor[Position]()), z.store.Queried(reflect.TypeFor[T]())
	wanted := []*store.Component{z.position, z.value}
	if z.value == z.position {
		wanted = wanted[:1]
	}
	z.fill(z.store, wanted, filters)
}

func (z *sorter[T]) plan() {
	cells := z.finder.lattice.cells()
	z.pieceRows = max(minPieceRows, (z.rows+maxPieces-1)/maxPieces)
	z.pieces = (z.rows + z.pieceRows - 1) / z.pieceRows
	wanted := min(max(z.pieces, cells/(cellsPerRow*minPieceRows), 1), maxPieces)
	z.bandShift = bits.Len(uint((cells - 1) / wanted))
	z.bands = (cells-1)>>z.bandShift + 1
	z.homes = resized(z.homes, z.rows)
}

// group is the first pass, for one piece.
func (z *sorter[T]) group(piece int) {
	lo, hi := piece*z.pieceRows, min((piece+1)*z.pieceRows, z.rows)
	var room [maxRun]ecs.Entity
	for r := range z.runs(lo, hi) {
		homes := z.homes[r.first:]
		positions, values := column.All[Position](r.table.Column(z.position))[r.lo:r.hi], r.table.Column(z.value)
		for i := 0; i < len(positions); i += stint {
			column.Prefetch(z.grouped, r.first+i, stint)
			values.Prefetch(r.lo+i, stint)
			z.finder.lattice.homes(positions[i:min(i+stint, len(positions))], homes[i:])
		}
		z.leaveOutTheDead(r)
	}
	var next [maxPieces]uint32
	shift := z.bandShift & 31
	for _, home := range z.homes[lo:hi] {
		if home != nowhere {
			next[home&^adjusted>>shift%maxPieces]++
		}
	}
	bounds, at := z.bounds[piece*(z.bands+1):][:z.bands+1], uint32(lo)
	for band, n := range next[:z.bands] {
		bounds[band], next[band], at = at, at, at+n
	}
	bounds[z.bands] = at
	for r := range z.runs(lo, hi) {
		z.deal(r, r.entities(&room), &next)
	}
}

// leaveOutTheDead finds the rows that only wait for a query to end.
func (z *sorter[T]) leaveOutTheDead(r run) {
	if !z.store.DespawnsWait() {
		return
	}
	var room [maxRun]ecs.Entity
	for i, e := range r.entities(&room) {
		if z.store.Despawned(e) {
			z.homes[r.first+i] = nowhere
		}
	}
}

// homes notes the home of each position. It is locate, spelled out for speed.
func (l *lattice) homes(positions []Position, homes []uint32) {
	homes = homes[:len(positions)]
	for i := range positions {
		p := &positions[i]
		dx, dy, dz := p.X-l.x.min, p.Y-l.y.min, p.Z-l.z.min
		if !l.x.holds(dx) || !l.y.holds(dy) || !l.z.holds(dz) {
			_, cell := l.locateOutside(*p)
			homes[i] = uint32(cell) | adjusted
			continue
		}
		row := l.y.cellAt(dy)
		if l.z.cells > 1 {
			row += l.z.cellAt(dz) * l.y.cells
		}
		homes[i] = uint32(row*l.x.cells + l.x.cellAt(dx))
	}
}

// deal copies a run of rows to their bands in grouped.
func (z *sorter[T]) deal(r run, entities []ecs.Entity, next *[maxPieces]uint32) {
	positions := column.All[Position](r.table.Column(z.position))[r.lo:][:len(entities)]
	values := column.All[T](r.table.Column(z.value))[r.lo:][:len(entities)]
	grouped, cells, shift := z.grouped, z.cells[:len(z.grouped)], z.bandShift&31
	for i, home := range z.homes[r.first:][:len(entities)] {
		if home == nowhere {
			continue
		}
		cell := home &^ adjusted
		band := cell >> shift % maxPieces
		at := next[band]
		e := &grouped[at]
		cells[at], next[band] = cell, at+1
		e.Entity, e.Position, e.Value = entities[i], positions[i], values[i]
		if home != cell {
			e.Position, _ = z.finder.lattice.locateOutside(e.Position)
		}
	}
}

// before returns the number of entries in the bands before the given one.
func (z *sorter[T]) before(band int) (n uint32) {
	for first := 0; first < len(z.bounds); first += z.bands + 1 {
		n += z.bounds[first+band] - z.bounds[first]
	}
	return n
}

func (z *sorter[T]) makeRoom(entries uint32) {
	x, n := z.index, int(entries)
	if z.pointers && n < len(x.entries) {
		clear(x.entries[n:])
	}
	x.entries = resized(x.entries, n)
	if n > 0 {
		x.unsorted, x.homes = []Entry[T]{}, []uint32{} // for the hash; see Index
	}
	x.fit(z.finder)
}

// sort is the second pass, for one band. A cell's counter is the next cell's
// start, which is where it stands once the cell is full.
func (z *sorter[T]) sort(band int) {
	x, f, first := z.index, z.finder, uint32(band<<z.bandShift)
	next := x.starts[first+1 : min(int(first)+1<<z.bandShift+1, len(x.starts))]
	clear(next)
	for i := band; i < len(z.bounds); i += z.bands + 1 {
		for _, cell := range z.cells[z.bounds[i]:z.bounds[i+1]] {
			next[cell-first]++
		}
	}
	begin := z.before(band)
	end := begin
	for i, n := range next {
		next[i], end = end, end+n
	}
	entries := x.entries
	for i := band; i < len(z.bounds); i += z.bands + 1 {
		grouped := z.grouped[z.bounds[i]:z.bounds[i+1]]
		if later := i + 2*(z.bands+1); later < len(z.bounds) {
			column.Prefetch(z.grouped, int(z.bounds[later]), stint)
		}
		for j, cell := range z.cells[z.bounds[i]:][:len(grouped)] {
			at := &next[cell-first]
			entries[*at] = grouped[j]
			*at++
		}
		if z.pointers {
			clear(grouped)
		}
	}
	for i := int(begin); i < int(end); i += stint {
		if ahead := i + int(end-begin); ahead < len(entries) { // the next band, which this worker is likely to get
			column.Prefetch(entries, ahead, stint)
		}
		x.measure(f, i, min(i+stint, int(end)))
	}
}
