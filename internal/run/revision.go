package run

import (
	"reflect"
	"slices"
)

// revision is the state of the journals during a rollback.
type revision struct {
	revising    bool
	revisedFrom uint64 // the steps before this one go as they did
}

// journalFor returns the journal that takes the events of s now, or nil.
func (r *Runtime) journalFor(s *System) journal {
	if len(r.timelines) == 0 {
		return nil
	}
	return s.journal
}

// enter adds an event to a journal, unless it is from a step that runs again as it did.
func enter[E any](r *Runtime, j journal, at stamp, event E) {
	if r.replay != nil && (!r.revising || at.step < r.revisedFrom) {
		return
	}
	if typed, exact := j.(*journalOf[E]); exact {
		typed.add(r, at, event)
	} else {
		j.note(r, at, event)
	}
}

func (r *Runtime) journals(yield func(journal) bool) {
	for _, s := range r.readers {
		if s.journal != nil && !yield(s.journal) {
			return
		}
	}
}

// reviseFrom voids what the steps from the given one on have emitted, and gives the
// late input to the readers outside FixedUpdate.
func (r *Runtime) reviseFrom(step uint64, late []Timed) {
	r.revision = revision{true, step}
	for j := range r.journals {
		j.void(func(at stamp, _ func() reflect.Type) bool {
			return at.origin == fromStep && at.step >= step || at.origin == fromEdit && at.step > step
		})
	}
	for _, in := range late {
		t := reflect.TypeOf(in.Event)
		for _, s := range r.readersOf(t) {
			switch {
			case s.fixed():
			case s.journal == nil:
				r.offer(s, in.Event)
			default:
				if in.Replaces {
					s.journal.void(func(at stamp, event func() reflect.Type) bool {
						return at.origin == fromInput && at.step == in.Step && event() == t
					})
				}
				s.journal.note(r, stamp{in.Step, r.Now.LateUpdates, fromInput}, in.Event)
			}
		}
	}
}

func (r *Runtime) endRevision() {
	r.revision = revision{}
	for j := range r.journals {
		j.reconcile(r)
	}
}

// forgetFrom takes out of the journals all that came after a rewind's goal: a step,
// and the frames that were complete.
func (r *Runtime) forgetFrom(step, frames uint64) {
	for j := range r.journals {
		j.void(func(at stamp, _ func() reflect.Type) bool {
			return at.step > step || at.step == step && (at.origin == fromStep || at.frame >= frames)
		})
		j.reconcile(r)
	}
}

// releaseConfirmed gives the OnConfirmed readers the events of the settled steps.
func (r *Runtime) releaseConfirmed() {
	settled := r.Settled()
	for j := range r.journals {
		j.release(r, settled)
	}
}

// withUnconfirmed returns unread, sorted, with the OnConfirmed readers holding all that
// they are yet to hear of the steps before the given one. So a checkpoint loses no event.
func (r *Runtime) withUnconfirmed(unread []Unread, before uint64) []Unread {
	for _, s := range r.readers {
		if s.journal == nil {
			continue
		}
		if waiting := s.journal.unconfirmed(before); waiting != nil {
			unread = slices.DeleteFunc(unread, func(u Unread) bool { return u.Reader == s.Name })
			unread = append(unread, Unread{Reader: s.Name, Events: append(s.queue.appendTo(nil), waiting...), Heard: s.heard})
		}
	}
	slices.SortFunc(unread, byReader)
	return unread
}
