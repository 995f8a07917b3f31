package value

// Arena is the memory behind the pointers and slices of one copy, which the next
// copy overwrites. A graph that keeps about its size is thus copied without
// allocating, but for its maps, its own encodings, and the values with
// references that its interfaces hold. The zero Arena is empty.
type Arena struct {
	words slab            // for all types without pointers
	slabs map[*plan]*slab // for each of the others
	last  *slab           // the one of those that was used last
}

// slab is an array that is handed out from its start.
type slab struct {
	Run
	used, wanted int
}

var wordPlan = Of(new(uint64)).plan

// words returns how many words hold so many bytes.
func words(bytes int) int { return (bytes + 7) >> 3 }

// isEmpty reports whether the arena, which may be nil, holds no memory.
func (a *Arena) isEmpty() bool { return a == nil || a.words.n == 0 && len(a.slabs) == 0 }

// slabFor returns the slab for a copy of r, and how much of it that takes.
func (a *Arena) slabFor(r Run) (*slab, int) {
	if !r.plan.pointers {
		return &a.words, words(r.Bytes())
	}
	if a.last == nil || a.last.plan != r.plan {
		a.last = a.slabs[r.plan]
		if a.last == nil {
			a.last = &slab{Run: Run{plan: r.plan}}
			remember(&a.slabs, r.plan, a.last)
		}
	}
	return a.last, r.n
}

// reserve makes room for a copy of what s has found, and returns the bytes to spare.
func (a *Arena) reserve(s *surveyor) (spare int) {
	for _, blocks := range [][]block{s.blocks, s.shared} {
		for i := range blocks {
			switch b := &blocks[i]; {
			case b.root >= 0:
			case !b.plan.pointers:
				a.words.wanted += words(b.Bytes())
			default:
				slab, n := a.slabFor(b.Run)
				slab.wanted += n
			}
		}
	}
	a.words.plan = wordPlan
	spare = a.words.fit()
	for _, slab := range a.slabs {
		spare += slab.fit()
	}
	return spare
}

// fit empties the slab, gives it room for what is wanted and a little growth,
// and returns the bytes to spare.
func (s *slab) fit() (spare int) {
	switch {
	case s.wanted > s.n || s.wanted < s.n/4:
		s.Run = s.plan.make(s.wanted + s.wanted/8)
	case s.plan.pointers && s.wanted < s.used:
		s.Cut(s.wanted, s.used).Slice().Clear() // or it would keep old strings and maps alive
	}
	spare = (s.n - s.wanted) * s.plan.size
	s.used, s.wanted = 0, 0
	return spare
}

// take returns room for a copy of r, which reserve has counted.
func (a *Arena) take(r Run) addr {
	s, n := a.slabFor(r)
	s.used += n
	return s.Cut(s.used-n, s.used).first
}
