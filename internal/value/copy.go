package value

import (
	"cmp"
	"reflect"
	"sync"
)

// Copied describes a finished [Copy].
type Copied struct {
	// Bytes is about the memory that the copy takes. It leaves out the text of
	// strings, which the copy shares with the original.
	Bytes int
	// Fallible says that users' methods ran, so a second copy might still fail.
	Fallible bool
}

// Copy makes each run of dst a deep copy of that of src, which has the same type
// and length. What was shared stays shared, and a pointer into src leads into
// dst. Only a type's own encoding can fail once dst has been written to.
func Copy(dst, src []Run, types Types) (Copied, error) { return copyInto(dst, src, types, nil, nil) }

// copiers keeps the queues of finished copies.
var copiers = sync.Pool{New: func() any { return new(copier) }}

// copyInto takes the memory behind references from the arena, unless that is nil.
// tied has the places that stand for the copies of some runs and whole maps.
func copyInto(dst, src []Run, types Types, arena *Arena, tied map[Run]addr) (Copied, error) {
	s, err := survey(src, types)
	defer s.release()
	if err != nil {
		return Copied{}, err
	}
	c := copiers.Get().(*copier)
	defer c.release()
	c.arena, c.tied, c.shared, c.blocksLeft = arena, tied, s.shared, len(s.blocks)
	if arena != nil {
		c.Bytes = arena.reserve(s)
	}
	for _, b := range s.shared {
		var home addr
		if b.root >= 0 {
			home = dst[b.root].first
		}
		c.homes = append(c.homes, home)
	}
	for i, r := range src {
		if dst[i].plan != r.plan || dst[i].n != r.n {
			panic("value: Copy between runs of different types or lengths")
		}
		c.Bytes += r.Bytes()
		c.assignOrMove(dst[i], r)
		for t, ok := (task{Run: dst[i]}), true; ok && c.err == nil; t, ok = c.waiting.pop() {
			t.links(t.in, c.detachAll)
		}
		if c.err != nil {
			return Copied{}, blame(r.plan, c.err)
		}
	}
	c.moveAll()
	c.pieces.finish()
	return c.Copied, nil
}

// copier turns shallow copies into deep ones.
type copier struct {
	Copied
	assigner
	shared  sharing
	homes   []addr // of the shared blocks' copies, once made
	maps    map[addr]addr
	tied    map[Run]addr
	waiting queue[task]
	pieces  assembly
	moves   []move
	err     error

	arena      *Arena
	chunk      []uint64 // without an arena, the memory for the next short slices
	blocksLeft int      // about how many more will want some
}

func (c *copier) release() {
	clear(c.homes)
	clear(c.pieces)
	clear(c.moves)
	c.waiting.reset()
	*c = copier{homes: c.homes[:0], waiting: c.waiting, pieces: c.pieces[:0], moves: c.moves[:0]}
	copiers.Put(c)
}

// detachAll is detach with a short cut for what a History copies most: slices of
// numbers that nothing else refers to.
func (c *copier) detachAll(links cells) {
	p := links.plan
	if c.arena == nil || p.kind != kindSlice || p.elem.pointers {
		for i := range links.n {
			c.detach(p, links.at(i), links.in)
		}
		return
	}
	slab := &c.arena.words
	room := view[uint64](slab.first, slab.n)
	for i := range links.n {
		s := as[slice](links.at(i))
		bytes := s.len * p.elem.size
		if bytes == 0 || bytes >= largeBytes || c.shared.find(Run{p.elem, s.first, s.len}) >= 0 {
			c.detach(p, links.at(i), links.in)
			continue
		}
		twin := addrOf(&room[slab.used : slab.used+words(bytes)][0])
		copy(view[byte](twin, bytes), view[byte](s.first, bytes))
		s.first, s.cap = twin, s.len
		slab.used += words(bytes)
		c.Bytes += bytes
	}
}

// detach replaces a link to the original with one to a copy.
func (c *copier) detach(p *plan, a addr, in *field) {
	switch p.kind {
	case kindPointer, kindSlice:
		if r := p.target(a); !r.first.isNil() && !p.ofProcess() {
			p.point(a, c.home(r, p.kind == kindSlice, in), r.n)
		}
	case kindMap:
		if m := as[addr](a); !m.isNil() {
			*m = c.cloneMap(p, *m, in)
		}
	case kindInterface:
		switch held := p.held(a); {
		case held == nil || !held.linked:
		case held.kind == kindPointer:
			c.detach(held, boxedPointer(a), in)
		default:
			box := p.unbox(a, held)
			c.adopt(box, in)
			c.pieces = append(c.pieces, piece{into: p.at(a), elems: box})
		}
	case kindCache:
		*as[addr](a) = addr{}
	default:
		data, err := p.marshal(a, in)
		if err == nil {
			err = p.unmarshal(a, data, in)
		}
		if c.err == nil {
			c.err = err
		}
		c.Bytes, c.Fallible = c.Bytes+len(data), true
	}
}

// home returns where the copy of r is.
func (c *copier) home(r Run, isSlice bool, in *field) addr {
	if r.Bytes() == 0 {
		return nowhere
	}
	if len(c.tied) > 0 && !c.tied[r].isNil() {
		return c.tied[r]
	}
	i := c.shared.find(r)
	if i < 0 {
		return c.clone(r.flattened(), isSlice, in)
	}
	b := &c.shared[i]
	if c.homes[i].isNil() {
		c.homes[i] = c.clone(b.Run, false, in)
	}
	return c.homes[i].plus(int(r.first.number() - b.start()))
}

func (c *copier) clone(r Run, isSlice bool, in *field) addr {
	const shortBytes = 128
	twin := r
	switch {
	case c.arena != nil:
		twin.first = c.arena.take(r)
	case isSlice && !r.plan.pointers && r.Bytes() <= shortBytes:
		twin.first = c.carve(words(r.Bytes()))
	default:
		twin = r.plan.make(r.n)
	}
	c.assignOrMove(twin, r)
	c.adopt(twin, in)
	return twin.first
}

// carve lets short slices without pointers share an allocation, which is small
// because any one of them keeps it alive. What a pointer leads to gets its own,
// so that it can have a finalizer.
func (c *copier) carve(words int) addr {
	const chunkWords = 256
	if len(c.chunk) < words {
		c.chunk = make([]uint64, min(chunkWords, words*min(max(c.blocksLeft, 1), chunkWords)))
	}
	first := addrOf(&c.chunk[0])
	c.chunk, c.blocksLeft = c.chunk[words:], c.blocksLeft-1
	return first
}

// adopt takes a shallow copy, to deepen it later.
func (c *copier) adopt(r Run, in *field) {
	c.Bytes += r.Bytes()
	if r.plan.linked {
		c.waiting.push(task{r, in})
	}
}

func (c *copier) cloneMap(p *plan, m addr, in *field) addr {
	if twin := cmp.Or(c.tied[p.wholeMap(m)], c.maps[m]); !twin.isNil() {
		return twin
	}
	keys, elems := p.entries(m)
	c.adopt(keys, in)
	c.adopt(elems, in)
	twin := reflect.MakeMapWithSize(p.typ, keys.n)
	if filling := (piece{twin, keys, elems}); keys.Linked() || elems.Linked() {
		c.pieces = append(c.pieces, filling)
	} else {
		assembly{filling}.finish()
	}
	remember(&c.maps, m, referent(twin))
	return referent(twin)
}

// Clone returns a deep copy of v, which is not nil.
func Clone(v any) (any, error) {
	if p := planOf(reflect.TypeOf(v)); !p.linked && p.refusal == nil {
		return v, nil
	}
	pair := []any{nil, v}
	_, err := Copy([]Run{Of(&pair[0])}, []Run{Of(&pair[1])}, AnyType)
	return pair[0], err
}
