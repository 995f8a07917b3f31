package run

import (
	"maps"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/store"
)

// past is the moments of a run, and the inputs that lead from each to the next.
type past struct {
	now     uint64
	moments []*moment // oldest first; the first is never stale
	spare   []*moment
	inputs  stepLists[Input] // what reached each step from outside FixedUpdate
}

// moment is a run between two frames. Two can be at one step, around a Do. It
// reuses its memory, so that taking it again allocates nothing for plain data.
type moment struct {
	Snapshot               // its lists have the systems outside FixedUpdate first
	plain    []plainUnread // the queues that Snapshot lacks, in the same order
	others   struct{ unread, plain, inState int }

	sent  int           // how many of its step's inputs it has already
	fixed time.Duration // the length of the steps that led here
	stale bool          // a rollback has passed it by, so all that steps change is out of date
}

// plainUnread is a copy of a queue whose events refer to nothing, and so need no boxes.
type plainUnread struct {
	Unread
	queue queue
}

// take overwrites m with the run.
func (m *moment) take(l *Loop) error {
	r := l.Runtime
	r.ListReaders()
	m.Progress, m.Clock = r.Now, l.Clock()
	m.Unread, m.plain, m.InState = m.Unread[:0], m.plain[:0], m.InState[:0]
	m.addSystems(r, false)
	m.others.unread, m.others.plain, m.others.inState = len(m.Unread), len(m.plain), len(m.InState)
	return m.retake(r)
}

// retake overwrites all that steps change, and keeps what m has of the frames.
func (m *moment) retake(r *Runtime) error {
	m.Step, m.Elapsed, m.Seed, m.stale = r.Now.Step, r.Now.Elapsed, r.Seed, false
	m.Unread, m.plain, m.InState = m.Unread[:m.others.unread], m.plain[:m.others.plain], m.InState[:m.others.inState]
	m.Off, m.Reduced = m.Off[:0], m.Reduced[:0]
	m.addSystems(r, true)
	m.Delayed = r.delayed.appendTo(m.Delayed[:0])
	return m.Take(r, m.State)
}

// addSystems appends the state of the systems in FixedUpdate, with all switches, or
// that of the other systems.
func (m *moment) addSystems(r *Runtime, fixed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		if fixed && s.off {
			m.Off = append(m.Off, s.Name)
		}
		if s.fixed() != fixed {
			continue
		}
		if s.inState {
			m.InState = append(m.InState, s.Name)
		}
		if s.reduced {
			m.Reduced = append(m.Reduced, s.Name)
		}
		unread := Unread{Reader: s.Name, Fixed: fixed, Heard: s.heard}
		switch {
		case s.unread == 0:
		case s.queue.isPlain():
			u := extend(&m.plain)
			u.Unread, u.queue = unread, s.queue.copyInto(u.queue)
		default:
			u := extend(&m.Unread)
			unread.Events = s.queue.appendTo(u.Events[:0])
			*u = unread
		}
	}
}

// extend makes a list one longer, and returns that item as it was last left.
func extend[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

// restore makes scene that of m, and returns the state that goes with it.
func (m *moment) restore(scene *store.Store) (State, error) {
	state, restoreScene := m.Open(scene)
	err := restoreScene()
	return m.withPlain(state), err
}

// state returns the state of m without its scene. Its events are not copies.
func (m *moment) state() State { return m.withPlain(m.State) }

func (m *moment) withPlain(state State) State {
	state.Unread = slices.Clip(state.Unread)
	for _, u := range m.plain {
		u.Events = u.queue.appendTo(nil)
		state.Unread = append(state.Unread, u.Unread)
	}
	return state
}

func (p *past) newMoment() (m *moment) {
	if last := len(p.spare) - 1; last >= 0 {
		m, p.spare = p.spare[last], p.spare[:last]
		return m
	}
	return new(moment)
}

func (p *past) add(l *Loop, fixed time.Duration) error {
	m := p.newMoment()
	p.moments = append(p.moments, m)
	m.sent, m.fixed = len(p.inputs.of[p.now]), fixed
	return m.take(l)
}

// before returns the index of the last moment at or before a step, or -1.
func (p *past) before(step uint64) int {
	i := len(p.moments) - 1
	for i >= 0 && p.moments[i].Step > step {
		i--
	}
	return i
}

// first returns the index of the first moment at a step, or else of the last before it.
func (p *past) first(step uint64) int {
	i := p.before(step)
	for i > 0 && p.moments[i-1].Step == step {
		i--
	}
	return i
}

// base returns the index of the last moment up to number i that is not stale.
func (p *past) base(i int) int {
	for i > 0 && p.moments[i].stale {
		i--
	}
	return i
}

func (p *past) drop(lo, hi int) {
	p.spare = append(p.spare, p.moments[lo:hi]...)
	p.moments = slices.Delete(p.moments, lo, hi)
}

// dropBefore drops what is not needed to reach a step.
func (p *past) dropBefore(step uint64) {
	if len(p.moments) < 2 || p.moments[1].Step > step {
		return
	}
	i := p.base(p.first(step))
	for from := p.moments[0].Step; from < p.moments[i].Step && len(p.inputs.of) > 0; from++ {
		p.inputs.drop(from)
	}
	p.drop(0, i)
}

// cutAfter makes the given step the present, and moment i the last.
func (p *past) cutAfter(i int, step uint64) {
	maps.DeleteFunc(p.inputs.of, func(at uint64, _ []Input) bool { return at > step })
	if in, last := p.inputs.of[step], p.moments[i]; in != nil && last.Step == step {
		p.inputs.of[step] = in[:last.sent]
	} else {
		p.inputs.drop(step)
	}
	p.drop(i+1, len(p.moments))
	p.now = step
}

func (p *past) restart(now uint64) {
	p.drop(0, len(p.moments))
	p.now, p.inputs = now, stepLists[Input]{}
}
