package store

import (
	"math/bits"
	"slices"

	"github.com/tactus/tactus/internal/column"
)

// edge is a link as one of its ends sees it.
type edge struct {
	other uint32 // the id of the other end, or zero for a gap that an unlink has left
	slot  uint32 // the link's place among the values; a later link has a higher one
}

// gaps describes the gaps in one list.
type gaps struct {
	count   uint32
	leading uint32 // how many come before the first edge, which a list that is used as a queue must not search for
}

// adjacency is a list of edges for each entity id, each in order of slot. The
// lists are blocks of one array, which has no pointers for the collector to scan.
type adjacency struct {
	lists []block         // the list of each entity, by id
	edges []edge          // the memory of the blocks
	free  [68]uint32      // for each size class, one more than the start of a free block, whose first slot leads to the next
	gaps  map[uint32]gaps // the gaps of the lists that have any, by id

	indexes map[uint32]*edgeIndex // of the long lists that have been searched, by id
}

// block is a list's place in adjacency.edges. Its capacity follows from its length.
// A list of one edge, the most common, lies in the block itself, a cache miss nearer.
type block struct {
	only [1]edge // for a longer list, the slot is its start
	len  uint32
}

func blockAt(start, n uint32) block { return block{[1]edge{{slot: start}}, n} }

func (b *block) start() uint32 { return b.only[0].slot }

// in returns the list, given the memory of the blocks.
func (b *block) in(edges []edge) []edge {
	if b.len <= 1 {
		return b.only[:b.len]
	}
	return edges[b.start() : b.start()+b.len]
}

// A list up to this long closes up when it loses an edge. A longer one keeps a
// gap, so that taking it apart takes linear time.
const shortList = 32

// sizeClass returns the capacity for n edges, of 0 0 2 3 4 6 8 12 16 and so on,
// and its number in that series.
func sizeClass(n uint32) (capacity, class uint32) {
	if n == 1 {
		return 0, n
	}
	if n <= 4 {
		return n, n
	}
	log := uint32(bits.Len32(n - 1))
	if between := uint32(3) << (log - 2); n <= between {
		return between, 2*log - 1
	}
	return 1 << log, 2 * log
}

func (a *adjacency) of(id uint32) []edge {
	if int(id) >= len(a.lists) {
		return nil
	}
	return a.lists[id].in(a.edges)
}

// trimmed is of without the gaps at the start.
func (a *adjacency) trimmed(id uint32) []edge {
	list := a.of(id)
	if len(list) > shortList && list[0].other == 0 {
		return list[a.gaps[id].leading:]
	}
	return list
}

// through returns how many edges of the list have a slot up to the given one.
func through(list []edge, slot uint32) int {
	lo, hi := 0, len(list)
	for lo < hi {
		if mid := (lo + hi) / 2; list[mid].slot <= slot {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

func (a *adjacency) append(id uint32, e edge) {
	a.lists = grownTo(a.lists, id)
	n := a.lists[id].len
	a.resize(id, n+1)
	a.of(id)[n] = e
	if places := a.placesIn(id, int(n)); places != nil {
		places[e.other] = n
	}
}

// remove takes the edge with the given slot out of a list that has it.
func (a *adjacency) remove(id, slot uint32) {
	list := a.of(id)
	i := through(list, slot) - 1
	if len(list) <= shortList {
		copy(list[i:], list[i+1:])
		a.resize(id, uint32(len(list)-1))
		return
	}
	delete(a.placesIn(id, len(list)), list[i].other)
	list[i].other = 0
	g := a.gaps[id]
	g.count++
	if 2*int(g.count) > len(list) {
		delete(a.gaps, id)
		delete(a.indexes, id)
		a.resize(id, uint32(len(slices.DeleteFunc(list, func(e edge) bool { return e.other == 0 }))))
		return
	}
	for list[g.leading].other == 0 {
		g.leading++
	}
	if a.gaps == nil {
		a.gaps = map[uint32]gaps{}
	}
	a.gaps[id] = g
}

// prefetch starts to bring the start of a list into the cache.
func (a *adjacency) prefetch(id uint32) {
	if int(id) < len(a.lists) && a.lists[id].len > 1 {
		b := &a.lists[id]
		column.Prefetch(a.edges, int(b.start()), int(min(b.len, shortList)))
	}
}

// clear empties a list.
func (a *adjacency) clear(id uint32) {
	if len(a.of(id)) > shortList {
		delete(a.gaps, id)
		delete(a.indexes, id)
	}
	a.resize(id, 0)
}

// resize gives a list the length n, and keeps the edges that fit.
func (a *adjacency) resize(id, n uint32) {
	old := a.lists[id]
	capacity, class := sizeClass(n)
	_, oldClass := sizeClass(old.len)
	var start uint32
	switch {
	case class == oldClass:
		a.lists[id].len = n
		return
	case n <= 1:
	case a.free[class] != 0:
		start = a.free[class] - 1
		a.free[class] = a.edges[start].slot
	case len(a.edges)+int(capacity) <= cap(a.edges):
		start = uint32(len(a.edges))
		a.edges = a.edges[:start+capacity]
	default:
		a.repack(id, n)
		return
	}
	a.lists[id] = blockAt(start, n)
	copy(a.of(id), old.in(a.edges))
	if old.len > 1 {
		a.edges[old.start()].slot, a.free[oldClass] = a.free[oldClass], old.start()+1
	}
}

// repack is resize that moves all lists to a new array, in order of id and with
// no free blocks between them.
func (a *adjacency) repack(resized, n uint32) {
	kept := a.lists[resized]
	a.lists[resized].len = n
	total := a.capacity()
	edges := make([]edge, 0, total+total/8+len(a.lists)/16+firstRows)
	for id, b := range a.lists {
		if b.len <= 1 {
			continue
		}
		list := kept.in(a.edges)
		if uint32(id) != resized {
			list = b.in(a.edges)
		}
		capacity, _ := sizeClass(b.len)
		start := len(edges)
		edges = edges[:start+int(capacity)]
		copy(edges[start:], list)
		a.lists[id] = blockAt(uint32(start), b.len)
	}
	a.edges, a.free = edges, [len(a.free)]uint32{}
}

// capacity returns how many edges the blocks in use have room for.
func (a *adjacency) capacity() (total int) {
	for _, b := range a.lists {
		capacity, _ := sizeClass(b.len)
		total += int(capacity)
	}
	return total
}

// load replaces the lists with those of pairs, seen from the given side.
func (a *adjacency) load(pairs []Pair, side Side) {
	clear(a.lists)
	clear(a.gaps)
	clear(a.indexes)
	for _, p := range pairs {
		near, _ := p.ends(side)
		a.lists = grownTo(a.lists, near.ID())
		a.lists[near.ID()].len++
	}
	total := uint32(0)
	for id, b := range a.lists {
		capacity, _ := sizeClass(b.len)
		a.lists[id], total = blockAt(total, b.len), total+capacity
	}
	a.edges, a.free = slices.Grow(a.edges[:0], int(total))[:total], [len(a.free)]uint32{}
	for slot, p := range pairs {
		near, far := p.ends(side)
		b := &a.lists[near.ID()]
		filled := b.only[0].other // free in a longer list, so it counts the edges so far
		b.only[0].other++
		b.in(a.edges)[filled] = edge{far.ID(), uint32(slot)}
	}
}
