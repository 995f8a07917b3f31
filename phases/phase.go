package phases

import (
	"time"

	"github.com/tactus/tactus/internal/run"
)

// Phase is a part of a run in which systems are called.
type Phase int

// The phases, in the order they run.
const (
	Startup     Phase = iota // once, in Start
	FixedUpdate              // once for each fixed step: any number of times in a frame
	Update                   // once in each frame, after its fixed steps
	LateUpdate               // once in each frame, after Update
	Shutdown                 // once for each successful Start, when the runtime stops
)

func (p Phase) String() string { return run.Phase(p).String() }

// Frame is the work of one call of [SceneRuntime.RunFrame]. Its fields are
//
//	Steps     int           // how many fixed steps to run; zero or more
//	Fixed     time.Duration // the length of each
//	Delta     time.Duration // what Update and LateUpdate see as Delta
//	RealDelta time.Duration // what they see as RealDelta
//	Alpha     float64       // what they see as Alpha
type Frame run.Frame

// Time is the clock as a system sees it.
type Time struct {
	Delta     time.Duration // the fixed step in FixedUpdate, the clamped and scaled frame time otherwise
	Dt        float64       // Delta in seconds, or in FixedUpdate what WithDt has set
	RealDelta time.Duration // the frame time as the host gave it; zero in FixedUpdate
	Elapsed   time.Duration // simulated time: the sum of the fixed steps completed
	Step      uint64        // fixed steps completed: the first FixedUpdate sees 0
	Alpha     float64       // how far the frame is between two steps, 0 to 1; zero in FixedUpdate
	Replaying bool          // this step is being run again after a rollback
}
