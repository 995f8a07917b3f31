package twin

// Block returns how many rows the assembly takes at a time, with lanes of that many bytes.
func Block(lane int) int { return width / lane }

// Best returns the lane that holds what a search row by row would have found, or -1
// if no lane has found anything. Each has the best of its own rows, and the number
// of the first row of that one's block, or -1. Of equals the first wins, unless last is true.
func Best[N number](values []N, rows []int32, least, last bool) int {
	best := -1
	for lane, x := range values {
		switch {
		case rows[lane] < 0:
		case best < 0:
			best = lane
		case x == values[best]:
			if rows[lane] >= rows[best] == last {
				best = lane
			}
		case x < values[best] == least:
			best = lane
		}
	}
	return best
}
