package asm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// registers knows where each value is. When it runs out, it gives up the value
// whose next use is furthest away, and keeps that in a slot of the frame.
type registers struct {
	holds  []*ir.Value
	pinned []bool // for all of an innermost loop
	busy   []bool // for the present instruction
	slots  map[*ir.Value]int
	free   []int // slots to use again
	size   int   // of the frame so far

	// carried has the pinned register of each Phi. After the Phi's last use it may hold the next value.
	carried map[*ir.Value]int

	// inPlace has the tables and loads that their users read from where they are.
	inPlace map[*ir.Value]bool
}

func (w *writer) register(n int) string { return fmt.Sprint(w.prefix[""], n) }

// memoryName is a register's name in a load or store.
func (w *writer) memoryName(n int) string {
	if w.bytes == 16 {
		return fmt.Sprint(w.prefix["x"], n)
	}
	return w.register(n)
}

func (w *writer) find(v *ir.Value) int { return slices.Index(w.holds, v) }

// home returns the address of v in memory, which it gets now if it has none.
func (w *writer) home(v *ir.Value) string {
	if w.inPlace[v] {
		return w.operand(v)
	}
	if _, ok := w.slots[v]; !ok {
		if last := len(w.free) - 1; last >= 0 {
			w.slots[v], w.free = w.free[last], w.free[:last]
		} else {
			w.slots[v] = w.reserve()
		}
	}
	return fmt.Sprintf("%d(%s)", w.slots[v], w.frame)
}

func (w *writer) reserve() int {
	w.size += w.bytes
	return w.size - w.bytes
}

// evict empties register r, and saves its value if that is needed from now on.
func (w *writer) evict(r int) {
	v := w.holds[r]
	if _, saved := w.slots[v]; v != nil && !saved && !w.inPlace[v] && w.block.nextUse(v, w.time) >= 0 {
		w.emit(w.store, w.memoryName(r), w.home(v))
	}
	w.holds[r] = nil
}

// take returns an empty register, and marks it busy.
func (w *writer) take() int {
	best, furthest := -1, -1
	for r, v := range w.holds {
		if w.pinned[r] || w.busy[r] {
			continue
		}
		next := w.block.nextUse(v, w.time)
		if next < 0 {
			next = math.MaxInt
		}
		if next > furthest {
			best, furthest = r, next
		}
	}
	w.evict(best)
	w.busy[best] = true
	return best
}

// fetch returns a register that holds v, and marks it busy.
func (w *writer) fetch(v *ir.Value) int {
	r := w.find(v)
	if r < 0 {
		r = w.take()
		w.emit(w.load, w.home(v), w.memoryName(r))
		w.holds[r] = v
	}
	w.busy[r] = true
	return r
}

// destination returns the register for v, and what is left to do of its template. The
// result may take an operand's register, but no spill may take its slot yet.
func (w *writer) destination(v *ir.Value, template string, args []*ir.Value) (string, int) {
	dies := func(a *ir.Value) bool { return w.block.nextUse(a, w.time+1) < 0 }
	single := !strings.Contains(template, ";")
	for i, a := range args {
		r := w.find(a)
		if r < 0 || w.pinned[r] || !dies(a) {
			continue
		}
		// An instruction that overwrites an operand needs no copy of one that dies.
		if rest, copies := strings.CutPrefix(template, strings.Replace(w.table[key{op: ir.Copy}], "{0}", fmt.Sprintf("{%d}", i), 1)+"; "); copies {
			return rest, r
		}
		if single {
			w.holds[r], w.busy[r] = nil, false
		}
	}
	if w.block.body != nil && single && len(w.skips) == 0 {
		for _, c := range w.block.body.Carries {
			if r, pinned := w.carried[c.Phi]; pinned && c.Next == v && dies(c.Phi) {
				return template, r
			}
		}
	}
	return template, w.take()
}

// release frees the register and the slot of each value that this block no longer needs.
func (w *writer) release(values ...*ir.Value) {
	for _, v := range values {
		if w.block.nextUse(v, w.time+1) >= 0 {
			continue
		}
		if r := w.find(v); r >= 0 && !w.pinned[r] {
			w.holds[r], w.busy[r] = nil, false
		}
		if slot, ok := w.slots[v]; ok && v.Op != ir.Phi && v.Level.Depth() == w.block.depth() {
			delete(w.slots, v)
			w.free = append(w.free, slot)
		}
	}
}

// assign sets a carry, in its pinned register or else in its slot.
func (w *writer) assign(phi, v *ir.Value) {
	r, pinned := w.carried[phi]
	switch from := w.find(v); {
	case phi == v || pinned && from == r:
	case !pinned:
		w.emit(w.store, w.memoryName(w.fetch(v)), w.home(phi))
	case from < 0:
		w.emit(w.load, w.home(v), w.memoryName(r))
	default:
		w.fill(w.table[key{op: ir.Copy}], map[string]int{"0": from, "d": r}, nil)
	}
	clear(w.busy)
}

// enterLoop sets the carries, and pins what an innermost loop has room for. All
// else is left in memory, so every iteration starts with the registers alike.
func (w *writer) enterLoop(b *block) {
	room := 0
	if b.innermost() {
		const forOperands = 5 // the most registers that a template names
		room = min(len(w.holds)-b.pressure()-1, len(w.holds)-forOperands)
		room = max(room, min(len(b.body.Carries), len(w.holds)/2))
	}
	pin := func(r int) {
		w.pinned[r], w.busy[r] = true, false
		room--
	}
	w.time--
	for _, c := range b.body.Carries {
		if room > 0 {
			r := w.take()
			w.holds[r], w.carried[c.Phi] = c.Phi, r
			pin(r)
		}
		w.assign(c.Phi, c.Init)
	}
	w.time++
	for _, v := range b.inputs() {
		if room > 0 && v.Op != ir.Spill {
			pin(w.fetch(v))
		}
	}
	for r := range w.holds {
		if !w.pinned[r] {
			w.evict(r)
		}
	}
}

// forget empties the registers that are not pinned.
func (w *writer) forget() {
	for r := range w.holds {
		if !w.pinned[r] {
			w.holds[r] = nil
		}
	}
}

// leaveLoop makes the place of each carry that of its result.
func (w *writer) leaveLoop(b *block) {
	clear(w.pinned)
	clear(w.carried)
	for _, c := range b.body.Carries {
		if r := w.find(c.Phi); r >= 0 {
			w.holds[r] = c.Result
		} else {
			w.slots[c.Result] = w.slots[c.Phi]
		}
	}
}
