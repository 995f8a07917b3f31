package front

import (
	"go/ast"
	"maps"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// What a loop writes is known only once it has been compiled, and decides how what it
// reads must be. So it is compiled several times, each under a policy from the last.

// policy is what an attempt takes as given.
type policy struct {
	totals map[string]bool   // the variables outside the loop that it writes
	denied map[string]advice // those, and the tables, whose writing is outside the subset after all
	alone  bool              // all writing of either is

	// For slices that are written, and used at several indexes:
	only     map[string][]use // what clashes with these writes is outside the subset
	readOnly map[string][]use // writing is
}

// advice is what is wrong, and what to do.
type advice struct{ what, remedy string }

// attempts compiles one loop.
type attempts struct {
	pkg   *source.Package
	fn    *source.Func
	names *source.Names
	loop  ast.Stmt
	temps map[string]string
}

func compileLoop(pkg *source.Package, fn *source.Func, names *source.Names, loop ast.Stmt) (*Plan, error) {
	a := attempts{pkg, fn, names, loop, map[string]string{}}
	plan, err := a.settleSlices(policy{})
	if err == nil {
		return plan, nil
	}
	if plan, other := a.settleSlices(policy{alone: true}); other == nil { // the totals may all be in rare branches
		return plan, nil
	}
	return nil, err
}

// settleSlices first learns which slices are written. If the same fields of one are also
// used at another index, either those uses or the writes must be in rare branches.
func (a attempts) settleSlices(p policy) (*Plan, error) {
	c, err := a.settleTotals(p)
	if err != nil {
		return nil, err
	}
	conflicts := c.conflicts()
	if len(conflicts) == 0 {
		return c.Plan, nil
	}
	c, err = a.settleTotals(policy{alone: p.alone, only: conflicts})
	if err != nil {
		var other error
		c, other = a.settleTotals(policy{alone: p.alone, readOnly: conflicts})
		if other != nil {
			return nil, err
		}
	}
	for _, slice := range c.Writes {
		if c.conflicts()[slice] != nil {
			c.giveUp(scalarOnly{a.loop.Pos(), slice + " is written, and used at another index"})
		}
	}
	return c.Plan, nil
}

// settleTotals compiles until the policy has all the totals that the loop can keep, and no others.
func (a attempts) settleTotals(p policy) (*compiler, error) {
	p.totals, p.denied = map[string]bool{}, map[string]advice{}
	for {
		denied := len(p.denied)
		c, err := a.try(p)
		for _, expr := range c.found {
			p.totals[expr] = true
		}
		maps.DeleteFunc(p.totals, func(expr string, _ bool) bool { return p.denied[expr] != advice{} })
		if len(c.found) == 0 && len(p.denied) == denied {
			return c, err
		}
	}
}

// again ends an attempt whose policy has turned out wrong.
type again struct{}

func (a attempts) try(p policy) (c *compiler, err error) {
	c = &compiler{
		Plan: &Plan{Loop: a.loop}, pkg: a.pkg, fn: a.fn, names: a.names, b: &ir.Builder{}, policy: p, temps: a.temps,
		columns: map[string]*column{}, params: map[string]*ir.Param{},
		inside: map[string]span{}, private: map[string]bool{}, fueled: map[*ir.Loop]bool{},
	}
	defer func() {
		switch r := recover().(type) {
		case nil, again:
		case scalarOnly:
			c.giveUp(r)
		case *problem:
			err = a.pkg.Errorf(r.pos, "%s: %s; %s", a.fn.Title(), r.what, r.remedy)
		case fatal:
			err = r.error
		default:
			panic(r)
		}
	}()
	c.rowLoop()
	return c, nil
}

func (c *compiler) giveUp(why scalarOnly) {
	c.Plan = &Plan{Loop: c.Loop, Rare: []Rare{{Pos: why.pos, Reason: why.reason}}}
}
