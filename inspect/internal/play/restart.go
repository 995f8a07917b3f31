package play

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/phases"
)

// StartAgain runs the Startup systems on the scene that they were first given,
// but with the parameters as they are now, and pauses. If they fail, the run goes
// back to where it was, provided that the scene can be copied.
func (s *Session) StartAgain(ctx context.Context) error {
	if !s.startsAgain() {
		return refuse("starting again needs inspect.Run, a Startup system, and a resource such as Params that was set before Start, in a scene of at most %s then",
			mebibytes(run.MaxOriginBytes))
	}
	s.inner.Interrupt()
	s.restarting.Lock()
	defer s.restarting.Unlock()
	var present *moment
	var parameters map[reflect.Type]reflect.Value
	err := s.look(ctx, func(scene *ecs.Scene) error {
		present, parameters = new(moment), copyParameters(scene)
		if present.take(s.loop, &s.settings) != nil {
			present = nil
		} else {
			present.ended = !s.running()
		}
		s.history.frozen = true
		return nil
	})
	if err != nil {
		return err
	}
	var undoReset func()
	err = s.restart(ctx, func(scene *ecs.Scene) error {
		undoReset = s.runtime.ResetSystems()
		s.resetClock()
		err := s.restoreOrigin(scene)
		for _, resource := range seam.Open(scene).Resources() {
			if edited, found := parameters[resource.Type()]; found {
				resource.Set(edited)
				seam.Open(scene).Replaced(resource.Type())
			}
		}
		return err
	}, func(_ *ecs.Scene, failure error) error {
		if failure != nil {
			undoReset()
			s.history.frozen = present != nil // until it is back
			return refuse("cannot start again: %w", plain(failure))
		}
		s.forgetRun()
		return nil
	})
	if err != nil && present != nil {
		err = errors.Join(err, s.resume(ctx, present, func(*ecs.Scene) error { return nil }))
	}
	return err
}

// plain returns what a Startup system has said, without the phase and the step.
func plain(failure error) error {
	var fault *phases.SystemError
	if errors.As(failure, &fault) {
		return fmt.Errorf("%w (in the system %s)", fault.Err, fault.System)
	}
	return failure
}

// resetClock takes back what systems have done to the settings. The speed is the viewer's.
func (s *Session) resetClock() {
	s.inner.Change(func(c *run.Clock) {
		given := s.clock
		given.SetLedger(c)
		given.Scale = c.Scale
		*c = given
	})
}

func (s *Session) startsAgain() bool { return s.revived != nil && s.origin != nil }

func (s *Session) restoreOrigin(scene *ecs.Scene) error { return seam.Open(scene).Restore(s.origin) }

func copyParameters(scene *ecs.Scene) map[reflect.Type]reflect.Value {
	copies := map[reflect.Type]reflect.Value{}
	for _, resource := range seam.Open(scene).Resources() {
		if run.NamesParameters(resource.Type().String()) {
			// A restore may write into the slices and maps that the resource has now.
			copied, err := value.Clone(resource.Interface())
			if err != nil {
				copied = resource.Interface()
			}
			copies[resource.Type()] = reflect.ValueOf(copied)
		}
	}
	return copies
}

// revive starts an ended run again and moves it to a kept moment. What the
// Startup systems do to the scene is overwritten by that moment.
func (s *Session) revive(ctx context.Context, choose func() (*moment, error), move func(*ecs.Scene) error) error {
	s.restarting.Lock()
	defer s.restarting.Unlock()
	if s.loop.IsRunning() {
		return s.loop.Do(ctx, move)
	}
	var m *moment
	err := s.look(ctx, func(*ecs.Scene) (err error) {
		s.history.settle()
		m, err = choose()
		if m != nil {
			err = s.history.restore(m)
			s.history.frozen = err == nil
		}
		return err
	})
	if m == nil || err != nil {
		return err
	}
	return s.resume(ctx, m, move)
}

// resume starts the loop, overwrites the run with m, and calls then.
func (s *Session) resume(ctx context.Context, m *moment, then func(*ecs.Scene) error) error {
	var undoReset func()
	return s.restart(ctx, func(scene *ecs.Scene) error {
		undoReset = s.runtime.ResetSystems() // so that Startup may add systems again
		switch {
		case s.origin != nil:
			return s.restoreOrigin(scene)
		case survey.HasLattice(scene): // which a Startup system cannot add or fill twice
			return s.skipStartup()
		default:
			return nil
		}
	}, func(scene *ecs.Scene, failure error) error {
		undoReset()
		if err := errors.Join(failure, s.arrive(m)); err != nil {
			return err
		}
		return then(scene)
	})
}

// skipStartup switches the Startup systems off, until a moment is restored.
func (s *Session) skipStartup() (err error) {
	for _, system := range s.loop.Runtime().Profile().Systems {
		if system.Phase == phases.Startup && system.Kind != "observer" {
			err = errors.Join(err, s.loop.Runtime().SetEnabled(system.Name, false))
		}
	}
	return err
}

// restart stops the loop, lets prepare change the scene, starts the loop paused,
// and tells finish what has failed.
func (s *Session) restart(ctx context.Context, prepare func(*ecs.Scene) error, finish func(scene *ecs.Scene, failure error) error) error {
	// The scene is in no state to be left in, so a client that has gone cannot cancel this.
	ctx = context.WithoutCancel(ctx)
	shutdown := s.loop.Stop()
	failure := s.look(ctx, func(scene *ecs.Scene) error {
		s.history.frozen = true
		return prepare(scene)
	})
	if failure == nil {
		failure = s.loop.Start(s.loop.Scene())
	}
	s.loop.Pause()
	defer s.wakeDriver()
	return s.look(ctx, func(scene *ecs.Scene) error {
		s.history.frozen = false
		err := finish(scene, failure)
		if shutdown != nil { // nobody has seen this yet, so it outlasts the other faults of its run
			s.faults.add(shutdown)
		}
		return err
	})
}
