package asm

import (
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// A processor looks only some dozens of instructions ahead, so it idles on a long chain
// unless other work stands close by. The scheduler finishes one chain before it starts
// the next, which needs the fewest registers. Those that are left over pay for interleaving.

// perCycle is about how many vector instructions start in a cycle.
const perCycle = 3

// latency returns about how many cycles pass until v can be used.
func latency(v *ir.Value) int {
	switch {
	case v.Op == ir.Div || v.Op == ir.Sqrt:
		return 14
	case v.Op == ir.Spill:
		return 12
	case ir.LoadVector <= v.Op && v.Op <= ir.LoadLow || v.Op == ir.Read:
		return 7
	case v.Type.Float() || v.Op == ir.Mul || v.Op == ir.MulWide || v.Op == ir.Permute || v.Op == ir.Permute2:
		return 4
	}
	return 1
}

// task is an item, and what must come before and after it.
type task struct {
	item
	users, followers []*task // those that take its result, and those that only must wait
	operands         []*task
	kept             bool // its result is needed after the run of items
	path             int  // the cycles from its start to the end of the run

	waits, unused, ready int // for how many tasks; by how many users; in which cycle
}

// maxRun bounds the items that are interleaved together, since the work rises with their square.
const maxRun = 400

// interleave reorders each run of items that holds no jump, within so many registers.
func (b *block) interleave(registers int) {
	for from := 0; from < len(b.items); {
		to := from
		for to < len(b.items) && to-from < maxRun && b.items[to].inner == nil && b.items[to].value.Op != ir.Skip && b.items[to].value.Op != ir.Join {
			to++
		}
		tasks, taken := b.tasks(from, to)
		for room := registers - taken; room > 2; room -= 2 {
			if order, most := arrange(tasks, room); most <= registers-taken {
				copy(b.items[from:], order)
				break
			}
		}
		from = to + 1
	}
}

// tasks returns the items in a range, and how many earlier results are still needed at its start.
func (b *block) tasks(from, to int) (tasks []*task, taken int) {
	for _, it := range b.items[:from] {
		if b.nextUse(it.value, timeOf(from)) >= 0 {
			taken++
		}
	}
	of := map[*ir.Value]*task{}
	for _, it := range b.items[from:to] {
		t := &task{item: it, kept: b.nextUse(it.value, timeOf(to)-1) >= 0}
		for _, a := range it.value.Args {
			if operand := of[a]; operand != nil {
				operand.users, t.operands = append(operand.users, t), append(t.operands, operand)
			}
		}
		for _, earlier := range tasks {
			if mustFollow(it.value, earlier.value) {
				earlier.followers = append(earlier.followers, t)
			}
		}
		of[it.value], tasks = t, append(tasks, t)
	}
	for _, t := range slices.Backward(tasks) {
		for _, next := range slices.Concat(t.users, t.followers) {
			t.path = max(t.path, next.path)
		}
		if !t.value.Op.HasEffect() {
			t.path += latency(t.value)
		}
	}
	return tasks, taken
}

// mustFollow reports whether v must stay after an earlier value that is not its operand.
func mustFollow(v, earlier *ir.Value) bool {
	switch {
	case earlier.Op == ir.Bail:
		return v.Op.HasEffect() || spillOf(v) != nil
	case v.Op.HasEffect():
		return earlier.Op.HasEffect() || v.Mem.Cursor != nil && overlap(earlier, v)
	}
	return earlier.Op.HasEffect() && v.Mem.Cursor != nil && overlap(v, earlier)
}

// arrange takes the task that can start first, and of those the one with the longest way to go.
// While room results wait, it keeps to the old order. It also returns the most that ever wait.
func arrange(tasks []*task, room int) (order []item, most int) {
	for _, t := range tasks {
		t.waits, t.unused, t.ready = 0, len(t.users), 0
	}
	for _, t := range tasks {
		for _, next := range slices.Concat(t.users, t.followers) {
			next.waits++
		}
	}
	left, live := slices.Clone(tasks), 0
	for slot := 0; len(left) > 0; slot++ {
		best, now := 0, slot/perCycle
		for i, t := range left {
			start, other := max(t.ready, now), max(left[best].ready, now)
			if t.waits == 0 && live+t.growth() <= room && (start < other || start == other && t.path > left[best].path) {
				best = i
			}
		}
		t := left[best]
		left, order = slices.Delete(left, best, best+1), append(order, t.item)
		live, slot = live+t.growth(), max(slot, t.ready*perCycle)
		most = max(most, live)
		for _, operand := range t.operands {
			operand.unused--
		}
		for _, user := range t.users {
			user.waits, user.ready = user.waits-1, max(user.ready, slot/perCycle+latency(t.value))
		}
		for _, follower := range t.followers {
			follower.waits--
		}
	}
	return order, most
}

// growth returns how many more registers are in use after t than before it.
func (t *task) growth() (n int) {
	if !t.value.Op.HasEffect() && t.value.Op != ir.Spill {
		n++
	}
	for i, operand := range t.operands {
		uses := 0
		for _, other := range t.operands[i:] {
			if other == operand {
				uses++
			}
		}
		if operand.unused == uses && !operand.kept && operand.value.Op != ir.Spill {
			n--
		}
	}
	return n
}
