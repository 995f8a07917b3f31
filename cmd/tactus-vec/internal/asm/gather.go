package asm

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// A load from a table takes the index of its lane from the frame, where a Spill has
// put them all, by way of a scalar register.

// indexRegisters is how many are set aside for that: one for each 64-bit lane of AVX2.
const indexRegisters = 4

// index is a scalar register, and the offset of the element that it holds.
type index struct {
	register string
	holds    elementOffset
}

type elementOffset struct {
	spill       *ir.Value
	list        *ir.Cursor
	lane, scale int
}

// spillOf returns the Spill that a load from a table takes its index from, or nil for any other value.
func spillOf(v *ir.Value) *ir.Value {
	if n := len(v.Args); n > 0 && v.Args[n-1].Op == ir.Spill {
		return v.Args[n-1]
	}
	return nil
}

func (w *writer) spill(v *ir.Value) {
	w.emit(w.store, w.memoryName(w.fetch(v.Args[0])), w.home(v))
	w.release(v.Args[0])
	clear(w.busy)
}

// inTable returns the address of a load from a table. It keeps the latest offsets,
// for the other fields of their elements.
func (w *writer) inTable(v *ir.Value) string {
	want := elementOffset{spillOf(v), v.Mem.Cursor, v.Index, v.Scale}
	i := slices.IndexFunc(w.indexes, func(x index) bool { return x.holds == want })
	if i < 0 {
		i = 0
		list := ""
		if want.list != nil {
			list = w.inRegister(w.pointers[want.list])
		}
		w.emit("%s", w.offset(fmt.Sprintf("%d(%s)", w.slots[want.spill]+want.lane, w.frame), list, want.scale, w.indexes[i].register))
	}
	register := w.indexes[i].register
	w.indexes = append(slices.Delete(w.indexes, i, i+1), index{register, want})
	table := w.inRegister(w.tables[v.Param])
	if w.arch == amd64 {
		return fmt.Sprintf("%d(%s)(%s*1)", v.Mem.Offset, table, register)
	}
	w.emit("ADD %s, %s, R1", table, register)
	return fmt.Sprintf("%d(R1)", v.Mem.Offset)
}

func x86Offset(from, list string, scale int, to string) (text string) {
	if list != "" {
		text, from = fmt.Sprintf("MOVL %s, %s; ", from, to), fmt.Sprintf("(%s)(%s*4)", list, to)
	}
	if scale == 1 {
		return text + fmt.Sprintf("MOVL %s, %s", from, to)
	}
	return text + fmt.Sprintf("IMUL3L $%d, %s, %s", scale, from, to)
}

func armOffset(from, list string, scale int, to string) string {
	text := fmt.Sprintf("MOVWU %s, %s", from, to)
	if list != "" {
		text += fmt.Sprintf("; MOVWU (%s)(%s<<2), %[2]s", list, to)
	}
	if scale != 1 {
		text += fmt.Sprintf("; MOVD $%d, R1; MULW R1, %s", scale, to)
	}
	return text
}
