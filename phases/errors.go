package phases

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/exec"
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

	errNilEvent = errors.New("phases: an event cannot be nil; pass a value of the type that its reader takes")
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

func systemError(f *exec.Fault) error {
	return &SystemError{System: f.Owner.Name, Phase: Phase(f.Owner.Phase), Step: f.Step, Err: f.Err, Stack: f.Stack}
}

func (e *SystemError) Error() string {
	return fmt.Sprintf("phases: system %q failed in %v at step %d: %v", e.System, e.Phase, e.Step, e.Err)
}

func (e *SystemError) Unwrap() error { return e.Err }
