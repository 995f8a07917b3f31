// Package lower turns a kernel into operations that a given processor has: rows
// in memory into lanes, and missing arithmetic into simpler steps.
package lower

import (
	"encoding/binary"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// Machine is what lowering must know of a processor.
type Machine struct {
	Bytes int // in a vector
	Has   func(ir.Op, ir.Type) bool
}

type lowering struct {
	*ir.Builder
	Machine
	lane  int // bytes in a lane
	lanes int // rows in a block
}

// Forms returns equivalent bodies for k, of which the caller keeps the cheapest.
func Forms(k *ir.Kernel, m Machine) []*ir.Body {
	l := &lowering{k.Builder, m, k.Lane, m.Bytes / k.Lane}
	// Making a value again may simplify it further, and the passes must know each value when they meet it.
	settled := l.Rewrite(k.Body, func(v *ir.Value) *ir.Value { return v })
	forms := []*ir.Body{l.serialize(settled)}
	if flat := l.flatten(forms[0]); flat != nil {
		forms = append(forms, flat)
	}
	for i, body := range forms {
		forms[i] = l.Rewrite(l.transpose(l.widen(l.prefetch(l.lookUp(body)))), l.expand)
		forms[i].Prune()
	}
	return forms
}

// table makes a constant vector from its 32-bit words.
func (l *lowering) table(word func(i int) uint32) *ir.Value {
	var data []byte
	for i := range l.Bytes / 4 {
		data = binary.LittleEndian.AppendUint32(data, word(i))
	}
	return l.Make(ir.Instr{Op: ir.Table, Data: string(data)})
}

// permute returns the vector whose word i is word from(i) of x.
func (l *lowering) permute(x *ir.Value, from func(i int) int) *ir.Value {
	if l.Bytes == groupBytes {
		return l.shuffle(x, x, [4]int{from(0), from(1), from(2), from(3)})
	}
	return l.Op(ir.Permute, ir.Bits, x, l.table(func(i int) uint32 { return uint32(from(i)) }))
}

// shuffle returns, in each group, the words of a at the first two indexes, and
// those of b at the last two.
func (l *lowering) shuffle(a, b *ir.Value, at [4]int) *ir.Value {
	if a == b && at == [4]int{0, 1, 2, 3} {
		return a
	}
	return l.Make(ir.Instr{Op: ir.Shuffle, Imm: uint64(at[0] | at[1]<<2 | at[2]<<4 | at[3]<<6)}, a, b)
}
