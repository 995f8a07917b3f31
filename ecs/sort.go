package ecs

import "github.com/tactus/tactus/internal/store"

// SortRows sorts the rows of each table that has a C, from the least key up. Rows
// with equal keys keep their order. Entities that meet each other run faster when
// they also lie side by side in memory, so sort by place every few dozen steps.
//
// Only the order of rows changes, and with it the hash. Ids, the ids that come
// next, links, relations and places on a grid stay, and nothing counts as added
// or removed; an Arche listener hears a private tag come and go. Pointers from
// [Get] go stale.
//
// key is called once for each row, on the calling goroutine, and may read the
// scene. If it panics, nothing has changed. SortRows panics inside a query.
func SortRows[C any](s *Scene, key func(c *C) uint64) {
	if key == nil {
		panic("ecs: SortRows was given a nil func; pass one such as func(d *Depth) uint64 { return uint64(d.Layer) }")
	}
	store.SortRows(&s.store, key)
}
