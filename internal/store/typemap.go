package store

import (
	"reflect"

	"github.com/tactus/tactus/internal/column"
)

const (
	typeSlotBits = 7
	typeSlots    = 1 << typeSlotBits
)

// typeMap finds what a scene knows about a type. It is on the path of every Get,
// which a Go map would make three times as slow, so the first types go into a
// small hash table of a fixed size. That keeps an empty scene cheap to make too.
type typeMap[V any] struct {
	slots [typeSlots]struct {
		key   uintptr
		value *V
	}
	rest map[uintptr]*V // those that came when half the slots were taken
	all  []*V           // in the order they were added
}

// typeSlot is where the search for a key starts.
func typeSlot(key uintptr) uint32 { return uint32(key) * 0x9E3779B1 >> (32 - typeSlotBits) }

// guess returns the value for most of the types that have one, and nil otherwise.
func (m *typeMap[V]) guess(t reflect.Type) *V {
	key := column.Key(t)
	if slot := &m.slots[typeSlot(key)]; slot.key == key {
		return slot.value
	}
	return nil
}

func (m *typeMap[V]) find(t reflect.Type) *V {
	key := column.Key(t)
	for i := typeSlot(key); m.slots[i].key != 0; i = (i + 1) % typeSlots {
		if m.slots[i].key == key {
			return m.slots[i].value
		}
	}
	return m.rest[key]
}

func (m *typeMap[V]) add(t reflect.Type, value *V) {
	key := column.Key(t)
	m.all = append(m.all, value)
	if len(m.all) > typeSlots/2 {
		if m.rest == nil {
			m.rest = map[uintptr]*V{}
		}
		m.rest[key] = value
		return
	}
	i := typeSlot(key)
	for m.slots[i].key != 0 {
		i = (i + 1) % typeSlots
	}
	m.slots[i].key, m.slots[i].value = key, value
}
