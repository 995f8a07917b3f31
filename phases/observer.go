package phases

import (
	"fmt"
	"math"

	"github.com/tactus/tactus/internal/run"
)

// observer is the body of the system that stands in the profile for a sampler, a
// History or a recording. It is never run.
type observer struct{ *run.Meter }

func (observer) kind() string { return "observer" }

// betweenSteps reports whether o looks at the scene inside bursts.
func (o observer) betweenSteps() bool { return o.Every > 0 && o.Every < math.MaxInt32 }

// observers returns a system for each observer of the run. One that looks between
// steps is at the end of FixedUpdate, and the others are at the end of the frame.
func (rt *SceneRuntime) observers() (systems []*system) {
	for _, m := range rt.inner.Meters() {
		o := observer{m}
		s := &system{body: o, name: m.Name, phase: LateUpdate}
		if o.betweenSteps() {
			s.phase, s.every = FixedUpdate, int(m.Every)
		}
		s.meter.calls.Store(m.Calls.Load())
		s.meter.spent.Store(m.Spent.Load())
		systems = append(systems, s)
	}
	return systems
}

// effect says what o does to fusion.
func (o observer) effect() string {
	switch {
	case o.Every == 0:
		return "it looks at the scene between frames, so the steps of a burst stay fused"
	case o.Every == 1:
		return "it looks at the scene after every step, so no steps are fused; give it a longer interval"
	case o.betweenSteps():
		return fmt.Sprintf("it looks at the scene after every %d steps, and ends a fused group only then", o.Every)
	default:
		return "it looks at the scene only as the run starts and ends, so the steps of a burst stay fused"
	}
}
