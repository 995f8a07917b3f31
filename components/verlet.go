package components

import (
	"math"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// verletTable has the Verlet list of every entry: the others that were within the radius and
// a skin when the lists were made. They hold all its neighbours until a new entry comes, or
// one has moved half the skin. A rebuild puts the entries in a new order, so the lists name
// slots: the places that the entries had then.
//
// Lists without a skin last for one rebuild. They are for entries that move fast or come and
// go, where it is still quicker to list them all in their order than row by row.
type verletTable[T any] struct {
	demand

	skinned bool    // there are lists with a skin, which may be out of date, and the slices by slot
	current bool    // they and entries are as of the last rebuild
	age     int     // the rebuilds since they were made
	reach   float64 // the radius and the skin
	covers  float64 // the greatest radius for which they hold, if current

	lists      []twin.List // by entity id; any values for an id that has no slot
	candidates []uint32
	anchors    []anchor   // by slot
	entries    []Entry[T] // by slot; at a NaN position if the index no longer has it
	places     []uint32   // by slot, the index of the entry in the index

	// These describe the work that is under way, and gather its results from the workers.
	cache                             *listCache[T]
	index                             *Index[T]
	room                              int
	reserved, kept                    atomic.Int64
	longest, drift2                   atomic.Uint64 // drift2 is the bits of a float that is not negative
	listPiece, listBlock, followPiece func(lo, hi int)
}

// anchor is an entry as it was when the lists were made.
type anchor struct {
	position Position
	id       uint32
}

// follow brings the table up to date after a rebuild, if that pays.
func (t *verletTable[T]) follow(c *listCache[T], x *Index[T], workers *phases.Context) {
	t.current = false
	if !t.open {
		return
	}
	rows := t.close()
	t.age++
	if t.streak < -patience || len(x.entries) == 0 {
		*t = verletTable[T]{}
		return
	}
	// A system that asks only now and then would not come in time to use the work.
	if t.streak < steady {
		clear(t.entries) // for what they point to
		return
	}
	t.bind(c, x)
	defer t.bind(nil, nil)
	if !t.skinned || !t.move(workers) {
		t.renew(float64(rows)/float64(len(x.entries)), workers)
	}
}

// ask notes a question. An index that is asked again and again without a rebuild gets its
// lists here, on one worker.
func (t *verletTable[T]) ask(c *listCache[T], x *Index[T], radius float64, rows int) {
	const rounds = 3
	often := rounds * len(x.entries)
	before := t.rows
	t.note(radius, rows)
	if before <= often && t.rows > often && !t.current && t.sampled > 0 {
		t.bind(c, x)
		defer t.bind(nil, nil)
		t.renew(rounds, nil)
	}
}

func (t *verletTable[T]) bind(c *listCache[T], x *Index[T]) {
	t.cache, t.index = c, x
	if t.listPiece == nil {
		t.listPiece, t.listBlock, t.followPiece = t.listEntries, t.listBlocks, t.moveEntries
	}
}

// move puts the entries in their slots, and reports whether the lists still hold.
func (t *verletTable[T]) move(workers *phases.Context) bool {
	t.cache.placeAll(t.index, workers)
	t.kept.Store(0)
	t.drift2.Store(0)
	share(workers, pieces(len(t.anchors)), t.followPiece)
	drift, kept := math.Sqrt(math.Float64frombits(t.drift2.Load())), int(t.kept.Load())
	newcomers := kept < len(t.index.entries)
	t.covers = t.reach*(1-0x1p-40) - 2*drift - 4*t.index.finder.Load().blur
	// Lists in which most have died are slow, and larger than their bound.
	t.current = !newcomers && t.radius <= t.covers && 2*kept > len(t.anchors) && cap(t.candidates) <= t.cache.room(t, kept)
	if !t.current && !t.cache.restored { // a jump in time says nothing of speeds
		t.learn(t.age, drift, newcomers)
	}
	return t.current
}

func (t *verletTable[T]) moveEntries(lo, hi int) {
	lo, hi = lo*pieceEntries, min(hi*pieceEntries, len(t.anchors))
	f, places, from := t.index.finder.Load(), t.cache.places, t.index.entries
	anchors, entries, now := t.anchors[lo:hi], t.entries[lo:hi], t.places[lo:hi]
	kept, drift2 := len(anchors), 0.0
	for i := range anchors {
		a, at := &anchors[i], uint32(absent)
		if uint(a.id) < uint(len(places)) {
			at = places[a.id]
		}
		if uint(at) >= uint(len(from)) || from[at].Entity.ID() != a.id {
			entries[i] = Entry[T]{Position: Position{math.NaN(), math.NaN(), math.NaN()}}
			kept--
			continue
		}
		e := &from[at]
		entries[i], now[i] = *e, at
		d := Vec3(e.Position).Sub(Vec3(a.position))
		if d.Dot(d) > drift2 { // the way across a seam is only ever shorter
			d = f.shortest(a.position, e.Position)
			drift2 = max(drift2, d.Dot(d))
		}
	}
	t.kept.Add(int64(kept))
	raise(&t.drift2, math.Float64bits(drift2))
}

func raise(greatest *atomic.Uint64, to uint64) {
	for old := greatest.Load(); old < to && !greatest.CompareAndSwap(old, to); {
		old = greatest.Load()
	}
}

// lookUp finds the lists of some entities.
func (t *verletTable[T]) lookUp(x *Index[T], rows []twin.List, entities []ecs.Entity) {
	lists, entries := t.lists, x.entries
	if t.skinned {
		entries = t.entries
	}
	rows = rows[:len(entities)]
	for i, e := range entities {
		if id := uint(e.ID()); id < uint(len(lists)) {
			if row := &lists[id]; uint(row.Entry) < uint(len(entries)) && entries[row.Entry].Entity == e {
				rows[i] = *row
				continue
			}
		}
		rows[i] = twin.List{}
	}
}
