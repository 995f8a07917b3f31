package phases

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/run"
)

var (
	// ErrDone is what a system returns to end the run. The current step
	// finishes, the frame's other steps are skipped, Update and LateUpdate run,
	// and the runtime stops. The call that ran the frame returns ErrDone, unless
	// there was a fault too.
	ErrDone = run.ErrDone

	// ErrNotRunning is returned by calls that need a started runtime.
	ErrNotRunning = run.ErrNotRunning

	// ErrNoReader is returned for an event that no [On] system would read.
	ErrNoReader = run.ErrNoReader

	// ErrReaderFull is the fault of an [On] system that has 1,048,576 unread
	// events, and so cannot be given another.
	ErrReaderFull = run.ErrReaderFull

	errBusy     = errors.New("phases: the runtime is in a frame; this call is for between frames, from the goroutine that ticks")
	errNilScene = errors.New("phases: Start was given a nil scene; pass ecs.NewScene()")
	errNilEvent = errors.New("phases: an event cannot be nil; pass a value of the type that its reader takes")
	errGoexit   = errors.New("it called runtime.Goexit, as t.FailNow does")
	errLeak     = errors.New("it left a raw Arche query open, which has been closed for it; call Close before leaving the query's loop early")
	errOldLeak  = errors.New("phases: a raw Arche query was left open outside any system, and has been closed; call Close before leaving the query's loop early")
)

// SystemError is a fault in a system: an error that it returned, or a panic.
// The rest of the frame has still run. The faults of one frame come joined by
// [errors.Join].
type SystemError struct {
	System string
	Phase  Phase
	Step   uint64 // the Step that the system saw
	Err    error  // wraps the value of a panic, if that is an error
	Stack  []byte // of a panic; nil otherwise
}

func (e *SystemError) Error() string {
	return fmt.Sprintf("phases: system %q failed in %v at step %d: %v", e.System, e.Phase, e.Step, e.Err)
}

func (e *SystemError) Unwrap() error { return e.Err }
