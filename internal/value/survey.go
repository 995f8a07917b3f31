package value

import (
	"reflect"
	"slices"
	"sync"
)

// task is a run that waits its turn, and the field that led to it.
type task struct {
	Run
	in *field
}

type surveyOptions struct {
	intoBundles bool
	bridge      *Bridge // what lies on it is left out
}

// surveyor visits a graph once and notes each stretch that is referred to.
type surveyor struct {
	surveyOptions
	types    Types
	members  map[*plan]bool // the types of the values in the bundles that it has entered
	admitted *plan          // the last type that an interface was found free to hold
	seen     runSet
	waiting  queue[task]
	err      error

	blocks []block // once the survey is done, only those that are not shared
	shared sharing

	starts, spare []start // for sorting blocks
}

// surveyors keeps the lists of finished surveys, which are as long as the graph.
var surveyors = sync.Pool{New: func() any { return new(surveyor) }}

// survey finds what is shared, and whatever in the graph must be refused. The
// caller must release the result, even after an error.
func survey(roots []Run, types Types, options surveyOptions) (*surveyor, error) {
	s, linked := surveyors.Get().(*surveyor), false
	s.types, s.surveyOptions = types, options
	for _, r := range roots {
		if r.plan.refusal != nil && !types.lenient {
			return s, blame(r.plan, r.plan.refusal)
		}
		if s.bridge.touches(r) {
			return s, ErrEntangled
		}
		linked = linked || r.n > 0 && s.enters(r.plan)
	}
	if !linked {
		return s, nil
	}
	for i, r := range roots {
		if i == len(roots)-types.free {
			s.types = AnyType
		}
		if r.Bytes() > 0 {
			s.blocks = append(s.blocks, block{Run: r.flattened(), root: int32(i)})
		}
		for t, ok := (task{Run: r}), true; ok && s.err == nil; t, ok = s.waiting.pop() {
			t.linksOrBundles(s.intoBundles, t.in, s.visit)
		}
		if s.err != nil {
			return s, blame(r.plan, s.err)
		}
	}
	s.separate()
	return s, nil
}

// enters reports whether the survey has anything to visit in a p.
func (s *surveyor) enters(p *plan) bool { return p.linked || s.intoBundles && len(p.links) > 0 }

// release gives up the survey's results, and its hold on the graph.
func (s *surveyor) release() {
	s.seen.reset()
	clear(s.blocks)
	clear(s.shared)
	s.waiting.reset()
	s.blocks, s.shared, s.admitted, s.err = s.blocks[:0], s.shared[:0], nil, nil
	s.bridge, s.members = nil, nil
	surveyors.Put(s)
}

func (s *surveyor) visit(c cells) {
	if c.plan.kind != kindPointer && c.plan.kind != kindSlice {
		for i := range c.n {
			s.open(c.plan, c.at(i), c.in)
		}
		return
	}
	if c.plan.ofProcess() {
		return
	}
	s.blocks = slices.Grow(s.blocks, c.n)
	for i := range c.n {
		r := c.plan.target(c.at(i))
		if r.first.isNil() || r.Bytes() == 0 {
			continue
		}
		if s.bridge.touches(r) {
			if s.bridge.cross(r).isNil() {
				s.err = ErrEntangled
			}
			continue
		}
		flat := r.flattened()
		if last := len(s.blocks) - 1; last >= 0 && s.blocks[last].Run == flat {
			s.blocks[last].shared = true // a column often points to one thing throughout
		} else {
			s.blocks = append(s.blocks, block{Run: flat, root: -1})
		}
		if s.enters(r.plan) && s.seen.add(r) {
			s.waiting.push(task{r, c.in})
		}
	}
}

// open has the contents of the map or the interface at a visited.
func (s *surveyor) open(p *plan, a addr, in *field) {
	switch p.kind {
	case kindMap:
		if m := *as[addr](a); !m.isNil() && (s.enters(p.key) || s.enters(p.elem)) && s.bridge.crossMap(m).isNil() && s.seen.add(p.wholeMap(m)) {
			keys, elems := p.entries(m)
			s.waiting.push(task{keys, in})
			s.waiting.push(task{elems, in})
		}
	case kindInterface:
		held := p.held(a)
		if held == nil || s.err != nil {
			return
		}
		if p.typ == memberType {
			remember(&s.members, held, true)
		} else if held != s.admitted {
			s.admitted, s.err = held, s.types.admit(held, in)
		}
		if s.enters(held) {
			s.waiting.push(task{p.unbox(a, held), in})
		}
	}
}

// wholeMap returns a Run that only identifies a map, and has no values to read.
func (p *plan) wholeMap(m addr) Run { return Run{p, m, -1} }

// Copyable reports whether v, which is not nil, holds references and all that
// they lead to can be copied. Any other value can only be shared.
func Copyable(v any) bool {
	if !planOf(reflect.TypeOf(v)).linked {
		return false
	}
	boxed := []any{v} // so that v itself stays off the heap
	s, err := survey([]Run{Elements(boxed)}, AnyType, surveyOptions{})
	s.release()
	return err == nil
}
