package sample

import (
	"reflect"

	"github.com/tactus/tactus/ecs"
)

// Column is a named value to collect. It holds no state, so many runs can share
// it.
type Column struct {
	name string
	// read returns the zero Value for an empty cell. Columns of the whole scene ignore e.
	read func(s *ecs.Scene, e ecs.Entity) reflect.Value
	// group, in place of read, reads the column in one pass with the others of the group.
	group   *group
	place   int // in the group
	scope   scope
	text    bool         // its values are strings
	filters []ecs.Filter // of the column that lists the entities
	mistake string       // what is wrong with the column, reading on from its name
}

// scope is what a column describes.
type scope uint8

const (
	wholeScene scope = iota
	oneEntity
	entityList
)

// Cell is what a column can hold. A float is written with the fewest digits
// that read back exactly, and a [time.Duration] with its unit. Text that a
// spreadsheet would run as a formula gets an apostrophe in front.
type Cell interface {
	~bool | ~string | ~float32 | ~float64 |
		~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Value is a column of whatever read returns. Read is called between two steps,
// maybe more than once for a step, and must change nothing.
func Value[T Cell](name string, read func(s *ecs.Scene) T) Column {
	if read == nil {
		return Column{name: name}
	}
	return newColumn[T](name, wholeScene, func(s *ecs.Scene, _ ecs.Entity) reflect.Value { return reflect.ValueOf(read(s)) })
}

func newColumn[T Cell](name string, of scope, read func(*ecs.Scene, ecs.Entity) reflect.Value) Column {
	return Column{name: name, read: read, scope: of, text: reflect.TypeFor[T]().Kind() == reflect.String}
}
