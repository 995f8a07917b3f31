package run

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/histogram"
)

type profiler struct {
	on     atomic.Bool
	frames histogram.Durations

	rollbacks, repeated atomic.Uint64 // repeated counts steps
	rollingBack         atomic.Int64  // the time in rollbacks, in nanoseconds
	uncounted           time.Duration // the part of that which no frame has counted yet
}

// Entry is a system or an observer in the profile. phases.SystemProfile describes its fields.
type Entry struct {
	*exec.Owner
	Phase               Phase
	Enabled             bool
	Group               int
	Fusion, Kind, State string
}

// SetProfiling switches the profile on or off from the next frame.
// It is safe from any goroutine, as Frames and Entries are.
func (r *Runtime) SetProfiling(on bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch active := r.activeProfiler(); {
	case active != nil:
		active.on.Store(on)
	case on:
		for _, s := range r.systems {
			s.ClearFigures()
		}
		for _, m := range r.meters {
			m.ClearFigures()
		}
		p := new(profiler)
		p.on.Store(true)
		r.profile.Store(p)
	}
}

func (r *Runtime) activeProfiler() *profiler {
	if p := r.profile.Load(); p != nil && p.on.Load() {
		return p
	}
	return nil
}

// Frames returns the costs of the frames that were last measured, or nil, and whether that goes on.
func (r *Runtime) Frames() (costs *histogram.Durations, on bool) {
	p := r.profile.Load()
	if p == nil {
		return nil, false
	}
	return &p.frames, p.on.Load()
}

// Rollbacks returns how many rollbacks were last measured, how many steps ran again, and the time of it all.
func (r *Runtime) Rollbacks() (count, steps uint64, took time.Duration) {
	p := r.profile.Load()
	if p == nil {
		return 0, 0, 0
	}
	return p.rollbacks.Load(), p.repeated.Load(), time.Duration(p.rollingBack.Load())
}

// timeRollback calls rollBack, whose time the next frame to end counts as its own.
func (r *Runtime) timeRollback(rollBack func()) {
	p := r.activeProfiler()
	if p == nil {
		rollBack()
		return
	}
	start := exec.Clock()
	rollBack()
	took := exec.Clock() - start
	p.rollbacks.Add(1)
	p.rollingBack.Add(int64(took))
	p.uncounted += took
}

// Entries describes the plan of the next frame: the systems by phase, then the observers.
func (r *Runtime) Entries() (entries []Entry) {
	r.mu.Lock()
	systems, meters := slices.Clone(r.systems), r.meters
	r.mu.Unlock()
	_, ordered, _ := arrange(systems)
	r.mu.Lock()
	in := r.planInputs(&ordered, willBeOff)
	r.mu.Unlock()

	report := fusionReport{entries: map[*System]fusion{}}
	for p, systems := range ordered {
		in.phase = Phase(p)
		report.addPhase(&in, plan(in))
		for _, s := range systems {
			f := report.entries[s]
			if in.off[s] {
				f.words = "switched off"
			}
			var states []string
			for _, g := range s.Gates {
				states = append(states, g.Label)
			}
			entries = append(entries, Entry{&s.Owner, in.phase, !in.off[s], f.group, f.words, s.Kind.String(), strings.Join(states, ", ")})
		}
	}
	for _, m := range meters {
		e := Entry{Owner: &m.Owner, Phase: LateUpdate, Enabled: true, Fusion: m.effect(), Kind: "observer"}
		if m.betweenSteps() {
			e.Phase = FixedUpdate
		}
		entries = append(entries, e)
	}
	return entries
}

// timed calls fn, and charges m, unless that is nil, with the time that it took outside replayed steps.
func (r *Runtime) timed(m *meter, fn func()) {
	if m == nil || r.activeProfiler() == nil {
		fn()
		return
	}
	start, replayed := exec.Clock(), r.replayed
	fn()
	m.Spent.Add(int64(exec.Clock() - start - (r.replayed - replayed)))
}
