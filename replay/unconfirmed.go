package replay

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/replay/internal/container"
)

// Under a history, a recorder holds each frame back until its steps are confirmed,
// and amends it after each rollback. Without one, every frame is confirmed as it ends.

// heldFrame is a frame that has run and is yet to be written.
type heldFrame struct {
	savedFrame
	first, end uint64 // its steps
	rehash     bool   // a rollback has changed the scene that it ended on
}

// heldStart is a recording's checkpoint, until the steps before it are confirmed.
type heldStart struct {
	image    container.Record
	progress run.Progress
	clock    run.Clock
	inputs   []run.Input // what its step had been given already
	amended  bool        // image is from a rollback, so inputs are not in it
}

var errLostWrite = errors.New("a rollback took back what Update or LateUpdate wrote to the scene, which cannot be played again; write it in FixedUpdate")

// writeUntil writes what the steps from the given one on can no longer change.
func (r *Recorder) writeUntil(settled uint64) {
	if start := r.start; start != nil {
		if start.progress.Step > settled {
			return
		}
		r.start = nil
		if err := r.writeStart(start); err != nil {
			r.abandon(err)
			return
		}
	}
	n := 0
	for n < len(r.held) && r.held[n].end <= settled && !r.ended() {
		if err := r.writeFrame(r.held[n]); err != nil {
			r.held = nil
			r.end(err)
			return
		}
		n++
	}
	if !r.ended() {
		r.spare, r.held = append(r.spare, r.held[:n]...), slices.Delete(r.held, 0, n)
	}
}

func (r *Recorder) writeStart(start *heldStart) (err error) {
	if start.amended {
		first := r.frame
		if len(r.held) > 0 {
			first = r.held[0]
		}
		for _, in := range slices.Backward(start.inputs) {
			if in.Kind != run.Switched { // each frame has the switches
				err = errors.Join(err, first.insert(0, savedInput{Step: start.progress.Step, Event: in.Event, Emitted: true, Due: in.Due}))
			}
		}
	}
	if err != nil {
		return err
	}
	r.out, err = container.NewWriter(r.w, container.Recording)
	if err != nil {
		return err
	}
	return r.out.Write(start.image)
}

// writeFrame returns an error for a frame that cannot be stored.
func (r *Recorder) writeFrame(f *heldFrame) error {
	if f.Hashed && f.rehash {
		f.Hashed, f.Hash = false, 0
		for _, t := range r.loop.runtime.Timelines() {
			if !f.Hashed {
				f.Hash, f.Hashed = t.SceneHash(f.end)
			}
		}
	}
	record, err := pack(frameRecord, &r.encoder, &f.savedFrame, r.types.Union(r.loop.store().Registered()))
	if err == nil {
		r.write(record)
	}
	return err
}

// corrected makes the frames that are held those that would have run with the late
// input on time.
func (r *Recorder) corrected(t *run.Timeline, c *run.Correction) {
	rt := r.loop.runtime
	if r.lastWrite > c.Frames {
		r.held = slices.DeleteFunc(r.held, func(f *heldFrame) bool { return f.Clock.Frames > c.Frames })
		r.end(errLostWrite)
		return
	}
	if err := r.amendStart(t, c); err != nil {
		r.held = nil
		r.end(err)
		return
	}
	r.cut = false
	if c.Ended {
		r.cutAt(rt.Step())
	}
	for _, f := range r.held {
		if f.end <= c.Step {
			continue
		}
		f.rehash = true
		f.amendSwitches(c)
		for _, in := range c.Late {
			if in.Step < f.first || in.Step >= f.end {
				continue
			}
			if err := f.amendInputs(in); err != nil {
				r.held = slices.DeleteFunc(r.held, func(other *heldFrame) bool { return other.end > c.Step })
				r.end(err)
				return
			}
		}
	}
	r.progress, r.unhashed = rt.Now, max(r.unhashed, 1)
}

// amendStart takes the checkpoint again, if the rollback has passed it.
func (r *Recorder) amendStart(t *run.Timeline, c *run.Correction) error {
	start := r.start
	if start == nil || c.Step >= start.progress.Step {
		return nil
	}
	if c.Ended && r.loop.runtime.Step() <= start.progress.Step {
		return fmt.Errorf("late input has ended the run before step %d, where the recording begins", start.progress.Step)
	}
	return t.Revisit(start.progress.Step, func(scene *store.Store, state run.State) error {
		state.Progress, state.Clock = start.progress, start.clock
		image, err := r.loop.packImage(scene, state)
		if err == nil {
			start.image, start.amended = image, true
		}
		return err
	})
}

// cutAt drops the steps that no longer happen, as late input has ended the run. The
// frame that is left last stands for the one that is running too.
func (r *Recorder) cutAt(step uint64) {
	r.held = slices.DeleteFunc(r.held, func(f *heldFrame) bool { return f.first >= step })
	if len(r.held) == 0 {
		return
	}
	f := r.held[len(r.held)-1]
	kept := len(f.Inputs)
	for kept > 0 && f.Inputs[kept-1].Step >= step {
		kept--
	}
	f.Inputs, f.Ties = f.Inputs[:kept], slices.DeleteFunc(f.Ties, func(tie value.Tie) bool { return tie.From[0] >= kept })
	f.end, f.Plan.Steps, r.cut = step, int(step-f.first), true
}

func (f *heldFrame) amendSwitches(c *run.Correction) {
	if f.first > c.Step {
		f.Off = c.OffAt(f.first)
	}
	off := f.Off
	f.Switches = f.Switches[:0]
	for step := f.first; step < f.end; step++ {
		f.noteSwitches(step, off, c.OffAt(step))
		off = c.OffAt(step)
	}
}

func (f *savedFrame) noteSwitches(step uint64, before, after []string) {
	for _, name := range slices.Concat(before, after) {
		if was, is := slices.Contains(before, name), slices.Contains(after, name); was != is {
			f.Switches = append(f.Switches, savedSwitch{step, name, was})
		}
	}
}

// amendInputs puts late input behind the other inputs of its step.
func (f *heldFrame) amendInputs(in run.Timed) error {
	at := len(f.Inputs)
	for at > 0 && f.Inputs[at-1].Step > in.Step {
		at--
	}
	for i := at - 1; in.Replaces && i >= 0 && f.Inputs[i].Step == in.Step; i-- {
		if reflect.TypeOf(f.Inputs[i].Event) == reflect.TypeOf(in.Event) {
			f.remove(i)
			at = i
			break
		}
	}
	return f.insert(at, savedInput{Step: in.Step, Event: in.Event})
}
