// Package twin holds what the code that tactus-vec generates needs when it runs.
// Apart from [Width], it is of no use to other code.
package twin

import "math"

// Width returns the bytes in the vectors that twins use: 64 with AVX-512, 32 with
// AVX2, 16 with NEON, and 0 where they run their scalar form.
func Width() int { return width }

// Never is a row that no loop reaches.
const Never = math.MaxInt

// Start returns the first row at which to try the assembly.
func Start() int {
	if width == 0 {
		return Never
	}
	return 0
}

// Next returns the row that the assembly has reached, and the one at which to try
// it again. It began at row at, did done rows of at most limit, and has lanes of
// lane bytes. Unless it met its limit, the scalar form does one block, or several
// if the assembly did none, so that a branch which is not rare wastes little.
// Twins from earlier releases call it; later ones have a [Pace].
func Next(at, done, limit, lane int) (reached, resume int) {
	at += done
	switch done {
	case limit:
		return at, at
	case 0:
		return at, at + 8*width/lane
	}
	return at, at + width/lane
}

type number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~float32 | ~float64
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Min is the built-in min, for packages that give that name to something else.
func Min[N number](x, y N) N { return min(x, y) }

// Max is the built-in max, for packages that give that name to something else.
func Max[N number](x, y N) N { return max(x, y) }

// Round returns x, and keeps the compiler from fusing a product with a sum.
func Round[N number | ~complex64 | ~complex128](x N) N {
	return N(x) //nolint:unconvert // the conversion is what rounds
}

// Int32 converts as amd64 does: what does not fit becomes the least int32.
func Int32(x float64) int32 {
	if math.Abs(x) < 1<<31 {
		return int32(x)
	}
	return math.MinInt32
}

// Int64 converts as amd64 does: what does not fit becomes the least int64.
func Int64(x float64) int64 {
	if math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

// Uint64 converts as Go does on amd64, by way of [Int64].
func Uint64(x float64) uint64 {
	if x < 1<<63 {
		return uint64(Int64(x))
	}
	return uint64(Int64(x-1<<63)) | 1<<63
}

// Hypot is math.Hypot as amd64 computes it.
func Hypot(x, y float64) float64 {
	x, y = math.Abs(x), math.Abs(y)
	if x > math.MaxFloat64 || y > math.MaxFloat64 {
		return math.Inf(1)
	}
	if x < y {
		x, y = y, x
	}
	if x == 0 {
		return y
	}
	y /= x
	return float64(x * math.Sqrt(1+float64(y*y)))
}

// Address returns the address of a copy of x, by which a guard learns the type of a constant.
func Address[T any](x T) *T { return &x }
