package replay

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
)

type (
	sceneState = store.State
	tableState = store.TableState
)

// compareScenes returns the first difference, without its step or system, or nil.
func compareScenes(want, got *ecs.Scene) (*Divergence, error) {
	wantHash, err := want.Hash()
	if err != nil {
		return nil, err
	}
	if gotHash, err := got.Hash(); err != nil || gotHash == wantHash {
		return nil, err
	}
	a, errA := seam.Open(want).State()
	b, errB := seam.Open(got).State()
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}
	for _, compare := range []func(a, b sceneState) *Divergence{compareEntities, compareColumns, compareLinks, compareResources, compareFree} {
		if d := compare(a, b); d != nil {
			return d, nil
		}
	}
	return &Divergence{Want: "some pointers, slices or maps to be one and the same", Got: "equal values that are shared otherwise"}, nil
}

// compareEntities finds an entity that is in different tables, or different rows.
func compareEntities(a, b sceneState) *Divergence {
	inA, inB := tablesByEntity(a), tablesByEntity(b)
	for _, t := range slices.Concat(a.Tables, b.Tables) {
		for _, e := range t.Entities {
			if d := compareHomes(inA[e], inB[e]); d != nil {
				d.Entity = e
				return d
			}
		}
	}
	for i, t := range a.Tables {
		for row, e := range t.Entities {
			if other := slices.Index(inB[e].Entities[min(row, len(inB[e].Entities)):], e); other != 0 {
				return &Divergence{Entity: e, Want: fmt.Sprint("row ", row, " of its table"), Got: fmt.Sprint("row ", slices.Index(inB[e].Entities, e))}
			}
		}
		if inB[t.Entities[0]] != &b.Tables[i] {
			return &Divergence{Entity: t.Entities[0], Want: "one order of tables", Got: "another, because two types have one name"}
		}
	}
	return nil
}

func tablesByEntity(s sceneState) map[ecs.Entity]*tableState {
	tables := map[ecs.Entity]*tableState{}
	for i, t := range s.Tables {
		for _, e := range t.Entities {
			tables[e] = &s.Tables[i]
		}
	}
	return tables
}

// compareHomes compares the tables of one entity; nil is for one that is dead.
func compareHomes(a, b *tableState) *Divergence {
	switch {
	case a == nil:
		return &Divergence{Want: "dead", Got: "alive"}
	case b == nil:
		return &Divergence{Want: "alive", Got: "dead"}
	}
	if d := comparePresence(a.Columns, b.Columns); d != nil {
		return d
	}
	if a.Target != b.Target {
		return &Divergence{Want: fmt.Sprint("the relation target ", a.Target), Got: fmt.Sprint(b.Target)}
	}
	return nil
}

// comparePresence finds a type that only one side has.
func comparePresence(a, b []value.Run) *Divergence {
	for _, r := range a {
		if indexOfType(b, r.Type()) < 0 {
			return &Divergence{Component: r.Type().String(), Want: "present", Got: "absent"}
		}
	}
	for _, r := range b {
		if indexOfType(a, r.Type()) < 0 {
			return &Divergence{Component: r.Type().String(), Want: "absent", Got: "present"}
		}
	}
	return nil
}

func indexOfType(runs []value.Run, t reflect.Type) int {
	return slices.IndexFunc(runs, func(r value.Run) bool { return r.Type() == t })
}

func compareColumns(a, b sceneState) *Divergence {
	for i, t := range a.Tables {
		if d, row := compareValues(t.Columns, b.Tables[i].Columns); d != nil {
			d.Entity = t.Entities[row]
			return d
		}
	}
	return nil
}

func compareLinks(a, b sceneState) *Divergence {
	values := func(s sceneState) (runs []value.Run) {
		for _, links := range s.Links {
			runs = append(runs, links.Values)
		}
		return runs
	}
	if d := comparePresence(values(a), values(b)); d != nil {
		return d
	}
	for _, want := range a.Links {
		got := b.Links[indexOfType(values(b), want.Values.Type())]
		if i := firstDifference(want.Pairs, got.Pairs); i >= 0 {
			describe := func(pairs []store.Pair) string {
				if i < len(pairs) {
					return fmt.Sprint("a link from ", pairs[i].From, " to ", pairs[i].To)
				}
				return "no more links"
			}
			from := slices.Concat(want.Pairs[i:], got.Pairs[i:])[0].From
			return &Divergence{Entity: from, Component: want.Values.Type().String(), Want: describe(want.Pairs), Got: describe(got.Pairs)}
		}
		if d, row := compareValues([]value.Run{want.Values}, []value.Run{got.Values}); d != nil {
			d.Entity = want.Pairs[row].From
			return d
		}
	}
	return nil
}

// firstDifference returns the first index at which a and b differ or one of them ends, or -1 if they are equal.
func firstDifference[T comparable](a, b []T) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			return i
		}
	}
	return -1
}

func compareResources(a, b sceneState) *Divergence {
	d := comparePresence(a.Resources, b.Resources)
	if d == nil {
		d, _ = compareValues(a.Resources, b.Resources)
	}
	return d
}

// compareValues takes runs of the same types, and finds the first row that differs.
func compareValues(a, b []value.Run) (first *Divergence, row int) {
	for _, r := range a {
		if diff := value.Diff(r, b[indexOfType(b, r.Type())]); diff != nil && (first == nil || diff.Row < row) {
			first, row = &Divergence{Component: r.Type().String(), Field: diff.Path, Want: diff.A, Got: diff.B}, diff.Row
		}
	}
	return first, row
}

func compareFree(a, b sceneState) *Divergence {
	for i := range max(len(a.Free), len(b.Free)) {
		next := func(free []ecs.Entity) string {
			if i < len(free) {
				return fmt.Sprint(free[i])
			}
			return "a new id"
		}
		if want, got := next(a.Free), next(b.Free); want != got {
			return &Divergence{Want: fmt.Sprintf("spawn number %d from now to get %s", i+1, want), Got: got}
		}
	}
	return nil
}

// compareRuntimes compares the state outside the scenes, but for the unread events.
// What systems remember of states is equal only if the frames are.
func compareRuntimes(a, b *run.Runtime, sameFrames bool) *Divergence {
	if want, got := a.NextOff(), b.NextOff(); !slices.Equal(want, got) {
		return &Divergence{Want: fmt.Sprintf("%q switched off", want), Got: fmt.Sprintf("%q", got)}
	}
	if want, got := slices.Concat(a.InState(), a.Reduced()), slices.Concat(b.InState(), b.Reduced()); sameFrames && !slices.Equal(want, got) {
		return &Divergence{Want: fmt.Sprintf("%q to have last seen their states hold", want), Got: fmt.Sprintf("%q", got)}
	}
	var events [2][]any
	var steps [2][]uint64
	for side, r := range []*run.Runtime{a, b} {
		for _, d := range r.Delayed() {
			events[side], steps[side] = append(events[side], d.Event), append(steps[side], d.Step)
		}
	}
	if i := firstDifference(steps[0], steps[1]); i >= 0 && len(steps[0]) == len(steps[1]) {
		return &Divergence{Component: fmt.Sprintf("%T", events[0][i]), Want: fmt.Sprint("an event for step ", steps[0][i]), Got: fmt.Sprint("one for step ", steps[1][i])}
	}
	return compareEvents(events[0], events[1])
}

// compareEvents finds the first difference between two readers' queues. Events
// that cannot be hashed count as equal.
func compareEvents(a, b []any) *Divergence {
	hashA, errA := value.Hash([]value.Run{value.Elements(a)}, value.AnyType)
	hashB, errB := value.Hash([]value.Run{value.Elements(b)}, value.AnyType)
	if errA != nil || errB != nil || hashA == hashB {
		return nil
	}
	both := min(len(a), len(b))
	if diff := value.Diff(value.Elements(a[:both]), value.Elements(b[:both])); diff != nil {
		return &Divergence{Component: fmt.Sprintf("%T", a[diff.Row]), Field: diff.Path, Want: diff.A, Got: diff.B}
	}
	if len(a) == len(b) {
		return nil
	}
	return &Divergence{Component: fmt.Sprintf("%T", slices.Concat(a[both:], b[both:])[0]), Want: fmt.Sprint(len(a), " events"), Got: fmt.Sprint(len(b))}
}
