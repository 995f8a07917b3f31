package components

import (
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/vec/twin"
)

// listCache is what an [Index] keeps for [Neighbours] and [Index.Find]. It follows from the entries, so it is
// no part of the scene's state, and a restore takes it away until the next rebuild.
type listCache[T any] struct {
	mu sync.Mutex // guards the rest while systems ask; a rebuild has it all to itself

	// places has, by entity id, the index of its entry. Where there is none it has any number.
	places   []uint32
	placed   bool        // places is as of the last rebuild
	searched atomic.Bool // places is current, and has been needed since the last rebuild
	ids      int         // above every entry's id
	restored bool        // the index has been, between the last two rebuilds
	tables   [maxTables]verletTable[T]

	index      *Index[T] // while places or tables are worked on
	placePiece func(lo, hi int)

	listers struct {
		sync.Mutex
		idle []*lister
	}
}

const (
	maxTables = 4
	// The candidates of all tables together may take this many numbers of 4 bytes.
	tableCandidatesPerEntry = 256
	tableCandidates         = 1 << 28

	// pieceEntries is the share of a rebuild's work that a worker takes at a time.
	pieceEntries = 2048
)

func (x *Index[T]) listCache() *listCache[T] {
	if c := x.lists.Load(); c != nil {
		return c
	}
	preparing.Lock()
	defer preparing.Unlock()
	if c := x.lists.Load(); c != nil {
		return c
	}
	c := new(listCache[T])
	c.placePiece = c.place
	for i := range x.entries {
		c.ids = max(c.ids, int(x.entries[i].Entity.ID())+1)
	}
	c.placeAll(x, nil)
	// The assembly trusts that no id has two entries, and these may have come from a file.
	for i := range x.entries {
		if c.places[x.entries[i].Entity.ID()] != uint32(i) {
			panic(errDamagedIndex[T]())
		}
	}
	x.lists.Store(c)
	return c
}

// follow brings the cache up to date after a rebuild, as far as it is likely to be asked.
// No entry's id reaches ids.
func (c *listCache[T]) follow(x *Index[T], ids int, workers *phases.Context) {
	c.placed, c.ids = false, ids
	for i := range c.tables {
		c.tables[i].follow(c, x, workers)
	}
	if c.searched.Swap(false) {
		c.placeAll(x, workers)
	}
}

// placeAll makes places current.
func (c *listCache[T]) placeAll(x *Index[T], workers *phases.Context) {
	if c.placed {
		return
	}
	c.index, c.places, c.placed = x, resized(c.places, c.ids), true
	share(workers, pieces(len(x.entries)), c.placePiece)
	c.index = nil
}

func pieces(entries int) int { return (entries + pieceEntries - 1) / pieceEntries }

func (c *listCache[T]) place(lo, hi int) {
	entries, places := c.index.entries, c.places
	for i := lo * pieceEntries; i < min(hi*pieceEntries, len(entries)); i++ {
		places[entries[i].Entity.ID()] = uint32(i)
	}
}

// placeOf returns the index of e's entry, or absent.
func (c *listCache[T]) placeOf(x *Index[T], e ecs.Entity) uint32 {
	if id := uint(e.ID()); id < uint(len(c.places)) {
		if at := c.places[id]; uint(at) < uint(len(x.entries)) && x.entries[at].Entity == e {
			return at
		}
	}
	return absent
}

// ask notes that so many rows want their neighbours. It returns the table that is in charge
// of the radius, or -1, and whether that has the answers. If not, places is current.
func (c *listCache[T]) ask(x *Index[T], radius float64, rows int) (table int, covered bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	table = c.tableFor(radius)
	if table >= 0 {
		t := &c.tables[table]
		t.ask(c, x, radius, rows)
		if t.current && radius <= t.covers {
			return table, true
		}
	}
	c.placeAll(x, nil)
	c.searched.Store(true)
	return table, false
}

// withPlaces returns x's cache with its places current, or nil if there is nothing to find.
func (x *Index[T]) withPlaces() *listCache[T] {
	if len(x.entries) == 0 {
		x.warnIfUnbuilt()
		return nil
	}
	c := x.listCache()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.placeAll(x, nil)
	c.searched.Store(true)
	return c
}

func (c *listCache[T]) tableFor(radius float64) int {
	free := -1
	for i := range c.tables {
		if d := &c.tables[i].demand; d.suits(radius) {
			return i
		} else if !d.open && free < 0 && finite(radius) {
			free = i
		}
	}
	return free
}

// list fills in a listing for the rows of a call.
func (c *listCache[T]) list(x *Index[T], l *listing, w *workerLists, entities []ecs.Entity) {
	table, covered := c.ask(x, l.radius, len(entities))
	l.rows, l.table = resized(l.rows, len(entities)), -1
	if covered {
		l.candidates = c.tables[table].candidates
		if c.tables[table].skinned {
			l.table = table
		}
		c.tables[table].lookUp(x, l.rows, entities)
		return
	}
	c.search(x, l, w, entities)
	if table >= 0 {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.tables[table].sample(len(l.rows), len(l.searched), len(entities))
	}
}

// search lists as many of the first rows as there is room for.
func (c *listCache[T]) search(x *Index[T], l *listing, w *workerLists, entities []ecs.Entity) {
	longest := uint32(0)
	l.searched = l.searched[:0]
	for first := 0; first < len(entities); first += maxRun {
		rows := l.rows[first:min(first+maxRun, len(entities))]
		for i, e := range entities[first:][:len(rows)] {
			rows[i].Entry = c.placeOf(x, e)
		}
		longer := x.list(&w.lister, l.searched, rows, l.radius, len(c.places), w.room)
		if longer == nil {
			l.rows = l.rows[:first]
			break
		}
		l.searched, longest = longer, max(longest, longestOf(rows))
	}
	w.room -= len(l.searched)
	n := len(l.searched)
	l.candidates = append(l.searched, make([]uint32, longest+readAhead)...) //nolint:gocritic // what a twin reads past the last list
	l.searched = l.candidates[:n]
}

func longestOf(rows []twin.List) (longest uint32) {
	for i := range rows {
		longest = max(longest, rows[i].Count)
	}
	return longest
}

// room returns how many candidates t may hold.
func (c *listCache[T]) room(t *verletTable[T], entries int) int {
	room := min(entries, tableCandidates/tableCandidatesPerEntry) * tableCandidatesPerEntry
	for i := range c.tables {
		if other := &c.tables[i]; other != t {
			room -= cap(other.candidates)
		}
	}
	return room
}

func (c *listCache[T]) borrow() *lister {
	c.listers.Lock()
	defer c.listers.Unlock()
	last := len(c.listers.idle) - 1
	if last < 0 {
		return new(lister)
	}
	w := c.listers.idle[last]
	c.listers.idle = c.listers.idle[:last]
	return w
}

func (c *listCache[T]) giveBack(w *lister) {
	c.listers.Lock()
	defer c.listers.Unlock()
	c.listers.idle = append(c.listers.idle, w)
}
