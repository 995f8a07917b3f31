//go:build !amd64 || purego

package sieve

// Begin starts a search that stays clear of the grid's sides, as most do, and takes
// its first step as [Next] does. For any other search, and before the first Reset,
// it returns -1.
func Begin(s *Sieve, scan *Scan, x, y, z, radius float64) int {
	return beginPlain(s, scan, x, y, z, radius)
}

// Next goes on with a scan that is not done. It puts points in Found, in
// ascending order, and returns how many.
func Next(s *Sieve, scan *Scan) int { return nextPlain(s, scan) }

func list(s *Sieve, b *Batch, centres int, reach float64) int { return listPlain(s, b, centres, reach) }

func sift(s *Sieve, b *Batch, limit int32) int { return siftPlain(s, b, limit) }

func near(c *Cloud, dst []uint32, xy, z uint32, limit int32, but uint32) int {
	return nearPlain(c, dst, xy, z, limit, but)
}

func narrow(c, dst *Cloud, xy, z uint32, limit int32) int { return narrowPlain(c, dst, xy, z, limit) }

// HasVectors reports whether this processor runs the assembly.
func HasVectors() bool { return false }

func strip(*Sieve, *Strip, *byte, int, int, float64, *uint32, int, []uint32) bool { return false }

func measure(*Sieve, *byte, int, int) {}

// Trim needs [HasVectors].
func Trim(_, _ []uint32, _ *Ball, _ *byte, _ uintptr) int { panic("sieve: Trim needs AVX2") }
