// Package histogram counts durations in fixed memory.
package histogram

import (
	"math"
	"math/bits"
	"sync/atomic"
	"time"
)

// Each power of two is split into 1<<splitBits buckets, so the middle of a
// bucket is within about 3% of anything in it.
const splitBits = 4

// Durations is a histogram. One goroutine may add to it while any others read.
// The zero value is empty.
type Durations struct {
	buckets [64 << splitBits]atomic.Uint64
	longest atomic.Int64
}

// Add counts d; a negative one counts as zero.
func (h *Durations) Add(d time.Duration) {
	d = max(d, 0)
	if d > h.Max() {
		h.longest.Store(int64(d))
	}
	shift := max(bits.Len64(uint64(d))-splitBits-1, 0)
	h.buckets[shift<<splitBits+int(d>>shift)].Add(1)
}

// Count returns how many have been added.
func (h *Durations) Count() (n uint64) {
	for i := range h.buckets {
		n += h.buckets[i].Load()
	}
	return n
}

// Max returns the longest, exactly.
func (h *Durations) Max() time.Duration { return time.Duration(h.longest.Load()) }

// Quantile returns the duration that the fraction q of them do not exceed, or
// zero if there are none.
func (h *Durations) Quantile(q float64) time.Duration {
	rank, seen := max(uint64(math.Ceil(q*float64(h.Count()))), 1), uint64(0)
	for i := range h.buckets {
		seen += h.buckets[i].Load()
		if seen >= rank {
			shift := max(i>>splitBits-1, 0)
			low := time.Duration(i-shift<<splitBits) << shift
			return min(low+time.Duration(1)<<shift/2, h.Max())
		}
	}
	return 0
}
