package value

import (
	"reflect"
	"strings"
	"sync/atomic"
	"unsafe"
)

// Cache is the type of a struct field that is no part of the struct's value: it
// holds what can be worked out again from the other fields. Hashes, comparisons
// and files are as they would be without the field, and it is nil in a copy.
// Its methods are atomic. Unlike an atomic.Pointer it may be copied.
type Cache[T any] struct{ p unsafe.Pointer }

// Load returns what the cache holds, or nil.
func (c *Cache[T]) Load() *T { return (*T)(atomic.LoadPointer(&c.p)) }

// Store makes the cache hold v.
func (c *Cache[T]) Store(v *T) { atomic.StorePointer(&c.p, unsafe.Pointer(v)) }

// CompareAndSwap makes the cache hold v if it holds old, and reports whether it did.
func (c *Cache[T]) CompareAndSwap(old, v *T) bool {
	return atomic.CompareAndSwapPointer(&c.p, unsafe.Pointer(old), unsafe.Pointer(v))
}

// cachePlan stands for every [Cache] among the links of a struct.
var cachePlan = &plan{kind: kindCache, linked: true}

func isCache(t reflect.Type) bool { return instantiates(t, reflect.TypeFor[Cache[int]]()) }

// instantiates reports whether t and example come from one generic type.
func instantiates(t, example reflect.Type) bool {
	name, _, _ := strings.Cut(example.Name(), "[")
	return t.PkgPath() == example.PkgPath() && strings.HasPrefix(t.Name(), name+"[")
}
