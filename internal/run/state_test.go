package run_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
)

// begun returns a loop with two readers of int, "step" in FixedUpdate and "frame", and a transition beside each.
func begun() *run.Loop {
	l := &run.Loop{Runtime: run.New(nil, nil)}
	for name, phase := range map[string]run.Phase{"step": run.FixedUpdate, "frame": run.Update} {
		l.Runtime.Add(phase, name, run.ReaderOf(func(int) error { return nil }, nil), run.Options{Every: 1})
		l.Runtime.Add(phase, "enter "+name, run.Body{Kind: run.Transition, Gate: run.Gate{Resource: reflect.TypeFor[int]()}}, run.Options{Every: 1})
	}
	st := new(store.Store)
	st.Init(store.Markers{})
	if err := l.Runtime.Start(st); err != nil {
		panic(err)
	}
	return l
}

// fullState has something in each field.
func fullState() run.State {
	return run.State{
		SystemState: run.SystemState{
			Progress: run.Progress{Step: 5, Elapsed: time.Second, Updates: 2, LateUpdates: 2},
			Seed:     7, Off: []string{"frame"}, InState: []string{"enter frame", "enter step"},
			Unread:  []run.Unread{{Reader: "frame", Events: []any{1}}, {Reader: "step", Fixed: true, Events: []any{2, 3}}},
			Delayed: []run.Delayed{{Step: 5, Event: 4}, {Step: 9, Event: 5}},
		},
		Clock: run.Clock{Fixed: time.Second, MaxSteps: 2, Scale: 1, Alpha: 0.5, Offered: 3, Pending: 3},
		Inbox: []any{6},
	}
}

func noScene() error { return nil }

func TestWhatIsInstalledIsWhatIsCaptured(t *testing.T) {
	l, other := begun(), begun()
	require.NoError(t, l.Install(fullState(), noScene))
	var snap run.Snapshot
	require.NoError(t, l.Capture(&snap))
	require.NoError(t, other.Restore(&snap))
	assert.Equal(t, fullState(), other.State())
}

func TestAStateThatNoRunCanHaveChangesNothing(t *testing.T) {
	for want, spoil := range map[string]func(s *run.State){
		"ledger":             func(s *run.State) { s.Clock.Pending++ },
		"time scale":         func(s *run.State) { s.Clock.Scale = math.NaN() },
		`named "gone"`:       func(s *run.State) { s.Off = []string{"gone"} },
		"1 events wait":      func(s *run.State) { s.Unread[0].Reader = "gone" },
		"does not read that": func(s *run.State) { s.Unread[0].Events[0] = "text" },
		"for step 4":         func(s *run.State) { s.Delayed[0].Step = 4 },
		"general error":      func(*run.State) {},
	} {
		l, state := begun(), fullState()
		before := l.State()
		spoil(&state)
		assert.ErrorContains(t, l.Install(state, func() error { return assert.AnError }), want)
		assert.Equal(t, before, l.State())
	}
}

func TestARollBackLeavesTheOtherPhasesAlone(t *testing.T) {
	l := begun()
	require.NoError(t, l.Install(fullState(), noScene))
	l.Runtime.RollBack(run.SystemState{Progress: run.Progress{Step: 1}})
	assert.Equal(t, run.SystemState{
		Progress: run.Progress{Step: 1, Updates: 2, LateUpdates: 2},
		InState:  []string{"enter frame"}, Unread: fullState().Unread[:1],
	}, l.Runtime.State())
}
