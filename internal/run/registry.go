package run

import (
	"fmt"
	"reflect"
	"slices"
)

// Add registers a system. Like all in this file, it is safe from any goroutine.
func (r *Runtime) Add(p Phase, name string, body Body, options Options) {
	s := &System{Body: body, Options: options}
	s.Init(name, int(p), p.String())
	if s.Rows != nil {
		s.Rows.Owner = &s.Owner
	}
	if s.journal != nil {
		s.journal.bind(s)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.setSystems(append(r.systems, s))
	if !r.calledBySystem() {
		r.noteOutsideEdit(name, "added")
		r.given = append(r.given, s)
	}
}

// Remove takes a system out, unless another is ordered by it.
func (r *Runtime) Remove(name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, err := r.named(name)
	if err != nil {
		return err
	}
	for _, other := range r.systems {
		if other != s && (slices.Contains(other.Before, name) || slices.Contains(other.After, name)) {
			return fmt.Errorf("phases: cannot remove system %q, because %q is ordered by it; remove that first, or switch %q off with SetEnabled",
				name, other.Name, name)
		}
	}
	r.setSystems(without(r.systems, s))
	if !r.calledBySystem() {
		r.noteOutsideEdit(name, "removed")
		r.given = without(r.given, s)
	}
	return nil
}

// noteOutsideEdit tells a recording of an edit that no system has made.
func (r *Runtime) noteOutsideEdit(name, verb string) {
	if r.Running.Load() {
		r.MarkUnrepeatable(fmt.Errorf("system %q was %s from outside, which cannot be played again; add it before Record, and use SetEnabled", name, verb))
	}
}

// setSystems is called under mu.
func (r *Runtime) setSystems(systems []*System) {
	r.systems, r.readable = systems, nil
	r.Edits.Add(1)
}

func without(systems []*System, s *System) []*System {
	return slices.DeleteFunc(slices.Clone(systems), func(other *System) bool { return other == s })
}

// named is called under mu.
func (r *Runtime) named(name string) (*System, error) {
	for _, s := range r.systems {
		if s.Name == name {
			return s, nil
		}
	}
	return nil, fmt.Errorf("phases: no system is named %q", name)
}

// TypeReadBy returns the type of event that the named system reads, or nil.
func (r *Runtime) TypeReadBy(name string) reflect.Type {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s, err := r.named(name); err == nil {
		return s.reads
	}
	return nil
}

// CheckNames returns an error unless each name is that of a system.
func (r *Runtime) CheckNames(names []string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, name := range names {
		if _, err := r.named(name); err != nil {
			return err
		}
	}
	return nil
}

// names lists the systems that pass a test, sorted.
func (r *Runtime) names(test func(s *System) bool) (names []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.systems {
		if test(s) {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	return names
}
