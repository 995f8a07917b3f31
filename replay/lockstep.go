package replay

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

// point is a place in a run: just after a system.
type point struct {
	system string
	step   uint64
}

// subject is one run under Check.
type subject struct {
	checker
	parts
	mode  phases.RuntimeOption
	rt    *phases.SceneRuntime // known before build returns
	pause func(at point) bool
	err   error // of the last work

	stepwise bool     // each of its frames has one step
	promise  *promise // unless nil, only the systems of steps are points
}

func (s *subject) start() error {
	l, err := s.build(s.mode, func(rt *phases.SceneRuntime) {
		s.rt = rt
		s.watch(s.pause)
	})
	if err != nil {
		return fmt.Errorf("build failed: %w", err)
	}
	s.parts, err = open(l)
	if err != nil {
		return fmt.Errorf("build failed: %w", err)
	}
	switch {
	case l.Runtime() != s.rt:
		return errors.New("build ignores its options; pass them to phases.NewSceneRuntime")
	case l.Scene() == nil:
		return errors.New("build returned a loop that has not been started; call its Start")
	}
	return nil
}

func (s *subject) stop() error {
	if s.RuntimeLoop == nil {
		return nil
	}
	return s.Stop()
}

func (s *subject) advance(steps int) (err error) {
	if !s.stepwise {
		return s.Advance(s.ctx, steps)
	}
	for ; steps > 0 && err == nil && s.IsRunning(); steps-- {
		err = s.Advance(s.ctx, 1)
	}
	return err
}

// watch has pause called after each system, or nothing if it is nil.
func (s *subject) watch(pause func(at point) bool) {
	s.pause = pause
	switch {
	case s.rt == nil:
	case pause == nil:
		seam.Open(s.rt).AfterEachSystem(nil)
	default:
		going := true
		seam.Open(s.rt).AfterEachSystem(func(system string, step uint64) {
			if s.promise == nil || s.promise.afterSystem() {
				going = going && pause(point{system, step})
			}
		})
	}
}

// points does work, and pauses it after each system.
func (s *subject) points(work func(s *subject) error) iter.Seq[point] {
	return func(yield func(point) bool) {
		s.watch(yield)
		defer s.watch(nil)
		s.err = work(s)
	}
}

// pair is two runs that go in step.
type pair struct {
	want, got *subject
	trial     *trial
	agreed    int                    // steps
	emitters  map[string]*Divergence // by reader: where its events came to differ
}

func (c checker) newPair(t *trial, mode phases.RuntimeOption) *pair {
	return &pair{
		want: &subject{checker: c, mode: phases.WithSerial()}, got: &subject{checker: c, mode: mode},
		trial: t, emitters: map[string]*Divergence{},
	}
}

func (p *pair) start() error { return p.together((*subject).start, true) }

// stop is deferred, and adds the faults of Shutdown to a result that has none.
func (p *pair) stop(err *error) { *err = cmp.Or(*err, p.want.stop(), p.got.stop()) }

// runTo runs frames until so many steps have agreed, or the run ends.
func (p *pair) runTo(steps int, bySystem bool) error {
	for p.agreed < steps && p.want.IsRunning() {
		n := min(steps-p.agreed, p.want.Settings().MaxFixedStepsPerFrame)
		if err := p.together(func(s *subject) error { return s.advance(n) }, bySystem); err != nil {
			return err
		}
		p.agreed += n
	}
	return p.want.ctx.Err()
}

// together does the same work on both runs, and compares them.
func (p *pair) together(work func(s *subject) error, bySystem bool) error {
	var stray point
	if bySystem {
		var err error
		stray, err = p.alternate(work)
		if err != nil {
			return err
		}
	} else {
		p.want.err, p.got.err = work(p.want), work(p.got)
	}
	if p.want.err != nil {
		return p.want.err
	}
	if p.got.err != nil {
		return fmt.Errorf("%s: %w", p.trial.runs, p.got.err)
	}
	if stray.system == "" {
		stray.step = p.want.runtime.Step()
	}
	if err := p.compare(stray); err != nil || p.want.IsRunning() == p.got.IsRunning() {
		return err
	}
	state := map[bool]string{true: "a run that goes on", false: "a run that has stopped"}
	return &Divergence{Step: stray.step, Want: state[p.want.IsRunning()], Got: state[p.got.IsRunning()], trial: p.trial}
}

// alternate runs a system of one run, then of the other, and compares the two
// where they stand. If a system runs in only one of them, it lets both finish
// and returns that system, which is to blame if they then differ.
func (p *pair) alternate(work func(s *subject) error) (stray point, err error) {
	nextWant, stopWant := iter.Pull(p.want.points(work))
	defer stopWant()
	nextGot, stopGot := iter.Pull(p.got.points(work))
	defer stopGot()
	for {
		a, more := nextWant()
		b, moreToo := nextGot()
		switch {
		case a != b || more != moreToo:
			if !more || slices.Contains(rest(nextGot), a) {
				return b, nil
			}
			return a, nil
		case !more:
			return point{}, nil
		}
		if err := p.compare(a); err != nil {
			return point{}, err
		}
	}
}

func rest(next func() (point, bool)) (points []point) {
	for at, more := next(); more; at, more = next() {
		points = append(points, at)
	}
	return points
}

// compare returns a divergence that is blamed on the given point, or on the
// system that sent that point's system different events.
func (p *pair) compare(at point) error {
	want, got := p.want.rt.Scene(), p.got.rt.Scene()
	if want == got {
		return errors.New("build gave two loops one scene; make a new one in each call")
	}
	if p.trial == repeating {
		if m := seam.Open(want).Audit(); m != nil {
			return &Divergence{
				Step: at.step, System: at.system, Entity: m.Entity, Component: m.Component.String(), Want: m.Want, Got: m.Got,
				trial: &trial{"a component was written that may only be read", m.Advice},
			}
		}
	}
	if err := cmp.Or(frozenWrite(want, at), frozenWrite(got, at)); err != nil {
		return err
	}
	d, err := compareScenes(want, got)
	if err != nil {
		return err
	}
	if d == nil {
		d = compareRuntimes(seam.Open(p.want.rt), seam.Open(p.got.rt), p.trial != framing)
	}
	if d == nil {
		p.compareUnread(at)
		return nil
	}
	d.Step, d.System, d.trial = at.step, at.system, p.trial
	return cmp.Or(p.emitters[at.system], d)
}

// frozenWrite returns a divergence, blamed on the given point, if a frozen resource has been written.
func frozenWrite(scene *ecs.Scene, at point) error {
	w, err := seam.Open(scene).FindFrozenWrite()
	if w == nil {
		return err
	}
	return &Divergence{Step: at.step, System: at.system, Component: w.Type.String(), Field: w.Path, Want: w.A, Got: w.B, trial: thawing}
}

// compareUnread only takes notes: events that differ do no harm until they
// reach the scene, and those for a log never do.
func (p *pair) compareUnread(at point) {
	queues := map[string][2][]any{}
	for side, s := range []*subject{p.want, p.got} {
		for _, u := range seam.Open(s.rt).Unread() {
			both := queues[u.Reader]
			both[side] = u.Events
			queues[u.Reader] = both
		}
	}
	maps.DeleteFunc(p.emitters, func(reader string, _ *Divergence) bool { _, waiting := queues[reader]; return !waiting })
	for reader, both := range queues {
		if p.emitters[reader] != nil {
			continue
		}
		if d := compareEvents(both[0], both[1]); d != nil {
			d.Step, d.System, d.trial = at.step, at.system, p.trial
			p.emitters[reader] = d
		}
	}
}
