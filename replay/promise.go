package replay

import (
	"time"

	"github.com/tactus/tactus/internal/run"
)

// promise watches whether a run keeps to what makes the sizes of frames
// irrelevant: only steps write the scene, emit, switch or end the run, and nothing
// that waits for the next frame is asked for.
type promise struct {
	loop   parts
	hash   uint64 // of the scene after the last system of a step
	edits  uint64
	fixed  time.Duration
	broken bool
}

func watchPromise(l parts) *promise {
	p, first := &promise{loop: l, edits: l.runtime.Edits.Load(), fixed: l.inner.Clock().Fixed}, l.runtime.Step()
	p.rehash()
	l.inner.Observe(&run.Observer{
		Input: func(run.Input) { p.broken = p.broken || l.runtime.Step() != first },
		AfterFrame: func(run.Frame) error {
			p.broken = p.rehash() || p.broken
			return nil
		},
	})
	return p
}

// rehash reports whether the scene has changed since the last call.
func (p *promise) rehash() (changed bool) {
	hash, err := p.loop.Scene().Hash()
	changed, p.hash = err != nil || hash != p.hash, hash
	return changed
}

// afterSystem reports whether the system that has just run is part of a step.
func (p *promise) afterSystem() (inStep bool) {
	inStep = p.loop.runtime.InStep
	if inStep {
		p.rehash()
	} else if p.rehash() {
		p.broken = true
	}
	return inStep
}

func (p *promise) holds() bool {
	return !p.broken && p.loop.IsRunning() && p.loop.runtime.Edits.Load() == p.edits && p.loop.inner.Clock().Fixed == p.fixed
}
