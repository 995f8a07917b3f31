package loop

import (
	"errors"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/phases"
)

var (
	// ErrNotRunning is returned by Advance, Run, Send and Do on a stopped loop.
	// It is [phases.ErrNotRunning].
	ErrNotRunning = phases.ErrNotRunning

	// ErrNoReader is returned by Send for an event that no system would read.
	// It is [phases.ErrNoReader].
	ErrNoReader = phases.ErrNoReader

	// ErrInboxFull is returned by Send when 65,536 events wait for the next
	// frame. The sender keeps the event, and may try again after that frame.
	ErrInboxFull = run.ErrInboxFull

	errNilEvent = errors.New("loop: cannot send nil; pass a value of the type that the reader takes")
	errNilFunc  = errors.New("loop: Do was given a nil func")
)
