package run

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/exec"
)

// replay is a timeline's state while steps run again.
type replay struct {
	feed    func(step uint64)  // Timeline.feed, made once
	given   int                // how many inputs of the coming step the run has already
	overlay map[uint64][]Input // for a visit: the steps' inputs with those that are yet to be taken

	correction *Correction // unless nil, it gathers the switches
	switches   uint64      // the runtime's count of them, when it last did

	stride               uint64        // see SetStride
	stepCost, momentCost time.Duration // as the last rollback measured them
}

// Correction describes a rollback to those who keep a record of the steps.
type Correction struct {
	Step   uint64  // it went back to a moment at this step,
	Frames uint64  // when the ledger had counted so many frames
	Late   []Timed // the input that it put in
	Ended  bool    // a step has ended the run, which may be short of the present
	Off    []OffAt // the switches as Step began, and wherever they changed since
}

// OffAt is the systems that are off from the beginning of a step.
type OffAt struct {
	Step    uint64
	Systems []string
}

// OffAt returns the systems that were off as a step began.
func (c *Correction) OffAt(step uint64) (systems []string) {
	for _, at := range c.Off {
		if at.Step <= step {
			systems = at.Systems
		}
	}
	return systems
}

// rollBack puts late input into the past, and runs the steps from the given one on again,
// up to the present, unless one now ends the run.
func (t *Timeline) rollBack(from uint64, late []Timed) {
	r := t.loop.Runtime
	r.refresh()
	for _, in := range late {
		t.inputs.set(in.Step, putInput(t.inputs.list(in.Step), in))
	}
	base, before := t.before(from), r.takeCensus()
	defer before.close()
	m := t.moments[base]
	if err := t.goToMoment(base); err != nil {
		r.Exec.Faults.Add(err)
		return
	}
	r.undoProbes(from + 1)
	r.tellRollback(&t.observer, from)
	r.reviseFrom(from, late)
	if r.IsRecorded() {
		t.replay.correction = &Correction{Step: m.Step, Frames: m.Clock.Frames, Late: late}
	}

	lost := t.comeBack(base, from)

	r.Store.ClearSuspects()
	r.endRevision()
	before.reportChanges()
	switch {
	case lost != nil:
		r.Exec.Faults.Add(lostPast(lost))
		t.forget(r.Step())
	case t.ended():
		r.Exec.Faults.Add(t.cutShort(base))
	}
	if c := t.replay.correction; c != nil {
		t.noteSwitches()
		c.Ended, t.replay.correction = t.ended(), nil
		r.tellCorrected(t, c)
	}
	if r.stop.Load() == stopAfterPhases && t.loop.inFrame {
		r.shutDown()
	}
}

// cutShort forgets the steps that no longer happen, as a rollback from the given moment has ended the run.
func (t *Timeline) cutShort(base int) error {
	now := t.loop.Runtime.Step()
	last := max(t.before(max(now, 1)-1), base)
	t.fixed = t.moments[last+1].fixed
	t.cutAfter(last, now)
	t.mu.Lock()
	t.oldest, t.present = min(t.oldest, now), now
	t.mu.Unlock()
	return t.Keep()
}

// putInput adds late input to the inputs of its step.
func putInput(inputs []Input, in Timed) []Input {
	if i := lastOfType(inputs, in, func(old Input) any { return old.Event }); i >= 0 {
		inputs[i].Event = in.Event
		return inputs
	}
	return append(inputs, Input{Event: in.Event})
}

// comeBack runs from the moment where the run is to the present. On the way it takes
// the first moment after the step that has changed anew, since the next late input is
// likely to be for there, and later ones as far as that pays.
func (t *Timeline) comeBack(base int, changed uint64) (lost error) {
	r, stride := t.loop.Runtime, t.stride()
	var stepping, taking time.Duration
	first, next, taken := r.Step(), changed+1, 0
	start := exec.Clock()
	for _, m := range t.moments[base+1:] {
		if m.Step < next && stride > 1 {
			m.stale = true
			continue
		}
		t.runTo(m.Step)
		if t.ended() {
			return lost
		}
		t.give(m.sent)
		ran := exec.Clock()
		if err := m.retake(r); err != nil {
			lost = err
		}
		done := exec.Clock()
		stepping, taking, start = stepping+ran-start, taking+done-ran, done
		next, taken = m.Step+stride, taken+1
	}
	if taken > 0 {
		t.replay.stepCost, t.replay.momentCost = stepping/time.Duration(max(r.Step()-first, 1)), taking/time.Duration(taken)
	}
	t.runTo(t.now)
	if !t.ended() {
		t.give(math.MaxInt)
	}
	return lost
}

// stride returns how many steps a rollback leaves between the moments that it takes
// anew. Where steps are cheap beside a snapshot, it is cheaper to run a few more in a
// later rollback than to copy the scene after each. While the systems stay the same,
// no result depends on it.
func (t *Timeline) stride() uint64 {
	const (
		smallScene = 8 << 10 // in bytes; its snapshots cost next to nothing
		longest    = 16
		stepsShare = 8 // the steps between two snapshots may cost so many times one
	)
	switch last := &t.replay; {
	case last.correction != nil: // a recording hashes each
		return 1
	case last.stride > 0:
		return last.stride
	case last.stepCost <= 0 || last.momentCost < last.stepCost/2 || t.moments[0].Size() < smallScene:
		return 1
	default:
		return uint64(min(stepsShare*last.momentCost/last.stepCost, longest))
	}
}

// SetStride fixes the steps between the moments that a rollback takes anew, so that a
// test need not depend on a clock. Zero leaves it to the timeline again.
func (t *Timeline) SetStride(steps uint64) { t.replay.stride = steps }

// ended reports whether a step that ran again has ended the run.
func (t *Timeline) ended() bool {
	return t.loop.Runtime.Done || t.loop.Runtime.stop.Load() == stopAfterPhases
}

// goTo takes all that steps change back to a moment.
func (t *Timeline) goTo(m *moment) error {
	state, err := m.restore(t.loop.Runtime.Store)
	if err == nil {
		t.loop.Runtime.RollBack(state.SystemState)
		t.replay.given = m.sent
	}
	return err
}

// goToMoment is goTo for moment i, which may be stale. No fault or count shows whether it was.
func (t *Timeline) goToMoment(i int) error {
	if err := t.goTo(t.moments[t.base(i)]); err != nil {
		return err
	}
	t.loop.Runtime.Done = false // an earlier rollback may have set it, and no frame has run since
	if m := t.moments[i]; m.stale {
		t.runQuietlyTo(m.Step)
		t.give(m.sent)
	}
	return nil
}

// runTo runs steps again until so many are complete, each as long as it was.
func (t *Timeline) runTo(step uint64) {
	r := t.loop.Runtime
	for r.Step() < step && !t.ended() {
		i := t.before(r.Step()) + 1
		fixed := t.moments[i].fixed
		for t.moments[i].Step < step && t.moments[i+1].fixed == fixed {
			i++
		}
		r.runAgain(int(min(step, t.moments[i].Step)-r.Step()), fixed, t.replay.feed)
	}
}

// feed gives a step that runs again its inputs.
func (t *Timeline) feed(uint64) {
	t.give(math.MaxInt)
	t.replay.given = 0
	if t.replay.correction != nil {
		t.noteSwitches()
	}
}

// give gives the coming step its inputs, up to the first n.
func (t *Timeline) give(n int) {
	r := t.loop.Runtime
	inputs, found := t.replay.overlay[r.Step()]
	if !found {
		inputs = t.inputs.of[r.Step()]
	}
	for ; t.replay.given < min(n, len(inputs)); t.replay.given++ {
		r.redo(&inputs[t.replay.given])
	}
}

func (t *Timeline) noteSwitches() {
	r, c := t.loop.Runtime, t.replay.correction
	if n := r.Switches.Load(); c.Off == nil || n != t.replay.switches {
		t.replay.switches, c.Off = n, append(c.Off, OffAt{r.Step(), r.Off()})
	}
}

// checkStep returns an error unless the timeline reaches a step.
func (t *Timeline) checkStep(step uint64) error {
	t.mu.Lock()
	oldest, closed := t.oldest, t.closed
	t.mu.Unlock()
	switch now := t.loop.Runtime.Step(); {
	case closed:
		return errTimelineClosed
	case step > now:
		return fmt.Errorf("the run is only at step %d", now)
	case step < oldest:
		return tooOld(oldest)
	case step < now && (now != t.now || len(t.moments) == 0):
		return tooOld(now)
	}
	return nil
}
