package twin_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/vec/twin"
)

// paced runs a loop over rows as a twin does, and returns its calls of the assembly and the rows that those did.
func paced(t *testing.T, rows, work int, isRare func(row int) bool) (calls, inVectors int) {
	if twin.Width() == 0 {
		t.Skip("there is no assembly here")
	}
	pace, block := twin.Pace{Lane: 8, Stride: 1, Most: 8192}, twin.Block(8)
	for at, resume := 0, 0; at < rows; at = resume {
		given, done := pace.Rows(rows-at, work), 0
		for done < given && !isRare(at+done) {
			done++
		}
		done -= done % block
		calls, inVectors = calls+1, inVectors+done
		_, resume = pace.Next(at, done)
	}
	return calls, inVectors
}

func TestABranchThatIsNotRareWastesFewCalls(t *testing.T) {
	for _, every := range []int{1, 3, 9} {
		calls, _ := paced(t, 100_000, 10, func(row int) bool { return row%every == 0 })
		assert.Less(t, calls, 20, "with one row in %d", every)
	}
}

func TestTheAssemblyTakesOverAgainOnceABranchIsRare(t *testing.T) {
	_, inVectors := paced(t, 100_000, 10, func(row int) bool { return row < 1000 || row%200 == 0 })
	assert.Greater(t, inVectors, 88_000)
}

func TestACallIsGivenOneBlockIfThatIsLong(t *testing.T) {
	calls, inVectors := paced(t, 64, twin.LongestBlock, func(int) bool { return false })
	assert.Equal(t, 64, inVectors)
	assert.Equal(t, 64/twin.Block(8), calls)
}

func TestTripsNeverOverflow(t *testing.T) {
	assert.Equal(t, 256, twin.Trips[int16](-128, 127, true))
	assert.Equal(t, 255, twin.Trips[int8](-128, 127, false))
	assert.Equal(t, 0, twin.Trips(math.MaxInt, math.MinInt, true))
	assert.Equal(t, math.MaxInt32, twin.Trips[int8](126, 127, true))
	assert.Equal(t, math.MaxInt32, twin.Trips(math.MinInt, math.MaxInt, false))
	assert.Equal(t, twin.Never, twin.Count(uint64(math.MaxUint64)))
	assert.Equal(t, twin.LongestBlock+1, twin.Times(math.MaxInt, twin.LongestBlock))
}
