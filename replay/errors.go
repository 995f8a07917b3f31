package replay

import (
	"errors"
	"fmt"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/replay/internal/container"
)

// The reasons for which [Load] and [Play] refuse a file. Test with [errors.Is].
var (
	// ErrForeign is for a file that is not a checkpoint, or not a recording.
	ErrForeign = container.ErrForeign
	// ErrNewer is for a file from a later version of Tactus.
	ErrNewer = container.ErrNewer
	// ErrTruncated is for a file that ends early.
	ErrTruncated = container.ErrTruncated
	// ErrDamaged is for a file that fails a checksum, claims more than it holds
	// or than a limit allows, or describes a run that cannot be.
	ErrDamaged = container.ErrDamaged
	// ErrUnknownType is for a file that names a type which needs ecs.Register.
	ErrUnknownType = value.ErrUnknownType
	// ErrChangedType is for a file with a field that has since been removed, or
	// given another type, and so needs ecs.Migrate.
	ErrChangedType = value.ErrChangedType
)

// ErrTooOld is returned for a step that a [History] no longer reaches.
var ErrTooOld = run.ErrTooOld

var (
	errNilLoop   = errors.New("the loop is nil; pass one that has been started")
	errNilEvent  = errors.New("an event cannot be nil; pass a value of the type that the reader takes")
	errNilWriter = errors.New("the writer is nil")
)

// inEvent words an error from a list of events, whose own type means nothing to a user.
func inEvent(err error) error {
	if root := new(value.RootError); errors.As(err, &root) {
		err = root.Err
	}
	return fmt.Errorf("in an event, %w", err)
}

// failed names the package and the task in an error, if there is one.
func failed(task string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("replay: cannot %s: %w", task, err)
}
