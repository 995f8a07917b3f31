package sample

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/ecs"
)

// CountBy returns a column for each of the keys, of the number of entities whose
// C has that key. Entities with other keys are not counted. A column is named
// name_key, with the key as fmt prints it. All are read in one pass.
func CountBy[C any, K comparable](name string, key func(c *C) K, keys ...K) []Column {
	if key == nil {
		return []Column{{name: name}}
	}
	return columnsBy(name, key, keys, func(counts []int, _ []C, places []int32) {
		for _, place := range places {
			counts[place]++
		}
	})
}

// SumBy is like [CountBy], but gives the total of value, as [Sum] does.
func SumBy[C any, K comparable](name string, key func(c *C) K, value func(c *C) float64, keys ...K) []Column {
	if key == nil || value == nil {
		return []Column{{name: name}}
	}
	other := int32(len(keys))
	return columnsBy(name, key, keys, func(sums []float64, rows []C, places []int32) {
		for i, place := range places {
			if place != other {
				sums[place] += float64(value(&rows[i])) // the conversion forbids a fused multiply-add
			}
		}
	})
}

// A group is some columns that one pass reads.
type group struct {
	read func(*ecs.Scene) reflect.Value // returns a new slice with a value for each
}

// columnsBy has add put rows into the totals at the places of their keys. The place
// after the last is for other keys.
func columnsBy[C any, K comparable, T Cell](name string, key func(*C) K, keys []K, add func(totals []T, rows []C, places []int32)) []Column {
	if len(keys) == 0 {
		return []Column{{name: name, mistake: "has no keys; list those that are to get a column"}}
	}
	index := newKeyIndex(keys)
	g := &group{func(s *ecs.Scene) reflect.Value {
		totals, b := make([]T, len(keys)+1), new(batch[K])
		ecs.Columns1(s, func(_ ecs.Table, rows []C) {
			for len(rows) > 0 {
				n := min(len(rows), batchSize)
				readKeys(b.keys[:n], rows, key)
				add(totals, rows, index.find(b, n))
				rows = rows[n:]
			}
		})
		return reflect.ValueOf(totals)
	}}
	columns := make([]Column, len(keys))
	for i, k := range keys {
		columns[i] = Column{name: fmt.Sprintf("%s_%v", name, k), group: g, place: i}
	}
	return columns
}

//go:noinline
func readKeys[C any, K comparable](keys []K, rows []C, key func(*C) K) {
	rows = rows[:len(keys)]
	for i := range keys {
		keys[i] = key(&rows[i])
	}
}
