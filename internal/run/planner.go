package run

import "slices"

// planner keeps the plans of the phases current.
type planner struct {
	schedule schedule
	reduces  []*System // those that a sample may need afresh, on or off, in the order they run
	plans    [phaseCount]phasePlan
	arranged uint64   // the value of Edits when schedule was made
	planned  uint64   // the value of Switches when all phases were planned
	unwatch  []func() // these end the making of Added and Removed

	// These are written under the runtime's mu.
	afterSystem func(system string, step uint64) // see AfterEachSystem
	version1    bool                             // see PlayVersion1
}

// phasePlan is the tasks of a phase, and what they were planned from.
type phasePlan struct {
	tasks    []task
	inputs   planInputs
	switches uint64 // the value of Switches then
}

// AfterEachSystem has fn, unless nil, called after each run of a system with all its
// work done, which prevents fusion, and once with no name ahead of Startup.
func (r *Runtime) AfterEachSystem(fn func(system string, step uint64)) {
	r.changePlans(func() { r.afterSystem = fn })
}

// PlayVersion1 turns on or off the behaviour that recordings of version 1 were made
// under, and that their hashes depend on: stock systems have no resets.
func (r *Runtime) PlayVersion1(on bool) { r.changePlans(func() { r.version1 = on }) }

// changePlans makes a change to an input of the plans.
func (r *Runtime) changePlans(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.Switches.Add(1)
}

// refresh lets edits and switches take effect, ahead of a frame.
func (r *Runtime) refresh() {
	if r.arranged != r.Edits.Load() {
		r.rearrange()
	}
	if switches := r.Switches.Load(); r.planned != switches {
		r.planned = switches
		for p := range phaseCount {
			r.replan(p)
		}
	}
}

// rearrange orders the systems, and drops and reports those that have a problem.
func (r *Runtime) rearrange() {
	var systems []*System
	r.changePlans(func() {
		var problems []error
		systems, r.schedule, problems = arrange(r.systems)
		for _, p := range problems {
			r.Exec.Faults.Add(p)
		}
		if problems != nil {
			r.setSystems(systems)
		}
		r.arranged = r.Edits.Load()
	})
	r.ListReaders()
	r.watchChanges(systems)
	// Those of Startup keep their values, as a baseline should.
	r.reduces = slices.DeleteFunc(slices.Concat(r.schedule[FixedUpdate:Shutdown]...), func(s *System) bool { return s.Kind != Reduce })
}

func (r *Runtime) replan(p Phase) {
	r.mu.Lock()
	inputs, switches := r.planInputs(&r.schedule, isOff), r.Switches.Load()
	r.mu.Unlock()
	inputs.phase = p
	r.plans[p] = phasePlan{plan(inputs), inputs, switches}
}

// planInputs gathers, under mu, all that a plan depends on but its phase.
func (r *Runtime) planInputs(ordered *schedule, isOff func(s *System) bool) planInputs {
	in := planInputs{
		schedule: *ordered, probes: r.probes, serial: r.Exec.Serial, checked: r.afterSystem != nil, version1: r.version1,
		grid: r.Store != nil && r.Store.DespawnsShow.Load(), off: map[*System]bool{},
	}
	for _, systems := range ordered {
		for _, s := range systems {
			if isOff(s) {
				in.off[s] = true
			}
		}
	}
	return in
}
