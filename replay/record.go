package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay/internal/container"
)

// Recorder writes a recording. Make one with [Record].
type Recorder struct {
	loop      parts
	hashEvery atomic.Int64

	// These belong to whoever holds the loop.
	w       io.Writer
	out     *container.Writer // nil until the checkpoint is written
	encoder value.Encoder
	types   value.Types
	cancel  func() // nil once the recording has ended
	err     error

	start       *heldStart // nil once it is written
	held, spare []*heldFrame
	cut         bool   // late input has ended the run in the last frame that is held
	lastWrite   uint64 // the last frame, from 1, whose Update or LateUpdate wrote the scene under a history

	frame        *heldFrame // the one that is running, or the inputs for the next
	kept         int        // how many of its inputs are copies
	inFrame      bool
	off          []string     // the systems that the last step had off
	switches     uint64       // the runtime's count of switches at that step
	unrepeatable *error       // the runtime's answer when the recording began
	progress     run.Progress // after the last frame
	unsure       bool         // Play may end this frame, the last, on another hash
	unhashed     int          // frames since the last hash
	hash         uint64       // the last
	watched      bool         // hash is from between this frame's steps and its Update
}

// Record writes a checkpoint of l to w, and then each frame as it ends, until
// Close: its times, the settings, its events and switches, and now and then the
// scene's hash. Each frame is one Write, made while the loop waits. With no buffer
// in between, a crash loses only the frame that it interrupts.
//
// Under a [History] it holds the steps as they finally went. The checkpoint and each
// frame are then written at the end of the frame in which their steps are confirmed,
// and the rest at Close. If Update or LateUpdate has systems, each frame costs two hashes.
//
// What [Play] could not repeat ends the recording, and Close says why: a Do that
// changes the scene, a Start, a Load, a rewind, a rollback that loses a write by Update
// or LateUpdate, a system that is added or removed other than by a system, a panic on
// the workers, an event that cannot be stored, or an error from w. The loop itself goes on.
func Record(w io.Writer, l *loop.RuntimeLoop) (*Recorder, error) {
	p, err := open(l)
	if err != nil {
		return nil, failed("record", err)
	}
	if w == nil {
		return nil, failed("record", errNilWriter)
	}
	r := &Recorder{loop: p, w: w, frame: new(heldFrame)}
	if err := p.whileRunning(context.Background(), r.begin); err != nil {
		return nil, failed("record", err)
	}
	return r, nil
}

func (r *Recorder) begin() (err error) {
	rt, state := r.loop.runtime, r.loop.inner.State()
	start := &heldStart{progress: rt.Now, clock: state.Clock}
	start.image, err = r.loop.packImage(r.loop.store(), state)
	if err != nil {
		return err
	}
	r.hash, err = r.loop.Scene().Hash()
	if err != nil {
		return err
	}
	for _, t := range rt.Timelines() {
		if err := t.Keep(); err != nil { // so that only a change to an earlier step goes back past the checkpoint
			return err
		}
		start.inputs = slices.Clone(t.Pending())
	}
	if rt.Settled() < rt.Step() {
		r.start = start
	} else if err := r.writeStart(start); err != nil {
		return err
	}
	r.unrepeatable, r.progress = rt.Unrepeatable(), rt.Now
	r.cancel = rt.Observe(&run.Observer{
		Name: "recording", Input: r.input, Delivered: r.delivered, Corrected: r.corrected,
		BeforeFrame: r.beforeFrame, BeforeStep: r.beforeStep, AfterSteps: r.afterSteps, AfterFrame: r.afterFrame,
		BeforeDo: r.catchUp, AfterDo: r.afterDo, Stopping: r.stopping,
		Started: func() { r.end(errors.New("the loop was started again")) },
		Jumped:  func() { r.end(errors.New("the run was loaded or rewound")) },
	})
	return nil
}

// SetHashEvery has the scene hashed after every so many frames, which is how
// closely [Play] can place a divergence. The default, and the meaning of a number
// below 1, is one frame for each 4,096 entities or part of that, and 64 at most.
// It is safe from any goroutine.
func (r *Recorder) SetHashEvery(frames int) { r.hashEvery.Store(int64(frames)) }

func (r *Recorder) hashIsDue() bool {
	const entitiesPerFrame, mostFrames = 4096, 64
	if every := r.hashEvery.Load(); every > 0 {
		return int64(r.unhashed) >= every
	}
	return r.unhashed >= mostFrames || r.unhashed*entitiesPerFrame >= r.loop.Scene().Len()
}

// Close ends the recording, and returns what ended it early, if anything did. Under a
// [History] it first rolls back for the input that has been accepted, and writes the
// steps that are not confirmed as they stand. It does not close the writer. Closing
// twice is harmless.
func (r *Recorder) Close() error {
	return failed("finish the recording", r.loop.inner.Hold(context.Background(), func() error {
		if !r.ended() && r.loop.IsRunning() {
			r.loop.inner.CatchUp()
			r.catchUp()
		}
		r.end(nil)
		return r.err
	}))
}

func (r *Recorder) ended() bool { return r.cancel == nil }

// end leaves a recording that plays cleanly up to here, if w still takes it.
func (r *Recorder) end(cause error) {
	if r.ended() {
		return
	}
	if r.cut {
		r.mergeIntoCut().Hashed = false // Shutdown has yet to run
	}
	r.writeUntil(math.MaxUint64)
	if r.ended() {
		return
	}
	last, err := container.Pack(endRecord)
	if err == nil {
		err = r.out.Write(last)
	}
	r.abandon(errors.Join(cause, err))
}

func (r *Recorder) abandon(cause error) {
	r.cancel()
	r.cancel, r.held, r.spare = nil, nil, nil
	if cause != nil {
		r.err = fmt.Errorf("it ended early, at step %d: %w", r.loop.runtime.Step(), cause)
	}
}

func (r *Recorder) write(record container.Record) {
	if err := r.out.Write(record); err != nil {
		r.abandon(err)
	}
}

func (r *Recorder) input(in run.Input) {
	rt := r.loop.runtime
	switch {
	case r.ended() || in.Kind == run.Switched:
	case in.Kind != run.Sent:
		// Play's Update sees the steps as they finally went, so it may not emit the same.
		if r.frame.Muted && rt.CheckReader(in.Event) == nil && r.loop.IsRunning() {
			r.frame.Inputs = append(r.frame.Inputs, savedInput{Step: rt.Step(), Event: in.Event, Emitted: true, Due: in.Due})
		}
	case !r.loop.IsRunning():
		r.unsure = true // it came after the last frame began, and only Shutdown gets it
	default:
		r.frame.Inputs = append(r.frame.Inputs, savedInput{Step: rt.Step(), Event: in.Event})
	}
}

func (r *Recorder) delivered() {
	if r.ended() || r.kept == len(r.frame.Inputs) {
		return
	}
	if err := r.frame.keepInputs(r.kept, r.loop.store().Roots); err != nil {
		r.end(err)
	}
	r.kept = len(r.frame.Inputs)
}

// checkProgress is called between frames.
func (r *Recorder) checkProgress() {
	if r.loop.runtime.Now != r.progress {
		r.end(errors.New("the runtime ran systems without its loop; use Tick, Advance or Run"))
	}
}

func (r *Recorder) stopping() {
	r.unsure = r.unsure || r.inFrame && !r.loop.runtime.Done // the runtime's Stop may have come from outside
	r.frame.Done = r.frame.Muted && r.loop.runtime.Done
	r.watched = false // Shutdown may write, and no rollback follows
	r.catchUp()
}

func (r *Recorder) beforeFrame(run.Frame) error {
	rt, f := r.loop.runtime, r.frame
	r.checkProgress()
	r.inFrame, f.first, f.Muted = true, rt.Step(), len(rt.Timelines()) > 0 || rt.Script.Muted
	f.Clock, f.Off = savedClock(r.loop.inner.Clock()), rt.Off()
	r.off, r.switches = f.Off, rt.Switches.Load()
	r.types = r.loop.eventTypes(r.types)
	return nil
}

// beforeStep notes the switches since the last step, whoever made them.
func (r *Recorder) beforeStep(step uint64) {
	if r.switches == r.loop.runtime.Switches.Load() {
		return
	}
	off := r.loop.runtime.Off()
	r.frame.noteSwitches(step, r.off, off)
	r.off, r.switches = off, r.loop.runtime.Switches.Load()
}

// afterSteps hashes the scene, to learn whether the rest of the frame writes it.
func (r *Recorder) afterSteps() {
	r.watched = !r.ended() && r.frame.Muted && r.loop.runtime.HasUpdates() && r.takeHash()
}

func (r *Recorder) afterFrame(ran run.Frame) error {
	rt := r.loop.runtime
	if cause := rt.Unrepeatable(); cause != r.unrepeatable {
		// A frame that panicked is the one to see again, though it may end otherwise.
		if fault := new(phases.SystemError); !errors.As(*cause, &fault) {
			r.end(*cause)
		}
		r.unsure = true
		defer r.end(*cause)
	}
	r.delivered()
	r.unhashed++
	hashed, before := !r.unsure && (r.hashIsDue() || !r.loop.IsRunning()), r.hash
	if !r.ended() && (hashed || r.watched) && r.takeHash() && r.watched && r.hash != before {
		r.lastWrite = r.frame.Clock.Frames + 1
	}
	r.watched = false
	if r.ended() {
		return nil
	}
	f := r.frame
	if r.cut {
		f = r.mergeIntoCut()
	} else {
		f.Plan, f.end = savedPlan(ran), rt.Step()
		f.takeLedger(r.loop.inner.Clock())
		r.held = append(r.held, f)
	}
	r.inFrame, r.progress = false, rt.Now
	r.nextFrame()
	f.Hash, f.Hashed, f.rehash = 0, hashed, false
	if hashed {
		f.Hash, r.unhashed = r.hash, 0
	}
	if r.loop.IsRunning() {
		r.writeUntil(rt.Settled())
	} else {
		r.writeUntil(math.MaxUint64)
	}
	return nil
}

// mergeIntoCut gives the frame in which late input has ended the run its ledger.
func (r *Recorder) mergeIntoCut() *heldFrame {
	r.cut = false
	if len(r.held) == 0 {
		return r.frame
	}
	f := r.held[len(r.held)-1]
	f.takeLedger(r.loop.inner.Clock())
	return f
}

func (f *savedFrame) takeLedger(from run.Clock) { (*run.Clock)(&f.Clock).SetLedger(&from) }

// nextFrame begins to gather another frame, in the memory of one that has been written.
func (r *Recorder) nextFrame() {
	r.kept = 0
	last := len(r.spare) - 1
	if last < 0 {
		r.frame = new(heldFrame)
		return
	}
	r.frame, r.spare = r.spare[last], r.spare[:last]
	clear(r.frame.Inputs)
	*r.frame = heldFrame{savedFrame: savedFrame{Inputs: r.frame.Inputs[:0]}}
}

func (r *Recorder) takeHash() (ok bool) {
	var err error
	r.hash, err = r.loop.Scene().Hash()
	if err != nil {
		r.end(err)
	}
	return err == nil
}

// catchUp gives the last frame a hash, if it has none yet.
func (r *Recorder) catchUp() {
	if r.inFrame {
		return
	}
	r.checkProgress()
	if r.ended() || r.unhashed == 0 || !r.takeHash() {
		return
	}
	r.unhashed = 0
	switch {
	case len(r.held) > 0:
		f := r.held[len(r.held)-1]
		f.Hash, f.Hashed, f.rehash = r.hash, true, false
	case r.start == nil:
		if record, err := pack(hashRecord, &r.encoder, &savedHash{r.hash}, r.types); err != nil {
			r.end(err)
		} else {
			r.write(record)
		}
	}
}

func (r *Recorder) afterDo() {
	if before := r.hash; !r.ended() && r.takeHash() && r.hash != before {
		r.end(errors.New("a Do changed the scene, which cannot be played again; send an event, and let a system make the change"))
	}
}
