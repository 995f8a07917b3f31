package replay

import (
	"context"
	"fmt"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/loop"
)

// History keeps the last steps of a run, to go back to them or to put late input
// into them. Make one with [NewHistory].
//
// It keeps a snapshot from the end of each frame that ran a step, and the events
// and switches that reached each step. To get to a step it restores the snapshot before, and
// runs FixedUpdate alone, with Replaying set. So what Update, LateUpdate or a Do
// wrote to the scene since that snapshot is not written again, and an event must
// not be changed once it has been sent or emitted.
//
// Start and [Load] make it forget the past.
type History struct{ timeline *run.Timeline }

// NewHistory begins to keep the last so many steps of l, which is started. It
// takes up to one snapshot for each step, and one more after a Do, and reuses
// their memory. A scene that cannot be copied is an error here, or later the
// fault of a frame.
func NewHistory(l *loop.RuntimeLoop, steps int) (*History, error) {
	p, err := open(l)
	if err == nil && steps < 1 {
		err = fmt.Errorf("it would reach back %d steps; give 1 or more", steps)
	}
	h := new(History)
	if err == nil {
		err = p.whileRunning(context.Background(), func() (err error) {
			h.timeline, err = p.inner.NewTimeline(uint64(steps))
			return err
		})
	}
	if err != nil {
		return nil, failed("keep a history", err)
	}
	return h, nil
}

// Oldest returns the earliest step that [History.Rewind] and [History.SendAt]
// take. It is safe from any goroutine and from inside a system.
func (h *History) Oldest() uint64 { return h.timeline.Oldest() }

// SendAt queues an event for the fixed step whose Time.Step is step. It is safe
// from any goroutine and from inside a system.
//
// If that step is yet to run, the event waits for it. If it has run, the next
// frame first goes back, once for all such events, and returns to the present
// with them in place; the ledger is as it was. Either way the step reads it after
// the events from elsewhere, in the order of the calls. Readers in Update and
// LateUpdate hear it once, and nothing else from the steps that ran again.
//
// It fails with [ErrTooOld], or as Send does; 65,536 events can wait.
func (h *History) SendAt(step uint64, event any) error {
	err := errNilEvent
	if event != nil {
		err = h.timeline.SendAt(step, event)
	}
	if err != nil {
		return failed(fmt.Sprint("send at step ", step), err)
	}
	return nil
}

// Rewind takes the run back to when step fixed steps were complete, and forgets
// what came after: the scene, the events, the switches and the ledger are as they were
// then. The settings, the pause, and the events and switches from outside that
// have not reached a frame stay. Readers in Update and LateUpdate hear nothing twice.
//
// It fails with [ErrTooOld], and for a step that has not been reached. If systems
// fault on the way, it completes and returns their faults.
func (h *History) Rewind(step uint64) error {
	return failed(fmt.Sprint("rewind to step ", step), h.timeline.Rewind(step))
}

// Close stops keeping the history, and drops it with the events that wait in it.
// Closing twice is harmless.
func (h *History) Close() error { return failed("close the history", h.timeline.Close()) }
