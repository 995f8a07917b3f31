package exec

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// A frame reports this many faults one by one, and counts the rest.
const maxFaults = 1000

var errGoexit = errors.New("it called runtime.Goexit, as t.FailNow does")

// Fault is what a phases.SystemError says.
type Fault struct {
	Owner *Owner
	Step  uint64
	Err   error
	Stack []byte // of a panic
}

func (f *Fault) Error() string {
	return fmt.Sprintf("system %q failed at step %d: %v", f.Owner.Name, f.Step, f.Err)
}

// Failed describes an error of o.
func (o *Owner) Failed(step uint64, err error) *Fault { return &Fault{Owner: o, Step: step, Err: err} }

// Crashed describes what recover returned; nil means runtime.Goexit. It must be
// called from the deferred func, while the stack is still there.
func (o *Owner) Crashed(step uint64, recovered any) *Fault {
	fault := o.Failed(step, errGoexit)
	fault.Stack = debug.Stack()
	if p, ok := recovered.(*piecePanic); ok {
		recovered, fault.Stack = p.recovered, p.stack
	}
	if err, ok := recovered.(error); ok {
		fault.Err = fmt.Errorf("panic: %w", err)
	} else if recovered != nil {
		fault.Err = fmt.Errorf("panic: %v", recovered)
	}
	return fault
}

// Faults is what has gone wrong since the caller was last told.
type Faults struct {
	// Public makes the error that users get for a fault.
	Public func(f *Fault) error

	list    []error
	omitted int
	torn    *Fault
}

// Add adds err, unless that is nil.
func (f *Faults) Add(err error) {
	if err != nil {
		f.add(err)
	}
}

func (f *Faults) add(err error) {
	if fault, ok := err.(*Fault); ok { //nolint:errorlint // faults are never wrapped
		err = f.Public(fault)
	}
	if len(f.list) < maxFaults {
		f.list = append(f.list, err)
	} else {
		f.omitted++
	}
}

// Any reports whether there are faults to take.
func (f *Faults) Any() bool { return len(f.list) > 0 }

// Take returns the faults as one error, or nil, and forgets them.
func (f *Faults) Take() error {
	list, omitted := f.list, f.omitted
	if len(list) == 0 {
		return nil
	}
	f.list, f.omitted = nil, 0
	if len(list) == 1 {
		return list[0]
	}
	if omitted > 0 {
		list = append(list, fmt.Errorf("phases: and %d more faults in this frame", omitted))
	}
	return errors.Join(list...)
}

// TakeTorn returns the first panic on tiles since the last call, or nil. Which rows
// that has left undone depends on the size of the tiles, which differs from run to run.
func (f *Faults) TakeTorn() error {
	torn := f.torn
	if torn == nil {
		return nil
	}
	f.torn = nil
	return f.Public(torn)
}
