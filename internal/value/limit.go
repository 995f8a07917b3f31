package value

// A count in a message becomes memory before the values behind it are read, and
// a value may be far larger in memory than in the message: by its padding, by
// its own encoding, or by fields that were added since. So a message is trusted
// with only so much. One that asks for more is first read to its end without
// keeping anything, and gets what it asks for if it really holds it all.
const (
	memoryPerByte = 256
	freeMemory    = 16 << 20
)

// mostPadding bounds the zeros at the end of a message. They stand for hollow
// values, which take no bytes and so prove nothing, such as those of an empty
// struct that has since gained fields. A dry run allows one of each type for
// each byte of the message.
const mostPadding = 16 << 20

// budget is what a message may still claim.
type budget struct {
	unclaimed int   // bytes of the message that no allocation has counted on
	memory    int64 // to be had on trust
	proven    bool  // a dry run has found that the message holds all that it claims
}

func budgetFor(message []byte) budget {
	return budget{unclaimed: len(message), memory: freeMemory + memoryPerByte*int64(len(message))}
}

// allocate counts n values against the message's bytes, and returns their memory.
func (r *reader) allocate(b *binding, n int, in *field) slot {
	if b.least > 0 && n > r.unclaimed/b.least {
		malformed("it claims %d values of %v, more than it holds", n, b.typ)
	}
	r.unclaimed -= n * b.least
	return r.memoryFor(b, n, in)
}

// memoryFor is the only place where the message's numbers become memory.
func (r *reader) memoryFor(b *binding, n int, in *field) slot {
	switch {
	case r.scratch != nil:
		return slot{binding: b, first: r.scratchFor(b, n), n: n, in: in}
	case r.proven || b.size == 0:
	case int64(n) <= r.memory/int64(b.size):
		r.memory -= int64(n) * int64(b.size)
	default:
		dry := r.newReader()
		dry.scratch, dry.hollow = map[*binding]addr{}, map[*plan]int{}
		dry.read()
		r.proven = true
	}
	return slot{binding: b, first: b.make(n).first, n: n, in: in}
}

// scratchFor returns the one value into which a dry run reads all of a type.
func (r *reader) scratchFor(b *binding, n int) addr {
	if b.least == 0 && b.size > 0 {
		if n > r.header.budget.unclaimed-r.hollow[b.plan] {
			malformed("it claims %d values of %v and holds none, past the limit of %d times its size in memory", n, b.typ, memoryPerByte)
		}
		r.hollow[b.plan] += n
	}
	if r.scratch[b].isNil() {
		r.scratch[b] = b.make(1).first
	}
	return r.scratch[b]
}

// row returns the place of value i of a slot, which in a dry run is that of the first.
func (r *reader) row(s slot, i int) addr {
	if r.scratch != nil {
		return s.first
	}
	return s.first.plus(i * s.size)
}

// countHollow notes the values of r if they take no bytes.
func (w *writer) countHollow(r Run) {
	if r.plan.plain && r.plan.packed == 0 {
		remember(&w.hollow, r.plan, min(w.hollow[r.plan]+min(r.n, mostPadding), mostPadding))
	}
}

// pad adds the zeros that the hollow values need.
func (w *writer) pad(parts [][]byte) [][]byte {
	missing := 0
	for _, n := range w.hollow {
		missing = max(missing, n)
	}
	for i := 0; i < len(parts) && missing > 0; i++ {
		missing -= len(parts[i])
	}
	return append(parts, make([]byte, max(missing, 0)))
}
