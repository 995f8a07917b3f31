// Package front turns a loop over rows into a kernel. It runs the loop's body on
// symbols: both arms of each branch are taken, under masks, and calls are inlined.
// What is the same for all rows is left to Go, which passes it to the kernel.
package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// Plan is the vector form of one loop, and what Go must do to call it.
type Plan struct {
	Loop   ast.Stmt
	Kernel *ir.Kernel // nil if the scalar form must do all rows; the one Rare then says why

	// Setup is Go statements that compute the kernel's arguments. They read the
	// variable "at", the first row, and lower "to", the end of the rows. If the
	// kernel must not run they break, after setting "resume" if it may run later.
	Setup []string

	// Finish is Go statements that add to the totals what the kernel has made of the
	// "done" rows that it did. Scratch declares where it leaves that.
	Finish, Scratch []string

	Stride int    // from the index of one row to that of the next
	Most   int    // rows in a call
	Work   string // a Go expression for the work of a block

	Inlined   []*source.Func
	Types     []types.Type   // whose layout the kernel depends on
	Members   []Member       // that were selected
	Variables []*types.Var   // of other packages, that Setup reads
	Objects   []types.Object // the variables and fields that Setup reads
	Rare      []Rare
	Writes    []string // the slices whose rows the kernel writes
	Totals    []string // the variables and tables that it adds to
}

// Idle reports whether the kernel does nothing but look for rows that take a rare branch.
func (p *Plan) Idle() bool { return len(p.Writes)+len(p.Totals) == 0 }

// Member is a field or a method, and the path to it in a type.
type Member struct {
	Of     types.Type
	Object types.Object
	Path   []int
}

// Rare is a place from which the scalar form takes over.
type Rare struct {
	Pos    token.Pos
	Reason string
	Remedy string
	Common bool // it is probably not meant to be rare
}

// compiler is the state of one attempt at one loop.
type compiler struct {
	*Plan
	pkg   *source.Package
	fn    *source.Func
	names *source.Names
	b     *ir.Builder

	progress
	rows    *ir.Loop
	row     *ir.Value // the index of each lane's row, as I32
	cells   []*cell
	columns map[string]*column
	params  map[string]*ir.Param
	temps   map[string]string // the names of Go variables, by their expressions
	policy  policy
	last    *problem // the latest that was made rare
	work    int

	inside  map[string]span // for Go expressions that are part of an element of a slice
	private map[string]bool // the Go expressions for what no pointer can point to
	totals  []*total
	found   []string // the variables outside the loop that it turns out to write
	fueled  map[*ir.Loop]bool
}

// progress is all that is undone when a statement turns out not to compile.
type progress struct {
	frame   *frame
	state   *state // nil where no row arrives
	body    *ir.Body
	steps   []ir.Step
	targets []*target
	real    *realLoop // the innermost inner loop that is not unrolled
	arms    int       // how many branches enclose this place
	setup   []line
	uses    []use
	rare    []*rareProblem
	early   []early
	tallies []tally
	fuel    *ir.Value // the work that this call has done in inner loops, as I32
}

type rareProblem struct {
	*problem
	suspect bool // it looks like the main path, though a continue comes before it
}

// try runs f. If f raises a problem, try undoes all but its changes to variables, and returns it.
func (c *compiler) try(f func()) (p *problem) {
	saved, objects, inlined, arrivals := c.progress, c.Objects, c.Inlined, make([]int, len(c.targets))
	for i, t := range c.targets {
		arrivals[i] = len(t.arrivals)
	}
	defer func() {
		r := recover()
		if r == nil {
			return
		}
		var ok bool
		p, ok = r.(*problem)
		if !ok {
			panic(r)
		}
		c.progress, c.Objects, c.Inlined = saved, objects, inlined
		for i, t := range c.targets {
			t.arrivals = t.arrivals[:arrivals[i]]
		}
	}()
	f()
	return nil
}

// attempt runs f, and if that is outside the subset, leaves the rows that come
// here to the scalar form.
func (c *compiler) attempt(at ast.Node, f func()) {
	mask := c.state.mask
	p := c.try(f)
	if p == nil {
		return
	}
	if mask.IsOnes() {
		panic(p)
	}
	c.bail(mask)
	c.state, c.last = nil, p
	c.rare = append(c.rare, &rareProblem{p, c.arms == 0 && !c.frame.added() && (p.arithmetic || setsField(at))})
}

func setsField(n ast.Node) bool {
	s, ok := n.(*ast.AssignStmt)
	if !ok {
		return false
	}
	_, plain := s.Lhs[0].(*ast.Ident)
	return !plain
}

func (c *compiler) bail(mask *ir.Value) {
	step := ir.Step{Effect: c.b.Op(ir.Bail, ir.Bits, mask)}
	if !slices.Contains(c.steps, step) {
		c.steps = append(c.steps, step)
	}
}

// panicsIf leaves a block to the scalar form if one of its rows would panic.
func (c *compiler) panicsIf(condition *ir.Value) { c.bail(c.b.And(c.state.mask, condition)) }
