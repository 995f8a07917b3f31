package run

import "reflect"

// Branch is what a run keeps of its own when it loads a checkpoint, beside its seed.
// The zero Branch keeps nothing.
type Branch struct {
	Params reflect.Type // of the resource that stays, if the scene has one
	// Changed, unless it is nil, is called after each Load whose file has another value
	// of that resource than the one which stayed. It is called while the loop is held.
	Changed func()
}

// BranchOnLoad has each later Load act as replay.Branch does. Call it before Start.
func (r *Runtime) BranchOnLoad(params reflect.Type, changed func()) {
	r.branches, r.Branch = true, Branch{params, changed}
}
