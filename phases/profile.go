package phases

import "time"

// Profile is the schedule, and what it has cost since profiling was last
// switched on.
type Profile struct {
	Enabled  bool          // whether profiling is on now
	Frames   uint64        // that were measured
	P50, P99 time.Duration // of the cost of a frame, to within about 3%
	Worst    time.Duration

	// Time is the sum of the systems' times, and WorkerTime of their WorkerTimes.
	Time, WorkerTime time.Duration

	// Rollbacks counts those of a History, and RollbackTime is all that they took:
	// restores, snapshots, and the RepeatedSteps, which the systems' figures include too.
	// Each is part of the cost of its frame.
	Rollbacks, RepeatedSteps uint64
	RollbackTime             time.Duration

	Systems []SystemProfile // by phase, in the order they run; then the observers
}

// SystemProfile is one system in a [Profile].
type SystemProfile struct {
	Name    string
	Phase   Phase
	Enabled bool
	Calls   uint64        // the steps or frames in which it ran
	Time    time.Duration // in all of them; a fused group's time is divided by sampling
	Group   int           // shared by the systems that are fused; 0 for one that runs alone
	Fusion  string        // what it is fused with, or what keeps it from that and the remedy

	// Kind is "plain", "Rows", "job", "Reduce", "reader" or "transition"; or
	// "observer" for a sampler, a History or a recording.
	Kind string
	// State is what [InState] confines the system to, such as "game.Mode=Playing".
	State string
	// WorkerTime is the part of Time that the workers share, however few they are:
	// its tiles and its calls of [Context.Parallel], but not its commands.
	WorkerTime time.Duration
}

// WorkerShare returns the share of the systems' time, from 0 to 1, that ran on the
// workers. No number of cores makes a frame more than 1/(1-share) times as fast as
// it is on one, so measure it on one: with [WithWorkers](1).
func (p Profile) WorkerShare() float64 {
	return float64(p.WorkerTime) / float64(max(p.Time, 1))
}

// SetProfiling switches the profile on or off from the next frame. Switching it
// on clears the figures; switching it off keeps them. It is safe from any
// goroutine and from inside a system.
//
// While it is on, systems carry the pprof labels "system" and "phase", which
// displace any labels of the goroutine that ticks. Where labelling each call
// would slow a burst down, one burst in 32 has names and the others are "(fused)".
// In a runtime/trace, systems are regions under their names whether it is on or not.
func (rt *SceneRuntime) SetProfiling(on bool) { rt.inner.SetProfiling(on) }

// Profile returns the profile. The schedule and its fusion are there even if
// profiling has never been on. It is safe from any goroutine and from inside a
// system, and does not wait for a frame.
func (rt *SceneRuntime) Profile() Profile {
	var p Profile
	if frames, on := rt.inner.Frames(); frames != nil {
		p = Profile{Enabled: on, Frames: frames.Count(), P50: frames.Quantile(0.5), P99: frames.Quantile(0.99), Worst: frames.Max()}
	}
	p.Rollbacks, p.RepeatedSteps, p.RollbackTime = rt.inner.Rollbacks()
	for _, e := range rt.inner.Entries() {
		s := SystemProfile{
			Name: e.Name, Phase: Phase(e.Phase), Kind: e.Kind, State: e.State, Enabled: e.Enabled, Group: e.Group, Fusion: e.Fusion,
			Calls: e.Calls.Load(), Time: time.Duration(e.Spent.Load()), WorkerTime: time.Duration(e.OnWorkers.Load()),
		}
		p.Systems, p.Time, p.WorkerTime = append(p.Systems, s), p.Time+s.Time, p.WorkerTime+s.WorkerTime
	}
	return p
}
