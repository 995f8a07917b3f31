package order

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRunsOfAnyLengthComeOutInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var s Sorter
	for round := range 600 {
		longest, idBits := []int{1, 2, 7, 12, 13, 40, 41, 300}[round%8], []int{9, 16, 25}[round%3]
		var all []uint32
		for run := range 1 + rng.IntN(64) {
			for _, id := range rng.Perm(512)[:min(rng.IntN(longest+2), longest)] {
				all = append(all, uint32(run<<idBits|id<<(idBits-9)|rng.IntN(1<<(idBits-9))))
			}
		}
		keys, values := s.Room(len(all) + 1)
		want, got := make([]uint32, len(all)), make([]uint32, len(all))
		for i, key := range all {
			keys[i], values[i], want[i] = key, uint32(i), uint32(i)
		}
		slices.SortFunc(want, func(a, b uint32) int { return cmp.Compare(all[a], all[b]) })
		s.Sort(got, longest, idBits+6)
		require.True(t, slices.Equal(want, got), "runs of up to %d, with ids of %d bits", longest, idBits)
	}
}
