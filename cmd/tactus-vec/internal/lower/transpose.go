package lower

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// Processors shuffle cheaply only within a group of 128 bits. So each group of a
// vector is loaded from its own two or four rows, and all are shuffled alike.
const groupBytes = 16

func (l *lowering) groups() int    { return l.Bytes / groupBytes }
func (l *lowering) groupRows() int { return groupBytes / l.lane }

// transpose replaces the loads and stores of fields by those of memory as it lies.
func (l *lowering) transpose(body *ir.Body) *ir.Body {
	loads := slices.DeleteFunc(body.Values(), func(v *ir.Value) bool { return v.Op != ir.Load })
	for _, set := range takeStores(body, row) {
		addEffects(body, l.storeRows(set))
	}
	return l.replace(body, sets(loads, func(v *ir.Value) ir.Mem { return row(v.Mem) }), l.loadRows)
}

// replace puts in place of the values of each set those that load returns for it.
func (l *lowering) replace(body *ir.Body, sets [][]*ir.Value, load func([]*ir.Value) []*ir.Value) *ir.Body {
	loaded := map[*ir.Value]*ir.Value{}
	for _, set := range sets {
		for i, v := range load(set) {
			loaded[set[i]] = v
		}
	}
	return l.Rewrite(body, func(v *ir.Value) *ir.Value {
		if w := loaded[v]; w != nil {
			return w
		}
		return v
	})
}

// access makes a load or store of size bytes, at offset in the block of m's rows.
func (l *lowering) access(op ir.Op, m ir.Mem, offset, size, imm int, args ...*ir.Value) *ir.Value {
	m.Offset, m.Size = offset, size
	return l.Make(ir.Instr{Op: op, Mem: m, Imm: uint64(imm)}, args...)
}

// loadRows returns a value for each load, all of which are from one column.
func (l *lowering) loadRows(loads []*ir.Value) (values []*ir.Value) {
	m := loads[0].Mem
	stride := m.Cursor.Stride
	if stride%4 != 0 || stride < l.lane {
		for _, v := range loads {
			values = append(values, l.loadSmall(v.Mem))
		}
		return values
	}
	if l.permutes(stride) {
		return l.loadPermuted(loads)
	}
	// Cover the fields of a group's rows with as few loads as possible.
	wanted := make([][4]word, len(loads))
	start, chunk := 0, (*ir.Value)(nil)
	for r := range l.groupRows() {
		for i, v := range loads {
			at := r*stride + v.Mem.Offset
			if chunk == nil || at < start || at+v.Mem.Size > start+groupBytes {
				start = min(at, l.groupRows()*stride-groupBytes)
				chunk = l.loadGroups(m, start)
			}
			for half := range l.lane / 4 {
				wanted[i][r*l.lane/4+half] = word{chunk, (at - start + half*4%v.Mem.Size) / 4}
			}
		}
	}
	return l.collect(wanted)
}

// loadGroups loads each group from offset in its own rows.
func (l *lowering) loadGroups(m ir.Mem, offset int) *ir.Value {
	step := l.groupRows() * m.Cursor.Stride
	if step == groupBytes || l.groups() == 1 {
		return l.access(ir.LoadVector, m, offset, l.Bytes, 0)
	}
	v := l.access(ir.LoadLow, m, offset, groupBytes, 0)
	for g := 1; g < l.groups(); g++ {
		v = l.access(ir.LoadGroup, m, offset+g*step, groupBytes, g, v)
	}
	return v
}

// loadSmall loads a field from rows that are not made of whole lanes or words.
func (l *lowering) loadSmall(m ir.Mem) *ir.Value {
	if m.Size == m.Cursor.Stride {
		return l.doubled(l.Make(ir.Instr{Op: ir.LoadExtend, Type: map[int]ir.Type{4: ir.I32, 8: ir.I64}[l.lane], Mem: m}))
	}
	return l.doubled(l.loadLanes(func(op ir.Op, row, imm int, args ...*ir.Value) *ir.Value {
		return l.access(op, m, row*m.Cursor.Stride+m.Offset, m.Size, imm, args...)
	}, m.Size))
}

// doubled copies the low half of each lane to the high half, if lanes have two.
func (l *lowering) doubled(v *ir.Value) *ir.Value {
	if l.lane == 8 {
		return l.Op(ir.Narrow, ir.I64, v)
	}
	return v
}

// loader makes one kind of load from any row of the block.
type loader func(op ir.Op, row, imm int, args ...*ir.Value) *ir.Value

// loadLanes loads size bytes from each row to the start of its lane.
func (l *lowering) loadLanes(load loader, size int) *ir.Value {
	return l.loadParts(load, 0, l.groupRows(), l.lane/size)
}

// loadParts loads n rows of each group, from row first on, to elements that are spacing apart.
func (l *lowering) loadParts(load loader, first, n, spacing int) (v *ir.Value) {
	for g := range l.groups() {
		group := l.Zero()
		for r := range n {
			group = load(ir.LoadPart, g*l.groupRows()+first+r, r*spacing, group)
		}
		if g > 0 {
			group = l.Make(ir.Instr{Op: ir.SetGroup, Imm: uint64(g)}, v, group)
		}
		v = group
	}
	return v
}

// piece is bytes to store from each group of a vector.
type piece struct{ vector, index, offset, size int }

// storeRows returns the effects for stores that are all to one column. They touch
// only the bytes that are stored.
func (l *lowering) storeRows(stores []*ir.Value) (effects []*ir.Value) {
	m := stores[0].Mem
	stride := m.Cursor.Stride
	if m.Size == stride && stride < l.lane {
		return l.storePiece(m, l.pack(stores[0].Args[0], stride), piece{size: stride * l.groupRows()})
	}
	if l.permutes(stride) && !slices.ContainsFunc(stores, func(s *ir.Value) bool { return s.Mem.Size < 4 }) {
		return l.storePermuted(stores)
	}
	words := map[int]word{} // by offset in a group's rows
	for _, s := range stores {
		for r := range l.groupRows() {
			at := r*stride + s.Mem.Offset
			if size := s.Mem.Size; size < 4 {
				effects = append(effects, l.storePiece(m, s.Args[0], piece{0, r * l.lane / size, at, size})...)
				continue
			}
			for half := range s.Mem.Size / 4 {
				words[at+4*half] = word{s.Args[0], r*l.lane/4 + half}
			}
		}
	}
	pieces, wanted := cut(words, l.groupRows()*stride)
	vectors := l.collect(wanted)
	for _, p := range pieces {
		effects = append(effects, l.storePiece(m, vectors[p.vector], p)...)
	}
	slices.SortStableFunc(effects, func(a, b *ir.Value) int { return a.Mem.Offset - b.Mem.Offset })
	return effects
}

// cut covers the words with the largest pieces that fit, and says which vectors
// they are to come from.
func cut(words map[int]word, end int) (pieces []piece, vectors [][4]word) {
	fits := func(at, size int) bool {
		for i := 0; i < size; i += 4 {
			if words[at+i].of == nil {
				return false
			}
		}
		return true
	}
	open := -1 // a vector whose upper half is free
	for at := 0; at < end; at += 4 {
		a, b := words[at], words[at+4]
		switch {
		case a.of == nil:
			continue
		case fits(at, 16):
			pieces = append(pieces, piece{len(vectors), 0, at, 16})
			vectors = append(vectors, [4]word{a, b, words[at+8], words[at+12]})
			at += 12
		case b.of == nil:
			pieces = append(pieces, piece{len(vectors), a.index, at, 4})
			vectors = append(vectors, whole(a.of))
		case a.of == b.of && a.index%2 == 0 && b.index == a.index+1:
			pieces = append(pieces, piece{len(vectors), a.index / 2, at, 8})
			vectors = append(vectors, whole(a.of))
			at += 4
		case open >= 0:
			pieces = append(pieces, piece{open, 1, at, 8})
			vectors[open][2], vectors[open][3], open = a, b, -1
			at += 4
		default:
			open = len(vectors)
			pieces = append(pieces, piece{open, 0, at, 8})
			vectors = append(vectors, [4]word{a, b, a, b})
			at += 4
		}
	}
	return pieces, vectors
}

func (l *lowering) storePiece(m ir.Mem, v *ir.Value, p piece) (effects []*ir.Value) {
	step := l.groupRows() * m.Cursor.Stride
	if p.size == groupBytes && (step == groupBytes || l.groups() == 1) {
		return []*ir.Value{l.access(ir.StoreVector, m, p.offset, l.Bytes, 0, v)}
	}
	for g := range l.groups() {
		switch at := p.offset + g*step; {
		case p.size == groupBytes:
			effects = append(effects, l.access(ir.StoreGroup, m, at, p.size, g, v))
		case g == 0:
			effects = append(effects, l.access(ir.StorePart, m, at, p.size, p.index, v))
		default:
			group := l.Make(ir.Instr{Op: ir.Group, Imm: uint64(g)}, v)
			effects = append(effects, l.access(ir.StorePart, m, at, p.size, p.index, group))
		}
	}
	return effects
}

// pack moves the low size bytes of each lane to the start of its group.
func (l *lowering) pack(v *ir.Value, size int) *ir.Value {
	return l.Op(ir.ShuffleBytes, ir.Bits, v, l.table(func(i int) (indexes uint32) {
		for b := range 4 {
			to := i%4*4 + b
			indexes |= uint32((to/size*l.lane+to%size)%groupBytes) << (8 * b)
		}
		return indexes
	}))
}
