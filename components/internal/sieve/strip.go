package sieve

// Strip searches round a few points that follow each other in one row of a grid that is flat
// in Z. They have most of their candidates in common, so those are fetched once.
type Strip struct {
	xy, names [stripPoints + 4*lanes]uint32 //nolint:unused // the assembly uses them
}

const (
	// StripCentres is the most centres of a strip.
	StripCentres = 8
	// StripRoom is the most that a strip writes.
	StripRoom = StripCentres*stripPoints + lanes
	// TagShift is the number of bits that a point's number has below the tag of its centre.
	TagShift = 26

	stripPoints = 256
)

// StripMargin returns how many cells from a side a centre must be for no point across
// a seam to be in range, or false if strips are of no use for this radius.
func (s *Sieve) StripMargin(radius float64) (cells int, ok bool) {
	reach, usual := s.usualReach(radius)
	if !HasVectors() || !usual || s.solid != [4]int64{-1, -1} || reach >= 2<<Shift || len(s.xy) > 1<<TagShift || !s.fits32() || s.perLength == 0 {
		return 0, false
	}
	return int(reach)>>Shift + 1, true
}

// Search finds the other points that may be within radius of each of len(ends) points from
// first on, and looks across no seam. It adds them to the n in found, which has StripRoom more,
// each with a tag that counts the centres on from tag. ends gets the new n after each centre.
// records is the first of the caller's, each with its position after 8 bytes.
// Search reports false, and has done nothing, if the strip has too many candidates.
func (t *Strip) Search(s *Sieve, records *byte, first, tag int, radius float64, found []uint32, n int, ends []uint32) bool {
	reach, _ := s.usualReach(radius)
	_, _ = found[n+StripRoom-1], s.xy[first+len(ends)-1+lanes]
	return strip(s, t, records, first, tag, reach, &found[0], n, ends)
}
