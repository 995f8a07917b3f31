package value_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/value"
)

func TestAnArenaTakesOneValueAfterAnother(t *testing.T) {
	var arena value.Arena
	var twin assorted
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.Make[assorted]().Draw(t, "v")
		_, err := copyInto(&arena, []value.Run{value.Of(&twin)}, []value.Run{value.Of(&v)}, known)
		require.NoError(t, err)
		require.Equal(t, v, twin)
	})
}

func TestCopyingIntoAnArenaAgainAllocatesNothing(t *testing.T) {
	type row struct {
		Path  []int32
		Names []string
		Goal  shape
		Bank  *int
	}
	rows, bank := make([]row, 1000), new(int)
	for i := range rows {
		rows[i] = row{make([]int32, 8), []string{"a", "b"}, &square{1}, bank}
	}
	var arena value.Arena
	dst, src := []value.Run{value.Elements(make([]row, len(rows)))}, []value.Run{value.Elements(rows)}
	// The least of many, because the race detector makes a sync.Pool forget.
	least := 1e9
	for i := range 20 {
		rows[i].Path = append(rows[i].Path, 1)
		least = min(least, testing.AllocsPerRun(1, func() {
			if _, err := copyInto(&arena, dst, src, known); err != nil {
				t.Fatal(err)
			}
		}))
	}
	require.Zero(t, least)
	require.Nil(t, value.Diff(dst[0], src[0]))
}

// There are enough slices for the radix sort, and they lie far apart.
func TestSlicesOverlapInACopyExactlyAsInTheOriginal(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	arrays := [][]uint16{make([]uint16, 50), make([]uint16, 5000), make([]uint16, 1<<20), staticArray[:]}
	windows := make([][]uint16, 2000)
	for i := range windows {
		array := arrays[rng.IntN(len(arrays))]
		windows[i] = array[rng.IntN(len(array)-4):][:rng.IntN(5)]
	}
	all := append(twins(t, &windows), &windows)
	for _, twin := range all {
		for i, window := range *twin {
			for j := range window {
				window[j] += uint16(i)
			}
		}
	}
	for _, twin := range all {
		require.Equal(t, windows, *twin)
	}
}

var staticArray [3000]uint16

func TestAPointerInACopyCanHaveAFinalizer(t *testing.T) {
	twin := *twins(t, &[]*[4]int{{1}, {2}})[0]
	require.NotPanics(t, func() { runtime.SetFinalizer(twin[1], func(*[4]int) {}) })
}

func TestOnlyValuesWithReferencesAndNothingRefusedAreCopyable(t *testing.T) {
	require.True(t, value.Copyable(struct{ To *int }{}))
	require.False(t, value.Copyable(square{}))
	require.False(t, value.Copyable(struct{ To []chan int }{}))
	require.False(t, value.Copyable([]any{func() {}}))
}

func TestLargeRunsAreCopiedWhole(t *testing.T) {
	noise := make([]byte, 9<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	var runs [][]byte
	for _, size := range []int{32<<10 - 1, 32 << 10, 256<<10 + 1, len(noise) - 1} {
		runs = append(runs, bytes.Clone(noise[:size]))
		for _, twin := range twins(t, &runs) {
			require.True(t, slices.EqualFunc(runs, *twin, bytes.Equal))
		}
	}
}
