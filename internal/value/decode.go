package value

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
)

// Decoder reads the messages of one [Encoder]. After an error it is of no more use.
type Decoder struct {
	// Version1 is for messages from files of that version, which share no strings.
	Version1 bool
	// More, unless it is nil, gives types that are costly to find. It is called
	// once for a message that names one which Decode was not given.
	More func() Types

	stored       []*stored
	bindings     map[bindingKey]*binding
	firstBinding map[int]*binding
	references   queue[reference]

	// These hold for as long as the messages are read with the same types.
	types  Types
	names  *matcher
	found  map[int]reflect.Type // for the stored types that have been looked up by name
	chains map[*stored][]chain

	// These are for one message.
	fitSteps     int
	askedForMore bool
}

// Decode returns the runs of a message in fresh memory. The first ones have the
// leading types, whatever the message calls them; the rest are found by name.
//
// Fields are matched by name, and one that the message lacks is left zero.
// No memory is taken for values that the message is too short to hold.
func (d *Decoder) Decode(message []byte, types Types, leading ...reflect.Type) (runs []Run, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			runs, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	in := input{message}
	described := len(d.stored)
	d.readSchema(&in)
	if types != d.types || len(d.stored) > described {
		d.useTypes(types)
	}
	d.fitSteps, d.askedForMore = 0, false
	m := &header{Decoder: d, budget: budgetFor(message)}
	m.readTypes(&in, leading)
	if len(m.roots) < len(leading) {
		malformed("it has %d parts, and needs %d", len(m.roots), len(leading))
	}
	m.body = in
	r := m.newReader()
	r.read()
	r.finish()
	for _, root := range r.blocks[:len(m.roots)] {
		runs = append(runs, root.run())
	}
	return runs, nil
}

func (d *Decoder) useTypes(types Types) { d.types, d.names, d.found, d.chains = types, nil, nil, nil }

func (d *Decoder) typeNumber(in *input) int { return in.below(len(d.stored), "a type's number") }

// header is what a message says ahead of its values.
type header struct {
	*Decoder
	boxed  []*binding
	roots  []slot // without memory
	body   input
	budget budget
}

// readTypes reads and binds the types that are in interfaces, and those of the runs.
func (h *header) readTypes(in *input, leading []reflect.Type) {
	var boxed, roots []int
	for range in.below(len(h.stored)+1, "the number of types in interfaces") {
		boxed = append(boxed, h.typeNumber(in))
	}
	for range in.below(len(in.data), "the number of runs") {
		roots, h.roots = append(roots, h.typeNumber(in)), append(h.roots, slot{n: in.number()})
	}
	unnamed := min(len(leading), len(roots))
	named := h.bindByName(slices.Concat(boxed, roots[unnamed:]))
	for _, number := range boxed {
		h.boxed = append(h.boxed, named[number])
	}
	for i, number := range roots {
		if i < unnamed {
			h.roots[i].binding = h.bindAll(number, planOf(leading[i]))
		} else {
			h.roots[i].binding = named[number]
		}
	}
}

// reader is one pass over the values of a message.
type reader struct {
	*header
	input
	budget
	scratch map[*binding]addr // nil unless this is a dry run
	hollow  map[*plan]int     // the values without bytes that a dry run has met

	blocks  []slot
	maps    []reflect.Value
	strings []string
	repeats map[string]string
	handles []slot
	bundles []addr
	waiting queue[slot]
	pieces  assembly

	conversions []conversion
	owner       int   // that of the values that are being read; see slot
	owners      []int // that of each piece that is an interface
}

func (h *header) newReader() *reader { return &reader{header: h, input: h.body, budget: h.budget} }

func (r *reader) read() {
	for _, root := range r.roots {
		r.blocks = append(r.blocks, r.allocate(root.binding, root.n, nil))
	}
	for i := range r.roots {
		for t, ok := r.blocks[i], true; ok; t, ok = r.waiting.pop() {
			r.owner = t.owner
			r.run(t)
		}
	}
	if isPadding := !r.Version1 && bytes.Count(r.data, []byte{0}) == len(r.data); len(r.data) > 0 && !isPadding {
		malformed("%d bytes are left over", len(r.data))
	}
}

// slot is memory for values that the message has yet to give.
type slot struct {
	*binding
	first addr
	n     int
	in    *field
	owner int // the piece that takes these values by assignment, from 1; or 0
}

func (s slot) run() Run { return Run{s.plan, s.first, s.n} }

func (s slot) flattened() slot {
	for s.kind == kindArray && s.old == nil {
		s.binding, s.n = s.elem, s.n*s.length
	}
	return s
}

// await allocates values that come later.
func (r *reader) await(b *binding, n int, in *field) slot { return r.awaitFor(0, b, n, in) }

func (r *reader) awaitFor(owner int, b *binding, n int, in *field) slot {
	s := r.allocate(b, n, in)
	s.owner = owner
	r.waiting.push(s)
	return s
}

func (r *reader) run(s slot) {
	if s.old != nil && s.converts {
		r.migrated(s)
		return
	}
	if s.plain || s.least == 0 && !s.converts {
		packed := r.take(s.n * s.least)
		if r.scratch == nil {
			s.unpack(s.first, s.size, packed, s.least, s.n)
		}
		return
	}
	for i := range s.n {
		r.value(s.binding, r.row(s, i), s.in)
	}
}

func (r *reader) value(b *binding, a addr, in *field) {
	switch b.kind {
	case kindString:
		*as[string](a) = r.string()
	case kindArray:
		r.run(slot{binding: b.elem, first: a, n: b.length, in: in})
	case kindStruct:
		if b.handle {
			r.handles = append(r.handles, slot{binding: b, first: a})
		}
		if b.bundle {
			r.bundles = append(r.bundles, a)
		}
		for _, f := range b.fields {
			r.run(slot{binding: f.binding, first: a.plus(f.offset), n: 1, in: f.field})
		}
	case kindPointer, kindSlice:
		r.reference(b, a, in)
	case kindMap:
		r.wholeMap(b, a, in)
	case kindInterface:
		if number := r.below(len(r.boxed)+1, "the type in an interface"); number > 0 {
			held := r.boxed[number-1]
			if !held.typ.Implements(b.typ) {
				fail(fmt.Errorf("%w: %v held a %v, which does not implement %v", ErrChangedType, in, held.typ, b.typ))
			}
			box := r.awaitFor(len(r.pieces)+1, held, 1, in).run()
			r.pieces, r.owners = append(r.pieces, piece{into: b.at(a), elems: box}), append(r.owners, r.owner)
		}
	default:
		if err := b.unmarshal(a, r.take(r.number()), in); err != nil {
			fail(err)
		}
	}
}

func (r *reader) reference(b *binding, a addr, in *field) {
	tag := r.below(refKnown+len(r.blocks), "a reference")
	switch tag {
	case refNil:
		return
	case refNewBlock:
		number, of := r.typeNumber(&r.input), b.elem
		if of.stored != number {
			of = r.firstBinding[number]
		}
		if of == nil {
			malformed("a shared block has a type that nothing refers to")
		}
		tag = refKnown + len(r.blocks)
		r.blocks = append(r.blocks, r.await(of, r.number(), in))
	}
	n := 1
	if b.kind == kindSlice {
		n = r.number()
	}
	if tag == refPrivate {
		b.point(a, r.await(b.elem, n, in).first, n)
	} else {
		b.point(a, r.wayInto(r.blocks[tag-refKnown], slot{binding: b.elem, n: 1}.flattened(), n, in), n)
	}
}

// wayInto follows a route that ends with a zero, to a place with room for n of one.
func (r *reader) wayInto(block, one slot, n int, in *field) addr {
	for {
		block = block.flattened()
		if block.old != nil && block.old.kind == kindArray {
			fail(errMigratedAway(in, block))
		}
		index := r.below(block.n, "an index into a shared block")
		row := r.row(block, index)
		if next := r.below(len(block.fields)+1, "a field of a shared block"); next > 0 {
			f := block.fields[next-1]
			if f.field == nil {
				fail(errMigratedAway(in, block))
			}
			block = slot{binding: f.binding, first: row.plus(f.offset), n: 1}
			continue
		}
		if !sameLayout(block.plan, one.plan) {
			fail(fmt.Errorf("%w: %v refers to a %v, but shares it with what is now a %v", ErrChangedType, in, one.typ, block.typ))
		}
		if one.n == 0 || n > (block.n-index)/one.n {
			malformed("a reference runs past the end of a shared block")
		}
		return row
	}
}

func errMigratedAway(in *field, block slot) error {
	return fmt.Errorf("%w: %v points into a %v, at a place that its migration to %v does not keep", ErrChangedType, in, block.old.typ, block.typ)
}

func (r *reader) wholeMap(b *binding, a addr, in *field) {
	switch tag := r.below(refKnown+len(r.maps), "a reference to a map"); tag {
	case refNil:
	case refPrivate:
		n := r.number()
		if b.key.least == 0 && n > 1 {
			malformed("a map claims %d keys that cannot differ", n)
		}
		keys := r.awaitFor(len(r.pieces)+1, b.key, n, in).run()
		elems := r.awaitFor(len(r.pieces)+1, b.elem, n, in).run()
		if r.scratch != nil {
			n = 0
		}
		m := reflect.MakeMapWithSize(b.typ, n)
		r.maps, r.pieces = append(r.maps, m), append(r.pieces, piece{m, keys, elems})
		r.owners = append(r.owners, 0)
		b.at(a).Set(m)
	case refNewBlock:
		malformed("a map is marked as a block")
	default:
		m := r.maps[tag-refKnown]
		if !m.CanConvert(b.typ) {
			fail(fmt.Errorf("%w: %v is a %v, but shares it with what is now a %v", ErrChangedType, in, b.typ, m.Type()))
		}
		b.at(a).Set(m.Convert(b.typ))
	}
}

// finish interns the handles, and then fills the maps, which panics if a key holds a slice in an interface.
func (r *reader) finish() {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			panic(cause)
		default:
			malformed("%v", cause)
		}
	}()
	for _, h := range r.handles {
		if intern := interners[h.typ]; intern != nil { // version 1 stored any handle
			intern(h.first)
		}
	}
	r.pieces.finish()
	r.convertAll()
	for _, a := range r.bundles {
		checkBundle(a)
	}
}
