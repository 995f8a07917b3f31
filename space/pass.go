package space

import "github.com/tactus/tactus/phases"

// A band is worth handing to a worker from this many cells and rows on.
const (
	bandCells = 4096
	bandRows  = 4
	maxBands  = 32
)

// A pass is the memory with which systems go over one field. It is kept from
// step to step, so that they allocate nothing.
//
// A stencil works in place, which crosses memory once: each band copies a row
// just before it is needed, and only the rows at the bands' edges, which two
// bands need, are copied beforehand.
type pass[T any] struct {
	field *Field[T]
	bands []*band[T]

	// These describe the system whose turn it is.
	key     uint64
	share   float64 // of a diffusion
	cells   func(line *Line, cells []T)
	stencil func(line *Line, next, up, mid, down []T)

	// These are methods, bound once.
	doCells, doEdges, doStencil func(lo, hi int)
}

// A band is the rows from first to last, which one worker takes at a time.
type band[T any] struct {
	first, last int
	line        Line
	streams     lineStreams

	// These hold old rows with their extra cells, and are nil until a stencil runs.
	top, bottom  []T    // the band's first and last
	inner        [3][]T // the latest of those between
	above, below []T    // the neighbours' bottom and top, or zeros past a wall
}

func newPass[T any](f *Field[T]) *pass[T] {
	p := &pass[T]{field: f}
	p.doCells, p.doEdges, p.doStencil = p.eachBand(p.cellsOf), p.eachBand(p.saveEdges), p.eachBand(p.stencilOf)
	rows := f.lattice.Height
	n := max(min(len(f.values)/bandCells, rows/bandRows, maxBands), 1)
	for i := range n {
		p.bands = append(p.bands, &band[T]{first: portion(rows, i, n), last: portion(rows, i+1, n) - 1})
	}
	return p
}

// portion returns i n-ths of total, without overflow where an int has 32 bits.
func portion(total, i, n int) int { return int(int64(total) * int64(i) / int64(n)) }

func (p *pass[T]) eachBand(do func(b *band[T])) func(lo, hi int) {
	return func(lo, hi int) {
		for _, b := range p.bands[lo:hi] {
			do(b)
		}
	}
}

func (p *pass[T]) begin(c *phases.Context) {
	for _, b := range p.bands {
		b.line = Line{
			Time: c.Time, Lattice: p.field.lattice,
			scene: c.Scene, field: p.field, key: p.key, share: p.share, streams: &b.streams,
		}
	}
}

func (b *band[T]) lineAt(y int) *Line {
	b.line.Y, b.line.seeded, b.streams.of = y, false, b.streams.of[:0]
	return &b.line
}

func (p *pass[T]) runCells(c *phases.Context, fn func(line *Line, cells []T)) {
	p.begin(c)
	p.cells = fn
	c.Parallel(len(p.bands), p.doCells)
}

func (p *pass[T]) cellsOf(b *band[T]) {
	for y := b.first; y <= b.last; y++ {
		p.cells(b.lineAt(y), p.field.Row(y))
	}
}

func (p *pass[T]) runStencil(c *phases.Context, fn func(line *Line, next, up, mid, down []T)) {
	p.begin(c)
	p.stencil = fn
	if p.bands[0].top == nil {
		p.makeBuffers()
	}
	c.Parallel(len(p.bands), p.doEdges)
	c.Parallel(len(p.bands), p.doStencil)
}

func (p *pass[T]) makeBuffers() {
	row := func() []T { return make([]T, p.field.lattice.Width+2) }
	for _, b := range p.bands {
		b.top, b.bottom = row(), row()
		for i := range min(len(b.inner), b.last-b.first-1) {
			b.inner[i] = row()
		}
	}
	n := len(p.bands)
	for i, b := range p.bands {
		b.above, b.below = p.bands[(i+n-1)%n].bottom, p.bands[(i+1)%n].top
	}
	if !p.field.lattice.WrapY {
		zeros := row()
		p.bands[0].above, p.bands[n-1].below = zeros, zeros
	}
}

func (p *pass[T]) saveEdges(b *band[T]) {
	p.save(b.top, b.first)
	p.save(b.bottom, b.last)
}

// save copies row y to padded, with the extra cell at each end, and returns that.
func (p *pass[T]) save(padded []T, y int) []T {
	row := p.field.Row(y)
	copy(padded[1:], row)
	if p.field.lattice.WrapX {
		padded[0], padded[len(row)+1] = row[len(row)-1], row[0]
	}
	return padded
}

func (p *pass[T]) stencilOf(b *band[T]) {
	up, mid := b.above, b.top
	for y := b.first; y <= b.last; y++ {
		down := b.below
		if y+1 == b.last {
			down = b.bottom
		} else if y < b.last {
			down = p.save(b.inner[(y-b.first)%len(b.inner)], y+1)
		}
		p.stencil(b.lineAt(y), p.field.Row(y), up, mid, down)
		up, mid = mid, down
	}
}
