package twin

// Lists is how the neighbour lists of package components lie in memory. It goes with
// a slice of their entries. Row i has the neighbours that this loop finds:
//
//	row := Rows[i]
//	for _, c := range Candidates[row.First:][:row.Count] {
//		d := entries[c].Position - entries[row.Entry].Position // 0, never -0
//		d -= Width * round(d/Width)                            // on each axis that wraps
//		if d.Dot(d) <= Radius2 { ... }
//	}
//
// The assembly checks no index. It takes several rows side by side, and reads on past
// the end of the shorter lists. So every Entry is an index of the entries, even where
// Count is 0, and so are the Candidates from every First on, for two more than the longest list has.
type Lists struct {
	Rows       []List   // of the first rows of the call; the scalar form does any others
	Candidates []uint32 // indexes of entries; one whose position is NaN is no neighbour
	Radius2    float64  // the square of the radius, which is finite

	// Width is that of the box on each axis that wraps, and otherwise 0. The radius is
	// at most 0.499 of it.
	Width [3]float64
}

// List is one row of [Lists].
type List struct {
	Entry        uint32 // the row's own
	First, Count uint32 // its candidates
}
