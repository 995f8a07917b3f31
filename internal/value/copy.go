package value

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/tactus/tactus/internal/pool"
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
func Copy(dst, src []Run, types Types) (Copied, error) { return CopyOptions{}.Copy(dst, src, types) }

// CopyOptions says where a copy gets its memory. By default it is all new.
type CopyOptions struct {
	// Arena gives the memory behind references. Nothing may refer to its last copy any more.
	Arena *Arena
	// Bridge has the memory that needs no copy. The copy may fail with [ErrEntangled].
	Bridge *Bridge
	// InPlace keeps the storage of the runs of one value; see storageTag.
	InPlace bool
	// Workers shares out a large copy. Nil is every core.
	Workers *pool.Pool

	tied   map[Run]addr // the places that stand for the copies of some runs and whole maps
	record *Bridge      // is told where all has been copied to
}

// copiers keeps the queues of finished copies.
var copiers = sync.Pool{New: func() any { return new(copier) }}

// Copy is [Copy] with the options.
func (o CopyOptions) Copy(dst, src []Run, types Types) (Copied, error) {
	bytes, flat := 0, o.record == nil && o.Arena.isEmpty()
	for i, r := range src {
		if !dst[i].Like(r) {
			panic("value: Copy between runs of different types or lengths")
		}
		bytes += r.Bytes()
		flat = flat && (!r.plan.pointers || r.n == 0 && r.plan.refusal == nil)
	}
	if flat && bytes < worthWorkers && !o.Bridge.touchesAny(src) {
		for i, r := range src {
			copy(dst[i].memory(), r.memory())
		}
		return Copied{Bytes: bytes}, nil
	}
	s, err := survey(src, types, surveyOptions{bridge: o.Bridge})
	defer s.release()
	if err != nil {
		return Copied{}, err
	}
	c := copiers.Get().(*copier)
	defer c.release()
	c.CopyOptions, c.Bytes, c.shared, c.blocksLeft = o, bytes, s.shared, len(s.blocks)
	if o.Arena != nil {
		c.Bytes += o.Arena.reserve(s)
	}
	if err := c.copyRoots(dst, src); err != nil {
		return Copied{}, err
	}
	c.moveAll()
	c.pieces.finish()
	if o.record != nil {
		o.record.maps = c.maps
		o.record.sort()
	}
	return c.Copied, nil
}

func (c *copier) copyRoots(dst, src []Run) error {
	for _, b := range c.shared {
		var home addr
		if b.root >= 0 {
			home = dst[b.root].first
		}
		c.homes = append(c.homes, home)
	}
	inPlace := func(r Run) bool { return c.InPlace && r.plan.storage && r.n == 1 }
	for i, r := range src { // these come first, so that other references to their storage find it
		if inPlace(r) {
			c.overwrite(r.plan, dst[i].first, r.first)
		}
	}
	for i, r := range src {
		if !inPlace(r) {
			c.assignOrMove(dst[i], r)
			c.waiting.push(task{Run: dst[i]})
		}
		c.record.add(r, dst[i].first)
		for t, ok := c.waiting.pop(); ok && c.err == nil; t, ok = c.waiting.pop() {
			t.links(t.in, c.detachAll)
		}
		if c.err != nil {
			return blame(r.plan, c.err)
		}
	}
	return nil
}

// copier turns shallow copies into deep ones.
type copier struct {
	CopyOptions
	Copied
	assigner
	shared  sharing
	homes   []addr // of the shared blocks' copies, once made
	maps    map[addr]addr
	waiting queue[task]
	pieces  assembly
	moves   []move
	mover   func(lo, hi int) // c.move, made once
	err     error

	chunk      []uint64 // without an arena, the memory for the next short slices
	blocksLeft int      // about how many more will want some
}

func (c *copier) release() {
	clear(c.homes)
	clear(c.pieces)
	clear(c.moves)
	c.waiting.reset()
	*c = copier{homes: c.homes[:0], waiting: c.waiting, pieces: c.pieces[:0], moves: c.moves[:0], mover: c.mover}
	copiers.Put(c)
}

// detachAll is detach with a short cut for what a History copies most: slices of
// numbers that nothing else refers to.
func (c *copier) detachAll(links cells) {
	p := links.plan
	if c.Arena == nil || p.kind != kindSlice || p.elem.pointers {
		for i := range links.n {
			c.detach(p, links.at(i), links.in)
		}
		return
	}
	slab := &c.Arena.words
	room := view[uint64](slab.first, slab.n)
	for i := range links.n {
		s := as[slice](links.at(i))
		bytes := s.len * p.elem.size
		r := Run{p.elem, s.first, s.len}
		if bytes == 0 || bytes >= largeBytes || c.shared.find(r) >= 0 || c.Bridge.touches(r) {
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
	if twin := c.Bridge.cross(r); !twin.isNil() {
		return twin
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
	case c.Arena != nil:
		twin.first = c.Arena.take(r)
	case isSlice && !r.plan.pointers && r.Bytes() <= shortBytes:
		twin.first = c.carve(words(r.Bytes()))
	default:
		twin = r.plan.make(r.n)
	}
	c.assignOrMove(twin, r)
	c.adopt(twin, in)
	c.record.add(r, twin.first)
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
	if twin := cmp.Or(c.tied[p.wholeMap(m)], c.Bridge.crossMap(m), c.maps[m]); !twin.isNil() {
		return twin
	}
	keys, elems := p.entries(m)
	c.adopt(keys, in)
	c.adopt(elems, in)
	twin := reflect.MakeMapWithSize(p.typ, keys.n)
	filling := (piece{twin, keys, elems})
	if keys.Linked() || elems.Linked() {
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
