// Package seed starts a column of random streams, one for each entity or cell, in one
// vector pass. The numbers that follow are promised.
//
// The type S of its funcs is always random.Stream, which an internal package cannot name.
package seed

import arche "github.com/mlange-42/arche/ecs"

// A stream's state is its id after one round of mixing between two keys. That is a
// bijection, so no two rows share a state, and each draw mixes twice more. Both keys
// change with the step, so one step's states are no shifted copy of another's.
const multiplier = 0xD1342543DE82EF95 // from Steele and Vigna's tables of 2021

type keys struct{ before, after uint64 }

func keysOf(key uint64) keys { return keys{Mix(key ^ 1), Mix(key ^ 2)} }

func (k keys) state(id uint64) uint64 {
	x := id*multiplier + k.before
	return (x ^ x>>32) + k.after
}

// Mix is the output func of SplitMix64.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Entities gives streams[i] the stream of entities[i]. The key is a hash of the run's
// seed, the system's name and the step.
func Entities[S any](streams []S, key uint64, entities []arche.Entity) {
	k, states := keysOf(key), statesOf(streams)
	entities = entities[:len(states)]
	for i := vectorEntities(states, k, entities); i < len(states); i++ {
		states[i] = k.state(uint64(entities[i].Generation())<<32 | uint64(entities[i].ID()))
	}
}

// Cells gives streams[x] the stream of the cell (x, y). The key is as for [Entities].
func Cells[S any](streams []S, key uint64, y int) {
	k, states, first := keysOf(key), statesOf(streams), uint64(y)<<32
	for x := vectorCells(states, k, first); x < len(states); x++ {
		states[x] = k.state(first + uint64(x))
	}
}
