package play

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// State is where a loop stands. Times are in seconds.
type State struct {
	Program     string     `json:"program"` // differs from session to session
	Running     bool       `json:"running"`
	Paused      bool       `json:"paused"`
	Driver      run.Driver `json:"driver"`      // empty if nothing drives the loop
	Restarts    bool       `json:"restarts"`    // Stop and Rewind start an ended run again
	StartsAgain bool       `json:"startsAgain"` // StartAgain can work
	Watched     bool       `json:"watched"`
	Busy        bool       `json:"busy"`    // frames fill most of the time
	Slow        bool       `json:"slow"`    // the last frame took longer than a glance waits
	Waiting     bool       `json:"waiting"` // a frame is under way, and the state is from before it

	Step     uint64  `json:"step"`
	Target   uint64  `json:"target"` // of RunTo, or zero
	Jumps    uint64  `json:"jumps"`  // how often the run has been put back or started again
	Frames   uint64  `json:"frames"`
	Speed    float64 `json:"speed"`
	Fixed    float64 `json:"fixed"`
	MaxSteps int     `json:"maxSteps"`

	Simulated float64 `json:"simulated"`
	Pending   float64 `json:"pending"`
	Dropped   float64 `json:"dropped"`

	Entities int     `json:"entities"`
	Faults   uint64  `json:"faults"`
	Fault    string  `json:"fault"` // the first of the last frame, until the run goes on or back
	History  History `json:"history"`
}

// History is the steps that a loop can go back to.
type History struct {
	Steps   []uint64 `json:"steps"` // rising; Stop returns to the first
	Bytes   int64    `json:"bytes"`
	Limit   int64    `json:"limit"`
	Problem string   `json:"problem"` // why no more are being kept
}

// State returns the state between two frames, even before the first Start.
func (s *Session) State(ctx context.Context) (state State, err error) {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	err = s.inner.Hold(ctx, func() error {
		state = s.describe()
		return nil
	})
	return state, err
}

// describe returns the state, and keeps it for a glance that cannot wait.
func (s *Session) describe() State {
	state := State{
		Watched: s.unobserve != nil, Busy: s.load.high(), Slow: s.load.last > glancePatience,
		Step: s.runtime.Step(), Jumps: s.jumps, Faults: s.faults.total, Fault: s.faults.latest, History: s.history.describe(),
	}
	if s.target.step > state.Step {
		state.Target = s.target.step
	}
	if scene := s.loop.Scene(); scene != nil {
		state.Entities = scene.Len()
	}
	s.complete(&state)
	s.glances.Lock()
	defer s.glances.Unlock()
	s.glances.last = state
	return state
}

// complete fills in what can be known during a frame.
func (s *Session) complete(state *State) {
	clock := s.inner.Clock()
	state.Program, state.Restarts, state.StartsAgain = s.id, s.revived != nil, s.startsAgain()
	state.Running, state.Driver = s.running(), s.driverName()
	state.Paused = state.Running && s.loop.IsPaused()
	state.Frames, state.Speed, state.Fixed, state.MaxSteps = clock.Frames, clock.Scale, clock.Fixed.Seconds(), clock.MaxSteps
	state.Simulated, state.Pending, state.Dropped = clock.Simulated.Seconds(), clock.Pending.Seconds(), clock.Dropped.Seconds()
}

func (h *history) describe() History {
	h.settle()
	d := History{Steps: make([]uint64, len(h.moments)), Bytes: h.bytes, Limit: h.limit}
	for i, m := range h.moments {
		d.Steps[i] = m.run.Step
	}
	d.Steps = slices.Compact(d.Steps)
	if h.problem != nil {
		d.Problem = h.problem.Error()
	}
	return d
}

// glancePatience is how long a glance waits for a frame to end.
const glancePatience = 250 * time.Millisecond

// glances lets any number of clients share one place in the line for the loop.
type glances struct {
	sync.Mutex
	last  State
	ready chan struct{} // closed after the next turn; nil if none has been asked for
	watch time.Duration // the lease to take in that turn
}

// Glance is Watch or, if watch is zero, State. But if a frame is slow to end,
// it answers from before that frame, and the lease is taken after it.
func (s *Session) Glance(ctx context.Context, watch time.Duration) (State, error) {
	g := &s.glances
	g.Lock()
	if g.ready == nil {
		g.ready = make(chan struct{})
		go s.serveGlances()
	}
	ready := g.ready
	g.watch = max(g.watch, watch)
	g.Unlock()

	waiting := false
	select {
	case <-ready:
	case <-ctx.Done():
	case <-time.After(glancePatience):
		waiting = true
	}
	g.Lock()
	state := g.last
	g.Unlock()
	state.Waiting = waiting
	if waiting && s.restarting.TryRLock() {
		defer s.restarting.RUnlock()
		s.complete(&state)
	}
	return state, ctx.Err()
}

func (s *Session) serveGlances() {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	_ = s.inner.Hold(context.Background(), func() error { // it cannot fail on a goroutine of its own
		g := &s.glances
		g.Lock()
		ready, watch := g.ready, g.watch
		g.ready, g.watch = nil, 0
		g.Unlock()
		defer close(ready)
		if !s.closed { // or the program may have taken the scene back
			if watch > 0 {
				s.watch(watch)
			}
			s.describe()
		}
		return nil
	})
}
