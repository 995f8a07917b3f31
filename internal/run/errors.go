package run

import (
	"errors"
	"fmt"
)

// Packages phases and loop export these, and say what they mean.
var (
	ErrDone       = errors.New("phases: the run is done")
	ErrNotRunning = errors.New("phases: no scene is running; call Start first")
	ErrNoReader   = errors.New("phases: the event has no reader")
	ErrReaderFull = fmt.Errorf("the reader has %d unread events, which is the limit; let it run, or remove it", maxUnread)
	ErrInboxFull  = fmt.Errorf("loop: the inbox is full, with %d events waiting for the next frame", inboxSize)
)

var (
	errDriven = errors.New("loop: Tick, Advance or Run is already at work; use one driver at a time, and none from inside a system")
	errNested = errors.New("loop: this call waits for the frame or the Do that it was made from; inside one, use the scene you were given")
)

// Join is errors.Join, but leaves a lone error as it is, and lets a fault
// outrank ErrDone.
func Join(a, b error) error {
	switch {
	case b == nil:
		return a
	case a == nil || IsDone(a):
		return b
	case IsDone(b):
		return a
	default:
		return errors.Join(a, b)
	}
}

// IsDone reports whether err is ErrDone itself.
func IsDone(err error) bool {
	return err == ErrDone //nolint:errorlint // a fault that wraps ErrDone is a fault
}
