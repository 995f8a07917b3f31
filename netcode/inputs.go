package netcode

import (
	"fmt"
	"reflect"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/loop"
)

// Inputs is the resource that holds each player's input, by number. It is set
// before all the systems of each step.
type Inputs[I any] struct{ Of []I }

// inputSystem is the name of the system that sets the resource. It has each step's
// Inputs as an event, so histories and recordings keep them as they do any other.
const inputSystem = "netcode.Inputs"

// Watch prepares a loop that has no session for replay.Play of a match's recording,
// or replay.Load of one of its steps. I is the match's type of input.
func Watch[I comparable](l *loop.RuntimeLoop) error {
	err := errNilLoop
	if l != nil {
		_, err = prepare[I](l)
	}
	if err != nil {
		return fmt.Errorf("netcode: cannot watch a match: %w", err)
	}
	return nil
}

// prepare adds the system that sets the resource, unless l has it.
func prepare[I any](l *loop.RuntimeLoop) (*layout, error) {
	layout, err := layoutOf(reflect.TypeFor[I]())
	if err != nil {
		return nil, err
	}
	inner := seam.Open(l.Runtime())
	switch reads := inner.TypeReadBy(inputSystem); reads {
	case nil:
		set := func(in Inputs[I]) error {
			setInputs(l.Scene(), in)
			return nil
		}
		inner.Add(run.FixedUpdate, inputSystem, run.ReaderOf(set, nil), run.Options{Every: 1, First: true})
	case reflect.TypeFor[Inputs[I]]():
	default:
		return nil, fmt.Errorf("the loop has been prepared for %v; make a new one for another type of input", reads)
	}
	return layout, nil
}

func setInputs[I any](scene *ecs.Scene, in Inputs[I]) {
	if ecs.Resource[Inputs[I]](scene) == nil {
		ecs.SetResource(scene, Inputs[I]{})
	}
	now := ecs.Resource[Inputs[I]](scene)
	now.Of = append(now.Of[:0], in.Of...)
}
