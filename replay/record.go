package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	out      *container.Writer
	encoder  value.Encoder
	types    value.Types
	cancel   func() // nil once the recording has ended
	err      error
	frame    savedFrame // the one that is running, or the inputs for the next
	kept     int        // how many of its inputs are copies
	inFrame  bool
	off      []string     // the systems that the last step had off
	switches uint64       // the runtime's count of switches at that step
	spoiled  *error       // the runtime's answer when the recording began
	progress run.Progress // after the last frame
	unsure   bool         // Play may end this frame, the last, on another hash
	unhashed int          // frames since the last hash
	hash     uint64       // the last
}

// Record writes a checkpoint of l to w, and then each frame as it ends, until
// Close: its times, the settings, its events and switches, and now and then the
// scene's hash. Each frame is one Write, made while the loop waits. With no buffer
// in between, a crash loses only the frame that it interrupts.
//
// What [Play] could not repeat ends the recording, and Close says why: a Do that
// changes the scene, a Start, a Load, a rewind or a rollback, a system that is
// added or removed other than by a system, a panic on the workers, an event that
// cannot be stored, or an error from w. The loop itself goes on.
func Record(w io.Writer, l *loop.RuntimeLoop) (*Recorder, error) {
	p, err := open(l)
	if err != nil {
		return nil, failed("record", err)
	}
	if w == nil {
		return nil, failed("record", errNilWriter)
	}
	r := &Recorder{loop: p}
	if err := p.whileRunning(context.Background(), func() error { return r.begin(w) }); err != nil {
		return nil, failed("record", err)
	}
	return r, nil
}

func (r *Recorder) begin(w io.Writer) error {
	start, err := r.loop.packImage(r.loop.store(), r.loop.inner.State())
	if err != nil {
		return err
	}
	if r.hash, err = r.loop.Scene().Hash(); err != nil {
		return err
	}
	if r.out, err = container.NewWriter(w, container.Recording); err != nil {
		return err
	}
	if err := r.out.Write(start); err != nil {
		return err
	}
	r.spoiled, r.progress = r.loop.runtime.Spoiled(), r.loop.runtime.Now
	r.cancel = r.loop.inner.Observe(&run.Observer{
		Name: "recording", Input: r.input, Delivered: r.delivered,
		BeforeFrame: r.beforeFrame, BeforeStep: r.beforeStep, AfterFrame: r.afterFrame,
		BeforeDo: r.catchUp, AfterDo: r.afterDo, Stopping: r.stopping,
		Started: func() { r.end(errors.New("the loop was started again")) },
		Jumped:  func() { r.end(errors.New("the run was loaded, rewound or rolled back")) },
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

// Close ends the recording, and returns what ended it early, if anything did.
// It does not close the writer. Closing twice is harmless.
func (r *Recorder) Close() error {
	return failed("finish the recording", r.loop.inner.Hold(context.Background(), func() error {
		if r.loop.IsRunning() {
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
	last, err := container.Pack(endRecord)
	if err == nil {
		err = r.out.Write(last)
	}
	r.abandon(errors.Join(cause, err))
}

func (r *Recorder) abandon(cause error) {
	r.cancel()
	if r.cancel = nil; cause != nil {
		r.err = fmt.Errorf("it ended early, at step %d: %w", r.loop.runtime.Step(), cause)
	}
}

// write takes the results of pack.
func (r *Recorder) write(record container.Record, err error) {
	if err != nil {
		r.end(err)
	} else if err := r.out.Write(record); err != nil {
		r.abandon(err)
	}
}

func (r *Recorder) input(in run.Input) {
	if in.Kind != run.Sent || r.ended() {
		return
	}
	if !r.loop.IsRunning() {
		r.unsure = true // it came after the last frame began, and only Shutdown gets it
		return
	}
	r.frame.Inputs = append(r.frame.Inputs, savedInput{Step: r.loop.runtime.Step(), Event: in.Event})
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
	r.catchUp()
}

func (r *Recorder) beforeFrame(run.Frame) error {
	r.checkProgress()
	r.inFrame, r.frame.Clock, r.frame.Off = true, savedClock(r.loop.inner.Clock()), r.loop.runtime.Off()
	r.off, r.switches = r.frame.Off, r.loop.runtime.Switches.Load()
	r.types = r.loop.eventTypes(r.types)
	return nil
}

// beforeStep notes the switches since the last step, whoever made them.
func (r *Recorder) beforeStep(step uint64) {
	if r.switches == r.loop.runtime.Switches.Load() {
		return
	}
	off := r.loop.runtime.Off()
	for _, name := range slices.Concat(r.off, off) {
		if was, is := slices.Contains(r.off, name), slices.Contains(off, name); was != is {
			r.frame.Switches = append(r.frame.Switches, savedSwitch{step, name, was})
		}
	}
	r.off, r.switches = off, r.loop.runtime.Switches.Load()
}

func (r *Recorder) afterFrame(ran run.Frame) error {
	if cause := r.loop.runtime.Spoiled(); cause != r.spoiled {
		// A frame that panicked is the one to see again, though it may end otherwise.
		if fault := new(phases.SystemError); !errors.As(*cause, &fault) {
			r.end(*cause)
		}
		r.unsure = true
		defer r.end(*cause)
	}
	if r.ended() {
		return nil
	}
	f, after := &r.frame, r.loop.inner.Clock()
	f.Plan = savedPlan(ran)
	(*run.Clock)(&f.Clock).SetLedger(&after)
	r.inFrame, r.progress = false, r.loop.runtime.Now
	r.unhashed++
	if f.Hashed = !r.unsure && (r.hashIsDue() || !r.loop.IsRunning()); f.Hashed {
		if !r.takeHash() {
			return nil
		}
		f.Hash = r.hash
	}
	r.write(pack(frameRecord, &r.encoder, f, r.types.Union(r.loop.store().Registered())))
	clear(f.Inputs)
	*f, r.kept = savedFrame{Inputs: f.Inputs[:0]}, 0
	return nil
}

func (r *Recorder) takeHash() (ok bool) {
	var err error
	if r.hash, err = r.loop.Scene().Hash(); err != nil {
		r.end(err)
	}
	r.unhashed = 0
	return err == nil
}

// catchUp writes a hash for the frames that have none yet.
func (r *Recorder) catchUp() {
	if r.inFrame {
		return
	}
	if r.checkProgress(); !r.ended() && r.unhashed > 0 && r.takeHash() {
		r.write(pack(hashRecord, &r.encoder, &savedHash{r.hash}, r.types))
	}
}

func (r *Recorder) afterDo() {
	if before := r.hash; !r.ended() && r.takeHash() && r.hash != before {
		r.end(errors.New("a Do changed the scene, which cannot be played again; send an event, and let a system make the change"))
	}
}
