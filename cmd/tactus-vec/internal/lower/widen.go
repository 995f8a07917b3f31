package lower

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// unit returns the bytes around a small field that can be moved as one number:
// its 32-bit word, or all of a 2-byte row.
func unit(m ir.Mem) ir.Mem {
	switch stride := m.Cursor.Stride; {
	case m.Size >= 4:
	case stride%4 == 0:
		m.Offset, m.Size = m.Offset&^3, 4
	case stride == 2:
		m.Offset, m.Size = 0, 2
	}
	return m
}

// widen loads fields of 1 or 2 bytes by their unit. It stores them so too, if the
// unit holds no other field, which another goroutine might be writing.
func (l *lowering) widen(body *ir.Body) *ir.Body {
	body = l.Rewrite(body, func(v *ir.Value) *ir.Value {
		if v.Op != ir.Load || unit(v.Mem) == v.Mem {
			return v
		}
		whole := l.Make(ir.Instr{Op: ir.Load, Mem: unit(v.Mem)})
		shifted := l.Shift(ir.Shr, ir.I32, whole, uint64(v.Mem.Offset-whole.Mem.Offset)*8)
		return l.And(shifted, l.Int(ir.I32, 1<<(8*v.Mem.Size)-1))
	})
	for _, stores := range takeStores(body, unit) {
		if merged := l.merge(stores); merged != nil {
			stores = []*ir.Value{merged}
		}
		addEffects(body, stores)
	}
	return body
}

// merge returns one store for all those to a unit, or nil.
func (l *lowering) merge(stores []*ir.Value) *ir.Value {
	m := unit(stores[0].Mem)
	if m == stores[0].Mem {
		return nil
	}
	word, written := l.Zero(), uint64(0)
	for _, s := range stores {
		mask, shift := uint64(1)<<(8*s.Mem.Size)-1, uint64(s.Mem.Offset-m.Offset)*8
		word = l.Or(word, l.Shift(ir.Shl, ir.I32, l.And(s.Args[0], l.Int(ir.I32, mask)), shift))
		written |= mask << shift
	}
	for i := range m.Size {
		if written>>(8*i)&1 == 0 && !m.Cursor.Padding[m.Offset+i] {
			return nil
		}
	}
	padding := l.AndNot(l.Make(ir.Instr{Op: ir.Load, Mem: m}), l.Int(ir.I32, written))
	return l.Make(ir.Instr{Op: ir.Store, Mem: m}, l.Or(word, padding))
}

// row returns the whole row of m.
func row(m ir.Mem) ir.Mem { return ir.Mem{Cursor: m.Cursor, Row: m.Row} }

// takeStores removes the body's Stores, and returns them in sets with the same key.
func takeStores(body *ir.Body, key func(ir.Mem) ir.Mem) [][]*ir.Value {
	var stores []*ir.Value
	body.Steps = slices.DeleteFunc(slices.Clone(body.Steps), func(s ir.Step) bool {
		if s.Effect == nil || s.Effect.Op != ir.Store {
			return false
		}
		stores = append(stores, s.Effect)
		return true
	})
	return sets(stores, func(v *ir.Value) ir.Mem { return key(v.Mem) })
}

// sets parts loads or stores by a key, and sorts each set by offset.
func sets[K comparable](values []*ir.Value, key func(*ir.Value) K) (all [][]*ir.Value) {
	for _, v := range values {
		i := slices.IndexFunc(all, func(set []*ir.Value) bool { return key(set[0]) == key(v) })
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], v)
	}
	for _, set := range all {
		slices.SortStableFunc(set, func(a, b *ir.Value) int { return a.Mem.Offset - b.Mem.Offset })
	}
	return all
}

func addEffects(body *ir.Body, effects []*ir.Value) {
	for _, v := range effects {
		body.Steps = append(body.Steps, ir.Step{Effect: v})
	}
}
