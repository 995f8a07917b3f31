package replay

import (
	"context"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/internal/value"
	"github.com/tactus/tactus/loop"
)

// parts is a loop with the insides of it and of its runtime.
type parts struct {
	*loop.RuntimeLoop
	inner   *run.Loop
	runtime *run.Runtime
}

func open(l *loop.RuntimeLoop) (parts, error) {
	if l == nil {
		return parts{}, errNilLoop
	}
	return parts{l, seam.Open(l), seam.Open(l.Runtime())}, nil
}

// whileRunning runs fn between two frames. Unlike a Do, it is no edit.
func (p parts) whileRunning(ctx context.Context, fn func() error) error {
	return p.inner.Hold(ctx, func() error {
		if !p.IsRunning() {
			return loop.ErrNotRunning
		}
		return fn()
	})
}

func (p parts) store() *store.Store { return seam.Open(p.Scene()) }

// eventTypes adds to types those that a file may name for an event.
func (p parts) eventTypes(types value.Types) value.Types {
	for _, t := range p.runtime.EventTypes() {
		if t.Kind() != reflect.Interface {
			types = types.With(t)
		}
	}
	return types.With(reflect.TypeFor[run.DelayedDigest]()).Union(p.store().Registered())
}

// sceneTypes returns the types that the scene knows, with those of the prefabs that
// it holds. It is called between frames.
func (p parts) sceneTypes() value.Types { return p.store().Known().WithBundled(p.store().Roots()) }

// awaitSceneTypes is sceneTypes for a caller that does not hold the loop.
func (p parts) awaitSceneTypes() (types value.Types) {
	_ = p.whileRunning(context.Background(), func() error { // a loop that has stopped needs none
		types = p.sceneTypes()
		return nil
	})
	return types
}

func damaged(err error) error { return fmt.Errorf("%w: %w", ErrDamaged, err) }
