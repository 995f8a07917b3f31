package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// origin says what an event came from, and so what takes it back.
type origin uint8

const (
	fromInput origin = iota // from outside FixedUpdate; a rollback keeps it
	fromEdit                // a change to the scene between two steps; lost with that change
	fromStep                // from a step; void when that runs again
)

// stamp places an event in the run. One from outside FixedUpdate belongs to the step
// that comes next, and stands before what that step emits.
type stamp struct {
	step   uint64
	frame  uint64 // how many were complete
	origin origin
}

func (a stamp) after(b stamp) bool {
	return a.step > b.step || a.step == b.step && a.origin == fromStep && b.origin != fromStep
}

// journal is a [journalOf] any type of event.
type journal interface {
	bind(reader *System)
	note(r *Runtime, at stamp, event any)
	void(test func(at stamp, event func() reflect.Type) bool)
	reconcile(r *Runtime)
	release(r *Runtime, settled uint64)
	unconfirmed(before uint64) []any
	undoNext() error
	reset()
}

// journalOf is the events of the steps that are not yet settled, for a reader that
// follows rollbacks. An OnConfirmed reader gets them as they leave it. An OnPredicted
// reader gets them as they enter, and is told of those that a rollback takes out.
// It is used only under a timeline.
type journalOf[E any] struct {
	reader    *System
	queue     *queueOf[E]
	undo      func(event E) error
	predicted bool

	entries []entry[E] // in order of their stamps
	voided  []entry[E] // by the rollback that is under way
	undone  []E        // the reader has heard these, and they no longer happen
}

type entry[E any] struct {
	stamp
	event  E
	queued uint64 // for OnPredicted, one more than its number among all that the reader gets; zero until then
}

// FollowerOf returns the body of an OnPredicted reader, or of an OnConfirmed one.
func FollowerOf[E any](read, undo func(event E) error, change *Change, predicted bool) Body {
	body := ReaderOf(read, change)
	body.journal = &journalOf[E]{queue: body.queue.(*queueOf[E]), undo: undo, predicted: predicted}
	return body
}

func (j *journalOf[E]) bind(reader *System) { j.reader = reader }

// undoNext has the reader take back the first event that waits for that.
func (j *journalOf[E]) undoNext() error {
	event := j.undone[0]
	clear(j.undone[:1])
	j.undone, j.reader.undone = j.undone[1:], len(j.undone)-1
	return j.undo(event)
}

func (j *journalOf[E]) reset() { j.entries, j.voided, j.undone, j.reader.undone = nil, nil, nil, 0 }

func (j *journalOf[E]) note(r *Runtime, at stamp, event any) { j.add(r, at, event.(E)) }

func (j *journalOf[E]) add(r *Runtime, at stamp, event E) {
	if len(j.entries) >= maxUnread {
		r.lose(j.reader)
		return
	}
	e := entry[E]{stamp: at, event: event}
	if j.predicted && !r.revising {
		j.offer(r, &e)
	}
	if at.origin != fromInput && !j.queue.isPlain() && value.Copyable(event) {
		// What it refers to may be part of the scene, and change before it is heard or compared.
		if clone, err := value.Clone(event); err == nil {
			e.event = clone.(E)
		}
	}
	i := len(j.entries)
	for i > 0 && j.entries[i-1].after(at) {
		i--
	}
	j.entries = slices.Insert(j.entries, i, e)
}

func (j *journalOf[E]) offer(r *Runtime, e *entry[E]) {
	e.queued = j.reader.heard + uint64(j.reader.unread) + 1
	if r.reserve(j.reader) {
		j.queue.events = append(j.queue.events, e.event)
	}
}

// void sets aside the entries that pass a test, until reconcile.
func (j *journalOf[E]) void(test func(at stamp, event func() reflect.Type) bool) {
	kept := j.entries[:0]
	var e *entry[E]
	event := func() reflect.Type { return reflect.TypeOf(e.event) }
	for i := range j.entries {
		e = &j.entries[i]
		if test(e.stamp, event) {
			j.voided = append(j.voided, *e)
		} else {
			kept = append(kept, *e)
		}
	}
	clear(j.entries[len(kept):])
	j.entries = kept
}

// reconcile tells an OnPredicted reader how the new entries differ from the voided ones.
func (j *journalOf[E]) reconcile(r *Runtime) {
	if j.predicted {
		j.match()
		j.retract()
		for i := range j.entries {
			if e := &j.entries[i]; e.queued == 0 {
				j.offer(r, e)
			}
		}
	}
	clear(j.voided)
	j.voided = j.voided[:0]
}

// match lets each new entry take the place of an equal voided one of its step. Those
// that are left have queued set.
func (j *journalOf[E]) match() {
	i, next := 0, 0
	for ; i < len(j.entries) && next < len(j.voided); i++ { // most events come again, in the same order
		e, old := &j.entries[i], &j.voided[next]
		if e.queued != 0 {
			continue
		}
		if e.step != old.step || !j.queue.isPlain() || !value.Equal(value.Of(&e.event), value.Of(&old.event)) {
			break
		}
		e.queued, old.queued = old.queued, 0
		next++
	}
	if i == len(j.entries) || next == len(j.voided) {
		return
	}
	type key struct{ step, hash uint64 }
	keyOf := func(e *entry[E]) key {
		hash, _ := value.Hash([]value.Run{value.Of(&e.event)}, value.AnyType) // 0 for one that holds a func or a channel
		return key{e.step, hash}
	}
	alike := map[key][]*entry[E]{}
	for ; next < len(j.voided); next++ {
		k := keyOf(&j.voided[next])
		alike[k] = append(alike[k], &j.voided[next])
	}
	for ; i < len(j.entries); i++ {
		e := &j.entries[i]
		if e.queued != 0 {
			continue
		}
		k := keyOf(e)
		olds := alike[k]
		if n := slices.IndexFunc(olds, func(old *entry[E]) bool { return k.hash != 0 || reflect.DeepEqual(old.event, e.event) }); n >= 0 {
			e.queued, olds[n].queued = olds[n].queued, 0
			olds[n] = olds[0]
			alike[k] = olds[1:]
		}
	}
}

// retract has the reader undo the voided events that it has heard, and takes the
// others out of its queue.
func (j *journalOf[E]) retract() {
	s := j.reader
	var unheard []uint64
	for _, old := range j.voided {
		if old.queued > s.heard {
			unheard = append(unheard, old.queued)
		} else if old.queued != 0 {
			j.undone = append(j.undone, old.event)
		}
	}
	s.undone = len(j.undone)
	if unheard == nil {
		return
	}
	slices.Sort(unheard)
	kept := j.queue.events[:0]
	for i, event := range j.queue.events {
		if _, found := slices.BinarySearch(unheard, s.heard+uint64(i)+1); !found {
			kept = append(kept, event)
		}
	}
	clear(j.queue.events[len(kept):])
	j.queue.events, s.unread = kept, len(kept)
	for i := range j.entries {
		ahead, _ := slices.BinarySearch(unheard, j.entries[i].queued)
		j.entries[i].queued -= uint64(ahead)
	}
}

// release drops the entries of the settled steps, and queues them for an OnConfirmed reader.
func (j *journalOf[E]) release(r *Runtime, settled uint64) {
	n := 0
	for ; n < len(j.entries) && j.entries[n].step < settled; n++ {
		if !j.predicted {
			j.offer(r, &j.entries[n])
		}
	}
	j.entries = slices.Delete(j.entries, 0, n)
}

// unconfirmed returns what an OnConfirmed reader is yet to get of the steps before the given one.
func (j *journalOf[E]) unconfirmed(before uint64) (events []any) {
	for _, e := range j.entries {
		if e.step < before && !j.predicted {
			events = append(events, e.event)
		}
	}
	return events
}
