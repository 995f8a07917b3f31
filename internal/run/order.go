package run

import (
	"fmt"
	"slices"
	"strings"
)

// schedule is the systems of each phase, in the order they run.
type schedule [phaseCount][]*System

// arrange orders the systems, and leaves out those that have a problem.
func arrange(systems []*System) (valid []*System, ordered schedule, problems []error) {
	for {
		ordered, culprit, err := tryArrange(systems)
		if err == nil {
			return systems, ordered, problems
		}
		systems, problems = without(systems, culprit), append(problems, err)
	}
}

func tryArrange(systems []*System) (ordered schedule, culprit *System, err error) {
	byName := make(map[string]*System, len(systems))
	for _, s := range systems {
		if err := s.check(byName[s.Name]); err != nil {
			return ordered, s, err
		}
		byName[s.Name] = s
	}
	g := graph{systems: systems, after: map[*System][]*System{}, ahead: map[*System][]*System{}, placed: map[*System]bool{}}
	for _, s := range systems {
		if err := g.link(s, byName); err != nil {
			return ordered, s, err
		}
	}
	if culprit, err := g.sort(); err != nil {
		return ordered, culprit, err
	}
	return g.ordered, nil, nil
}

// check reports what is wrong with s alone; namesake is an earlier system of its name.
func (s *System) check(namesake *System) error {
	switch {
	case s.Name == "":
		return fmt.Errorf("phases: a system in %v has an empty name; give it one, for errors and for its random numbers", s.phase())
	case !s.phase().valid():
		return fmt.Errorf("phases: system %q is in %v, which does not exist; use one of Startup to Shutdown", s.Name, s.phase())
	case namesake != nil:
		return fmt.Errorf("phases: duplicate system name %q, in %v and in %v; names are unique across phases", s.Name, namesake.phase(), s.phase())
	case s.Kind == 0:
		return fmt.Errorf("phases: system %q is nil, or was made from a nil func", s.Name)
	case s.journal != nil && s.phase() != Update && s.phase() != LateUpdate:
		return fmt.Errorf("phases: system %q is in %v, and OnConfirmed and OnPredicted are for Update and LateUpdate; use On there", s.Name, s.phase())
	case s.Every < 1:
		return fmt.Errorf("phases: system %q has Every(%d); the period must be 1 or more", s.Name, s.Every)
	case s.Offset < 0 || s.Offset >= s.Every:
		return fmt.Errorf("phases: system %q has EveryAt(%d, %d); the offset must be from 0 to %d", s.Name, s.Every, s.Offset, s.Every-1)
	case slices.ContainsFunc(s.Conditions, func(cond func() bool) bool { return cond == nil }):
		return fmt.Errorf("phases: system %q has a nil If condition", s.Name)
	}
	return nil
}

// graph is the constraints between systems, and their order as it is found.
type graph struct {
	systems []*System
	after   map[*System][]*System // what each system's own After names
	ahead   map[*System][]*System // all that must run before it
	placed  map[*System]bool
	path    []*System // being placed; each waits for the next
	ordered schedule
}

func (g *graph) link(s *System, byName map[string]*System) error {
	for i, name := range slices.Concat(s.After, s.Before) {
		other, isAfter := byName[name], i < len(s.After)
		if other == nil || other.phase() != s.phase() {
			word := map[bool]string{true: "after", false: "before"}[isAfter]
			return fmt.Errorf("phases: system %q is %s %q, which is not registered in %v", s.Name, word, name, s.phase())
		}
		if isAfter {
			g.after[s], g.ahead[s] = append(g.after[s], other), append(g.ahead[s], other)
		} else {
			g.ahead[other] = append(g.ahead[other], s)
		}
	}
	return nil
}

// sort keeps registration order, and moves the system that asked for a
// constraint rather than the one it names: After holds a system back until its
// turn, and Before pulls it forward.
func (g *graph) sort() (culprit *System, err error) {
	unplaced := func(s *System) bool { return !g.placed[s] }
	for _, s := range g.systems {
		if !s.First {
			continue
		}
		if cycle := g.place(s); cycle != nil {
			return g.blame(cycle)
		}
	}
	for left := g.systems; len(left) > 0; {
		next := slices.IndexFunc(left, func(s *System) bool { return unplaced(s) && !slices.ContainsFunc(g.after[s], unplaced) })
		// If all are held back there is a cycle, which any of them leads to.
		if cycle := g.place(left[max(next, 0)]); cycle != nil {
			return g.blame(cycle)
		}
		for len(left) > 0 && g.placed[left[0]] {
			left = left[1:]
		}
	}
	return nil, nil
}

// place appends s, behind all that must run before it, or finds a cycle.
func (g *graph) place(s *System) (cycle []*System) {
	if g.placed[s] {
		return nil
	}
	if i := slices.Index(g.path, s); i >= 0 {
		return g.path[i:]
	}
	g.path = append(g.path, s)
	for _, earlier := range slices.SortedFunc(slices.Values(g.ahead[s]), g.byRegistration) {
		if cycle := g.place(earlier); cycle != nil {
			return cycle
		}
	}
	g.path = g.path[:len(g.path)-1]
	g.placed[s] = true
	g.ordered[s.phase()] = append(g.ordered[s.phase()], s)
	return nil
}

func (g *graph) byRegistration(a, b *System) int {
	return slices.Index(g.systems, a) - slices.Index(g.systems, b)
}

// blame describes a cycle, and picks the system that closed it.
func (g *graph) blame(cycle []*System) (*System, error) {
	names := make([]string, len(cycle))
	for i, s := range cycle {
		names[i] = fmt.Sprintf("%q", s.Name)
	}
	return slices.MaxFunc(cycle, g.byRegistration), fmt.Errorf("phases: the order in %v has a cycle: %s after %s; drop a Before or an After",
		cycle[0].phase(), strings.Join(names, " after "), names[0])
}
