package sieve

// TrimOverrun is how many numbers past the end of a list [Trim] may read and write.
const TrimOverrun = 3

// Ball is what [Trim] keeps.
type Ball struct {
	Centre  Vec
	Radius2 float64
	// Width is that of each axis that wraps, and PerWidth its inverse. Both are 0 on other axes.
	// The radius is well below half of any.
	Width, PerWidth Vec
}
