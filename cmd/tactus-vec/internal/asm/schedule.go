package asm

import (
	"cmp"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// block is the work of one loop, in order. The outermost has no body, and holds
// what is done once before the first row.
type block struct {
	body  *ir.Body
	items []item
	uses  map[*ir.Value][]int // the times at which each value is needed, rising
	pairs bool                // it takes two blocks of rows at a time
}

// item is a value to compute, or a loop to run.
type item struct {
	value *ir.Value
	inner *block
}

// Item i happens at time 2i+1. The carries of a loop are set just before that.
func timeOf(i int) int { return 2*i + 1 }

// scheduler places each value in the outermost loop that can compute it, as late as it can.
type scheduler struct {
	builder *ir.Builder
	open    map[*ir.Loop]*block
	placed  map[*ir.Value]bool
	height  map[*ir.Value]int
	fetched map[*ir.Value]bool // it comes from a list, and needs no carry
	loads   []*ir.Value
	arms    map[*ir.Value]*arm
	arm     *arm // that is being placed
}

func schedule(b *ir.Builder, body *ir.Body, registers int) *block {
	top := &block{}
	s := &scheduler{builder: b, open: map[*ir.Loop]*block{nil: top}, placed: map[*ir.Value]bool{}, height: map[*ir.Value]int{}}
	for _, v := range body.Values() {
		for _, a := range v.Args {
			s.height[v] = max(s.height[v], s.height[a]+1)
		}
		if v.Mem.Cursor != nil && !v.Op.HasEffect() && spillOf(v) == nil {
			s.loads = append(s.loads, v)
		}
	}
	s.fetched = findFetched(body)
	s.arms = findArms(body, s.height)
	s.loop(body)
	top.findUses()
	for _, inner := range body.Bodies() {
		const forOperands = 3
		s.open[inner.Loop].interleave(registers - len(inner.Carries) - forOperands)
	}
	top.findUses()
	return top
}

// findFetched returns the values that a loop over lists can find ahead, for its next iteration.
func findFetched(body *ir.Body) map[*ir.Value]bool {
	fetched, carried := map[*ir.Value]bool{}, map[*ir.Value]bool{}
	for _, v := range body.Values() {
		carried[v] = v.Op == ir.Phi || v.Op == ir.Result
		fetched[v] = spillOf(v) != nil && v.Mem.Cursor != nil
		for _, a := range v.Args {
			carried[v], fetched[v] = carried[v] || carried[a] && a.Level == v.Level, fetched[v] || fetched[a]
		}
		fetched[v] = fetched[v] && !carried[v]
	}
	return fetched
}

func (s *scheduler) loop(body *ir.Body) {
	b := &block{body: body}
	s.open[body.Loop] = b
	for _, c := range body.Carries {
		s.place(c.Init)
	}
	for _, c := range body.Carries {
		if s.fetched[c.Next] { // its loads are then under way while the rest is done
			s.place(c.Next)
		}
	}
	for _, step := range body.Steps {
		if step.Inner != nil {
			s.loop(step.Inner)
			continue
		}
		for _, a := range step.Effect.Args {
			s.place(a)
		}
		for _, load := range s.loads {
			if overlap(load, step.Effect) {
				s.place(load)
			}
		}
		b.items = append(b.items, item{value: step.Effect})
	}
	for i, c := range body.Carries {
		if c.Next.Op == ir.Phi && c.Next != c.Phi { // the carries are set one by one
			body.Carries[i].Next = s.builder.Make(ir.Instr{Op: ir.Copy, Loop: body.Loop}, c.Next)
		}
		s.place(body.Carries[i].Next)
	}
	parent := s.open[body.Loop.Parent]
	parent.items = append(parent.items, item{inner: b})
}

// place computes the deepest operand first, so that fewer results wait in registers.
func (s *scheduler) place(v *ir.Value) {
	if s.placed[v] || v.Op == ir.Phi || v.Op == ir.Result {
		return
	}
	if in := s.arms[v]; in != s.arm && in.within(s.arm) {
		s.placeArm(v)
		return
	}
	s.placed[v] = true
	args := slices.Clone(v.Args)
	slices.SortStableFunc(args, func(a, b *ir.Value) int { return cmp.Compare(s.height[b], s.height[a]) })
	for _, a := range args {
		s.place(a)
	}
	b := s.open[v.Level]
	b.items = append(b.items, item{value: v})
}

// overlap reports whether a load and a store touch the same byte.
func overlap(load, store *ir.Value) bool {
	a, b := load.Mem, store.Mem
	if load.Op == ir.LoadExtend {
		return a.Cursor == b.Cursor
	}
	return a.Cursor == b.Cursor && a.Start() < b.Start()+b.Size && b.Start() < a.Start()+a.Size
}

func (b *block) depth() int {
	if b.body == nil {
		return 0
	}
	return b.body.Loop.Depth()
}

// findUses fills in uses. A loop uses all that it takes from outside.
func (b *block) findUses() {
	b.uses = map[*ir.Value][]int{}
	use := func(v *ir.Value, time int) { b.uses[v] = append(b.uses[v], time) }
	for i, it := range b.items {
		if it.inner == nil {
			for _, a := range it.value.Args {
				use(a, timeOf(i))
			}
			continue
		}
		it.inner.findUses()
		for _, c := range it.inner.body.Carries {
			use(c.Init, timeOf(i)-1)
		}
		for _, v := range it.inner.inputs() {
			use(v, timeOf(i))
		}
	}
	if b.body != nil {
		for _, c := range b.body.Carries {
			use(c.Next, timeOf(len(b.items)))
		}
	}
}

// inputs returns the values that b takes from outside, the most used first.
func (b *block) inputs() (values []*ir.Value) {
	for v := range b.uses {
		if v.Level.Depth() < b.depth() {
			values = append(values, v)
		}
	}
	slices.SortFunc(values, func(v, w *ir.Value) int { return cmp.Or(len(b.uses[w])-len(b.uses[v]), v.ID-w.ID) })
	return values
}

// nextUse returns the first use of v from time on, or -1.
func (b *block) nextUse(v *ir.Value, time int) int {
	if i, _ := slices.BinarySearch(b.uses[v], time); i < len(b.uses[v]) {
		return b.uses[v][i]
	}
	return -1
}

func (b *block) innermost() bool {
	return !slices.ContainsFunc(b.items, func(it item) bool { return it.inner != nil })
}

// pressure returns the most results of an innermost block that are needed at one time.
func (b *block) pressure() (most int) {
	live, ends := 0, map[int]int{}
	for i, it := range b.items {
		live -= ends[timeOf(i)]
		if uses := b.uses[it.value]; len(uses) > 0 && it.value.Op != ir.Spill {
			live++
			ends[uses[len(uses)-1]]++
		}
		most = max(most, live)
	}
	return most
}
