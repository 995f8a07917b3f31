package asm

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// A long arm of a branch is jumped over when no row of the block takes it. Its
// results are then whatever their registers held, and no selection picks them.

// longArm is the cost from which the saving outweighs a jump that is hard to predict.
const longArm = 36

// arm says that a value matters only in the lanes where mask is not negated, within parent.
type arm struct {
	parent  *arm
	mask    *ir.Value
	negated bool
}

func (a *arm) within(outer *arm) bool { return a == outer || a != nil && a.parent.within(outer) }

// findArms returns the innermost arm that holds all the uses of each value.
func findArms(body *ir.Body, height map[*ir.Value]int) map[*ir.Value]*arm {
	arms, made, masks := map[*ir.Value]*arm{}, map[arm]*arm{}, map[*ir.Value]bool{}
	values := body.Values()
	for _, v := range values {
		ofMasks := ir.And <= v.Op && v.Op <= ir.AndNot && masks[v.Args[0]] && masks[v.Args[1]]
		masks[v] = ofMasks || ir.Eq <= v.Op && v.Op <= ir.ULt || v.IsOnes()
	}
	for _, inner := range body.Bodies() {
		for _, c := range inner.Carries {
			arms[c.Init], arms[c.Next] = nil, nil
		}
	}
	for _, v := range slices.Backward(values) {
		for i, a := range v.Args {
			use := arm{parent: arms[v]}
			switch {
			case v.Op == ir.Select && i > 0:
				use.mask, use.negated = v.Args[0], i == 2
			case v.Op == ir.AndNot && i == 0:
				use.mask, use.negated = v.Args[1], true
			case v.Op == ir.And && (!masks[a] || height[a] > height[v.Args[1-i]]):
				use.mask = v.Args[1-i]
			}
			in := use.parent
			if masks[use.mask] {
				if made[use] == nil {
					made[use] = &use
				}
				in = made[use]
			}
			for other, seen := arms[a]; seen && !other.within(in); {
				in = in.parent
			}
			// A gather must never be given stray offsets, and loads have their own order.
			if a.Level != v.Level || spillOf(a) != nil || a.Mem.Cursor != nil || len(a.Args) == 0 {
				in = nil
			}
			arms[a] = in
		}
	}
	return arms
}

// placeArm places v, which lies in an arm below the present one.
func (s *scheduler) placeArm(v *ir.Value) {
	outer, in := s.arm, s.arms[v]
	for in.parent != outer {
		in = in.parent
	}
	cost, seen := 0, map[*ir.Value]bool{}
	var inputs []*ir.Value
	var visit func(v *ir.Value)
	visit = func(v *ir.Value) {
		switch {
		case s.placed[v] || seen[v]:
		case !s.arms[v].within(in):
			inputs = append(inputs, v)
		default:
			seen[v] = true
			cost++
			if v.Op == ir.Div || v.Op == ir.Sqrt {
				cost += 7
			}
			if v.Op == ir.Copy {
				cost += int(v.Imm)
			}
			for _, a := range v.Args {
				visit(a)
			}
		}
	}
	visit(v)
	b, taken := s.open[v.Level], in.mask
	if cost < longArm || v.Level == nil {
		for v := range seen {
			s.arms[v] = outer
		}
		s.place(v)
		return
	}
	if in.negated { // Imm keeps it from being shared with a use outside the present arm
		taken = s.builder.Make(ir.Instr{Op: ir.Xor, Imm: uint64(len(s.placed))}, taken, s.builder.Ones())
	}
	for _, input := range append(inputs, taken) {
		s.place(input)
	}
	b.items = append(b.items, item{value: s.builder.Op(ir.Skip, ir.Bits, taken)})
	s.arm = in
	s.place(v)
	s.arm = outer
	b.items = append(b.items, item{value: s.builder.Op(ir.Join, ir.Bits)})
}

// skipped is where the values were when an arm began.
type skipped struct {
	label string
	holds []*ir.Value
	slots map[*ir.Value]int
}

func (w *writer) skip(taken *ir.Value) {
	w.labels++
	label := fmt.Sprint(w.name, "Arm", w.labels)
	w.jumpIfAny(taken, label)
	w.emit(w.jump, label+"End")
	w.label(label)
	w.release(taken)
	w.skips = append(w.skips, skipped{label + "End", slices.Clone(w.holds), maps.Clone(w.slots)})
}

// join puts the values from before an arm back where they were, so that the jump over it has nothing to do.
func (w *writer) join() {
	was := w.skips[len(w.skips)-1]
	w.skips = w.skips[:len(w.skips)-1]
	needed := func(v *ir.Value) bool { return w.block.nextUse(v, w.time) >= 0 }
	for r, v := range w.holds {
		_, saved := was.slots[v]
		if v != was.holds[r] && (needed(was.holds[r]) || saved || w.inPlace[v] || slices.Contains(was.holds, v)) {
			w.evict(r)
		}
	}
	for r, v := range was.holds {
		if v != w.holds[r] && needed(v) {
			w.emit(w.load, w.home(v), w.memoryName(r))
			w.holds[r] = v
		}
		if _, saved := was.slots[v]; !saved {
			delete(w.slots, v)
		}
	}
	w.label(was.label)
}
