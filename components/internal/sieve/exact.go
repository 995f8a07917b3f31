package sieve

// Exact is the exact test of a list of candidates, from one centre. Its arrays have a spare,
// X, Y and Z, as a record has 8 bytes of its own and then its position.
type Exact struct {
	From [4]float64 // passed through [Origin]
	// An offset above Half loses Width, and one below -Half gains it.
	Half, Width [4]float64
	Radius2     float64

	Hits [64]Hit
}

// Hit is a candidate that has passed.
type Hit struct {
	Name   uint64
	Offset Vec
}
