// Package column describes runs of values whose type is known only at run time.
//
// It is where the core turns addresses into Go values. That is sound under one
// invariant, which whoever makes a [Cell] or a [Column] must keep: the address
// points into memory that was allocated for the stated type, with room for the
// stated number of rows, and [As] and [Slice] are asked for that same type.
// The garbage collector then knows every pointer in it, and every write made
// here to a type that holds pointers goes through its write barrier.
package column

import (
	"reflect"
	"unsafe"
)

// Cell is the address of one value, or nil.
type Cell unsafe.Pointer

// As returns the value in a cell.
func As[T any](c Cell) *T { return (*T)(c) }

// CellOf returns the cell of a value.
func CellOf[T any](v *T) Cell { return Cell(v) }

// Field returns the cell of the part that lies so many bytes into a value.
func Field(c Cell, offset uintptr) Cell { return Cell(unsafe.Add(unsafe.Pointer(c), offset)) }

// Column is a run of values of one type.
type Column struct {
	Type  *Type
	First Cell
	Rows  int
}

// Make allocates a column of zero values.
func Make(t *Type, rows int) Column {
	values := reflect.MakeSlice(reflect.SliceOf(t.Type), rows, rows)
	return Column{Type: t, First: Cell(values.UnsafePointer()), Rows: rows}
}

// Slice returns rows lo to hi, with no spare capacity for append to write into.
func Slice[T any](c *Column, lo, hi int) []T {
	return unsafe.Slice((*T)(c.First), c.Rows)[lo:hi:hi]
}

// All returns all rows.
func All[T any](c Column) []T { return unsafe.Slice((*T)(c.First), c.Rows) }

// Empty reports whether a T takes no memory.
func Empty[T any]() bool { return unsafe.Sizeof(*new(T)) == 0 }

// Cut returns rows lo to hi, of which there is at least one.
func (c Column) Cut(lo, hi int) Column {
	if hi <= lo || hi > c.Rows {
		panic("column: cut out of range")
	}
	return Column{Type: c.Type, First: c.Cell(lo), Rows: hi - lo}
}

// Memory returns the column's bytes. Write to them only if they hold no pointers.
func (c Column) Memory() []byte { return unsafe.Slice((*byte)(c.First), uintptr(c.Rows)*c.Type.Bytes) }

// CopyFrom assigns the rows of src, which has as many.
func (c Column) CopyFrom(src Column) {
	if c.Type.HoldsPointers {
		reflect.Copy(c.Value(), src.Value())
		return
	}
	copy(c.Memory(), src.Memory())
}

// Fill assigns the value in src to each row, of which there is at least one.
func (c Column) Fill(src Cell) {
	c.Type.Copy(c.First, src)
	most := max(1, 8192/max(1, int(c.Type.Bytes))) // so that the source stays in the cache
	for done := 1; done < c.Rows && c.Type.Bytes > 0; {
		n := min(done, most, c.Rows-done)
		c.Cut(done, done+n).CopyFrom(c.Cut(0, n))
		done += n
	}
}

// Cell returns the address of a row.
func (c Column) Cell(row int) Cell {
	if row < 0 || row >= c.Rows {
		panic("column: row out of range")
	}
	return Cell(unsafe.Add(unsafe.Pointer(c.First), uintptr(row)*c.Type.Bytes))
}

// Prefetch starts to bring n rows, from lo on, into the cache.
func (c *Column) Prefetch(lo, n int) {
	prefetch(c.First, uintptr(lo)*c.Type.Bytes, uintptr(n)*c.Type.Bytes)
}

// Prefetch starts to bring n elements of a slice, from lo on, into the cache.
func Prefetch[T any](s []T, lo, n int) {
	size := unsafe.Sizeof(*new(T))
	prefetch(Cell(unsafe.SliceData(s)), uintptr(lo)*size, uintptr(n)*size)
}

// Value returns the column as a slice whose elements can be set.
func (c Column) Value() reflect.Value {
	return reflect.SliceAt(c.Type.Type, unsafe.Pointer(c.First), c.Rows)
}

// Value returns the value in a cell; it can be set.
func (t *Type) Value(c Cell) reflect.Value {
	return reflect.NewAt(t.Type, unsafe.Pointer(c)).Elem()
}

// Copy assigns the value in src to dst.
func (t *Type) Copy(dst, src Cell) {
	if t.HoldsPointers {
		t.Value(dst).Set(t.Value(src))
		return
	}
	copy(t.bytes(dst), t.bytes(src))
}

// Clear zeroes the value in a cell.
func (t *Type) Clear(c Cell) {
	if t.HoldsPointers {
		t.Value(c).SetZero()
		return
	}
	clear(t.bytes(c))
}

func (t *Type) bytes(c Cell) []byte { return unsafe.Slice((*byte)(c), t.Bytes) }

// Key returns a number that is the same for identical types only: the address
// of the type's descriptor, which is the second word of the interface value.
func Key(t reflect.Type) uintptr {
	return (*[2]uintptr)(unsafe.Pointer(&t))[1]
}
