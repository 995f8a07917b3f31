package run

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/stock"
	"github.com/tactus/tactus/internal/store"
)

// Phase is phases.Phase.
type Phase int

// The phases, in the order they run.
const (
	Startup Phase = iota
	FixedUpdate
	Update
	LateUpdate
	Shutdown

	phaseCount = Shutdown + 1
)

func (p Phase) valid() bool { return p >= Startup && p <= Shutdown }

func (p Phase) String() string {
	if !p.valid() {
		return fmt.Sprintf("Phase(%d)", int(p))
	}
	return [...]string{"Startup", "FixedUpdate", "Update", "LateUpdate", "Shutdown"}[p]
}

// Kind is what sort of body a system has.
type Kind uint8

// The kinds. The zero Kind is that of a system made from a nil func.
const (
	Plain Kind = iota + 1
	Reader
	Transition
	Rows
	Job
	Reduce
)

// String returns the name that the manual has for the kind.
func (k Kind) String() string {
	return [...]string{"nil", "plain", "reader", "transition", "Rows", "job", "Reduce"}[k]
}

// Body is what a system does.
type Body struct {
	Kind Kind
	Call func() error // of a plain system or a transition
	Rows *exec.Func   // of a Rows system, a job or a Reduce

	// A transition waits for the scene to enter or to leave a state.
	Gate  Gate
	Enter bool

	// These are a reader's; see [ReaderOf].
	reads   reflect.Type
	queue   queue
	change  *Change
	journal journal // nil unless it follows rollbacks

	Stock *stock.Traits // nil unless this module made the system
	Reset *exec.Func    // made from Stock.Reset
}

// Gate is a value that a resource may hold.
type Gate struct {
	Resource reflect.Type
	Value    any // comparable
	Holds    func(st *store.Store) bool
	Label    string // such as "game.Mode=Playing"
}

func (g Gate) is(other Gate) bool { return g.Value == other.Value }

// Options says when a system runs.
type Options struct {
	Before, After []string
	Every, Offset int
	Gates         []Gate // from InState
	Conditions    []func() bool
	First         bool // it goes ahead of the others in its phase
}

// System is a system that has been added to a runtime.
type System struct {
	// These never change after Add, but for the Owner's figures.
	exec.Owner
	Body
	Options

	// These belong to whoever holds the scene.
	inState     bool   // of a transition: its state held at its last turn
	reduced     bool   // of a Reduce: it ran in the last step
	unread      int    // the events that wait for it
	undone      int    // the events that wait for it to take them back
	heard       uint64 // the events that it has ever read, so that a rewind can tell which are new
	lost        int    // the events that its queue had no room for in this frame
	undelayed   int    // the events that it gave to EmitAfter in vain in this frame
	undelayedAt uint64 // the step of the last of those

	// These are guarded by the runtime's mu.
	off      bool
	givenOff bool // see GivenOff
	request  request
}

func (s *System) phase() Phase { return Phase(s.Phase) }

func (s *System) fixed() bool { return s.phase() == FixedUpdate }

// idle reports whether s is a reader with nothing to do.
func (s *System) idle() bool { return s.Kind == Reader && s.unread+s.undone == 0 }

// types lists the components, resources and events that s names.
func (s *System) types() (types []reflect.Type) {
	for _, g := range s.Gates {
		types = append(types, g.Resource)
	}
	if s.Rows != nil {
		types = append(types, s.Rows.Types()...)
	}
	if s.Kind == Transition {
		types = append(types, s.Gate.Resource)
	}
	if s.Stock != nil {
		types = append(types, s.Stock.Types...)
	}
	if s.Kind == Reader && s.reads.Kind() != reflect.Interface {
		types = append(types, s.reads)
	}
	return types
}
