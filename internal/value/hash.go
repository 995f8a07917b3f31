package value

import (
	"cmp"

	"github.com/zeebo/xxh3"

	"github.com/tactus/tactus/internal/pool"
)

// These sizes shape the hash, and recordings hold hashes: they must not change.
const (
	chunkBytes  = 16 << 10 // of packed values under one digest; it fits the L1 cache
	inlineBytes = 128      // up to here, packed values get no digest of their own
	sketchDepth = 2        // references that are followed to order a map's keys
)

// Hash digests the names of the runs' types and all that can be reached from
// their values. It is the same on every platform, and all NaNs count as one.
//
// A reference counts as the values behind it, whether or not they are shared, so
// a pointer to a package's variable and one to a restored copy of it hash alike.
// Only where the types allow a cycle does it count which references are equal.
func Hash(runs []Run, types Types) (uint64, error) { return HashOn(nil, runs, types) }

// HashOn is [Hash] with the workers that share large runs. Nil is every core.
func HashOn(workers *pool.Pool, runs []Run, types Types) (uint64, error) {
	return (&hasher{types: types, workers: workers}).hash(runs)
}

// Digester digests many values one by one. What they share is read once, so it
// must not change before Reset. The zero Digester is ready.
type Digester struct{ h hasher }

// Digest returns a number that is the same for runs of one type that would hash alike.
func (d *Digester) Digest(r Run) (uint64, error) {
	h := &d.h
	h.types, h.buf, h.err = AnyType, h.buf[:0], r.plan.refusal
	if len(h.numbers) > 0 {
		h.numbers = nil
	}
	if h.err == nil {
		h.run(r, nil)
		h.drain(&h.waiting)
		h.drain(&h.late)
	}
	if h.err != nil {
		h.waiting.reset()
		h.late.reset()
		return 0, blame(r.plan, h.err)
	}
	return xxh3.Hash(h.buf), nil
}

// Reset forgets what has been read.
func (d *Digester) Reset() {
	clear(d.h.digests)
	clear(d.h.strings)
}

func (h *hasher) hash(runs []Run) (uint64, error) {
	for _, r := range runs {
		h.err = r.plan.refusal
		if h.err == nil {
			h.text(r.plan.name)
			h.number(uint64(r.n))
			h.run(r, nil)
			h.drain(&h.waiting)
		}
		if h.err != nil {
			return 0, blame(r.plan, h.err)
		}
	}
	h.drain(&h.late)
	return xxh3.Hash(h.buf), h.err
}

type hasher struct {
	workers *pool.Pool
	types   Types
	buf     []byte
	effort  int                 // bytes digested so far
	digests map[Run]uint64      // of costly values that are not endless
	numbers map[Run]uint64      // of endless values, in the order they were met
	strings map[stringID]uint64 // digests of long ones
	waiting queue[task]
	late    queue[task] // maps whose keys are best ordered by their numbers
	err     error

	sketching bool // follow endless references at once, but only so far
	reach     int

	undigested *[]*bundled[struct{}] // if set, takes the bundles that have no digest yet
}

func (h *hasher) number(n uint64) { h.buf = le.AppendUint64(h.buf, n) }

func (h *hasher) text(s string) {
	h.effort += len(s)
	h.number(xxh3.HashString(s))
}

// fold replaces what was written from mark on with its digest.
func (h *hasher) fold(mark int) uint64 {
	digest := xxh3.Hash(h.buf[mark:])
	h.effort += len(h.buf) - mark
	h.buf = le.AppendUint64(h.buf[:mark], digest)
	return digest
}

func (h *hasher) drain(q *queue[task]) {
	for t, ok := q.pop(); ok && h.err == nil; t, ok = q.pop() {
		h.contents(t.Run, t.in)
		if len(h.buf) > chunkBytes {
			h.fold(0)
		}
		if q == &h.late {
			h.drain(&h.waiting)
		}
	}
}

func (h *hasher) run(r Run, in *field) {
	r, _ = r.withoutAdded()
	switch size := r.n * r.plan.packed; {
	case !r.plan.plain:
		mark := len(h.buf)
		for i := 0; i < r.n && h.err == nil; i++ {
			h.value(r.plan, r.row(i), in)
			if len(h.buf)-mark > chunkBytes {
				h.fold(mark)
			}
		}
	case size <= inlineBytes:
		h.buf = appendUnified(h.buf, r)
	default:
		h.effort += size
		h.chunks(r)
	}
}

func (h *hasher) value(p *plan, a addr, in *field) {
	if p.bundle {
		h.bundle(a)
		return
	}
	switch p.kind {
	case kindString:
		h.string(*as[string](a))
	case kindArray:
		h.run(Run{p.elem, a, p.length}, in)
	case kindStruct:
		a = p.inFull(a)
		for i := range p.fields {
			f := &p.fields[i]
			part := Run{f.plan, a.plus(f.offset), 1}
			if f.added {
				if part.isZero() {
					continue
				}
				h.text(f.name)
			}
			h.run(part, f)
		}
	case kindPointer, kindSlice:
		r := p.target(a)
		h.reference(r, r.n, in)
	case kindMap:
		h.reference(p.wholeMap(*as[addr](a)), p.at(a).Len(), in)
	case kindInterface:
		h.boxed(p, a, in)
	default:
		data, err := p.marshal(a, in)
		h.err = cmp.Or(h.err, err)
		h.text(string(data))
	}
}

func (h *hasher) boxed(p *plan, a addr, in *field) {
	box, ok := p.unboxed(a)
	if !ok {
		h.number(0)
		return
	}
	h.text(box.plan.name)
	h.err = cmp.Or(h.err, h.types.admit(box.plan, in))
	switch {
	case h.err != nil:
	case box.plan.endless:
		h.postpone(box, in)
	default:
		h.run(box, in)
	}
}

// reference writes a pointer, slice or map of the given length.
func (h *hasher) reference(r Run, length int, in *field) {
	if r.first.isNil() {
		h.number(0)
		return
	}
	h.number(uint64(length) + 1)
	switch {
	case length == 0 || r.plan.size == 0:
	case !r.plan.endless:
		h.finite(r, in)
	default:
		number := h.numbers[r]
		h.number(number)
		if number != 0 {
			return
		}
		if !h.sketching {
			remember(&h.numbers, r, uint64(len(h.numbers))+1)
		}
		h.postpone(r, in)
	}
}

// finite writes the digest of r, and spares a large shared value a second visit.
func (h *hasher) finite(r Run, in *field) {
	const worthRemembering = 512
	if digest, ok := h.digests[r]; ok {
		h.number(digest)
		return
	}
	mark, before := len(h.buf), h.effort
	h.contents(r, in)
	digest := h.fold(mark)
	if h.effort-before > worthRemembering {
		remember(&h.digests, r, digest)
	}
}

func (h *hasher) postpone(r Run, in *field) {
	switch {
	case h.sketching:
		if h.reach > 0 && r.n >= 0 {
			h.reach--
			h.run(r, in)
			h.reach++
		}
	case r.n < 0 && r.plan.key.endless:
		h.late.push(task{r, in})
	default:
		h.waiting.push(task{r, in})
	}
}
