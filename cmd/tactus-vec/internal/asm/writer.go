package asm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// writer writes one form of one kernel for one target.
type writer struct {
	*target
	registers
	kernel *ir.Kernel
	args   map[*ir.Param]string // each as an operand
	data   *pool

	lines  []string
	cost   int // instructions, those in loops counting for more
	block  *block
	time   int
	labels int
	bailTo string    // a label
	paired bool      // the loop over pairs has run, and has set the counter and the cursors
	skips  []skipped // the arms that have begun and not ended

	cursors  []*ir.Cursor
	pointers map[*ir.Cursor]string // a register, or a place in the frame
	counters map[*ir.Loop]string
	tables   map[*ir.Param]string // a register, or the argument itself
	indexes  []index              // the longest unused first
}

func (w *writer) write(body *ir.Body, pairs bool) {
	n := w.vectors
	w.registers = registers{
		holds: make([]*ir.Value, n), pinned: make([]bool, n), busy: make([]bool, n),
		slots: map[*ir.Value]int{}, inPlace: map[*ir.Value]bool{}, carried: map[*ir.Value]int{},
	}
	w.block = schedule(w.kernel.Builder, body, w.vectors)
	if pairs {
		w.block.pairFirst(schedule(w.kernel.Builder, pair(w.kernel.Builder, body, w.step(body.Loop)), w.vectors))
	}
	w.bailTo = w.name + "Done"
	w.emit(w.enter, -w.step(body.Loop))
	w.placePointers(body)
	w.run(w.block)
	w.label(w.name + "Done")
	w.emit(w.leave, w.counters[body.Loop], layout(w.kernel).result)
}

// step returns how many elements an iteration of the loop takes.
func (w *writer) step(loop *ir.Loop) int {
	if loop.Parent == nil {
		return w.bytes / w.kernel.Lane
	}
	return 1
}

// placePointers gives registers to the counter of the rows, to the indexes and the first
// tables of look-ups, and then to the counters and cursors of the loops from the inside out.
func (w *writer) placePointers(body *ir.Body) {
	left := w.arch.pointers
	next := func() (place string) {
		if len(left) == 0 {
			return fmt.Sprintf("%d(%s)", w.reserve(), w.frame)
		}
		place, left = left[0], left[1:]
		return place
	}
	var tables []*ir.Param
	for _, v := range body.Values() {
		if spillOf(v) != nil && !slices.Contains(tables, v.Param) {
			tables = append(tables, v.Param)
		}
		if c := v.Mem.Cursor; c != nil && !slices.Contains(w.cursors, c) {
			w.cursors = append(w.cursors, c)
		}
	}
	w.pointers, w.counters = map[*ir.Cursor]string{}, map[*ir.Loop]string{body.Loop: next()}
	for len(tables) > 0 && len(w.indexes) < indexRegisters {
		w.indexes = append(w.indexes, index{register: next()})
	}
	w.tables = maps.Clone(w.args)
	for _, table := range tables[:min(len(tables), indexRegisters/2)] {
		w.tables[table] = next()
		w.set(w.tables[table], w.args[table])
	}
	for _, inner := range slices.Backward(body.Bodies()) {
		if inner.Loop.Count != nil {
			w.counters[inner.Loop] = next()
		}
		for _, c := range w.cursors {
			if c.Loop == inner.Loop {
				w.pointers[c] = next()
			}
		}
	}
}

func inMemory(place string) bool { return strings.HasSuffix(place, ")") }

// inRegister returns a register that holds the pointer or counter at place.
func (w *writer) inRegister(place string) string {
	if !inMemory(place) {
		return place
	}
	w.emit(w.move, place, w.spare)
	return w.spare
}

// set puts a number or an argument in a pointer or counter.
func (w *writer) set(place, to string) {
	if inMemory(place) {
		w.emit(w.move, to, w.spare)
		to = w.spare
	}
	w.emit(w.move, to, place)
}

// advance adds n to a pointer or counter, and returns a register that holds it.
func (w *writer) advance(place string, n int) string {
	r := w.inRegister(place)
	w.emit(w.add, n, r)
	if r != place {
		w.emit(w.move, r, place)
	}
	return r
}

func (w *writer) address(m ir.Mem) string {
	return fmt.Sprintf("%d(%s)", m.Start(), w.inRegister(w.pointers[m.Cursor]))
}

func (w *writer) run(b *block) {
	for i, it := range b.items {
		w.block, w.time = b, timeOf(i)
		switch {
		case it.inner != nil && it.inner.pairs:
			w.loopOverPairs(it.inner)
		case it.inner != nil:
			w.loop(it.inner)
		case it.value.Op == ir.Skip:
			w.skip(it.value.Args[0])
		case it.value.Op == ir.Join:
			w.join()
		case it.value.Op == ir.Spill:
			w.spill(it.value)
		case w.canStay(b, i):
			w.inPlace[it.value] = true
		default:
			w.compute(it.value)
		}
	}
	w.block, w.time = b, timeOf(len(b.items))
}

// canStay reports whether item i is in memory already, and can wait there for its use.
func (w *writer) canStay(b *block, i int) bool {
	v := b.items[i].value
	if v.Op == ir.Table && w.arch == amd64 { // whose instructions can read it where it is
		return true
	}
	if v.Op != ir.LoadVector || len(b.uses[v]) != 1 {
		return false
	}
	user := b.uses[v][0] / 2
	return user < len(b.items) && !slices.ContainsFunc(b.items[i:user+1], func(it item) bool {
		return it.inner != nil || it.value.Op.HasEffect()
	})
}

// loop tests its count before the first iteration and after each.
func (w *writer) loop(b *block) {
	loop, outer, time := b.body.Loop, w.block, w.time
	w.labels++
	top, end := fmt.Sprint(w.name, "Loop", w.labels), fmt.Sprint(w.name, "End", w.labels)
	w.enterLoop(b)
	counter, limit := w.counters[loop], w.limit
	if loop.Count != nil {
		limit = w.args[loop.Count]
	}
	if w.paired {
		w.emit(w.loopIfLess, counter, limit, top)
		w.emit(w.jump, end)
	} else {
		w.begin(loop, limit, end)
	}
	if b.innermost() {
		w.lines = append(w.lines, "\tPCALIGN $32")
	}
	w.label(top)
	w.run(b)
	for _, c := range b.body.Carries {
		w.assign(c.Phi, c.Next)
	}
	for phi, r := range w.carried {
		w.holds[r] = phi
	}
	w.forget()
	w.advanceCursors(loop, w.step(loop))
	again := top
	if b.body.While != nil && counter != "" {
		again = top + "Count"
	}
	if b.body.While != nil {
		w.jumpIfAny(b.body.While, again)
		w.forget()
		w.emit(w.jump, end)
	}
	if counter != "" {
		if again != top {
			w.label(again)
		}
		w.emit(w.loopIfLess, w.advance(counter, w.step(loop)), limit, top)
	}
	w.label(end)
	w.block, w.time = outer, time
	w.leaveLoop(b)
}

// begin sets the cursors and the counter of a loop, and jumps to its end if the limit is 0.
func (w *writer) begin(loop *ir.Loop, limit, end string) {
	for _, c := range w.cursors {
		if c.Loop == loop {
			w.set(w.pointers[c], w.args[c.Param])
		}
	}
	if counter := w.counters[loop]; counter != "" {
		w.set(counter, "$0")
		w.emit(w.skipIfNone, limit, end)
	}
}

func (w *writer) advanceCursors(loop *ir.Loop, elements int) {
	for _, c := range w.cursors {
		if c.Loop == loop && !c.Fixed {
			w.advance(w.pointers[c], c.Stride*elements)
		}
	}
}

func (w *writer) jumpIfAny(mask *ir.Value, label string) {
	template, regs := w.table[key{op: ir.Bail}], map[string]int{"0": w.fetch(mask)}
	if strings.Contains(template, "{t") {
		regs["t"] = w.take()
	}
	w.fill(template, regs, map[string]string{"a": label})
	clear(w.busy)
}

// compute writes the instructions for one value.
func (w *writer) compute(v *ir.Value) {
	template, args := w.template(v), v.Args
	if template == "" {
		panic(fmt.Sprintf("asm: %s lacks operation %d on type %d", w.name, v.Op, v.Type))
	}
	if spillOf(v) != nil {
		args = args[:len(args)-1]
	}
	mayStay := func(i int) bool { return strings.Contains(template, fmt.Sprintf("{%dm}", i)) && w.find(args[i]) < 0 }
	if v.Op.Commutes() && w.find(args[0]) < 0 && strings.Contains(template, "{1m}") && !mayStay(1) {
		args = []*ir.Value{args[1], args[0]}
	}
	regs, texts := map[string]int{}, map[string]string{"i": strconv.FormatUint(v.Imm, 10)}
	for _, a := range args {
		if r := w.find(a); r >= 0 {
			w.busy[r] = true
		}
	}
	for i, a := range args {
		if !mayStay(i) {
			regs[strconv.Itoa(i)] = w.fetch(a)
		}
	}
	for i, a := range args {
		if r := w.find(a); r >= 0 {
			regs[strconv.Itoa(i)] = r
		} else {
			texts[fmt.Sprint(i, "m")] = w.home(a)
		}
	}
	if strings.Contains(template, "{t") {
		regs["t"] = w.take()
	}
	if !v.Op.HasEffect() {
		template, regs["d"] = w.destination(v, template, args)
		w.holds[regs["d"]] = v
	}
	texts["a"] = w.operand(v)
	if strings.Contains(template, "{k}") {
		texts["k"] = w.data.address(w.kernel.Builder.Int(ir.I64, v.Imm))
	}
	w.fill(template, regs, texts)
	w.release(v.Args...)
	clear(w.busy)
}

// operand returns what {a} stands for.
func (w *writer) operand(v *ir.Value) string {
	switch {
	case spillOf(v) != nil:
		return w.inTable(v)
	case v.Mem.Cursor != nil:
		return w.address(v.Mem)
	case v.Param != nil:
		return w.args[v.Param]
	case v.Op == ir.Counter:
		return w.inRegister(w.counters[v.Loop])
	case v.Op == ir.Const && !v.IsZero() || v.Op == ir.Table:
		return w.data.address(v)
	case v.Op == ir.Bail:
		return w.bailTo
	}
	return ""
}

var placeholder = regexp.MustCompile(`\{(\w)(\w?)\}`)

func (w *writer) fill(template string, regs map[string]int, texts map[string]string) {
	w.emit("%s", placeholder.ReplaceAllStringFunc(template, func(p string) string {
		name := p[1 : len(p)-1]
		if text, ok := texts[name]; ok {
			return text
		}
		return fmt.Sprint(w.prefix[strings.TrimSuffix(name[1:], "m")], regs[name[:1]])
	}))
}

func (w *writer) emit(format string, operands ...any) {
	for instruction := range strings.SplitSeq(fmt.Sprintf(format, operands...), "; ") {
		w.lines = append(w.lines, "\t"+w.encode(instruction))
		w.cost += 1 << (3 * min(w.block.depth(), 8))
	}
}

// label marks a place that jumps lead to, where no index is known.
func (w *writer) label(name string) {
	w.lines = append(w.lines, "", name+":")
	for i := range w.indexes {
		w.indexes[i].holds = elementOffset{}
	}
}
