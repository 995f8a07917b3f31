// Package quantile holds the table by which a random stream turns a uniform number
// into a normal one. Package random reads it, and so does generated vector code.
// Its numbers are promised.
package quantile

//go:generate go run ./derive normal_gen.go

// The table covers the probabilities from Least to 1. Each octave is cut into 32 equal
// pieces, so the exponent and the first five bits of a float64 name its piece.
const (
	Least  = 0x1p-16
	Pieces = 16 * 32
	Shift  = 52 - 5           // leaves those bits
	First  = (1023 - 16) * 32 // what they are for Least
)

// Cubic is the polynomial C0 + C1 p + C2 p² + C3 p³.
type Cubic struct{ C0, C1, C2, C3 float64 }
