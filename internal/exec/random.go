package exec

// Users' recorded results depend on every constant and step in this file.
// TestRandomStreamsNeverChange pins them.

import (
	"hash/fnv"
	"math/rand/v2"

	"github.com/tactus/tactus/internal/seed"
	"github.com/tactus/tactus/internal/store"
)

// Stream is the random stream of plain code: a PCG generator that is seeded afresh for each turn.
type Stream struct {
	source  rand.PCG
	rand    *rand.Rand // draws from source
	started bool
}

// Reset has the next call of Rand seed the stream.
func (s *Stream) Reset() { s.started = false }

// Rand returns the stream of o in the step or frame with the given number.
func (s *Stream) Rand(runSeed uint64, o *Owner, ordinal uint64) *rand.Rand {
	if s.rand == nil {
		s.rand = rand.New(&s.source)
	}
	if !s.started {
		s.source, s.started = seedOf(streamKey(runSeed, o.key, ordinal), store.Entity{}), true
	}
	return s.rand
}

func seedOf(key uint64, e store.Entity) (source rand.PCG) {
	high := mix(key ^ mix(uint64(e.Generation())<<32|uint64(e.ID())))
	source.Seed(high, mix(high+key))
	return source
}

func nameKey(name string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(name)) // never fails
	return h.Sum64()
}

func streamKey(runSeed, name, ordinal uint64) uint64 { return mix(mix(mix(runSeed)^name) ^ ordinal) }

// keyOf returns the hash of the seed, the system's name and the step or frame of a call.
func (x *Executor) keyOf(c *Call) uint64 { return streamKey(x.Seed, c.Owner.key, c.ordinal) }

// mix is one step of SplitMix64 (Steele, Lea and Flood, 2014): a bijection in
// which every bit of the input moves every bit of the output.
func mix(x uint64) uint64 { return seed.Mix(x + 0x9E3779B97F4A7C15) }
