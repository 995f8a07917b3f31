package run

import "slices"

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
	t := r.stepTime(r.Fixed)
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
