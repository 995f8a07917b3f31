// Package sieve narrows a search for neighbours down to the few points that may
// be in range, eight points at a time.
//
// It keeps each coordinate as the low 16 bits of a fixed-point number. A
// difference of two that overflows comes out smaller than it is, never larger, so
// the sieve may pass a point that is too far, but never holds back one in range.
// The caller makes the exact test, and so no result depends on this package.
package sieve

import (
	"math"
	"slices"
)

// Shift sets the unit of length: a cell is 1<<Shift units wide.
const Shift = 11

// lanes is the number of points that are tested at once.
const lanes = 8

// Point is a position in units, from the corner of the grid.
type Point struct{ X, Y, Z int64 }

// Span is a range of cells on one axis.
type Span struct{ First, Last int }

// Sieve holds points that are sorted by cell.
type Sieve struct {
	gauge
	starts []uint32 // cell c has the points from starts[c] to starts[c+1]
	xy     []uint32 // X in the low half; two whole groups may be read from the end on
	z      []uint16 // with one such group, or nil if the grid is flat in Z
	row    int      // cells from one Y to the next
	rows   int      // in a layer
	layer  int      // cells from one Z to the next

	records, stride uintptr // see Prefetch
}

// Prefetch makes searches ask the processor early for the caller's own record of
// a point, which is at the address first + i*stride. It is never read.
func (s *Sieve) Prefetch(first, stride uintptr) { s.records, s.stride = first, stride }

// Stride returns what Prefetch was told.
func (s *Sieve) Stride() uintptr { return s.stride }

// New returns a sieve for a grid with the given side of a cell. Cells are numbered along X first.
func New(axes [3]Axis, cell float64) Sieve {
	return Sieve{gauge: newGauge(axes, cell), row: axes[0].Cells, rows: axes[1].Cells, layer: axes[0].Cells * axes[1].Cells}
}

// Reset makes room for n points, which must then be filled in. starts has one
// number more than there are cells. The assembly trusts it: by the first search it
// must be ascending, and end at n.
func (s *Sieve) Reset(starts []uint32, n int) {
	s.starts = starts
	s.xy = slices.Grow(s.xy[:0], n+2*lanes)[:n+2*lanes]
	if s.solid[2] != 0 {
		s.z = slices.Grow(s.z[:0], n+lanes)[:n+lanes]
	}
}

// Points returns the points from lo to hi, to be filled in: the [Pair] of each, and
// the low bits of its Z unless the grid is flat.
func (s *Sieve) Points(lo, hi int) (xy []uint32, z []uint16) {
	if s.z != nil {
		z = s.z[lo:hi]
	}
	return s.xy[lo:hi], z
}

// Measure fills in the points from lo to hi, and reports whether this processor and grid let it.
// records is the first of the caller's, each with its position after 8 bytes.
func (s *Sieve) Measure(records *byte, lo, hi int) bool {
	if !HasVectors() || !s.fits32() {
		return false
	}
	if len(s.xy[lo:hi]) > 0 {
		measure(s, records, lo, hi)
	}
	return true
}

// Pair packs an X and a Y.
func Pair(x, y int64) uint32 { return uint32(uint16(x)) | uint32(y)<<16 }

// Scan is a search of a block of cells.
type Scan struct {
	// From is the centre, on the grid's plane if that is flat, and passed through [Origin].
	From [4]float64

	xy, z  uint32 // the centre
	limit  int32  // the square of the reach
	done   uint32 // the points before this one have been tested
	cell   int    // the first of the current row
	width  int    // cells in a row of the block
	height int    // rows in a layer of the block
	rows   int    // left in this layer, with the current one
	layers int    // left, with the current one

	// Found has the numbers of the points that [Begin] or [Next] passed.
	Found [room + lanes]uint32
}

// room is the most points that a scan may have found and still test another group.
const room = 64

// Aim makes the scan look for the points at most reach from centre.
func (scan *Scan) Aim(centre Point, reach int64) {
	scan.xy, scan.z = Pair(centre.X, centre.Y), uint32(uint16(centre.Z))
	scan.limit = int32(min(reach*reach, math.MaxInt32))
}

// Cover starts the scan on a block of cells, which must be in the grid.
func (scan *Scan) Cover(s *Sieve, x, y, z Span) {
	scan.cell, scan.done = z.First*s.layer+y.First*s.row+x.First, 0
	scan.width, scan.height, scan.layers = x.Last-x.First+1, y.Last-y.First+1, z.Last-z.First+1
	scan.rows = scan.height
}

// Done reports whether the whole block has been searched.
func (scan *Scan) Done() bool { return scan.layers == 0 }

// nextPlain is Next for any processor. About one point in five passes, in no
// pattern, so it keeps them without a branch.
func nextPlain(s *Sieve, scan *Scan) (n int) {
	for ; scan.layers > 0; scan.layers-- {
		for ; scan.rows > 0; scan.rows-- {
			for lo, end := max(scan.done, s.starts[scan.cell]), s.starts[scan.cell+scan.width]; lo < end; {
				if n > room {
					scan.done = lo
					return n
				}
				hi := min(end, lo+uint32(len(scan.Found)-n))
				n, lo = s.test(scan, lo, hi, n), hi
			}
			scan.cell += s.row
		}
		scan.rows = scan.height
		scan.cell += s.layer - scan.height*s.row
	}
	return n
}

// test adds the points from lo to hi that pass to the n that scan has found.
func (s *Sieve) test(scan *Scan, lo, hi uint32, n int) int {
	x, y, z, limit := uint16(scan.xy), uint16(scan.xy>>16), uint16(scan.z), scan.limit
	for i, xy := range s.xy[lo:hi] {
		at := int(lo) + i
		sum := square(uint16(xy)-x) + square(uint16(xy>>16)-y)
		if at < len(s.z) {
			sum += square(s.z[at] - z)
		}
		scan.Found[n] = uint32(at)
		if sum <= limit {
			n++
		}
	}
	return n
}

func square(d uint16) int32 { return int32(int16(d)) * int32(int16(d)) }
