package value

import (
	"slices"
	"sync"

	"github.com/zeebo/xxh3"
)

// chunks writes one digest for a long plain run, made on all cores.
func (h *hasher) chunks(r Run) {
	const chunksPerBatch = 64
	rows := max(1, chunkBytes/r.plan.packed)
	count := (r.n + rows - 1) / rows
	mark := len(h.buf)
	h.buf = slices.Grow(h.buf, 8*count)[:mark+8*count]
	digests := h.buf[mark:]
	h.workers.Over(count, chunksPerBatch, r.Bytes(), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			le.PutUint64(digests[8*i:], digestPlain(r.Cut(i*rows, min((i+1)*rows, r.n))))
		}
	})
	h.fold(mark)
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

func digestPlain(r Run) uint64 {
	if r.plan.dense {
		// Hashing first brings the chunk into the cache with the widest loads.
		digest := xxh3.Hash(r.memory())
		if !r.mayHoldNaN() {
			return digest
		}
	}
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	*buf = appendUnified((*buf)[:0], r)
	return xxh3.Hash(*buf)
}

// appendUnified appends the packed form of a plain run, with one NaN for all.
func appendUnified(dst []byte, r Run) []byte {
	start := len(dst)
	dst = appendPacked(dst, r)
	if r.mayHoldNaN() {
		r.plan.unifyNaNs(dst[start:], r.plan.packed, r.n)
	}
	return dst
}
