package seed

import (
	"fmt"
	"math"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/random"
)

// entities returns n entities, every third of which has had its id before.
func entities(n int) []arche.Entity {
	world, all := arche.NewWorld(), make([]arche.Entity, n)
	for i := range all {
		all[i] = world.NewEntity()
		if i%3 == 0 {
			world.RemoveEntity(all[i])
			all[i] = world.NewEntity()
		}
	}
	return all
}

func TestAStreamDoesNotDependOnTheOthersInItsColumn(t *testing.T) {
	const key, y = 77, 1<<31 - 1
	all, k := entities(40), keysOf(key)
	for n := range all {
		ofEntities, ofCells := make([]uint64, n+1), make([]uint64, n+1)
		Entities(ofEntities[:n], key, all)
		Cells(ofCells[:n], key, y)
		for i, e := range all[:n] {
			require.Equal(t, k.state(uint64(e.Generation())<<32|uint64(e.ID())), ofEntities[i])
			require.Equal(t, k.state(y<<32|uint64(i)), ofCells[i])
		}
		require.Zero(t, ofEntities[n]|ofCells[n], "a store past the end")
	}
}

func TestTheStreamsAreThoseOfTheRelease(t *testing.T) {
	streams := make([]random.Stream, 9)
	Entities(streams, 1, entities(9))
	got := fmt.Sprintf("%x %x", streams[0].Uint64(), streams[8].Uint64())
	Cells(streams, 1, 5)
	assert.Equal(t, "11392554b6baaac5 4d341b6a324a212f d0562d14e1ab949e 8dfbf77e017c6c44", fmt.Sprintf("%s %x %x", got, streams[0].Uint64(), streams[8].Uint64()))
}

func TestNeighboursDrawIndependently(t *testing.T) {
	const n, bins = 1 << 16, 16
	first := func(key uint64, y int) []random.Stream {
		streams := make([]random.Stream, n+1)
		Cells(streams, key, y)
		return streams
	}
	ahead := first(0, 0)[1:]
	for i := range ahead {
		ahead[i].Uint64()
	}
	for name, others := range map[string][]random.Stream{
		"the next cell": first(0, 0)[1:], "its second draw": ahead, "the next row": first(0, 1), "the next key": first(1, 0),
	} {
		var counts [bins * bins]float64
		for i, s := range first(0, 0)[:n] {
			counts[s.IntN(bins)*bins+others[i].IntN(bins)]++
		}
		chi2, want := 0.0, float64(n/len(counts))
		for _, count := range counts {
			chi2 += (count - want) * (count - want) / want
		}
		assert.InDelta(t, 255, chi2, 4*math.Sqrt(2*255), name)
	}
}

func BenchmarkEntities(b *testing.B) {
	all, streams := entities(1024), make([]random.Stream, 1024)
	for b.Loop() {
		Entities(streams, 1, all)
	}
}
