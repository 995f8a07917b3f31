package run

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A sentence of the profile names this many systems at most, so that the profile
// grows with the schedule and not with its square.
const maxNames = 8

// fusion is what the profile says of a system's place in the plan.
type fusion struct {
	group int
	words string
}

// fusionReport puts plans into words.
type fusionReport struct {
	groups  int
	entries map[*System]fusion
}

func (r *fusionReport) addPhase(in *planInputs, tasks []task) {
	across := acrossSteps(in.phase, tasks)
	groups := make([][]*task, len(tasks)+1)
	for i := range tasks {
		if t := &tasks[i]; t.action == takeTurn && t.fused {
			groups[t.group] = append(groups[t.group], t)
		} else if t.action == takeTurn {
			r.entries[t.system] = fusion{words: t.whyAlone(in)}
		}
	}
	for _, group := range slices.DeleteFunc(groups, func(group []*task) bool { return group == nil }) {
		r.groups++
		for _, t := range group {
			words := "alone in its group"
			if len(group) > 1 {
				words = "fused with " + quoteNames(group, t)
			}
			r.entries[t.system] = fusion{group: r.groups, words: words + across}
		}
	}
}

func (t *task) whyAlone(in *planInputs) string {
	s := t.system
	alone, advice := "a plain system runs alone", "if each row depends only on itself, write it with Rows to fuse it; "+
		"if it also looks at other entities or changes the scene, write it as a job to put it on the workers"
	switch {
	case s.Kind == Rows && in.serial:
		return "not fused: the runtime was made WithSerial"
	case s.Kind == Rows && in.checked:
		return "not fused: replay.Check looks at the scene after each system"
	case s.Kind == Rows:
		return "on the workers, but not fused: the scene has a grid, and a despawn changes the grid that the next system reads"
	case t.barrier == readsRemoved:
		return "a reader of Removed: it ends a fused group at each of its turns, so that despawns take effect"
	case s.Kind == Reader:
		return "a reader: it runs alone, and ends a fused group only when it has events to read"
	case s.Kind == Transition:
		return "it runs alone, and ends a fused group only when its state changes"
	case s.Kind == Job:
		alone, advice = "a job is a stage of its own, on the workers", "if it needs no other entity and no command but Despawn, write it with Rows to fuse it"
	case s.Kind == Reduce:
		alone, advice = "a Reduce is a group of its own", "give it Every to fuse the steps between"
	}
	switch {
	case s.Every > 1:
		advice = fmt.Sprintf("with Every(%d) it ends a fused group only when it is due", s.Every)
	case s.Stock != nil:
		return "a stock system that is a stage of its own, and spreads its work over the workers"
	}
	return alone + "; " + advice
}

// acrossSteps says where the fused groups of a phase end.
func acrossSteps(p Phase, tasks []task) string {
	var always, occasional []*task
	everyStepEnds := false
	for i := range tasks {
		switch t := &tasks[i]; {
		case t.action == countStep:
			everyStepEnds = t.splits
		case t.splits:
			always = append(always, t)
		case t.barrier != noBarrier && (t.action != look || t.probe.meter.betweenSteps()):
			occasional = append(occasional, t)
		}
	}
	const unfused = "; not fused across the steps of a burst, because "
	switch {
	case p != FixedUpdate && len(always) > 0:
		return fmt.Sprintf("; in %v a group ends at %s", p, quoteNames(always, nil))
	case p != FixedUpdate:
		return ""
	case len(always) > 1:
		return unfused + always[0].remedy() + "; also in the way: " + quoteNames(always[1:], nil)
	case len(always) == 1:
		return unfused + always[0].remedy()
	case everyStepEnds:
		return unfused + "a reader of an interface hears Removed events among others, whose order must hold: read each type by itself"
	case len(occasional) > 0:
		return "; fused across the steps of a burst, but for those on which one of these runs: " + quoteNames(occasional, nil)
	default:
		return "; fused across all steps of a burst"
	}
}

// remedy says why t is a barrier on every step, and what to do.
func (t *task) remedy() string {
	var format string
	switch s := t.system; {
	case t.action == look:
		format = "%q looks at the scene after every step: give it a longer interval"
	case t.barrier == readsRemoved:
		format = "%q reads Removed on every step: give it Every, or move it to Update"
	case t.barrier == writesRemoved:
		format = "%q writes a component whose removal is read, so the despawns before it must take effect first"
	case t.barrier == asksIf:
		format = "the If of %q is asked on every step: use Every, InState or SetEnabled, or test a resource inside its func"
	case s.Kind == Reduce:
		format = "%q is a Reduce on every step: give it Every, or move it to Update"
	case s.Kind == Job:
		format = "%q is a job on every step"
	case s.Stock != nil:
		format = "%q is a stage of its own on every step"
	default:
		format = "%q is a plain system on every step: write it with Rows, give it Every, or move it to Update"
	}
	return fmt.Sprintf(format, t.name())
}

func (t *task) name() string {
	if t.action == look {
		return t.probe.Name
	}
	return t.system.Name
}

// quoteNames lists the tasks but for one, which may be nil.
func quoteNames(tasks []*task, except *task) string {
	var quoted []string
	others := len(tasks)
	if except != nil {
		others--
	}
	for _, t := range tasks {
		if len(quoted) == maxNames && others > maxNames {
			return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), others-maxNames)
		}
		if t != except {
			quoted = append(quoted, fmt.Sprintf("%q", t.name()))
		}
	}
	return strings.Join(quoted, ", ")
}

// betweenSteps reports whether an observer looks at the scene inside bursts.
func (m *meter) betweenSteps() bool { return m.every > 0 && m.every < math.MaxInt32 }

// effect says what an observer does to fusion.
func (m *meter) effect() string {
	switch {
	case m.every == 0:
		return "it looks at the scene between frames, so the steps of a burst stay fused"
	case m.every == 1:
		return "it looks at the scene after every step, so no steps are fused; give it a longer interval"
	case m.betweenSteps():
		return fmt.Sprintf("it looks at the scene after every %d steps, and ends a fused group only then", m.every)
	default:
		return "it looks at the scene only as the run starts and ends, so the steps of a burst stay fused"
	}
}
