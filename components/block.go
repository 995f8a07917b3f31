package components

import (
	"math"
	"math/bits"

	"github.com/tactus/tactus/components/internal/sieve"
	"github.com/tactus/tactus/vec/twin"
)

// block lists the candidates of all entries in a cube of 4 cells a side, with one search and
// one sort. They make a cloud of points in order of entity id. That is narrowed down for each
// eighth of the block, for each cell of that and for each entry, which keeps the order.
type block struct {
	rows   []twin.List           // of its entries, by cell; the cells of an eighth follow each other
	starts [blockCells + 1]int32 // cell c has the rows from starts[c] to starts[c+1]
	at     []sieve.CloudPoint    // of each row

	clouds [blockLevels]sieve.Cloud
	reach  int32 // in the clouds' units

	// These are the cloud before it is sorted.
	points         []sieve.CloudPoint
	names, indexes []uint32
}

const (
	blockSide   = 4
	blockCells  = blockSide * blockSide * blockSide
	blockLevels = 3 // the block, an eighth, a cell
)

func (r *ruler) blocks() int { return (r.cells + blockSide - 1) / blockSide }

func (l *lattice) blocks() int { return l.x.blocks() * l.y.blocks() * l.z.blocks() }

// members starts b on the block with the given number, and returns its rows.
func (x *Index[T]) members(b *block, number int) []twin.List {
	l := &x.lattice
	across, up := l.x.blocks(), l.y.blocks()
	left, bottom, front := number%across*blockSide, number/across%up*blockSide, number/across/up*blockSide
	b.rows = b.rows[:0]
	for c := range blockCells {
		// The bits of c are those of Z, Y and X in turn.
		i, j, k := left+c&1+c>>2&2, bottom+c>>1&1+c>>3&2, front+c>>2&1+c>>4&2
		if i < l.x.cells && j < l.y.cells && k < l.z.cells {
			cell := l.row(j, k) + i
			for e := x.starts[cell]; e < x.starts[cell+1]; e++ {
				b.rows = append(b.rows, twin.List{Entry: e})
			}
		}
		b.starts[c+1] = int32(len(b.rows))
	}
	b.at = resized(b.at, len(b.rows))
	return b.rows
}

// listBlock is [Index.list] for the rows of the lister's block, into the lister's candidates.
func (x *Index[T]) listBlock(w *lister, reach float64, ids, limit int) []uint32 {
	return x.listCube(w, resized(w.candidates, 1)[:0], 0, 0, reach, ids, limit)
}

// cube returns the bounds of the rows in the cube of a level that starts with a cell, and its cells.
func (b *block) cube(level, first int) (lo, hi int32, cells int) {
	cells = blockCells >> (3 * level)
	return b.starts[first], b.starts[first+cells], cells
}

// listCube takes smaller cubes where one cloud would meet itself round the box.
func (x *Index[T]) listCube(w *lister, dst []uint32, level, first int, reach float64, ids, limit int) []uint32 {
	b := &w.block
	lo, hi, cells := b.cube(level, first)
	switch {
	case lo == hi:
		return dst
	case x.gatherCloud(w, &b.clouds[level], lo, hi, reach, ids):
		return b.listFrom(&b.clouds[level], dst, level, first, limit)
	case cells == 1:
		return x.list(w, dst, b.rows[lo:hi], reach, ids, limit)
	}
	for part := first; part < first+cells && dst != nil; part += cells / 8 {
		dst = x.listCube(w, dst, level+1, part, reach, ids, limit)
	}
	return dst
}

// listFrom lists the rows of a cube from a cloud that has all their candidates.
func (b *block) listFrom(cloud *sieve.Cloud, dst []uint32, level, first, limit int) []uint32 {
	// Narrowing costs as much as two rows do.
	const worthNarrowing, worthDividing = 4, 24
	lo, hi, cells := b.cube(level, first)
	if hi-lo >= worthNarrowing && cloud != &b.clouds[level] {
		centre, radius := enclose(b.at[lo:hi])
		b.clouds[level].Narrow(cloud, centre, radius+b.reach)
		cloud = &b.clouds[level]
	}
	if cells > 1 && hi-lo >= worthDividing {
		for part := first; part < first+cells && dst != nil; part += cells / 8 {
			dst = b.listFrom(cloud, dst, level+1, part, limit)
		}
		return dst
	}
	for i := lo; i < hi; i++ {
		row, start := &b.rows[i], len(dst)
		dst = cloud.AppendNear(dst, b.at[i], b.reach, row.Entry)
		if len(dst) > limit {
			return nil
		}
		row.First, row.Count = uint32(start), uint32(len(dst)-start)
	}
	return dst
}

// enclose returns a ball that holds the points. Its centre is their mean, which unlike the
// middle of their box is no further from the origin than they are.
func enclose(points []sieve.CloudPoint) (centre sieve.CloudPoint, radius int32) {
	var x, y, z int64
	for _, p := range points {
		x, y, z = x+int64(p.X), y+int64(p.Y), z+int64(p.Z)
	}
	share := 1 / float64(len(points))
	centre = cloudPoint(Vec3{float64(x), float64(y), float64(z)}, share)
	for _, p := range points {
		x, y, z := int32(p.X-centre.X), int32(p.Y-centre.Y), int32(p.Z-centre.Z)
		radius = max(radius, x*x+y*y+z*z)
	}
	return centre, int32(math.Sqrt(float64(radius))) + 1
}

// bounds returns a box that holds the entries of the rows.
func (x *Index[T]) bounds(rows []twin.List) Box {
	first := Vec3(x.entries[rows[0].Entry].Position)
	b := Box{first, first}
	for _, row := range rows[1:] {
		p := &x.entries[row.Entry].Position
		stretch(&b.Min.X, &b.Max.X, p.X)
		stretch(&b.Min.Y, &b.Max.Y, p.Y)
		stretch(&b.Min.Z, &b.Max.Z, p.Z)
	}
	return b
}

func stretch(lo, hi *float64, to float64) {
	if to < *lo {
		*lo = to
	} else if to > *hi {
		*hi = to
	}
}

// gatherCloud fills a cloud with all entries within reach of some of the block's rows, and
// measures those rows. It reports false where that would not be sound.
func (x *Index[T]) gatherCloud(w *lister, cloud *sieve.Cloud, lo, hi int32, reach float64, ids int) bool {
	b, f := &w.block, x.finder.Load()
	box := x.bounds(b.rows[lo:hi])
	centre := box.Min.Add(box.size().Scale(0.5))
	above, below := box.Max.Sub(centre), centre.Sub(box.Min)
	half := Vec3{max(above.X, below.X), max(above.Y, below.Y), max(above.Z, below.Z)}
	const spare = 1 + 0x1p-8
	radius := (half.Len() + reach + f.blur) * spare
	if sound := f.clearOfItself(radius) && radius > 0x1p20*f.blur && radius < 0x1p500; !sound {
		return false
	}
	scale := sieve.CloudRadius / radius
	const cutting = 5 // two points are each cut by under a unit on each axis, and so is the reach
	b.reach = int32(reach*scale) + cutting
	for i, row := range b.rows[lo:hi] {
		b.at[int(lo)+i] = cloudPoint(Vec3(x.entries[row.Entry].Position).Sub(centre), scale)
	}
	margin := (reach + f.blur) * spare
	n := x.gatherBall(w, Position(centre), radius, half.Scale(spare).Add(Vec3{margin, margin, margin}), scale)
	b.indexes = resized(b.indexes, n)
	w.sorter.Sort(b.indexes, n, bits.Len(uint(ids)))
	cloud.Fill(b.indexes, b.points, b.names)
	return true
}

// gatherBall gives the lister's sorter and block the entries in a ball whose offsets are at
// most so long on each axis, and returns their number.
func (x *Index[T]) gatherBall(w *lister, centre Position, radius float64, most Vec3, scale float64) (n int) {
	b, s := &w.block, search{finder: x.finder.Load()}
	for found := x.begin(&s, centre, radius); ; found = x.resume(&s) {
		keys, values := w.sorter.Room(n + found + 1)
		if more := len(keys) - len(b.points); more > 0 {
			b.points, b.names = append(b.points, make([]sieve.CloudPoint, more)...), append(b.names, make([]uint32, more)...)
		}
		points, names, entries := b.points[:len(keys)], b.names[:len(keys)], x.entries
		values = values[:len(keys)]
		from, shift, radius2 := Vec3(centre), s.shift, radius*radius
		inBox := 0
		for _, c := range s.scan.Found[:found] { // without a branch, as about half are
			d := Vec3(entries[c].Position).Sub(from).Add(shift)
			s.scan.Found[inBox] = c
			inBox += one(math.Abs(d.X) <= most.X) & one(math.Abs(d.Y) <= most.Y) & one(math.Abs(d.Z) <= most.Z)
		}
		for _, c := range s.scan.Found[:inBox] {
			e := &entries[c]
			if d := Vec3(e.Position).Sub(from).Add(shift); d.Dot(d) <= radius2 {
				keys[n], values[n], names[n], points[n] = e.Entity.ID(), uint32(n), c, cloudPoint(d, scale)
				n++
			}
		}
		if s.done() {
			return n
		}
	}
}

func cloudPoint(d Vec3, scale float64) sieve.CloudPoint {
	return sieve.CloudPoint{X: int16(int32(d.X * scale)), Y: int16(int32(d.Y * scale)), Z: int16(int32(d.Z * scale))}
}
