package run

import (
	"math"

	"github.com/tactus/tactus/internal/exec"
)

// prediction keeps a step that may have had the wrong input from ending the run. Its
// ErrDone is held back, and the step runs again once its input is sure. The timeline's
// mu guards it.
type prediction struct {
	predictedFrom uint64 // the first step whose input is not sure
	heldEnd       uint64 // the steps that are complete after the first such step to return ErrDone, or zero
}

// PredictFrom says that the input of the steps from the given one on is not sure. It
// returns after how many steps the run may turn out to end, or math.MaxUint64. It is
// safe from any goroutine.
func (t *Timeline) PredictFrom(step uint64) (end uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.predictedFrom = step
	if t.heldEnd == 0 {
		return math.MaxUint64
	}
	return t.heldEnd
}

// takeDone takes the ErrDone of a system, or of a probe.
func (r *Runtime) takeDone(by *exec.Owner) {
	if !r.InStep || r.Turn.System == nil || by != &r.Turn.System.Owner {
		r.Done = true
		return
	}
	for _, t := range r.timelines {
		if t.holdEnd() {
			if r.replay == nil {
				r.interrupted.Store(true)
			}
			return
		}
	}
	r.Done = true
}

// holdEnd reports whether the step that is running rests on a prediction, and if so
// notes that it has returned ErrDone.
func (t *Timeline) holdEnd() bool {
	r := t.loop.Runtime
	t.mu.Lock()
	defer t.mu.Unlock()
	if r.Step() < t.predictedFrom {
		return false
	}
	if !r.onDetour && (t.heldEnd == 0 || r.Step() < t.heldEnd) {
		t.heldEnd = r.Step() + 1
	}
	return true
}

// takeEnd returns the first step that must run again: the given one, or an earlier
// one whose ErrDone is held back and whose input is now sure.
func (t *Timeline) takeEnd(from uint64) uint64 {
	t.mu.Lock()
	if t.heldEnd != 0 && t.heldEnd <= t.predictedFrom {
		from = min(from, t.heldEnd-1)
	}
	t.mu.Unlock()
	t.dropEnd(from)
	return from
}

// dropEnd forgets an ErrDone of the steps from the given one on, which will run again.
func (t *Timeline) dropEnd(from uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if from < t.heldEnd {
		t.heldEnd = 0
	}
}
