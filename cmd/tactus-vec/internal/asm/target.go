// Package asm writes kernels as Go assembly. It orders the operations, allocates
// registers, and fills in the templates of a [target].
package asm

import (
	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/lower"
)

// A template is instructions with semicolons between them, and these placeholders:
//
//	{0} {1} {2}  the register of an operand
//	{1m}         the same, or its place in memory
//	{d} {t}      the register of the result, and a spare one
//	{dx} {dh}    the low group, and the low half, of such a register
//	{i} {k}      Imm, and the address of a constant that holds it
//	{a}          the address of a load, store, argument or constant
//
// If there is more than one instruction, {d} and {t} differ from all operands.
type table map[key]string

// key finds a template. size is that of Mem or Param, for the operations where it matters.
type key struct {
	op   ir.Op
	typ  ir.Type
	size int
}

// target is one set of vector instructions.
type target struct {
	*arch
	name    string
	bytes   int               // in a vector
	vectors int               // registers
	prefix  map[string]string // of a register's name, by the placeholder's suffix
	table   table
	special func(v *ir.Value) string // a template that depends on Imm, or "" for the table's
}

// arch is the scalar instructions around the vector ones, as formats for fmt.
type arch struct {
	pointers []string // the registers for cursors and counters
	spare    string   // a register that any template may use
	frame    string   // the register that points to the spilled values
	limit    string   // the register with the number of rows in whole blocks

	enter, leave string // enter takes the rows in a block, negated; leave the counter, and the result's offset
	dispatch     string // jumps to a label if the argument named width is a number
	move, add    string // from, to; a number, to
	loopIfLess   string // a counter, a limit, a label
	skipIfNone   string // a count, a label
	jump         string
	load, store  string // a vector: from, to
	encode       func(instruction string) string

	// offset sets a register to scale times the uint32 at an address, or times the element
	// of a list of uint32s which that number names.
	offset func(from, list string, scale int, to string) string
}

func (t *target) machine() lower.Machine {
	return lower.Machine{Bytes: t.bytes, Has: func(op ir.Op, typ ir.Type) bool { return t.table[key{op, typ, 0}] != "" }}
}

func (t *target) template(v *ir.Value) string {
	if text := t.special(v); text != "" {
		return text
	}
	size := v.Mem.Size
	if v.Op == ir.Arg {
		size = v.Param.Size
	}
	if text, ok := t.table[key{v.Op, v.Type, size}]; ok {
		return text
	}
	return t.table[key{v.Op, v.Type, 0}]
}

// with returns the union of tables, in which later ones win.
func (t table) with(more ...table) table {
	all := table{}
	for _, part := range append([]table{t}, more...) {
		for k, text := range part {
			all[k] = text
		}
	}
	return all
}
