package sample

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
)

const (
	batchSize = 256
	// A table of more slots than 2^maxSlotBits is no faster than a map.
	maxSlotBits = 16
)

// A keyIndex finds the places of keys in a list. A map would take several times as
// long as the rest of a count, so it hashes a batch of keys, one field at a time, into
// a table in which no two of the listed keys collide.
type keyIndex[K comparable] struct {
	keys   []K
	parts  []keyPart
	shift  uint
	slots  []int32       // the place of the only key that can have this hash
	prints []fingerprint // in place of comparing keys that are short strings
	places map[K]int32   // in place of the slots, if the parts cannot tell the keys apart
}

// A keyPart is a field of a key that goes into its hash.
type keyPart struct {
	offset, size uintptr
	kind         reflect.Kind
	factor       uint64
}

// batch is the memory for looking up some keys.
type batch[K comparable] struct {
	keys   [batchSize]K
	hashes [batchSize]uint64
	places [batchSize]int32
}

func newKeyIndex[K comparable](keys []K) *keyIndex[K] {
	x := &keyIndex[K]{keys: slices.Clone(keys), parts: partsOf(reflect.TypeFor[K](), 0)}
	if reflect.TypeFor[K]().Kind() == reflect.String && !slices.ContainsFunc(asStrings(keys), func(s string) bool { return len(s) > wholeBytes }) {
		for _, s := range asStrings(keys) {
			x.prints = append(x.prints, fingerprintOf(s))
		}
	}
	rng := rand.New(rand.NewPCG(1, 2)) // no result depends on the factors
	for width := bits.Len(uint(4 * len(keys))); width <= maxSlotBits; width++ {
		x.shift, x.slots = uint(64-width), make([]int32, 1<<width)
		for range 16 {
			for i := range x.parts {
				x.parts[i].factor = rng.Uint64() | 1
			}
			if x.fill() {
				return x
			}
		}
	}
	x.slots, x.places = nil, map[K]int32{}
	for i, k := range keys {
		x.places[k] = int32(i)
	}
	return x
}

// partsOf leaves out pointers, interfaces and the like, since equal keys need only have equal hashes.
func partsOf(t reflect.Type, offset uintptr) (parts []keyPart) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Name != "_" {
				parts = append(parts, partsOf(f.Type, offset+f.Offset)...)
			}
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			parts = append(parts, partsOf(t.Elem(), offset+uintptr(i)*t.Elem().Size())...)
		}
	case kind >= reflect.Bool && kind <= reflect.Float64 || kind == reflect.String:
		parts = []keyPart{{offset: offset, size: t.Size(), kind: kind}}
	}
	return parts
}

// fill gives each key its slot, and reports whether none is taken twice.
func (x *keyIndex[K]) fill() bool {
	clear(x.slots)
	hashes := make([]uint64, len(x.keys))
	hashKeys(hashes, x.keys, x.parts)
	for place, hash := range hashes {
		if slot := hash >> x.shift; x.slots[slot] == 0 && (place == 0 || slot != hashes[0]>>x.shift) {
			x.slots[slot] = int32(place)
		} else {
			return false
		}
	}
	return true
}

// find returns the place of each of the batch's first n keys, or the length of the list.
func (x *keyIndex[K]) find(b *batch[K], n int) []int32 {
	keys, hashes, places, other := b.keys[:n], b.hashes[:n], b.places[:n], int32(len(x.keys))
	if x.slots == nil {
		for i, k := range keys {
			place, listed := x.places[k]
			if !listed {
				place = other
			}
			places[i] = place
		}
		return places
	}
	if x.prints != nil {
		findStrings(places, asStrings(keys), x.prints, x.slots, x.parts[0].factor, x.shift)
		return places
	}
	hashKeys(hashes, keys, x.parts)
	slots, listed, shift := x.slots, x.keys, x.shift&63
	for i, hash := range hashes {
		place := slots[hash>>shift]
		if listed[place] != keys[i] {
			place = other
		}
		places[i] = place
	}
	return places
}

func findStrings(places []int32, keys []string, prints []fingerprint, slots []int32, factor uint64, shift uint) {
	for i, key := range keys[:len(places)] {
		p := fingerprintOf(key)
		place := slots[p.hash(factor)>>(shift&63)]
		if listed := &prints[place]; (listed.front^p.front)|(listed.back^p.back)|(listed.length^p.length) != 0 {
			place = int32(len(prints))
		}
		places[i] = place
	}
}
