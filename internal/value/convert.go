package value

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// conversion is values that have been read as a migration's Old, and their place.
// A user's func may read all that they refer to, so it runs once the graph is whole.
type conversion struct {
	slot
	old   Run
	after int // the number of pieces that had been met before it
}

// migrated reads the values of a slot as their Old, to convert them later.
func (r *reader) migrated(s slot) {
	old := r.memoryFor(s.old, s.n, s.in)
	if r.scratch == nil && s.n > 0 {
		s.owner = r.owner
		r.conversions = append(r.conversions, conversion{s, old.run(), len(r.pieces)})
	}
	owner := r.owner
	r.owner = 0
	r.run(old)
	r.owner = owner
}

// convertAll converts in rounds, so that the types inside an Old come before it.
// In a round it goes backwards, as [assembly.finish] does, and fills again each
// map and interface that has taken a value before its conversion.
func (r *reader) convertAll() {
	rounds := map[*binding]int{}
	for _, c := range r.conversions {
		if rounds[c.binding] == 0 {
			rounds[c.binding] = r.migrationsIn(c.binding)
		}
	}
	stale := make([]bool, len(r.pieces)+1) // by owner
	for _, round := range slices.Compact(slices.Sorted(maps.Values(rounds))) {
		left := len(r.pieces)
		refillTo := func(first int) {
			for ; left > first; left-- {
				if stale[left] {
					stale[left], stale[r.owners[left-1]] = false, true
					r.refill(r.pieces[left-1 : left])
				}
			}
		}
		for _, c := range slices.Backward(r.conversions) {
			if rounds[c.binding] == round {
				refillTo(c.after)
				c.chain.convert(c.run(), c.old)
				stale[c.owner] = true
			}
		}
		refillTo(0)
	}
}

func (r *reader) refill(one assembly) {
	if into := one[0].into; into.Kind() == reflect.Map {
		into.Clear() // its keys may have changed
	}
	one.finish()
}

// migrationsIn counts the migrated types that a value of b can lead to, b among them.
func (r *reader) migrationsIn(b *binding) (n int) {
	seen := map[*binding]bool{}
	var waiting queue[*binding]
	for ok := true; ok; b, ok = waiting.pop() {
		if b == nil || seen[b] {
			continue
		}
		seen[b] = true
		if b.old != nil {
			n++
			waiting.push(b.old)
			continue
		}
		waiting.push(b.key)
		waiting.push(b.elem)
		for _, f := range b.fields {
			waiting.push(f.binding)
		}
		for i := 0; b.kind == kindInterface && i < len(r.boxed); i++ {
			waiting.push(r.boxed[i])
		}
	}
	return n
}

// convert makes dst of src. A panic of a user's func fails the message.
func (c chain) convert(dst, src Run) {
	var m *Migration
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			fail(fmt.Errorf("the migration from %v to %v panicked: %w", m.from.typ, m.to.typ, cause))
		default:
			fail(fmt.Errorf("the migration from %v to %v panicked: %v", m.from.typ, m.to.typ, cause))
		}
	}()
	for _, m = range c[:len(c)-1] {
		between := m.to.make(src.n)
		m.convert(between, src)
		src = between
	}
	m = c[len(c)-1]
	m.convert(dst, src)
}
