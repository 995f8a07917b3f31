package replay

import (
	"context"
	"fmt"
	"io"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
)

// History keeps the last steps of a run, to go back to them or to put late input
// into them. Make one with [NewHistory]. A step is confirmed, and will not change,
// once it is before [History.Oldest].
//
// It keeps a snapshot from the end of each frame that ran a step, and the events
// and switches that reached each step. To get to a step it restores a snapshot from before, and
// runs FixedUpdate alone, with Replaying set, as today's systems have it. So what Update,
// LateUpdate or a Do wrote to the scene since that snapshot is not written again, and
// an event must not be changed once it has been sent or emitted. One that a step
// emitted is copied with the scene, and may point into it; any other is delivered as it was.
//
// Start and [Load] make it forget the past.
type History struct {
	door
	loop     parts
	timeline *run.Timeline
}

type door = seam.Door[*run.Timeline]

// NewHistory begins to keep the last so many steps of l, which is started. It
// takes up to one snapshot for each step that is not confirmed, and one more after a
// Do, and reuses their memory. A scene that cannot be copied is an error here, or
// later the fault of a frame.
func NewHistory(l *loop.RuntimeLoop, steps int) (*History, error) {
	p, err := open(l)
	if err == nil && steps < 1 {
		err = fmt.Errorf("it would reach back %d steps; give 1 or more", steps)
	}
	h := &History{loop: p}
	if err == nil {
		err = p.whileRunning(context.Background(), func() (err error) {
			h.timeline, err = p.inner.NewTimeline(uint64(steps))
			return err
		})
	}
	if err != nil {
		return nil, failed("keep a history", err)
	}
	h.door = seam.NewDoor(h.timeline)
	return h, nil
}

// Oldest returns the first step that is not confirmed, which is the earliest that
// the other methods take. It is safe from any goroutine and from inside a system.
func (h *History) Oldest() uint64 { return h.timeline.Oldest() }

// Confirm says that no more input will come for the steps before the given one.
// Oldest moves up to it, at most to the present, and never back. Input that SendAt has
// accepted is still applied. It is safe from any goroutine and from inside a system.
func (h *History) Confirm(step uint64) { h.timeline.Confirm(step) }

// SendAt queues an event for the fixed step whose Time.Step is step. It is safe
// from any goroutine and from inside a system.
//
// If that step is yet to run, the event waits for it. If it has run, the next
// frame first goes back, once for all such events, and returns to the present
// with them in place; the ledger is as it was. Either way the step reads it after
// the events from elsewhere, in the order of the calls. An On reader in Update or
// LateUpdate hears it once and, of the steps that ran again, only the net change in
// Added and Removed; see phases.OnPredicted and phases.OnConfirmed for the rest.
//
// It fails with [ErrTooOld], or as Send does; 65,536 events can wait.
func (h *History) SendAt(step uint64, event any) error {
	err := errNilEvent
	if event != nil {
		err = h.timeline.Send(run.Timed{Step: step, Event: event})
	}
	if err == nil {
		return nil
	}
	return failed(fmt.Sprint("send at step ", step), err)
}

// Rewind takes the run back to when step fixed steps were complete, and forgets
// what came after: the scene, the events, the switches and the ledger are as they were
// then. The settings, the pause, and the events and switches from outside that
// have not reached a frame stay. Readers in Update and LateUpdate hear nothing twice,
// and get the net change in Added and Removed.
//
// It fails with [ErrTooOld], and for a step that has not been reached. If systems
// fault on the way, it completes and returns their faults.
func (h *History) Rewind(step uint64) error {
	return failed(fmt.Sprint("rewind to step ", step), h.timeline.Rewind(step))
}

// Checksum digests the run as a step began, for any step from Oldest to the present.
// It has all accepted input for earlier steps, and none for that step or later.
//
// It covers the scene, the seed, the step, the delayed events, and the unread events,
// switches and transitions of FixedUpdate. It leaves out the ledger and the other
// phases, so it does not depend on frames, workers or processor.
//
// The run is left as it was. For a step of which no snapshot is at hand, steps run
// again with Replaying set and the present is then restored, as by ecs.Scene.Restore.
func (h *History) Checksum(step uint64) (sum uint64, err error) {
	err = h.loop.inner.Hold(context.Background(), func() (err error) {
		sum, err = h.timeline.Checksum(step)
		return err
	})
	return sum, failed(fmt.Sprint("take the checksum of step ", step), err)
}

// SaveAt writes a checkpoint of the run that [History.Checksum] digests, for [LoadFrom].
// Its ledger is as a rewind to that step would leave it.
func (h *History) SaveAt(w io.Writer, step uint64) error {
	var c checkpoint
	err := h.loop.inner.Hold(context.Background(), func() error {
		return h.timeline.Visit(step, h.loop.packInto(&c))
	})
	if err == nil {
		err = c.write(w)
	}
	return failed(fmt.Sprint("save step ", step), err)
}

// Close stops keeping the history, and drops it with the events that wait in it.
// All steps then count as confirmed. Closing twice is harmless.
func (h *History) Close() error {
	return failed("close the history", h.loop.inner.Hold(context.Background(), func() error {
		h.timeline.Close()
		return nil
	}))
}
