package sweep

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sample"
)

// output takes the rows of one run after another, and keeps those that count.
type output interface {
	// begin starts on the run in a slot.
	begin(slot int)
	add(row sample.Row) error
	// end takes the run as finished. If it has failed, the failure replaces its rows.
	// An error ends the sweep.
	end(failure error, loads loads) error
}

// loads is what checkpoints did to a run.
type loads struct {
	happened bool
	// A checkpoint had other parameters than the run, while the model set it up or later.
	differed, differedLater bool
}

// runner does one run at a time.
type runner[P any] struct {
	*plan[P]
	out     output
	rt      *phases.SceneRuntime
	hasRows bool
	setUp   bool // the model has returned
	loads   loads
}

// newRuntime returns the runtime of a run. It keeps its seed and its resource of a
// type when a checkpoint is loaded, and calls differs if the checkpoint's is another.
func (p *plan[P]) newRuntime(run int, kept reflect.Type, differs func()) *phases.SceneRuntime {
	rt := phases.NewSceneRuntime(append(slices.Clip(p.Runtime), phases.WithSeed(p.seedOf(run)), phases.WithWorkers(1))...)
	seam.Open(rt).BranchOnLoad(kept, differs)
	return rt
}

// attempt does a run. If it returns an error, or does not return, call [runner.stop].
func (r *runner[P]) attempt(ctx context.Context, run int) error {
	r.hasRows, r.setUp, r.loads = false, false, loads{}
	r.rt = r.newRuntime(run, reflect.TypeFor[P](), func() {
		r.loads = loads{happened: true, differed: true, differedLater: r.setUp}
	})
	r.sampler.Attach(r.rt, func(row sample.Row) error {
		r.hasRows, r.loads.happened = true, r.loads.happened || row.Loaded
		return r.out.add(row)
	})
	if err := r.advance(ctx, r.Grid[run/r.Seeds]); err != nil {
		return err
	}
	return r.rt.Stop()
}

// stop ends a run that has failed, and returns the error to report.
func (r *runner[P]) stop(err error) error {
	// The first fault is the one to report. Only a Goexit is better told by the
	// runtime, which knows the system.
	if later := isolated(r.rt.Stop); later != nil && errors.Is(err, errGoexit) {
		return later
	}
	return err
}

func (r *runner[P]) advance(ctx context.Context, point P) error {
	l, err := r.Model(point, r.rt)
	r.setUp = true
	switch {
	case errors.Is(err, phases.ErrDone) && r.hasRows && !errors.As(err, new(*phases.SystemError)):
		return nil // a Startup system found nothing to do
	case err != nil:
		return err
	case l == nil || l.Runtime() != r.rt:
		if l != nil {
			_ = l.Stop() // ends its workers; the mistake is the thing to report
		}
		return errors.New("sweep: the model must return a loop over the runtime that it is given: loop.New(rt, settings)")
	case r.rt.Scene() == nil:
		return errors.New("sweep: the model returned a loop that is not started; call Start")
	}
	return l.Advance(ctx, r.Steps)
}

var errGoexit = errors.New("sweep: the model called runtime.Goexit")

// isolated calls fn on a goroutine of its own, which is the only way to outlive
// a runtime.Goexit.
func isolated(fn func() error) error {
	result := make(chan error, 1)
	go func() {
		err := errGoexit
		defer func() {
			if recovered := recover(); recovered != nil {
				err = fmt.Errorf("panic: %v", recovered)
			}
			result <- err
		}()
		err = fn()
	}()
	return <-result
}
