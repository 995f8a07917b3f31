// Package play is an editor's hold on a loop: the controls, the history behind
// stop and rewind, and a record of the charts, frames and faults. It knows no HTTP.
package play

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/survey"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/loop"
)

// Refusal is an error for a request that makes sense, but not in the state that
// the loop is in.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

func refuse(format string, args ...any) error {
	return Refusal{fmt.Errorf("inspect: "+format, args...)}
}

// Session controls one loop. Its methods are safe from any goroutine, but not
// from inside a system. Until it is watched or asked, it leaves the loop alone.
type Session struct {
	// Survey belongs to whoever holds the loop.
	Survey survey.Survey

	id      string
	loop    *loop.RuntimeLoop
	inner   *run.Loop
	runtime *run.Runtime

	revived    chan struct{}   // nil unless the session drives the loop
	origin     *store.Snapshot // the scene before Startup, or nil
	clock      run.Clock       // with the settings that the session was given to drive by
	restarting sync.RWMutex    // hides the stopped loop and the half-made scene of a restart
	driving    atomic.Bool     // the func of Own is at work, even between two calls of Run
	atEnd      atomic.Bool     // the loop runs, but only to show the moment in which the run ended
	driver     driver
	glances    glances
	settings   settings

	// These belong to whoever holds the loop.
	history   history
	pace      pace // of the history
	frames    frames
	series    series
	load      load
	faults    faults
	target    target
	jumps     uint64
	unobserve func() // nil while nobody watches
	lease     lease
	profile   profile
	closed    bool
}

// NewSession returns a session whose history holds at most historyBytes.
func NewSession(l *loop.RuntimeLoop, historyBytes int64) *Session {
	if l == nil {
		panic("inspect: the loop is nil; pass the result of loop.New")
	}
	s := &Session{id: rand.Text(), loop: l, inner: seam.Open(l), runtime: seam.Open(l.Runtime())}
	s.history = history{loop: l, viewer: &s.settings, limit: historyBytes}
	s.glances.last.History = History{Steps: []uint64{}, Limit: historyBytes}
	return s
}

// Look calls fn between two frames, even after the run has ended.
func (s *Session) Look(ctx context.Context, fn func(scene *ecs.Scene) error) error {
	s.restarting.RLock()
	defer s.restarting.RUnlock()
	return s.look(ctx, fn)
}

// look is Look for whoever is restarting the loop.
func (s *Session) look(ctx context.Context, fn func(scene *ecs.Scene) error) error {
	return s.inner.Hold(ctx, func() error {
		switch {
		case ctx.Err() != nil: // the program may have taken the scene back
			return ctx.Err()
		case s.loop.Scene() == nil:
			return refuse("the loop has no scene yet; call Start")
		default:
			return fn(s.loop.Scene())
		}
	})
}

// Edit lets fn change the scene of a paused loop.
func (s *Session) Edit(ctx context.Context, fn func(scene *ecs.Scene) error) error {
	if err := s.controllable(); err != nil {
		return err
	}
	// Do, unlike Hold, tells a recording that the scene may have changed.
	return s.loop.Do(ctx, func(scene *ecs.Scene) error {
		if !s.loop.IsPaused() {
			return refuse("the loop is playing; pause it to edit")
		}
		return fn(scene)
	})
}

// EditParameters is Edit for what may also change while the loop plays, and after
// the end of a run that can start again. fn returns what it has set.
func (s *Session) EditParameters(ctx context.Context, fn func(scene *ecs.Scene) (Setting, error)) error {
	edit := func(scene *ecs.Scene) error {
		setting, err := fn(scene)
		if err == nil {
			s.settings.set(setting)
		}
		return err
	}
	if !s.running() && s.startsAgain() {
		return s.Look(ctx, edit)
	}
	if err := s.controllable(); err != nil {
		return err
	}
	if s.driverName() == run.Advance {
		return errAdvancing
	}
	err := s.loop.Do(ctx, edit)
	if err == nil {
		s.dropBacklog()
	}
	return err
}

// Still reports whether the scene stays as it is until somebody acts.
func (s *Session) Still() bool { return !s.running() || s.loop.IsPaused() && s.notAdvancing() == nil }

func (s *Session) running() bool { return s.loop.IsRunning() && !s.atEnd.Load() }

// controllable says why the loop would not heed the controls.
func (s *Session) controllable() error {
	if !s.running() {
		return refuse("the run has ended or has not begun: %w", loop.ErrNotRunning)
	}
	return s.notAdvancing()
}

var errAdvancing = refuse("Advance is running an exact number of steps, and heeds no controls; drive the loop with Run or Tick")

func (s *Session) notAdvancing() error {
	if d := s.inner.Driving(); d.Active && d.Driver == run.Advance {
		return errAdvancing
	}
	return nil
}

// AwaitFrame waits until the loop has run more than so many frames, if anything
// is driving it, and no longer than patience.
func (s *Session) AwaitFrame(ctx context.Context, frames uint64, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for s.inner.Driving().Calls > 0 && s.loop.IsRunning() && s.loop.Stats().Frames == frames && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
}
