package run

import (
	"errors"
	"fmt"
	"slices"
)

// Packages phases, loop and replay export these, and say what they mean.
var (
	ErrDone       = errors.New("phases: the run is done")
	ErrNotRunning = errors.New("phases: no scene is running; call Start first")
	ErrNoReader   = errors.New("phases: the event has no reader")
	ErrReaderFull = fmt.Errorf("the reader has %d unread events, which is the limit; let it run, or remove it", maxUnread)
	ErrInboxFull  = fmt.Errorf("loop: the inbox is full, with %d events waiting for the next frame", inboxSize)
	ErrTooOld     = errors.New("too old")
)

var (
	errBusy     = errors.New("phases: the runtime is in a frame; this call is for between frames, from the goroutine that ticks")
	errNilScene = errors.New("phases: Start was given a nil scene; pass ecs.NewScene()")
	errLeak     = errors.New("it left a raw Arche query open, which has been closed for it; call Close before leaving the query's loop early")
	errOldLeak  = errors.New("phases: a raw Arche query was left open outside any system, and has been closed; call Close before leaving the query's loop early")
	errDriven   = errors.New("loop: Tick, Advance or Run is already at work; use one driver at a time, and none from inside a system")
	errNested   = errors.New("loop: this call waits for the frame or the Do that it was made from; inside one, use the scene you were given")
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

// onlyDone reports whether err is ErrDone, however wrapped, and nothing else.
func onlyDone(err error) bool {
	switch wrapper := err.(type) { //nolint:errorlint // this walks the tree itself
	case interface{ Unwrap() []error }:
		all := wrapper.Unwrap()
		return len(all) > 0 && !slices.ContainsFunc(all, func(e error) bool { return !onlyDone(e) })
	case interface{ Unwrap() error }:
		return onlyDone(wrapper.Unwrap())
	default:
		return errors.Is(err, ErrDone)
	}
}
