package twin_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/vec/twin"
)

func ExampleWidth() {
	if twin.Width() == 0 {
		fmt.Println("twins run their scalar form here")
	}
}

func TestFloatsThatDoNotFitConvertAsOnAMD64(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e30} {
		assert.EqualValues(t, math.MinInt32, twin.Int32(x))
		assert.EqualValues(t, int64(math.MinInt64), twin.Int64(x))
		assert.EqualValues(t, uint64(1<<63), twin.Uint64(x))
	}
	assert.EqualValues(t, math.MaxInt32, twin.Int32(1<<31-0.5))
	assert.EqualValues(t, uint64(math.MaxUint64), twin.Uint64(-1.5))
	assert.EqualValues(t, uint64(3<<62), twin.Uint64(3<<62))
}

func TestOnlySlicesThatShareAnElementOverlap(t *testing.T) {
	s := make([]int16, 8)
	assert.True(t, twin.Overlap(s[:4], s[3:]))
	assert.True(t, twin.Overlap(s[3:], s[:4]))
	assert.False(t, twin.Overlap(s[:4], s[4:]))
	assert.False(t, twin.Overlap(s[4:], s[:4]))
	assert.True(t, twin.Holds(s[2:4], &s[3]))
	assert.False(t, twin.Holds(s[2:4], &s[4]))
	assert.False(t, twin.Holds(s[2:4], &s[1]))
}

func TestAModulesVersionIsKnownEvenInATest(t *testing.T) {
	const module = "github.com/stretchr/testify"
	mod, err := os.ReadFile("../../go.mod")
	require.NoError(t, err)
	version := regexp.MustCompile(module + ` (\S+)`).FindStringSubmatch(string(mod))[1]
	assert.Equal(t, version, twin.Version(module, assert.Equal, version))
	assert.NotEqual(t, "v1.0.0", twin.Version(module, assert.Equal, "v1.0.0"))
}
