package run

import (
	"slices"
	"sync/atomic"
)

// switchboard is what a runtime knows of switches.
type switchboard struct {
	InStep bool // the systems that are running are in FixedUpdate

	// These are safe from any goroutine.
	Switches  atomic.Uint64 // counts the switches that have been made, and other changes to the plans
	requested atomic.Bool   // a switch waits
}

// request is a switch that has been asked for from outside the steps.
type request uint8

const (
	noRequest request = iota
	requestOn
	requestOff
)

// Switch switches a system on or off, and is safe from any goroutine. A step's
// switch is the step's own doing, and is made at once. Any other is input: it waits
// until the next step or frame takes it, so a rollback cannot overwrite it.
func (r *Runtime) Switch(name string, on bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, err := r.named(name)
	if err != nil {
		return err
	}
	if !r.calledBySystem() {
		s.givenOff = !on
	}
	switch {
	case r.calledBySystem() && r.InStep && (!r.playing || r.Script.Muted):
		r.setOff(s, !on)
		return nil
	case on:
		s.request = requestOn
	default:
		s.request = requestOff
	}
	r.requested.Store(true)
	return nil
}

// TakeSwitches makes the switches that wait. Call it between frames.
func (r *Runtime) TakeSwitches() {
	if r.requested.Load() {
		r.takeSwitches(false)
	}
}

func (r *Runtime) takeSwitches(fixedOnly bool) {
	var made []Input
	r.mu.Lock()
	// While a recording plays, it alone switches; what is left over at its end is still to come.
	if !r.playing || !r.Running.Load() {
		left := false
		for _, s := range r.systems {
			if s.request != noRequest && (s.fixed() || !fixedOnly) {
				made = append(made, Input{Kind: Switched, System: s.Name, On: s.request == requestOn, wasOff: s.off})
				r.setOff(s, s.request == requestOff)
				s.request = noRequest
			}
			left = left || s.request != noRequest
		}
		r.requested.Store(left)
	}
	r.mu.Unlock()
	for _, in := range made {
		r.tellInput(in)
	}
}

// Force has exactly the named systems off, as input, and forgets the switches that wait.
func (r *Runtime) Force(off []string) {
	var made []Input
	r.mu.Lock()
	for _, s := range r.systems {
		s.request = noRequest
		if s.off != slices.Contains(off, s.Name) {
			made = append(made, Input{Kind: Switched, System: s.Name, On: s.off, wasOff: s.off})
			r.setOff(s, !s.off)
		}
	}
	r.requested.Store(false)
	r.mu.Unlock()
	for _, in := range made {
		r.tellInput(in)
	}
}

func (r *Runtime) setOff(s *System, off bool) {
	if s.off != off {
		s.off = off
		r.Switches.Add(1)
	}
}

// Off returns the names of the systems that are off now, sorted.
func (r *Runtime) Off() []string { return r.names(isOff) }

// NextOff is Off once the switches that wait have been made.
func (r *Runtime) NextOff() []string { return r.names(willBeOff) }

func isOff(s *System) bool     { return s.off }
func willBeOff(s *System) bool { return s.request == requestOff || s.off && s.request == noRequest }
