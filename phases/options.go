package phases

import (
	"github.com/tactus/tactus/internal/run"
)

// Option says when a system runs.
type Option func(*system)

// system is a system that is being added.
type system struct {
	options run.Options
	context *Context
}

// Before runs the system ahead of the named one, which must be in the same phase.
func Before(name string) Option {
	return func(s *system) { s.options.Before = append(s.options.Before, name) }
}

// After runs the system behind the named one, which must be in the same phase.
func After(name string) Option {
	return func(s *system) { s.options.After = append(s.options.After, name) }
}

// Every runs the system when Step%n == 0 in FixedUpdate, and on the first and
// then every n-th frame in Update and LateUpdate. n is 1 or more. The steps on
// which a plain system is not due stay fused.
func Every(n int) Option {
	return func(s *system) { s.options.Every, s.options.Offset = n, 0 }
}

// EveryAt is [Every] for when Step%n == offset, so that costly systems can take
// different steps. offset is from 0 to n-1.
func EveryAt(n, offset int) Option {
	return func(s *system) { s.options.Every, s.options.Offset = n, offset }
}

// If runs the system only when cond returns true. cond is plain code: wherever
// it is asked, it ends a fused group as a plain system does. It is not asked
// when [Every] or [InState] skips the system, or when a reader has nothing to read.
func If(cond func(c *Context) bool) Option {
	return func(s *system) {
		var condition func() bool // stays nil for Start to report
		c := s.context
		if cond != nil {
			condition = func() bool { return cond(c.current()) }
		}
		s.options.Conditions = append(s.options.Conditions, condition)
	}
}
