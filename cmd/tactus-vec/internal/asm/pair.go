package asm

import (
	"maps"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// A loop that is one long chain, such as a random draw, has nothing to interleave it
// with. So it first runs on pairs of blocks. The loop for single blocks follows, and takes
// over for the last block, or to find out which block of a pair has bailed.

// worthPairing reports whether the body is short, and waits more than it works.
func worthPairing(body *ir.Body) bool {
	const longChain, mostWork = 30, 100
	path, longest, work := map[*ir.Value]int{}, 0, 0
	for _, v := range body.Values() {
		if v.Level == nil {
			continue
		}
		for _, a := range v.Args {
			path[v] = max(path[v], path[a])
		}
		path[v] += latency(v)
		longest, work = max(longest, path[v]), work+1
		dividing := v.Op == ir.Div || v.Op == ir.Sqrt // a second block would only wait for the divider
		if dividing || v.Mem.Cursor != nil && v.Mem.Cursor.Fixed {
			return false
		}
	}
	return len(body.Bodies()) == 1 && len(body.Carries) == 0 && longest >= longChain && work <= min(mostWork, 2*longest)
}

// pair returns a body that does two blocks of so many rows, and stores only when neither has bailed.
func pair(b *ir.Builder, body *ir.Body, rows int) *ir.Body {
	moved := map[*ir.Value]*ir.Value{}
	for _, v := range body.Values() {
		in, args := v.Instr, slices.Clone(v.Args)
		for i, a := range args {
			args[i] = moved[a]
		}
		if in.Mem.Cursor != nil {
			in.Mem.Row += rows
		}
		moved[v] = b.Make(in, args...)
		if v.Op == ir.Counter {
			moved[v] = b.Op(ir.Add, ir.I32, v, b.Int(ir.I32, uint64(rows)))
		}
	}
	var bails, stores []ir.Step
	for _, s := range slices.Concat(body.Steps, body.Map(func(v *ir.Value) *ir.Value { return moved[v] }).Steps) {
		if s.Effect.Op == ir.Bail {
			bails = append(bails, s)
		} else {
			stores = append(stores, s)
		}
	}
	return &ir.Body{Loop: body.Loop, Steps: slices.Concat(bails, stores)}
}

// pairFirst puts the loop over pairs, and what it needs, before the loop that ends the top block.
func (b *block) pairFirst(pairs *block) {
	last := len(b.items) - 1
	pairs.items[len(pairs.items)-1].inner.pairs = true
	more := slices.DeleteFunc(pairs.items, func(it item) bool { return slices.Contains(b.items, it) })
	b.items = slices.Insert(b.items, last, more...)
	b.findUses()
}

// loopOverPairs runs while two blocks are left and neither bails.
func (w *writer) loopOverPairs(b *block) {
	loop, outer, time, done := b.body.Loop, w.block, w.time, w.bailTo
	top, rows := w.name+"Pairs", w.step(loop)
	w.bailTo = w.name + "PairsEnd"
	w.enterLoop(b)
	w.emit(w.add, -rows, w.limit)
	w.begin(loop, w.limit, w.bailTo)
	w.lines = append(w.lines, "\tPCALIGN $32")
	w.label(top)
	w.run(b)
	w.forget()
	w.advanceCursors(loop, 2*rows)
	w.emit(w.loopIfLess, w.advance(w.counters[loop], 2*rows), w.limit, top)
	w.label(w.bailTo)
	w.block, w.time, w.bailTo, w.paired = outer, time, done, true
	w.emit(w.add, rows, w.limit)
	w.leaveLoop(b)

	// The next loop makes the values of the first block again.
	maps.DeleteFunc(w.slots, func(v *ir.Value, _ int) bool { return v.Level != nil })
	maps.DeleteFunc(w.inPlace, func(v *ir.Value, _ bool) bool { return v.Level != nil })
}
