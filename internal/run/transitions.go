package run

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// warnedOrders has the warnings that the runs of sweeps have given, so that a sweep gives each once.
var warnedOrders sync.Map

// warnOfStateOrder logs one warning if systems of a state are in an order that is
// seldom meant: the old state is cleaned up after the new one has been set up, or a
// state's systems run a turn ahead of its set-up.
func (r *Runtime) warnOfStateOrder() {
	var mends []string
	for _, systems := range r.schedule {
		for at, enter := range systems {
			if enter.Kind != Transition || !enter.Enter {
				continue
			}
			for _, s := range systems[:at] {
				if slices.ContainsFunc(s.Gates, enter.Gate.is) {
					mends = append(mends, fmt.Sprintf("system %q runs in %s before its OnEnter %q: give it phases.After(%[3]q)", s.Name, enter.Gate.Label, enter.Name))
				}
			}
			for _, s := range systems[at+1:] {
				if s.Kind == Transition && !s.Enter && s.Gate.Resource == enter.Gate.Resource && !s.Gate.is(enter.Gate) {
					mends = append(mends, fmt.Sprintf("the OnExit %q of %s runs after the OnEnter %q of %s: give it phases.Before(%[3]q)", s.Name, s.Gate.Label, enter.Name, enter.Gate.Label))
				}
			}
		}
	}
	if len(mends) > maxNames {
		mends = append(mends[:maxNames], fmt.Sprintf("and %d more", len(mends)-maxNames))
	}
	message := strings.Join(mends, "; ")
	if r.branches { // as only the runs of a sweep do
		if _, given := warnedOrders.LoadOrStore(message, nil); given {
			return
		}
	}
	if message != "" {
		slog.Warn("phases: " + message)
	}
}
