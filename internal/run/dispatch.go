package run

import (
	"errors"
	"math/rand/v2"

	"github.com/tactus/tactus/internal/exec"
)

// Turn is a system's go: whose plain code or commands are running, and when.
type Turn struct {
	System *System
	Phase  Phase
	Time   exec.Time

	ordinal uint64 // the number of the step or frame, for Every and for random streams
	random  exec.Stream
}

// Rand returns the random stream of the system whose turn it is.
func (r *Runtime) Rand() *rand.Rand {
	return r.Turn.random.Rand(r.Exec.Seed, &r.Turn.System.Owner, r.Turn.ordinal)
}

// dispatch does the tasks of a plan. Fused calls are only queued, across steps too,
// until a barrier needs their results.
func (r *Runtime) dispatch(p *phasePlan) {
	for i := range p.tasks {
		t := &p.tasks[i]
		if !t.always && (t.waitsForEvents && t.system.idle() || !r.due(t)) {
			continue
		}
		if t.barrier != noBarrier {
			r.Exec.Flush()
		}
		switch t.action {
		case takeTurn, resetRows:
			if t.action == takeTurn && t.barrier != noBarrier && !r.runPlain(t.system) {
				continue
			}
			if t.rows != nil {
				r.runRows(r.current(p, i))
			}
			if r.afterSystem != nil {
				r.afterSystem(t.system.Name, r.Turn.Time.Step)
			}
		case countStep:
			r.endStep()
		case look:
			r.take(t.probe)
		case none:
		}
	}
}

// current returns the i-th task of p, planned anew if plain code has added or removed a grid.
func (r *Runtime) current(p *phasePlan, i int) *task {
	if grid := r.Store.DespawnsShow.Load(); grid != p.inputs.grid {
		p.inputs.grid = grid
		p.tasks = plan(p.inputs)
	}
	return &p.tasks[i]
}

// due reports whether t has something to do now, if it has events and its conditions hold.
// It runs no plain code, so asking costs no fusion.
func (r *Runtime) due(t *task) bool {
	s := t.system
	switch {
	case t.action == look:
		return t.probe.due(r.Now.Step)
	case s.Every > 1 && r.Turn.ordinal%uint64(s.Every) != uint64(s.Offset):
		return false
	}
	for i := range s.Gates {
		if !s.Gates[i].Holds(r.Store) {
			return false
		}
	}
	return s.Kind != Transition || r.crossed(s)
}

// crossed reports whether the state has changed in the direction that the transition s
// waits for. A change in the other direction is only remembered.
func (r *Runtime) crossed(s *System) bool {
	holds := s.Gate.Holds(r.Store)
	if holds != s.Enter {
		s.inState = holds
	}
	return holds != s.inState
}

func (r *Runtime) runRows(t *task) {
	if r.Exec.Watch.Profiling && t.action == takeTurn {
		t.system.Calls.Add(1)
	}
	if t.fused {
		r.Exec.Queue(t.rows, &r.Turn.Time, r.Turn.ordinal, t.rowBytes)
		return
	}
	intact := r.Exec.Run(t.rows, &r.Turn.Time, r.Turn.ordinal, t.rowBytes)
	if t.system.Kind == Reduce && r.InStep {
		t.system.reduced = intact
	}
}

// runPlain begins the turn of s, and runs its plain code: its conditions, then its
// func or its reader. It reports whether the system is to run, or has.
func (r *Runtime) runPlain(s *System) (runs bool) {
	r.Turn.System = s
	r.Turn.random.Reset()
	switch watch := &r.Exec.Watch; {
	case s.Kind == Plain && s.Conditions == nil && !watch.Observing(): // the common case, without the cost of runBody
		r.guard(&s.Owner, s.Call)
		return true
	case s.idle():
		return false
	case s.Rows != nil && s.Conditions == nil:
		return true
	case !watch.Observing():
		return r.runBody(s)
	default:
		watch.Observe(&s.Owner, func() { runs = r.runBody(s) })
		if runs && s.Rows == nil && watch.Profiling {
			s.Calls.Add(1)
		}
		return runs
	}
}

func (r *Runtime) runBody(s *System) (runs bool) {
	events := s.unread // those that a condition emits are not from before the turn began
	for _, condition := range s.Conditions {
		runs = false
		r.guard(&s.Owner, func() error {
			runs = condition()
			return nil
		})
		if !runs {
			return false
		}
	}
	switch s.Kind {
	case Plain:
		r.guard(&s.Owner, s.Call)
	case Transition:
		s.inState = s.Enter // in case it exits the goroutine
		r.guard(&s.Owner, s.Call)
		s.inState = s.Gate.Holds(r.Store)
	case Reader:
		r.readEvents(s, events)
	}
	return true
}

// readEvents gives a reader the events that it should take back, and then its first n.
func (r *Runtime) readEvents(s *System, n int) {
	for s.undone > 0 {
		r.guard(&s.Owner, s.journal.undoNext)
	}
	read := 0
	defer func() { s.dropEvents(read) }() // even if the reader exits the goroutine
	for read < n {
		read++
		r.guard(&s.Owner, func() error { return s.queue.read(read - 1) })
	}
}

// guard calls a user's func, and turns whatever goes wrong into a fault of o.
func (r *Runtime) guard(o *exec.Owner, fn func() error) {
	faults, returned := &r.Exec.Faults, false
	defer func() {
		if !returned {
			faults.Add(o.Crashed(r.Now.Step, recover()))
			r.Store.CloseLeaks()
		}
	}()
	if err := fn(); err != nil {
		if errors.Is(err, ErrDone) {
			r.takeDone(o)
		}
		if !onlyDone(err) {
			faults.Add(o.Failed(r.Now.Step, err))
		}
	}
	if r.Store.CloseLeaks() {
		faults.Add(o.Failed(r.Now.Step, errLeak))
	}
	returned = true
}
