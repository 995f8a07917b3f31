package value

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
)

// The first number of an encoded reference. docs/formats.md has the whole format.
const (
	refNil      = iota
	refPrivate  // its values come later; for a map, the first reference to it
	refNewBlock // the first way into a shared block
	refKnown    // plus the number of a block or a map that was met before
)

// Encoder writes messages for one [Decoder] to read in the same order. Each
// describes only the types that the earlier ones did not. After an error it is
// of no more use.
type Encoder struct {
	numbers map[*plan]int
	types   []*plan
	named   map[TypeName]reflect.Type // those that a Decoder must find

	withAdded bool // a message has needed an added field, so types are described with those
}

// errNeedsAdded ends an attempt to write a message without added fields.
var errNeedsAdded = errors.New("an added field is in use")

// Encode returns a message that holds the runs and all that they refer to. It is
// in parts, because long dense runs are not copied: those parts are good only
// while the runs are unchanged.
func (e *Encoder) Encode(runs []Run, types Types) ([][]byte, error) {
	s, err := survey(runs, types, surveyOptions{intoBundles: true})
	defer s.release()
	if err != nil {
		return nil, err
	}
	described := len(e.types)
	parts, err := e.message(runs, s.shared)
	if errors.Is(err, errNeedsAdded) {
		e.withAdded, e.numbers, e.types = true, nil, e.types[:described]
		return e.message(runs, s.shared)
	}
	return parts, err
}

func (e *Encoder) message(runs []Run, shared sharing) ([][]byte, error) {
	described := len(e.types)
	w := &writer{Encoder: e, shared: shared, blocks: make([]int, len(shared)), nextBlock: len(runs), parts: [][]byte{nil}}
	for i, b := range shared {
		w.blocks[i] = int(b.root)
	}
	w.number(len(runs))
	for _, r := range runs {
		w.number(e.numberOf(r.plan))
		w.number(r.n)
	}
	for _, r := range runs {
		for t, ok := (task{Run: r}), true; ok && w.err == nil; t, ok = w.waiting.pop() {
			w.countHollow(t.Run)
			w.run(t.Run, t.in)
		}
		if w.err != nil {
			return nil, blame(r.plan, w.err)
		}
	}
	w.parts[0] = e.schema(described, w.boxed)
	if err := e.checkTypes(runs, w.boxed); err != nil {
		return nil, err
	}
	return w.pad(append(w.parts, w.buf)), nil
}

type output struct{ buf []byte }

func (o *output) number(n int) { o.buf = binary.AppendUvarint(o.buf, uint64(n)) }

func (o *output) text(s string) {
	o.number(len(s))
	o.buf = append(o.buf, s...)
}

// writer is the state of one message.
type writer struct {
	*Encoder
	output
	parts     [][]byte
	shared    sharing
	blocks    []int // the shared blocks' numbers, or -1 until they are met
	nextBlock int
	route     []int // of the last reference into a block
	maps      map[addr]int
	boxed     []*plan // the types in interfaces
	boxNumber map[*plan]int
	strings   stringTable
	hollow    map[*plan]int // how many values that take no bytes
	waiting   queue[task]
	err       error
}

func (w *writer) run(r Run, in *field) {
	const worthAPart, fullPart = 64 << 10, 896 << 10
	if !w.withAdded {
		var unused bool
		r, unused = r.withoutAdded()
		w.needAdded(!unused)
	}
	switch {
	case !r.plan.plain:
		for i := range r.n {
			w.value(r.plan, r.row(i), in)
		}
	case r.plan.dense && r.Bytes() >= worthAPart:
		w.parts, w.buf = append(w.parts, w.buf, r.memory()), w.buf[len(w.buf):]
	default:
		w.buf = appendPacked(w.buf, r)
	}
	if len(w.buf) >= fullPart { // growing it further would copy it again and again
		w.parts, w.buf = append(w.parts, w.buf), make([]byte, 0, fullPart+worthAPart)
	}
}

// needAdded gives up a message without added fields, if one is needed.
func (w *writer) needAdded(needed bool) {
	if needed && !w.withAdded {
		w.err = cmp.Or(w.err, errNeedsAdded)
	}
}

func (w *writer) value(p *plan, a addr, in *field) {
	switch p.kind {
	case kindString:
		w.string(*as[string](a))
	case kindArray:
		w.run(Run{p.elem, a, p.length}, in)
	case kindStruct:
		a = p.inFull(a)
		if p.handle {
			w.err = cmp.Or(w.err, p.checkHandle(a, in))
		}
		for i := range p.fields {
			f := &p.fields[i]
			part := Run{f.plan, a.plus(f.offset), 1}
			if f.added && !w.withAdded {
				w.needAdded(!part.isZero())
				continue
			}
			w.run(part, f)
		}
	case kindPointer, kindSlice:
		w.reference(p, p.target(a), in)
	case kindMap:
		w.wholeMap(p, *as[addr](a), in)
	case kindInterface:
		box, ok := p.unboxed(a)
		if !ok {
			w.number(0)
			return
		}
		if w.boxNumber[box.plan] == 0 {
			w.boxed = append(w.boxed, box.plan)
			remember(&w.boxNumber, box.plan, len(w.boxed))
		}
		w.number(w.boxNumber[box.plan])
		w.waiting.push(task{box, in})
	default:
		data, err := p.marshal(a, in)
		w.err = cmp.Or(w.err, err)
		w.number(len(data))
		w.buf = append(w.buf, data...)
	}
}

func (w *writer) reference(p *plan, r Run, in *field) {
	i := w.shared.find(r)
	switch {
	case r.first.isNil():
		w.number(refNil)
		return
	case i < 0:
		w.number(refPrivate)
		w.waiting.push(task{r, in})
	case w.blocks[i] < 0:
		b := w.shared[i].Run
		w.number(refNewBlock)
		w.number(w.numberOf(b.plan))
		w.number(b.n)
		w.blocks[i] = w.nextBlock
		w.nextBlock++
		w.waiting.push(task{b, in})
	default:
		w.number(refKnown + w.blocks[i])
	}
	if p.kind == kindSlice {
		w.number(r.n)
	}
	if i < 0 {
		return
	}
	var named bool
	w.route, named = appendRoute(w.route[:0], w.shared[i].Run, r.flattened())
	if !named {
		w.err = cmp.Or(w.err, fmt.Errorf("%v points into the middle of a %v, where no %v can be named; point to the whole value instead",
			in, w.shared[i].plan.typ, r.plan.typ))
	}
	w.needAdded(w.shared[i].plan.entersAdded(w.route))
	for _, n := range w.route {
		w.number(n)
	}
	w.number(0)
}

func (w *writer) wholeMap(p *plan, m addr, in *field) {
	if m.isNil() {
		w.number(refNil)
		return
	}
	if number, met := w.maps[m]; met {
		w.number(refKnown + number)
		return
	}
	remember(&w.maps, m, len(w.maps))
	keys, elems := p.sortedEntries(m) // so that equal values make equal files
	w.number(refPrivate)
	w.number(keys.n)
	w.waiting.push(task{keys, in})
	w.waiting.push(task{elems, in})
}
