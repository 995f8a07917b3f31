package value

import (
	"cmp"
	"errors"
	"slices"
	"sort"
)

// Frozen is a deep copy of values that no longer change. Copies of the graph
// around them share it, and nothing writes to it.
type Frozen struct {
	Runs []Run
	Copied
}

// Pairing says where each part of a [Frozen] is in a graph that is in use.
type Pairing struct {
	*Frozen
	// ToFrozen is for a copy of the rest of that graph, and ToLive for a copy back.
	ToFrozen, ToLive Bridge
}

// Bridge has a copy leave out some memory, because it has a twin already.
// A reference into that memory is made to lead into the twin.
type Bridge struct {
	spans []span // by address
	maps  map[addr]addr
}

// span is a stretch of memory, and where its twin begins.
type span struct {
	first, twin addr
	bytes       uintptr
}

// ErrEntangled is the error of a copy whose graph has memory that lies only partly
// on a [Bridge], or whose roots can be reached from there. Nothing has been written.
var ErrEntangled = errors.New("a frozen value refers to one that is not")

// Freeze makes a frozen copy of the runs.
func Freeze(live []Run, types Types) (*Pairing, error) {
	p := &Pairing{Frozen: &Frozen{Runs: Blank(live)}}
	var err error
	p.Copied, err = (CopyOptions{record: &p.ToFrozen}).Copy(p.Runs, live, types)
	if err != nil {
		return nil, err
	}
	p.ToLive = p.ToFrozen.reversed()
	return p, nil
}

// Thaw makes the runs a deep copy of f, in their own storage.
func (f *Frozen) Thaw(live []Run) (*Pairing, error) {
	p := &Pairing{Frozen: f}
	if _, err := (CopyOptions{InPlace: true, record: &p.ToLive}).Copy(live, f.Runs, AnyType); err != nil {
		return nil, err
	}
	p.ToFrozen = p.ToLive.reversed()
	return p, nil
}

// add notes that r has been copied to twin. b may be nil.
func (b *Bridge) add(r Run, twin addr) {
	if b != nil && r.Bytes() > 0 {
		b.spans = append(b.spans, span{r.first, twin, uintptr(r.Bytes())})
	}
}

func (b *Bridge) sort() {
	slices.SortFunc(b.spans, func(x, y span) int { return cmp.Compare(x.first.number(), y.first.number()) })
}

func (b *Bridge) reversed() (back Bridge) {
	for _, s := range b.spans {
		back.spans = append(back.spans, span{s.twin, s.first, s.bytes})
	}
	back.sort()
	for m, twin := range b.maps {
		remember(&back.maps, twin, m)
	}
	return back
}

// touches reports whether any of r's memory is on the bridge, which may be nil.
func (b *Bridge) touches(r Run) bool { return b != nil && b.spanAt(r) != nil }

func (b *Bridge) touchesAny(runs []Run) bool { return b != nil && slices.ContainsFunc(runs, b.touches) }

// spanAt returns the last span that overlaps r, or nil.
func (b *Bridge) spanAt(r Run) *span {
	start := r.first.number()
	end := start + uintptr(r.Bytes())
	i := sort.Search(len(b.spans), func(i int) bool { return b.spans[i].first.number() >= end }) - 1
	if i < 0 || start == end || b.spans[i].first.number()+b.spans[i].bytes <= start {
		return nil
	}
	return &b.spans[i]
}

// cross returns the twin of r, or nil unless all of r lies in one span. b may be nil.
func (b *Bridge) cross(r Run) addr {
	if b == nil {
		return addr{}
	}
	s := b.spanAt(r)
	if s == nil || r.first.number() < s.first.number() || r.first.number()+uintptr(r.Bytes()) > s.first.number()+s.bytes {
		return addr{}
	}
	return s.twin.plus(int(r.first.number() - s.first.number()))
}

// crossMap returns the twin of a map, or nil. b may be nil.
func (b *Bridge) crossMap(m addr) addr {
	if b == nil {
		return addr{}
	}
	return b.maps[m]
}
