package run

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/exec"
	"github.com/tactus/tactus/internal/stock"
	"github.com/tactus/tactus/internal/store"
)

// planInputs is all that decides what fuses.
type planInputs struct {
	phase    Phase
	schedule schedule
	off      map[*System]bool
	probes   []*Probe
	serial   bool // the runtime was made WithSerial
	checked  bool // replay.Check looks after each system
	grid     bool // a despawn frees a place on a grid, which the next Rows system may read
	version1 bool // stock systems have no resets
}

// task is one entry of a plan.
type task struct {
	action         action
	system         *System    // of a turn or a reset
	probe          *Probe     // of a look
	rows           *exec.Func // what the executor runs on tiles; nil for plain code
	barrier        barrier
	fused          bool // its call is queued, to share tiles with later ones
	always         bool // it is due on every step, or frame
	waitsForEvents bool // it is a reader that knows without a flush whether it has any
	splits         bool // it is a barrier on every step on which the phase's Rows systems run
	group          int  // shared by the fused tasks with none between them that splits; from 1
	rowBytes       int  // the width of the columns that its pass touches
}

type action uint8

const (
	takeTurn  action = iota // a system runs
	resetRows               // a stock system's reset runs on the rows that it skips
	countStep
	look // a probe looks at the scene
	none
)

// barrier is why the calls that have been queued must finish before a task.
type barrier uint8

const (
	noBarrier     barrier = iota
	notRows               // it is plain code, a job, a Reduce or a probe, or the phase ends
	unfused               // no Rows system fuses
	asksIf                // it has a condition, which is plain code
	writesRemoved         // the removal of one of its columns is read, with the value
	readsRemoved          // its events may lie in despawns that wait
)

// endOfPhase follows the last step of a burst, and every other phase.
var endOfPhase = phasePlan{tasks: []task{{action: none, barrier: notRows, always: true}}}

// plan lists what a phase does in one step, or frame. It is the only rule for what
// fuses: dispatch follows it, and the profile describes it. Of the inputs, grid changes
// neither the number of the tasks nor their order.
func plan(in planInputs) (tasks []task) {
	removals := removalsIn(&in.schedule)
	var met []*stock.Traits
	for _, s := range in.schedule[in.phase] {
		if s.Reset != nil && !in.version1 && !slices.Contains(met, s.Stock) {
			met = append(met, s.Stock)
			tasks = in.appendReset(tasks, s)
		}
		if !in.off[s] {
			tasks = append(tasks, in.turnOf(s, removals))
		}
	}
	if in.phase == FixedUpdate {
		end := task{action: countStep, always: true}
		// In the queue of a reader of an interface, the next step's input must not get ahead of this step's removals.
		if slices.ContainsFunc(slices.Concat(in.schedule[:]...), func(s *System) bool { return s.change == nil && s.hearsOf(removals) }) {
			end.barrier = readsRemoved
		}
		tasks = append(tasks, end)
		for _, p := range in.probes {
			tasks = append(tasks, task{action: look, probe: p, barrier: notRows})
		}
	}
	groupTasks(tasks)
	return tasks
}

func (in *planInputs) fuses() bool { return !in.serial && !in.checked && !in.grid }

func (in *planInputs) turnOf(s *System, removals []*Change) task {
	t := task{action: takeTurn, system: s, rows: s.Rows, fused: s.Kind == Rows && in.fuses(), always: s.always()}
	switch {
	case s.hearsOf(removals):
		t.barrier = readsRemoved
	case s.Kind != Rows:
		t.barrier = notRows
	case !t.fused:
		t.barrier = unfused
	case s.Conditions != nil:
		t.barrier = asksIf
	case slices.ContainsFunc(removals, func(ch *Change) bool { return slices.Contains(s.Rows.Columns, ch.Component) }):
		t.barrier = writesRemoved
	}
	t.waitsForEvents = s.Kind == Reader && t.barrier != readsRemoved
	return t
}

// always reports whether s is due on every step, or frame.
func (s *System) always() bool {
	return s.Every == 1 && s.Gates == nil && s.Kind != Reader && s.Kind != Transition
}

// appendReset adds the reset of s, unless a system with its traits is sure to visit
// every row: one that runs on every turn of the phase, or one in another of a frame's
// phases, which sees to its own rows.
func (in *planInputs) appendReset(tasks []task, s *System) []task {
	var visited [][]store.Filter
	for _, other := range slices.Concat(in.schedule[FixedUpdate:Shutdown]...) {
		if other.Stock != s.Stock || other.phase() == in.phase && (!other.always() || other.Conditions != nil || in.off[other]) {
			continue
		}
		if len(other.Rows.Filters) == 0 {
			return tasks
		}
		visited = append(visited, other.Rows.Filters)
	}
	rows := &exec.Func{Owner: &s.Owner, Run: s.Reset.Run, Columns: s.Reset.Columns, Except: visited}
	return append(tasks, task{action: resetRows, system: s, rows: rows, fused: in.fuses(), always: true})
}

// groupTasks sets splits, group and rowBytes.
func groupTasks(tasks []task) {
	common, group, open := commonStates(tasks), 0, false
	columns := [][]reflect.Type{nil} // by group
	for i := range tasks {
		t := &tasks[i]
		t.splits = t.barrier != noBarrier && t.dueThroughout(common)
		open = open && !t.splits
		if !t.fused {
			continue
		}
		if !open {
			group, open, columns = group+1, true, append(columns, nil)
		}
		t.group, columns[group] = group, append(columns[group], t.rows.Columns...)
	}
	widths := make([]int, len(columns))
	for group := range columns {
		widths[group] = widthOf(columns[group])
	}
	for i := range tasks {
		if t := &tasks[i]; t.fused {
			t.rowBytes = widths[t.group]
		} else if t.rows != nil {
			t.rowBytes = widthOf(t.rows.Columns)
		}
	}
}

// commonStates returns the states that every Rows system is confined to.
func commonStates(tasks []task) (common []Gate) {
	first := true
	for _, t := range tasks {
		switch {
		case t.action == resetRows:
			return nil
		case t.action != takeTurn || t.system.Kind != Rows:
		case first:
			common, first = slices.Clone(t.system.Gates), false
		default:
			common = slices.DeleteFunc(common, func(g Gate) bool { return !slices.ContainsFunc(t.system.Gates, g.is) })
		}
	}
	return common
}

// dueThroughout reports whether t is due on every step on which the states hold.
func (t *task) dueThroughout(states []Gate) bool {
	switch s := t.system; {
	case t.always:
		return true
	case t.action == look:
		return t.probe.Every == 1
	case s.Kind == Transition || t.waitsForEvents:
		return false
	default:
		return s.Every == 1 && !slices.ContainsFunc(s.Gates, func(g Gate) bool { return !slices.ContainsFunc(states, g.is) })
	}
}

// widthOf returns the bytes in one row of the columns, counting each type once.
func widthOf(columns []reflect.Type) (bytes int) {
	seen := map[reflect.Type]bool{}
	for _, t := range columns {
		if !seen[t] {
			seen[t], bytes = true, bytes+int(t.Size())
		}
	}
	return bytes
}
