package components

import (
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// renew makes new lists, if that pays and they fit.
func (t *verletTable[T]) renew(asks float64, workers *phases.Context) {
	n, dimensions := len(t.index.entries), t.index.lattice.dimensions()
	t.room = t.cache.room(t, n)
	skin, pays := t.plan(asks, float64(t.room)/float64(n), dimensions)
	t.skinned = skin > 0
	if !t.skinned {
		clear(t.entries) // for what they point to
		t.entries = t.entries[:0]
	}
	perNeighbour := float64(n) * swelling(skin, dimensions)
	if pays && t.make(t.radius*(1+skin), int(t.neighbours*perNeighbour), workers) {
		t.neighbours = float64(t.reserved.Load()) / perNeighbour
		return
	}
	if pays {
		t.barred = longestRest
	}
	if pays || cap(t.candidates) > t.room {
		t.skinned, t.lists, t.candidates, t.anchors, t.entries, t.places = false, nil, nil, nil, nil, nil
	}
}

// make lists all entries within reach of each, and reports whether the lists fit their room.
func (t *verletTable[T]) make(reach float64, expected int, workers *phases.Context) bool {
	n := len(t.index.entries)
	if t.skinned {
		clear(t.entries[min(n, len(t.entries)):])
		t.anchors, t.entries, t.places = resized(t.anchors, n), resized(t.entries, n), resized(t.places, n)
	}
	t.lists, t.reach, t.covers, t.age = resized(t.lists, t.cache.ids), reach, reach, 0
	_, hasStrips := t.index.finder.Load().sieve.StripMargin(reach)
	if pieces(n) < 2 {
		workers = nil
	}
	for {
		if cap(t.candidates) < expected || cap(t.candidates) > t.room {
			t.candidates = make([]uint32, min(expected+expected/4+groupRows, t.room))
		}
		t.candidates = t.candidates[:cap(t.candidates)]
		t.reserved.Store(0)
		t.longest.Store(0)
		if l := &t.index.lattice; t.inBlocks(l, hasStrips) {
			share(workers, l.blocks(), t.listBlock)
		} else {
			share(workers, pieces(n), t.listPiece)
		}
		if t.reserved.Load() > int64(t.room) {
			return false
		}
		used := int(t.reserved.Load())
		expected = used + int(t.longest.Load()) + readAhead
		if expected > t.room {
			return false
		}
		if expected <= len(t.candidates) {
			t.candidates = t.candidates[:expected]
			clear(t.candidates[used:]) // what a twin reads past the last list
			t.current = true
			return true
		}
	}
}

// listEntries makes the lists of some pieces.
func (t *verletTable[T]) listEntries(lo, hi int) {
	x, w := t.index, t.cache.borrow()
	defer t.cache.giveBack(w)
	const stretch = pieceEntries / 2
	for first, end := lo*pieceEntries, min(hi*pieceEntries, len(x.entries)); first < end && t.left() >= 0; first += stretch {
		rows, found := x.listRange(w, first, min(first+stretch, end), t.reach, len(t.lists), t.left())
		t.keep(w, rows, found)
	}
}

// listBlocks makes the lists of some blocks of cells.
func (t *verletTable[T]) listBlocks(lo, hi int) {
	w := t.cache.borrow()
	defer t.cache.giveBack(w)
	for b := lo; b < hi && t.left() >= 0; b++ {
		if rows := t.index.members(&w.block, b); len(rows) > 0 {
			t.keep(w, rows, t.index.listBlock(w, t.reach, len(t.lists), t.left()))
		}
	}
}

// left returns how many candidates a worker may list in one go.
func (t *verletTable[T]) left() int { return int(min(int64(t.room)-t.reserved.Load(), callCandidates)) }

// keep takes the lists that a worker has made, which are nil if there were too many.
// Once the table's candidates are full, it only counts.
func (t *verletTable[T]) keep(w *lister, rows []twin.List, found []uint32) {
	if found == nil {
		t.reserved.Add(int64(t.room) + 1)
		return
	}
	w.candidates = found
	raise(&t.longest, uint64(longestOf(rows)))
	end := t.reserved.Add(int64(len(found)))
	if end > int64(len(t.candidates)) {
		return
	}
	first := uint32(int(end) - len(found))
	copy(t.candidates[first:], found)
	lists, entries := t.lists, t.index.entries
	for _, row := range rows {
		lists[entries[row.Entry].Entity.ID()] = twin.List{Entry: row.Entry, First: first + row.First, Count: row.Count}
	}
	if t.skinned {
		for _, row := range rows {
			slot, e := row.Entry, &entries[row.Entry]
			t.entries[slot], t.places[slot], t.anchors[slot] = *e, slot, anchor{e.Position, e.Entity.ID()}
		}
	}
}
