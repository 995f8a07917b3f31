package lower

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// Gather instructions are several times slower than plain loads on AMD's processors, and
// on Intel's with the microcode of 2023, and at best a little faster. So each lane's
// element is loaded by itself, as many fields at a time as fit, and transposed like a row.

// lookUp replaces every Gather. Those whose indexes come from others wait for those.
func (l *lowering) lookUp(body *ir.Body) *ir.Body {
	for {
		var ready []*ir.Value
		gathered := map[*ir.Value]bool{}
		for _, v := range body.Values() {
			gathered[v] = slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return gathered[a] })
			if v.Op == ir.Gather && !gathered[v] {
				ready, gathered[v] = append(ready, v), true
			}
		}
		if len(ready) == 0 {
			return body
		}
		body = l.replace(body, sets(ready, elementOf), l.loadElements)
	}
}

// prefetch replaces each Prefetch by one for each lane.
func (l *lowering) prefetch(body *ir.Body) *ir.Body {
	body = body.Map(func(v *ir.Value) *ir.Value { return v })
	for _, inner := range body.Bodies() {
		var steps []ir.Step
		for _, s := range inner.Steps {
			if s.Effect == nil || s.Effect.Op != ir.Prefetch {
				steps = append(steps, s)
				continue
			}
			for lane := range l.lanes {
				in := s.Effect.Instr
				in.Index = lane * l.lane
				steps = append(steps, ir.Step{Effect: l.Make(in, l.Op(ir.Spill, ir.Bits, s.Effect.Args[0]))})
			}
		}
		inner.Steps = steps
	}
	return body
}

// element is what the Gathers of the fields of one element share.
type element struct {
	table *ir.Param
	list  *ir.Cursor
	scale int
	index *ir.Value
}

func elementOf(v *ir.Value) element { return element{v.Param, v.Mem.Cursor, v.Scale, v.Args[0]} }

// unscaled moves a constant factor from the index to the scale, where it costs less.
func (e element) unscaled() element {
	switch x := e.index; {
	case e.list != nil || x.Type != ir.I32:
	case x.Op == ir.Shl && x.Imm < 31:
		e.scale, e.index = e.scale<<x.Imm, x.Args[0]
	case x.Op == ir.Mul && x.Args[1].Op == ir.Const:
		e.scale, e.index = e.scale*int(x.Args[1].Int(ir.I32)), x.Args[0]
	}
	if e.index.Op == ir.Narrow { // only the low half of a lane is read
		e.index = e.index.Args[0]
	}
	return e
}

// loadElements returns a value for each Gather. It reads no byte before the first
// field or after the last.
func (l *lowering) loadElements(gathers []*ir.Value) (values []*ir.Value) {
	e := elementOf(gathers[0]).unscaled()
	indexes := l.Op(ir.Spill, ir.Bits, e.index)
	from := func(offset, size int) loader {
		return func(op ir.Op, lane, imm int, args ...*ir.Value) *ir.Value {
			return l.Make(ir.Instr{
				Op: op, Imm: uint64(imm), Param: e.table, Mem: ir.Mem{Cursor: e.list, Offset: offset, Size: size},
				Scale: e.scale, Index: lane * l.lane,
			}, append(args, indexes)...)
		}
	}
	var words []*ir.Value
	for _, v := range gathers {
		if v.Mem.Size >= 4 {
			words = append(words, v)
		}
	}
	loaded := l.loadWords(words, from)
	for _, v := range gathers {
		if v.Mem.Size >= 4 {
			values, loaded = append(values, loaded[0]), loaded[1:]
		} else {
			values = append(values, l.doubled(l.loadLanes(from(v.Mem.Offset, v.Mem.Size), v.Mem.Size)))
		}
	}
	return values
}

// loadWords loads fields of 4 or 8 bytes, in the largest chunks that lie within them.
func (l *lowering) loadWords(fields []*ir.Value, from func(offset, size int) loader) []*ir.Value {
	if len(fields) == 0 {
		return nil
	}
	last := fields[len(fields)-1].Mem
	end, size := last.Offset+last.Size, groupBytes
	for size > end-fields[0].Mem.Offset {
		size /= 2
	}
	together := min(groupBytes/size, l.groupRows()) // the rows whose chunks share a group
	wanted, start := make([][4]word, len(fields)), -groupBytes
	for i, v := range fields {
		if v.Mem.Offset+v.Mem.Size > start+size {
			start = min(v.Mem.Offset, end-size)
		}
		for r := range l.groupRows() {
			chunks := l.loadChunks(from(start, size), size, r/together*together, together)
			for half := range l.lane / 4 {
				wanted[i][r*l.lane/4+half] = word{chunks, (r%together*size + v.Mem.Offset - start + half*4%v.Mem.Size) / 4}
			}
		}
	}
	return l.collect(wanted)
}

// loadChunks fills each group with size bytes from each of n of its rows, from row first on.
func (l *lowering) loadChunks(load loader, size, first, n int) *ir.Value {
	if size < groupBytes {
		return l.loadParts(load, first, n, 1)
	}
	v := load(ir.LoadLow, first, 0)
	for g := 1; g < l.groups(); g++ {
		v = load(ir.LoadGroup, g*l.groupRows()+first, g, v)
	}
	return v
}
