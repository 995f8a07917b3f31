//go:build !purego

package sieve

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// passing lists, for each mask of lanes that failed, the lanes that did not.
//
//nolint:unused // the assembly reads it
var passing = func() (table [1 << lanes][lanes]uint8) {
	for failed := range table {
		list := table[failed][:0]
		for lane := range uint8(lanes) {
			if failed>>lane&1 == 0 {
				list = append(list, lane)
			}
		}
	}
	return table
}()

// Without AVX2, each of these jumps to its plain twin.

// Begin starts a search that stays clear of the grid's sides, as most do, and takes
// its first step as [Next] does. For any other search, and before the first Reset,
// it returns -1.
//
//go:noescape
func Begin(s *Sieve, scan *Scan, x, y, z, radius float64) int

// Next goes on with a scan that is not done. It puts points in Found, in
// ascending order, and returns how many.
//
//go:noescape
func Next(s *Sieve, scan *Scan) int

// list puts the runs of the batch's first centres in it, up to one that may reach a
// side of the grid, and returns how many it took. There must be a centre.
//
//go:noescape
func list(s *Sieve, b *Batch, centres int, reach float64) (taken int)

// sift tests the points of the runs against the square of the reach, and returns how
// many passed. It stops once there are batchPoints. There must be a run.
//
//go:noescape
func sift(s *Sieve, b *Batch, limit int32) int

// near puts the names of the cloud's points that pass in dst, which has room for all
// of them, and returns how many passed. limit is the square of the reach.
//
//go:noescape
func near(c *Cloud, dst []uint32, xy, z uint32, limit int32, but uint32) int

// narrow puts the cloud's points that pass in dst, which has room for all of them, and
// returns how many passed.
//
//go:noescape
func narrow(c, dst *Cloud, xy, z uint32, limit int32) int

// HasVectors reports whether this processor runs the assembly.
func HasVectors() bool { return hasAVX2 }

// strip is [Strip.Search].
//
//go:noescape
func strip(s *Sieve, t *Strip, records *byte, first, tag int, reach float64, found *uint32, n int, ends []uint32) bool

// measure is [Sieve.Measure], for at least one point.
//
//go:noescape
func measure(s *Sieve, records *byte, lo, hi int)

// Trim puts those of the candidates in dst that are in the ball, and returns how many. It needs
// [HasVectors], and at least one candidate. Each is the number of a record, which lie stride bytes
// apart and have their position after 8 bytes. None is checked.
//
//go:noescape
func Trim(dst, candidates []uint32, b *Ball, records *byte, stride uintptr) int
