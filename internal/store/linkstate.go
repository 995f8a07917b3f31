package store

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/value"
)

// LinkState is the links of one type, in the order they were made.
type LinkState struct {
	Pairs  []Pair
	Values value.Run
}

// Pair is the ends of a link. Its name and its fields are part of hashes.
type Pair struct{ From, To Entity }

func (p Pair) ends(side Side) (near, far Entity) {
	if side == Out {
		return p.From, p.To
	}
	return p.To, p.From
}

// linkListing is the links of one type without the unused slots between them.
type linkListing struct {
	version uint64        // the version of the links when pairs was filled
	pairs   []Pair        // the links, in order
	bySlot  []Pair        // the link in each slot, kept up to date from the first listing until the slots are renumbered; else empty
	used    [][2]int      // the ranges of slots that are in use
	values  column.Column // a shallow copy of the values, if they are not side by side
}

func (l *linkListing) linked(p Pair) {
	if len(l.bySlot) > 0 {
		l.bySlot = append(l.bySlot, p)
	}
}

func (l *linkListing) unlinked(slot uint32) {
	if len(l.bySlot) > 0 {
		l.bySlot[slot] = Pair{}
	}
}

// appendLinkStates appends views of the link types that have links.
func (s *Store) appendLinkStates(states []LinkState) []LinkState {
	for _, k := range s.links.ordered {
		if k.count > 0 {
			k.list()
			states = append(states, LinkState{k.listing.pairs, value.Rows(k.listedValues())})
		}
	}
	return states
}

// list brings the listing's pairs up to date.
func (k *Links) list() {
	l := &k.listing
	if l.version == k.version {
		return
	}
	if len(l.bySlot) == 0 {
		l.bySlot = slices.Grow(l.bySlot, int(k.slots))[:k.slots]
		clear(l.bySlot)
		for id := range k.sides[Out].lists {
			for _, edge := range k.sides[Out].of(uint32(id)) {
				if edge.other != 0 {
					l.bySlot[edge.slot] = Pair{k.entity(uint32(id)), k.entity(edge.other)}
				}
			}
		}
	}
	bySlot := l.bySlot
	l.version, l.pairs, l.used = k.version, l.pairs[:0], l.used[:0]
	for lo := 0; lo < len(bySlot); lo++ {
		hi := lo
		for hi < len(bySlot) && !bySlot[hi].From.IsZero() {
			hi++
		}
		if hi > lo {
			l.pairs, l.used = append(l.pairs, bySlot[lo:hi]...), append(l.used, [2]int{lo, hi})
		}
		lo = hi
	}
}

// listedValues returns the values of the listed pairs.
func (k *Links) listedValues() column.Column {
	l := &k.listing
	if k.Bytes == 0 || k.count == int(k.slots) && k.count <= k.values.Rows {
		return k.values.Cut(0, k.count)
	}
	if l.values.Rows < k.count {
		l.values = column.Make(&k.Type, k.count+k.count/8)
	}
	row := 0
	for _, used := range l.used {
		lo, hi := used[0], used[1]
		if n := min(hi, k.values.Rows) - lo; n > 0 {
			l.values.Cut(row, row+n).CopyFrom(k.values.Cut(lo, lo+n))
			row, lo = row+n, lo+n
		}
		for ; lo < hi; row, lo = row+1, lo+1 {
			k.Copy(l.values.Cell(row), k.Cell(uint32(lo)))
		}
	}
	return l.values.Cut(0, k.count)
}

// loadLinks replaces all links with those of runs, which holds the pairs and the
// values of each type in turn. It appends where each run must be copied.
func (s *Store) loadLinks(homes, runs []value.Run) []value.Run {
	loaded := make([]*Links, 0, 16)
	for i := 0; i < len(runs); i += 2 {
		k := s.links.find(runs[i+1].Type())
		if k == nil {
			k = s.newLinks(runs[i+1].Type())
		}
		k.load(value.Values[Pair](runs[i]))
		loaded, homes = append(loaded, k), append(homes, value.Elements(k.listing.pairs), value.Rows(k.values.Cut(0, k.count)))
	}
	for _, k := range s.links.ordered {
		if !slices.Contains(loaded, k) {
			k.load(nil)
		}
	}
	return homes
}

// load replaces the links with pairs, and makes room for their values.
func (k *Links) load(pairs []Pair) {
	l := &k.listing
	if k.HoldsPointers {
		k.values.Value().Clear()
	}
	if k.values.Rows < len(pairs) {
		k.values = column.Make(&k.Type, len(pairs))
	}
	if l.version != k.version || int(k.slots) != len(pairs) || !slices.Equal(l.pairs, pairs) {
		for _, p := range pairs {
			k.noteEnds(p.From, p.To)
		}
		k.sides[Out].load(pairs, Out)
		k.sides[In].load(pairs, In)
		l.pairs, l.used = append(l.pairs[:0], pairs...), append(l.used[:0], [2]int{0, len(pairs)})
	}
	k.version++
	l.bySlot = l.bySlot[:0]
	k.count, k.slots, k.spill, k.walks, l.version = len(pairs), uint32(len(pairs)), nil, 0, k.version
}

// checkLinks makes sure of what loadLinks takes on trust. l has been checked.
func (s *Store) checkLinks(states []LinkState, l *layout) error {
	if len(states) == 0 {
		return nil
	}
	living := make([]Entity, l.ids()+1)
	for _, e := range l.entities {
		living[e.ID()] = e
	}
	lives := func(e Entity) bool { return !e.IsZero() && uint64(e.ID()) < uint64(len(living)) && living[e.ID()] == e }
	for i, state := range states {
		t := state.Values.Type()
		switch {
		case t == nil || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || embedsRelation(t):
			return fmt.Errorf("%v cannot be a link", t)
		case slices.ContainsFunc(states[:i], func(other LinkState) bool { return other.Values.Type() == t }):
			return fmt.Errorf("two of its link types are both %v", t)
		case len(state.Pairs) == 0 || len(state.Pairs) > maxLinks || len(state.Pairs) != state.Values.Len():
			return fmt.Errorf("it has %d links of type %v, with %d values", len(state.Pairs), t, state.Values.Len())
		}
		keys, exclusive := make([]uint64, len(state.Pairs)), embeds(t, s.markers.Exclusive)
		for j, p := range state.Pairs {
			if !lives(p.From) || !lives(p.To) {
				return fmt.Errorf("the %v link from %v to %v has a dead end", t, p.From, p.To)
			}
			keys[j] = uint64(p.From.ID()) << 32
			if !exclusive {
				keys[j] |= uint64(p.To.ID())
			}
		}
		slices.Sort(keys)
		if len(slices.Compact(keys)) < len(state.Pairs) {
			return fmt.Errorf("a %v link appears twice, or the type is exclusive and an entity has two", t)
		}
	}
	return nil
}
