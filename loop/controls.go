package loop

import (
	"log/slog"

	"github.com/tactus/tactus/internal/run"
)

// Settings returns the settings, as repaired.
func (l *RuntimeLoop) Settings() Settings {
	c := l.inner.Clock()
	s := Settings{FixedDeltaTime: c.Fixed, MaxFrameDeltaTime: c.MaxFrame, MaxFixedStepsPerFrame: c.MaxSteps, JitterTolerance: c.Jitter}
	if c.Drop {
		s.Backlog = Drop
	}
	return s
}

// SetSettings repairs s and uses it from the next frame. Pending time stays.
func (l *RuntimeLoop) SetSettings(s Settings) {
	if s.FixedDeltaTime <= 0 && s != (Settings{}) && !l.warnedOfStep.Swap(true) {
		slog.Warn("loop: FixedDeltaTime is less than 1 ns, so steps take 20 ms; for a model's own step of any size, use phases.WithDt",
			"given", s.FixedDeltaTime)
	}
	l.inner.Change(func(c *run.Clock) {
		c.Fixed, c.MaxFrame, c.MaxSteps = s.FixedDeltaTime, s.MaxFrameDeltaTime, s.MaxFixedStepsPerFrame
		c.Jitter, c.Drop = s.JitterTolerance, s.Backlog == Drop
	})
}

// TimeScale returns the time scale, which starts at 1.
func (l *RuntimeLoop) TimeScale() float64 { return l.inner.Clock().Scale }

// SetTimeScale multiplies each frame's time, after the clamp, from the next frame
// on: 0.5 is slow motion, and 0 stops the fixed steps while Update goes on. The
// fixed step does not change, so going faster needs room in MaxFixedStepsPerFrame.
// A NaN, infinite or negative scale is refused.
func (l *RuntimeLoop) SetTimeScale(scale float64) error {
	err := run.Clock{Scale: scale}.Check()
	if err == nil {
		l.inner.Change(func(c *run.Clock) { c.Scale = scale })
	}
	return err
}

// IsPaused reports whether the loop is paused.
func (l *RuntimeLoop) IsPaused() bool { return l.inner.Paused() }

// Pause makes Tick and Run do nothing from the next frame. The time that passes
// is not made up. Like the other controls, it does nothing on a stopped loop.
func (l *RuntimeLoop) Pause() { l.inner.Control(func(p *run.Pause) { p.On = true }) }

// Resume ends the pause, and forgets steps that were asked for but have not run.
func (l *RuntimeLoop) Resume() {
	l.inner.Control(func(p *run.Pause) { p.On, p.Frame, p.FixedSteps = false, false, 0 })
}

// StepFrame leaves the loop paused and lets the next Tick run one whole frame,
// with as many fixed steps as its time brings. Under Run that frame comes at once.
func (l *RuntimeLoop) StepFrame() { l.inner.Control(func(p *run.Pause) { p.On, p.Frame = true, true }) }

// StepFixed leaves the loop paused and lets the next Tick run exactly one fixed
// step, then Update and LateUpdate, as Advance would. Under Run that frame comes
// at once. Each call gives one step.
func (l *RuntimeLoop) StepFixed() {
	l.inner.Control(func(p *run.Pause) { p.On, p.FixedSteps = true, p.FixedSteps+1 })
}

// PauseAt pauses Tick and Run when the given number of fixed steps is complete,
// cutting a burst short to stop exactly there. If it is complete already, the
// loop pauses before the next frame. It replaces an earlier call, and does not
// resume a paused loop.
func (l *RuntimeLoop) PauseAt(step uint64) {
	l.inner.Control(func(p *run.Pause) { p.Armed, p.At = true, step })
}
