package run

import (
	"maps"
	"slices"
	"time"
)

// past is the snapshots of a run, and the inputs between them.
type past struct {
	now     uint64
	moments []*moment // oldest first
	spare   []*moment
	inputs  map[uint64][]Input // what reached each step from outside FixedUpdate
}

// moment is a run between two frames. Two can be at one step, around a Do.
type moment struct {
	Snapshot
	sent  int           // how many of its step's inputs the state has already
	fixed time.Duration // the length of the steps that led here
}

func (t *past) add(l *Loop, fixed time.Duration) error {
	var m *moment
	if last := len(t.spare) - 1; last >= 0 {
		m, t.spare = t.spare[last], t.spare[:last]
	} else {
		m = new(moment)
	}
	t.moments = append(t.moments, m)
	m.sent, m.fixed = len(t.inputs[t.now]), fixed
	return m.Take(l.Runtime, State{RunState: l.Runtime.State(), Clock: l.Clock()})
}

// before returns the index of the last moment at or before a step, or -1.
func (t *past) before(step uint64) int {
	i := len(t.moments) - 1
	for i >= 0 && t.moments[i].Step > step {
		i--
	}
	return i
}

// first returns the index of the first moment at a step, or else of the last before it.
func (t *past) first(step uint64) int {
	i := t.before(step)
	for i > 0 && t.moments[i-1].Step == step {
		i--
	}
	return i
}

func (t *past) drop(lo, hi int) {
	t.spare = append(t.spare, t.moments[lo:hi]...)
	t.moments = slices.Delete(t.moments, lo, hi)
}

// dropBefore drops what is not needed to reach a step.
func (t *past) dropBefore(step uint64) {
	if i := t.first(step); i > 0 {
		from, to := t.moments[0].Step, t.moments[i].Step
		for ; from < to && len(t.inputs) > 0; from++ {
			delete(t.inputs, from)
		}
		t.drop(0, i)
	}
}

// cutAfter makes the given step the present, and moment i the last.
func (t *past) cutAfter(i int, step uint64) {
	maps.DeleteFunc(t.inputs, func(at uint64, _ []Input) bool { return at > step })
	if in, last := t.inputs[step], t.moments[i]; in != nil && last.Step == step {
		t.inputs[step] = in[:last.sent]
	} else {
		delete(t.inputs, step)
	}
	t.drop(i+1, len(t.moments))
	t.now = step
}

func (t *past) restart(now uint64) {
	t.drop(0, len(t.moments))
	t.now, t.inputs = now, map[uint64][]Input{}
}
