package sieve

import "bytes"

// Batch is the searches of several centres on a grid that is flat in Z. They go
// through each stage together, so that their cache misses overlap, and no branch
// depends on how much one of them finds.
type Batch struct {
	// From is each centre, as in a [Scan].
	From [batchCentres]Vec
	// Found has the points that passed, and Centre the centre that each is near.
	Found  [batchPoints + lanes]uint32
	Centre [batchPoints + lanes]uint8

	runs   [batchCentres*batchRows + 1]run
	listed int // the number of runs
	shed   int // how many centres to leave out, since the last batch overflowed
}

// Vec is a position.
type Vec = struct{ X, Y, Z float64 }

// run is one row of a centre's block.
type run struct {
	lo, hi uint32 // its cells; the assembly turns them into its points
	xy     uint32 // the centre
	centre uint32 // its number, in each byte
}

// The most that a batch takes: centres, rows in a block, and points that pass.
const (
	batchCentres = 64
	batchRows    = 4
	batchPoints  = 1024
)

// Gather searches around as many of the first centres as it can, which may be none,
// and returns how many it took and how many points passed. There must be a centre.
func Gather[P ~Vec](s *Sieve, b *Batch, centres []P, radius float64) (taken, found int) {
	reach, usual := s.usualReach(radius)
	if plane := s.solid == [4]int64{-1, -1}; !usual || !plane || 2*reach >= (batchRows-1)<<Shift {
		return 0, 0
	}
	n := min(len(centres), batchCentres-b.shed)
	for i, p := range centres[:n] {
		b.From[i] = Vec(p)
	}
	taken = list(s, b, n, reach)
	if taken == 0 {
		return 0, 0
	}
	found = sift(s, b, int32(reach)*int32(reach))
	if found < batchPoints {
		b.shed /= 2
		return taken, found
	}
	taken = int(b.Centre[found-1])
	b.shed = batchCentres - 1 - taken
	return taken, bytes.IndexByte(b.Centre[:found], byte(taken))
}

// listPlain is list for any processor.
func listPlain(s *Sieve, b *Batch, centres int, reach float64) (taken int) {
	b.listed = 0
	for i, p := range b.From[:centres] {
		u, v := float64((p.X-s.min[0])*s.scale[0]), float64((p.Y-s.min[1])*s.scale[1])
		if inside := u-reach >= 0 && v-reach >= 0 && u+reach <= s.end[0] && v+reach <= s.end[1]; !inside {
			return i
		}
		b.From[i] = Vec{Origin(p.X), Origin(p.Y), Origin(s.min[2])}
		first, end, xy := int(u-reach)>>Shift, int(u+reach)>>Shift+1, Pair(int64(u), int64(v))
		for row := int(v-reach) >> Shift; row <= int(v+reach)>>Shift; row++ {
			b.runs[b.listed] = run{uint32(row*s.row + first), uint32(row*s.row + end), xy, uint32(i) * 0x01010101}
			b.listed++
		}
	}
	return centres
}

// siftPlain is sift for any processor.
func siftPlain(s *Sieve, b *Batch, limit int32) (n int) {
	for _, r := range b.runs[:b.listed] {
		for i := s.starts[r.lo]; i < s.starts[r.hi] && n < batchPoints; i++ {
			b.Found[n], b.Centre[n] = i, uint8(r.centre)
			if square(uint16(s.xy[i]-r.xy))+square(uint16(s.xy[i]>>16-r.xy>>16)) <= limit {
				n++
			}
		}
	}
	return n
}
