package replay

import (
	"fmt"
	"reflect"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/replay/internal/container"
)

// Files name the fields of the types below, so a field may be added but never
// renamed or removed. docs/formats.md describes them.

// The kinds of record.
const (
	v1RunRecord container.Kind = iota + 1
	v1SceneRecord
	frameRecord
	hashRecord
	endRecord
	imageRecord
)

// savedImage is the first run of an image. The others are the tables' columns,
// the links' values, and the resources.
type savedImage struct {
	Run    savedRun
	Free   []ecs.Entity
	Tables []savedTable
	Links  []savedLinks

	Removed []value.TypeName // the resources that were there when Start returned, and are gone
}

type savedTable struct {
	Target   ecs.Entity
	Entities []ecs.Entity
	Columns  int // how many runs belong to it
}

// savedLinks is the links of one type, but for their values.
type savedLinks struct{ Pairs []store.Pair }

// savedRun is all of a checkpoint but the scene.
type savedRun struct {
	Clock                savedClock
	Seed, Step           uint64
	Elapsed              time.Duration
	Updates, LateUpdates uint64
	Off                  []string
	Unread               []savedUnread
	Inbox                []any
	Delayed              []savedDelayed // in the order they will come
	Held                 []string       // names of systems that wait for a state to be entered or left
	Transitions          []run.TransitionName
}

type savedDelayed struct {
	Step  uint64 // that it is due at
	Event any
}

type savedClock struct {
	Fixed, MaxFrame, Jitter time.Duration
	MaxSteps                int
	Drop                    bool

	Scale    float64
	Fraction float64

	Alpha                                float64
	Frames, Steps                        uint64
	Offered, Simulated, Pending, Dropped time.Duration
}

type savedUnread struct {
	Reader string
	Events []any
}

// savedFrame is one frame of a recording.
type savedFrame struct {
	Plan     savedPlan
	Clock    savedClock    // the settings and scale before the frame, and the ledger after
	Off      []string      // when the frame began
	Switches []savedSwitch // since then; version 1 has none
	Inputs   []savedInput
	Ties     []value.Tie // of Inputs to the scene, as each input found it
	Hashed   bool
	Hash     uint64 // of the scene after the frame
	Muted    bool   // it ran under a history: what Update and LateUpdate emit does not reach the steps, as Inputs holds it
	Done     bool   // ErrDone ended the run in this frame; set only with Muted
}

type savedPlan struct {
	Steps                   int
	Fixed, Delta, RealDelta time.Duration
	Alpha                   float64
}

type savedSwitch struct {
	Step   uint64
	System string
	On     bool
}

type savedInput struct {
	Step    uint64 // the number of steps that were complete
	Event   any
	Emitted bool   // by Update or LateUpdate, so it is for FixedUpdate's readers alone
	Due     uint64 // if not 0, the step that EmitAfter gave it
}

// savedHash is the scene's hash between two frames.
type savedHash struct{ Hash uint64 }

// pack makes a record of one value.
func pack[T any](kind container.Kind, e *value.Encoder, v *T, types value.Types) (container.Record, error) {
	message, err := e.Encode([]value.Run{value.Of(v)}, types)
	if err != nil {
		return container.Record{}, err
	}
	return container.Pack(kind, message...)
}

// unpack is the reverse of pack.
func unpack[T any](d *value.Decoder, message []byte, types value.Types) (*T, error) {
	runs, err := d.Decode(message, types, reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return only[T](runs)
}

// only returns the one value of runs, which are of type T.
func only[T any](runs []value.Run) (*T, error) {
	if len(runs) != 1 || runs[0].Len() != 1 {
		return nil, fmt.Errorf("%w: a record does not hold exactly one %v", ErrDamaged, reflect.TypeFor[T]())
	}
	return runs[0].Index(0).Addr().Interface().(*T), nil
}
