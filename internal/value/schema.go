package value

import "fmt"

// maxTypes is the most types that one Decoder takes.
const maxTypes = 1 << 16

func (e *Encoder) numberOf(p *plan) int {
	number, ok := e.numbers[p]
	if !ok {
		number = len(e.types)
		remember(&e.numbers, p, number)
		e.types = append(e.types, p)
	}
	return number
}

// schema describes the types from the given number on, and lists the boxed ones.
func (e *Encoder) schema(from int, boxed []*plan) []byte {
	var head, types, boxes output
	boxes.number(len(boxed))
	for _, p := range boxed {
		boxes.number(e.numberOf(p))
	}
	for i := from; i < len(e.types); i++ { // describing one may add more
		p := e.types[i]
		types.number(int(p.kind))
		types.text(p.name)
		types.text(p.typ.PkgPath())
		switch p.kind {
		case kindArray:
			types.number(p.length)
		case kindMap:
			types.number(e.numberOf(p.key))
		case kindStruct:
			fields := p.fields
			if !e.withAdded {
				fields = p.olderFields()
			}
			types.number(len(fields))
			for _, f := range fields {
				types.text(f.name)
				types.number(e.numberOf(f.plan))
			}
		}
		if p.elem != nil {
			types.number(e.numberOf(p.elem))
		}
	}
	head.number(len(e.types) - from)
	return append(append(head.buf, types.buf...), boxes.buf...)
}

// checkTypes refuses a message whose types no Decoder could take, or tell apart.
func (e *Encoder) checkTypes(runs []Run, boxed []*plan) error {
	if len(e.types) > maxTypes {
		return fmt.Errorf("%d types are more than the limit of %d for a file", len(e.types), maxTypes)
	}
	for _, r := range runs {
		boxed = append(boxed, r.plan)
	}
	for _, p := range boxed {
		t := withoutPointer(p.typ)
		name := NameOf(t)
		if other := e.named[name]; other != nil && other != t {
			return fmt.Errorf("two types go by the name %q, so the file could not be loaded; rename one", t)
		}
		remember(&e.named, name, t)
	}
	return nil
}

// stored is a type as a file describes it.
type stored struct {
	TypeName
	kind      kind
	length    int
	elem, key int
	fields    []storedField
}

type storedField struct {
	name string
	typ  int
}

func (d *Decoder) readSchema(in *input) {
	const leastBytes = 3
	added := in.below(min(maxTypes-len(d.stored), len(in.data)/leastBytes)+1, "the number of types")
	total := len(d.stored) + added
	for range added {
		s := &stored{kind: kind(in.below(int(kindGob)+1, "a kind of type")), TypeName: TypeName{in.text(), in.text()}}
		switch s.kind {
		case kindArray:
			s.length = in.number()
		case kindMap:
			s.key = in.below(total, "a type's number")
		case kindStruct:
			for range in.below(len(in.data), "the number of fields") {
				s.fields = append(s.fields, storedField{in.text(), in.below(total, "a type's number")})
			}
		}
		if s.kind == kindArray || s.kind == kindPointer || s.kind == kindSlice || s.kind == kindMap {
			s.elem = in.below(total, "a type's number")
		}
		d.stored = append(d.stored, s)
	}
}
