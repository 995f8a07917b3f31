package lower

import (
	"math"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// Where a func does the same to every field of a row, as in p.X += v.X*dt and so
// on for Y and Z, the numbers can be used as they lie in memory, without shuffles.

const maxFields = 8

// fields holds one value for each field of a row, and then nils.
type fields [maxFields]*ir.Value

// flatten returns a body that treats each wholly written column as a flat list of
// numbers, or nil if there is no such column.
func (l *lowering) flatten(body *ir.Body) *ir.Body {
	flat, found := &ir.Body{Loop: body.Loop, Carries: body.Carries, Steps: body.Steps}, false
	done := map[fields][]*ir.Value{}
	for _, stores := range takeStores(flat, row) {
		m, n := stores[0].Mem, len(stores)
		if n < 2 || n > maxFields || !l.fillRow(stores) {
			addEffects(flat, stores)
			continue
		}
		found = true
		var values []*ir.Value
		for _, s := range stores {
			values = append(values, s.Args[0])
		}
		for j, v := range l.interleave(values, done) {
			addEffects(flat, []*ir.Value{l.access(ir.StoreVector, m, j*l.Bytes, l.Bytes, 0, v)})
		}
	}
	if !found {
		return nil
	}
	return flat
}

// fillRow reports whether the loads or stores are of all the lanes of one row, in order.
func (l *lowering) fillRow(values []*ir.Value) bool {
	first := values[0]
	for i, v := range values {
		if v.Op != first.Op || v.Mem != (ir.Mem{Cursor: first.Mem.Cursor, Row: first.Mem.Row, Offset: i * l.lane, Size: l.lane}) {
			return false
		}
	}
	return first.Mem.Cursor.Stride == len(values)*l.lane
}

// interleave returns the vectors that hold the values row after row.
func (l *lowering) interleave(values []*ir.Value, done map[fields][]*ir.Value) []*ir.Value {
	var key fields
	copy(key[:], values)
	if done[key] != nil {
		return done[key]
	}
	vectors := make([]*ir.Value, len(values))
	if values[0].Op == ir.Load && l.fillRow(values) {
		for j := range vectors {
			vectors[j] = l.access(ir.LoadVector, values[0].Mem, j*l.Bytes, l.Bytes, 0)
		}
	} else if in, operands := l.alike(values); operands != nil {
		for j := range vectors {
			var args []*ir.Value
			for _, operand := range operands {
				args = append(args, l.interleave(operand, done)[j])
			}
			vectors[j] = l.Make(in, args...)
		}
	} else {
		for j := range vectors {
			vectors[j] = l.spread(values, j)
		}
	}
	done[key] = vectors
	return vectors
}

// alike returns the operation that makes all the values, and for each of its
// operands the list of theirs. A value that lacks a sum or product which the others
// have is given one that changes nothing.
func (l *lowering) alike(values []*ir.Value) (in ir.Instr, operands [][]*ir.Value) {
	model := slices.MaxFunc(values, func(a, b *ir.Value) int { return a.ID - b.ID })
	if !model.Op.Lanewise() || model.Level == nil || !slices.ContainsFunc(values, func(v *ir.Value) bool { return v != model }) {
		return in, nil
	}
	operands = make([][]*ir.Value, len(model.Args))
	for _, v := range values {
		args := v.Args
		if v.Instr != model.Instr {
			args = []*ir.Value{v, l.neutral(model.Instr)}
			if args[1] == nil || model.Args[1].Level != nil {
				return in, nil
			}
		}
		for i, a := range args {
			operands[i] = append(operands[i], a)
		}
	}
	return model.Instr, operands
}

// neutral returns the second operand with which in returns its first, or nil.
func (l *lowering) neutral(in ir.Instr) *ir.Value {
	switch {
	case in.Op == ir.Add && in.Type.Float():
		return l.Float(in.Type, math.Copysign(0, -1))
	case in.Op == ir.Mul && in.Type.Float():
		return l.Float(in.Type, 1)
	case in.Op == ir.Add || in.Op == ir.Sub:
		return l.Zero()
	}
	return nil
}

// spread makes vector j of the interleaved values by moving their lanes.
func (l *lowering) spread(values []*ir.Value, j int) (out *ir.Value) {
	n, words := len(values), l.lane/4
	number := func(word int) int { return j*l.lanes + word/words }
	for k, v := range values {
		if slices.Index(values, v) < k {
			continue
		}
		moved := v
		if !sameInAllLanes(v) {
			moved = l.permute(v, func(word int) int { return number(word)/n*words + word%words })
		}
		if out == nil {
			out = moved
			continue
		}
		out = l.Select(l.table(func(word int) uint32 {
			if values[number(word)%n] == v {
				return math.MaxUint32
			}
			return 0
		}), moved, out)
	}
	return out
}

func sameInAllLanes(v *ir.Value) bool { return v.Op == ir.Const || v.Op == ir.Arg }
