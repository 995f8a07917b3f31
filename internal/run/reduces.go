package run

import (
	"slices"

	"github.com/tactus/tactus/internal/exec"
)

// WithCurrentReduces calls look while the result of every Reduce is that of the present step, and
// then puts the results back. Which Reduces ran in the last step is part of the run,
// so a look is the same after a restore.
func (r *Runtime) WithCurrentReduces(look func()) {
	if len(r.reduces) == 0 {
		look()
		return
	}
	defer func() {
		for _, s := range slices.Backward(r.reduces) {
			s.Rows.Reducer.PutBack(r.Store)
		}
	}()
	var t exec.Time
	r.setStepTime(&t)
	t.Replaying = false
	for _, s := range r.reduces {
		setInLastStep := func(other *System) bool {
			return other.reduced && other.Rows.Reducer.Result() == s.Rows.Reducer.Result()
		}
		if !slices.ContainsFunc(r.reduces, setInLastStep) {
			r.Exec.ReduceAside(s.Rows, &t)
		}
	}
	look()
}
