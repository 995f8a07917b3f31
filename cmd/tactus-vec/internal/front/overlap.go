package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// A block's stores come last, so no row of it may use what another row of it writes.

// span is some of the bytes in an element of a slice.
type span struct {
	slice    string
	from, to int
}

func (s span) meets(other span) bool { return s.from < other.to && other.from < s.to }

// use is one access to memory outside the kernel. One with no bytes only names its slice.
type use struct {
	span
	elem     types.Type // of the slice or the pointer; the first use of each has it
	column   *column    // nil if the index is not the row's
	constant int        // by which the index is past the column's
	chosen   *ir.Value  // the index of a lookup
	varies   bool       // the index is not the same for all rows
	pointer  bool       // the slice is a pointer instead
	number   string     // the Go expression, if Go reads a number
	kind     kind       // of that

	write   bool
	tally   bool
	always  bool // every row comes here
	checked bool // a row bails if the index is one that is written

	// What is read is a value of the kernel, or a variable of the setup. Nothing may need it.
	value *ir.Value
	name  string
}

func (p field) use(size int, loaded *ir.Value) use {
	col, each := p.column, sizeOf(p.column.elem)
	from := p.mem.Offset % each
	return use{span: span{col.slice, from, from + size}, elem: col.elem, column: col, constant: p.mem.Row*col.step + p.mem.Offset/each, value: loaded}
}

func (p lookup) span(size int) span { return span{p.slice, p.offset, p.offset + p.spread + size} }

// sameIndex reports whether two uses of a column are of one element.
func (u use) sameIndex(other use) bool {
	return u.column != nil && other.column != nil && u.column.offset == other.column.offset && u.constant == other.constant
}

// interleaved reports whether both uses leave out elements between their rows, so that each may take the other's gaps.
func (u use) interleaved(other use) bool {
	return u.column != nil && other.column != nil && u.column.step > 1 && u.column.step == other.column.step
}

// clashes reports whether other may be of what the write u changes for another row of the block.
func (u use) clashes(other use) bool {
	switch {
	case other.slice != u.slice || !other.meets(u.span) || other.sameIndex(u) || other.checked || other.tally && u.tally:
		return false
	case other.interleaved(u): // if the terms differ, Go finds out
		return other.column.offset == u.column.offset && (other.constant-u.constant)%u.column.step == 0
	}
	return true
}

// use notes an access, unless the policy refuses it.
func (c *compiler) use(at ast.Node, u use) {
	for _, home := range c.policy.only[u.slice] {
		switch col := home.column; {
		case !home.clashes(u) && (!u.write || u.tally || u.sameIndex(home) || u.interleaved(home)):
		case u.chosen != nil && !u.write && col.step > 1 && col.offset == offset{scale: 1}:
			// On a checkerboard, a neighbour whose index wraps is still of the other colour.
			distance := c.b.Op(ir.Sub, ir.I32, u.chosen, c.b.Op(ir.Add, ir.I32, c.row, c.b.Int(ir.I32, uint64(home.constant))))
			rest := c.divide(token.REM, scalar{v: distance, kind: int32Kind}, c.convert(c.constantInt(col.step), int32Kind))
			c.panicsIf(c.b.Op(ir.Eq, ir.I32, rest.v, c.b.Zero()))
			u.checked = true
		default:
			c.fail(at, "read from one slice, or one field, and write to another", "%s is written by the loop, and used here at another index", u.slice)
		}
	}
	if c.policy.readOnly[u.slice] != nil && u.write {
		c.fail(at, toRare, "%s is written here, and read at other indexes", u.slice)
	}
	u.always = c.state.mask.IsOnes()
	c.uses = append(c.uses, u)
}

// dropUnread forgets the reads that nothing needs, such as most of those that copy a row, and the writes that change nothing.
func (c *compiler) dropUnread() {
	live, stored := map[*ir.Value]bool{}, map[ir.Mem]bool{}
	for _, v := range c.body.Values() {
		live[v] = true
		stored[v.Mem] = stored[v.Mem] || v.Op == ir.Store
	}
	_, named := c.needed()
	for i, u := range c.uses {
		unread := u.value != nil && !live[u.value] || u.name != "" && !named[u.name]
		if unread || u.write && !u.tally && !stored[u.mem()] {
			c.uses[i].span, c.uses[i].write, c.uses[i].number = span{slice: u.slice}, false, ""
		}
	}
}

// mem returns where a use of a column is.
func (u use) mem() ir.Mem {
	col := u.column
	row := col.row(u.constant)
	return ir.Mem{Cursor: col.cursor, Row: row, Offset: (u.constant-row*col.step)*sizeOf(col.elem) + u.from, Size: u.to - u.from}
}

func (c *compiler) where(keep func(use) bool) []use {
	return slices.DeleteFunc(slices.Clone(c.uses), func(u use) bool { return !keep(u) })
}

// conflicts returns the slices in which a write clashes with another use, each with
// the writes at the index that is most likely to be the main path's.
func (c *compiler) conflicts() map[string][]use {
	found := map[string][]use{}
	for _, slice := range c.Writes {
		writes := c.where(func(u use) bool { return u.slice == slice && u.write && !u.tally })
		if !slices.ContainsFunc(writes, func(w use) bool { return slices.ContainsFunc(c.uses, w.clashes) }) {
			continue
		}
		rank := func(u use) int {
			return slices.Index([]bool{u.always, u.column.offset.terms == "" && u.constant == 0, true}, true)
		}
		home := slices.MinFunc(writes, func(a, b use) int { return rank(a) - rank(b) })
		found[slice] = slices.DeleteFunc(writes, func(w use) bool { return !w.sameIndex(home) })
	}
	return found
}

// checkSlices keeps the kernel to the rows that all columns have, and from running
// if what it writes overlaps anything else that it uses.
func (c *compiler) checkSlices() {
	var columns []*column
	for _, u := range c.uses {
		if u.column != nil && !slices.Contains(columns, u.column) {
			columns = append(columns, u.column)
			c.boundColumn(u.column)
		}
	}
	var done []string
	for _, w := range c.uses {
		if w.write && w.tally && slices.ContainsFunc(c.uses, w.clashes) {
			c.deny(w.slice, "let each row write only itself, and read what it needs from the others", "%s is added to at any index, and is also read or written", w.slice)
		}
		if w.write {
			c.checkGaps(w)
		}
		if w.write && !slices.Contains(done, w.slice) {
			done = append(done, w.slice)
			c.checkOthers(w.slice, done)
		}
	}
}

// checkGaps has Go test that the other columns of w's slice stay clear of it.
func (c *compiler) checkGaps(w use) {
	for _, u := range c.uses {
		if u.slice == w.slice && u.meets(w.span) && u.interleaved(w) && u.column != w.column {
			distance := offset{terms: u.column.offset.terms + w.column.offset.times(-1).terms, constant: u.constant - w.constant}
			c.require(fmt.Sprintf("%s(%s, %d)", c.names.Twin("Apart"), distance.at("0"), w.column.step))
		}
	}
}

// checkOthers has Go test that nothing else lies in a slice that is written. Those that are done have been tested against it.
func (c *compiler) checkOthers(slice string, done []string) {
	own := c.where(func(u use) bool { return u.slice == slice })
	for _, u := range c.uses {
		switch {
		case u.elem == nil || slices.Contains(done, u.slice):
		case u.pointer:
			if contains(own[0].elem, u.elem) {
				c.unless("Holds", slice, u.slice)
			}
		case alike(own[0].elem, u.elem) && !c.share(own, u.slice):
			c.unless("Askew", slice, u.slice)
		default:
			c.unless("Overlap", slice, u.slice)
		}
	}
}

// share reports whether any of some uses has bytes that one of another slice has, and one of the two writes them.
func (c *compiler) share(own []use, other string) bool {
	return slices.ContainsFunc(c.uses, func(u use) bool {
		return u.slice == other && slices.ContainsFunc(own, func(w use) bool { return (w.write || u.write) && w.meets(u.span) })
	})
}
