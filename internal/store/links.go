package store

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
)

// Side is the end from which links are seen.
type Side uint8

// An entity's edges on the side Out lead to its targets, and on the side In to its sources.
const (
	Out Side = iota
	In
)

// Links is all the links of one type. Each has a slot for its value, and an
// edge in a list at each of its ends.
type Links struct {
	column.Type
	exclusive bool // the type embeds ecs.Exclusive
	cascade   bool // the type embeds ecs.Cascade

	sides       [2]adjacency
	generations []uint32 // the generation of each entity that has a link, by id
	count       int      // the number of links
	slots       uint32   // the number of slots given out; compact takes back those of removed links
	values      column.Column
	spill       []column.Cell // the values of the slots past values, which cannot grow during a walk

	version uint64 // changes with each link that comes or goes
	walks   int    // the number of open walks, during which slots and values stay where they are

	renumbered []uint32 // scratch for compact
	listing    linkListing
}

// linkTypes is all the link types of a store.
type linkTypes struct {
	typeMap[Links]
	ordered []*Links // in canonical order
	doomed  []Entity // scratch for Store.despawnAll
}

// maxLinks keeps slots and the starts of blocks within 32 bits.
const maxLinks = 1 << 29

// Len returns the number of links.
func (k *Links) Len() int { return k.count }

// LinkTypes returns the link types that the store has used, in canonical order.
func (s *Store) LinkTypes() []*Links { return s.links.ordered }

// linksOf returns the links of type t, or nil if the store has never had any.
func (s *Store) linksOf(t reflect.Type) *Links {
	if k := s.links.find(t); k != nil {
		return k
	}
	column.MustBeValue(t, "link")
	if embedsRelation(t) {
		panic(fmt.Sprintf("ecs: %v embeds arche.Relation, so it cannot be a link; set it with ecs.SetRelation, or drop the embedding", t))
	}
	return nil
}

func (s *Store) newLinks(t reflect.Type) *Links {
	k := &Links{Type: column.TypeOf(t), exclusive: embeds(t, s.markers.Exclusive), cascade: embeds(t, s.markers.Cascade)}
	k.values = column.Make(&k.Type, 0)
	if k.Bytes == 0 {
		k.values.Rows = math.MaxInt32
	}
	s.links.add(t, k)
	s.links.ordered = append(s.links.ordered, k)
	slices.SortStableFunc(s.links.ordered, func(a, b *Links) int { return compareTypes(a.Type.Type, b.Type.Type) })
	s.listen()
	return k
}

// Link returns the place of the value of the link from one entity to another,
// which it makes if need be, or nil if either is dead.
func (s *Store) Link(t reflect.Type, from, to Entity) column.Cell {
	k := s.linksOf(t)
	if !s.mayLink(from, to) {
		return nil
	}
	if k == nil {
		k = s.newLinks(t)
	}
	return k.link(from, to)
}

// link is Link for two living entities.
func (k *Links) link(from, to Entity) column.Cell {
	if slot, linked := k.find(from, to); linked {
		return k.Cell(slot)
	}
	if old := k.sides[Out].of(from.ID()); k.exclusive && len(old) > 0 {
		k.remove(from, k.entity(old[0].other), old[0].slot)
	}
	slot := k.newSlot()
	k.sides[Out].append(from.ID(), edge{to.ID(), slot})
	k.sides[In].append(to.ID(), edge{from.ID(), slot})
	k.noteEnds(from, to)
	k.listing.linked(Pair{from, to})
	k.count++
	k.version++
	return k.Cell(slot)
}

// Unlink removes a link, and reports whether there was one.
func (s *Store) Unlink(t reflect.Type, from, to Entity) bool {
	k := s.linksOf(t)
	if !s.mayLink(from, to) || k == nil {
		return false
	}
	slot, linked := k.find(from, to)
	if linked {
		k.remove(from, to, slot)
		k.tidy()
	}
	return linked
}

// mayLink reports whether both entities live. Links move no rows, so only a
// read-only store refuses them.
func (s *Store) mayLink(from, to Entity) bool {
	if s.readOnly {
		s.refuse()
	}
	if s.unheard() {
		s.buryFormerOwner(from.ID())
		s.buryFormerOwner(to.ID())
	}
	return s.Alive(from) && s.Alive(to)
}

func (k *Links) noteEnds(from, to Entity) {
	k.generations = grownTo(k.generations, max(from.ID(), to.ID()))
	k.generations[from.ID()], k.generations[to.ID()] = from.Generation(), to.Generation()
}

// entity returns the entity with this id, which has a link.
func (k *Links) entity(id uint32) Entity { return MakeEntity(id, k.generations[id]) }

// find searches the shorter of the two lists that would have the link.
func (k *Links) find(from, to Entity) (slot uint32, linked bool) {
	if targets := len(k.sides[Out].of(from.ID())); targets > 4 && len(k.sides[In].of(to.ID())) < targets {
		return k.sides[In].find(to.ID(), from.ID())
	}
	return k.sides[Out].find(from.ID(), to.ID())
}

// remove leaves the link's value in place, as a walk may have handed it out.
func (k *Links) remove(from, to Entity, slot uint32) {
	k.sides[Out].remove(from.ID(), slot)
	k.sides[In].remove(to.ID(), slot)
	k.listing.unlinked(slot)
	k.count--
	k.version++
}

// dropLinks removes all links of the entity with this id, and appends the
// entities that must die with it.
func (s *Store) dropLinks(id uint32, doomed []Entity) []Entity {
	for _, k := range s.links.ordered {
		for _, side := range [...]Side{Out, In} {
			list := k.sides[side].of(id)
			if len(list) == 0 {
				continue
			}
			for _, edge := range list {
				if edge.other == 0 {
					continue
				}
				k.sides[1-side].remove(edge.other, edge.slot)
				k.listing.unlinked(edge.slot)
				k.count--
				if side == In && k.cascade {
					doomed = append(doomed, k.entity(edge.other))
				}
			}
			k.sides[side].clear(id)
			k.version++
			k.tidy()
		}
	}
	return doomed
}

// Cell returns where the value of a slot is.
func (k *Links) Cell(slot uint32) column.Cell {
	if int(slot) < k.values.Rows {
		return k.values.Cell(int(slot))
	}
	return k.spill[int(slot)-k.values.Rows]
}

func (k *Links) newSlot() uint32 {
	k.tidy()
	switch {
	case k.count >= maxLinks || k.slots == math.MaxInt32:
		panic(fmt.Sprintf("ecs: a scene holds at most %d links of type %v", maxLinks, k.Type.Type))
	case int(k.slots) < k.values.Rows:
	case k.walks > 0:
		k.spill = append(k.spill, column.Make(&k.Type, 1).First)
	default:
		grown := column.Make(&k.Type, int(k.slots+k.slots/4)+firstRows)
		reflect.Copy(grown.Value(), k.values.Value())
		for i, cell := range k.spill {
			k.Copy(grown.Cell(k.values.Rows+i), cell)
		}
		k.values, k.spill = grown, nil
	}
	k.slots++
	return k.slots - 1
}

// tidy compacts the slots when enough are unused to pay for it.
func (k *Links) tidy() {
	if unused := int(k.slots) - k.count; k.walks == 0 && unused > k.count/2+(len(k.sides[Out].lists)+len(k.sides[In].lists))/8+firstRows {
		k.compact()
	}
}

// compact gives the links the lowest slots, in the order they had.
func (k *Links) compact() {
	k.renumbered = slices.Grow(k.renumbered[:0], int(k.slots))[:k.slots]
	clear(k.renumbered)
	for id := range k.sides[Out].lists {
		for _, edge := range k.sides[Out].of(uint32(id)) {
			if edge.other != 0 {
				k.renumbered[edge.slot] = 1
			}
		}
	}
	next := uint32(0)
	for slot, used := range k.renumbered {
		if used == 1 && k.Bytes > 0 {
			k.Copy(k.Cell(next), k.Cell(uint32(slot)))
		}
		k.renumbered[slot], next = next, next+used
	}
	for slot := next; k.HoldsPointers && slot < k.slots; slot++ {
		k.Clear(k.Cell(slot))
	}
	for side := range k.sides {
		for id := range k.sides[side].lists {
			list := k.sides[side].of(uint32(id))
			for i, edge := range list {
				// A gap may have kept the slot that the next link was to get.
				list[i].slot = next
				if edge.slot < k.slots {
					list[i].slot = k.renumbered[edge.slot]
				}
			}
		}
	}
	k.listing.bySlot = k.listing.bySlot[:0]
	k.slots, k.spill = next, k.spill[:max(int(next)-k.values.Rows, 0)]
	k.version++
}
