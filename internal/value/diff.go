package value

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Difference is the first place where two runs differ.
type Difference struct {
	Row  int
	Path string // from the row down, such as Items[2].Name; empty for the row itself
	A, B string // the two values, for people
}

// Diff compares two runs of one type and length, which [Hash] has accepted. It
// does not compare which references are shared. It returns nil if they are equal.
func Diff(a, b Run) *Difference {
	d := &differ{seen: map[[2]Run]bool{}, hasher: hasher{types: AnyType}}
	if a.plan.plain && digestPlain(a) == digestPlain(b) {
		return nil
	}
	for row := range a.n {
		d.value(a.plan, a.row(row), b.row(row), nil)
		for p, ok := d.waiting.pop(); ok && d.found == nil; p, ok = d.waiting.pop() {
			d.runs(p.a, p.b, p.indexed, p.path)
		}
		if d.found != nil {
			d.found.Row = row
			return d.found
		}
	}
	return nil
}

type differ struct {
	seen    map[[2]Run]bool
	waiting queue[pair]
	hasher  hasher
	found   *Difference
}

type pair struct {
	a, b    Run
	indexed bool
	path    *path
}

// path is a way down from a row, last step first.
type path struct {
	up   *path
	step string
}

func (p *path) String() string {
	const ends = 8 // of a long path, so many steps are shown at each end
	var steps []string
	for ; p != nil; p = p.up {
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	if hidden := len(steps) - 2*ends; hidden > ends {
		steps = slices.Replace(steps, ends, ends+hidden, fmt.Sprintf(".(%d more)", hidden))
	}
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

func (d *differ) report(at *path, a, b string) {
	if d.found == nil {
		d.found = &Difference{Path: at.String(), A: a, B: b}
	}
}

func (d *differ) runs(a, b Run, indexed bool, at *path) {
	for i := 0; i < a.n && d.found == nil && a.plan.size > 0; i++ {
		switch {
		case a.plan.plain && samePlain(a.plan, a.row(i), b.row(i)):
		case indexed:
			d.value(a.plan, a.row(i), b.row(i), &path{at, "[" + strconv.Itoa(i) + "]"})
		default:
			d.value(a.plan, a.row(i), b.row(i), at)
		}
	}
}

func samePlain(p *plan, a, b addr) bool {
	x, y := Run{p, a, 1}, Run{p, b, 1}
	return bytes.Equal(x.memory(), y.memory()) || bytes.Equal(appendUnified(nil, x), appendUnified(nil, y))
}

func (d *differ) value(p *plan, a, b addr, at *path) {
	if p.plain && samePlain(p, a, b) {
		return
	}
	switch p.kind {
	case kindArray:
		d.runs(Run{p.elem, a, p.length}, Run{p.elem, b, p.length}, true, at)
	case kindStruct:
		a, b = p.inFull(a), p.inFull(b)
		for _, f := range p.fields {
			d.value(f.plan, a.plus(f.offset), b.plus(f.offset), &path{at, "." + f.name})
		}
	case kindPointer, kindSlice:
		if x, y := p.target(a), p.target(b); x.first.isNil() != y.first.isNil() || x.n != y.n {
			d.report(at, p.describe(a), p.describe(b))
		} else if !x.first.isNil() && d.firstVisit(x, y) {
			d.waiting.push(pair{x, y, p.kind == kindSlice, at})
		}
	case kindMap:
		if x, y := *as[addr](a), *as[addr](b); x.isNil() != y.isNil() {
			d.report(at, p.describe(a), p.describe(b))
		} else if d.firstVisit(p.wholeMap(x), p.wholeMap(y)) {
			d.maps(p, x, y, at)
		}
	case kindInterface:
		x, full := p.unboxed(a)
		if y, _ := p.unboxed(b); x.plan != y.plan {
			d.report(at, p.describe(a), p.describe(b))
		} else if full {
			d.waiting.push(pair{x, y, false, at})
		}
	default:
		x, y := Run{p, a, 1}, Run{p, b, 1}
		if d.hasher.sketch(x, x.Cut(0, 0), nil) != d.hasher.sketch(y, y.Cut(0, 0), nil) {
			d.report(at, p.describe(a), p.describe(b))
		}
	}
}

func (d *differ) firstVisit(a, b Run) bool {
	known := len(d.seen)
	d.seen[[2]Run{a, b}] = true
	return len(d.seen) > known
}

func (d *differ) maps(p *plan, a, b addr, at *path) {
	keysA, elemsA := p.entries(a)
	keysB, elemsB := p.entries(b)
	x, y := d.hasher.order(keysA, elemsA, nil), d.hasher.order(keysB, elemsB, nil)
	under := func(keys Run, e entry) *path { return &path{at, "[" + p.key.describe(keys.row(e.index)) + "]"} }
	for ; len(x) > 0 || len(y) > 0; x, y = x[1:], y[1:] {
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].key < y[0].key:
			d.report(under(keysA, x[0]), p.elem.describe(elemsA.row(x[0].index)), absent)
			return
		case len(x) == 0 || x[0].key != y[0].key:
			d.report(under(keysB, y[0]), absent, p.elem.describe(elemsB.row(y[0].index)))
			return
		}
		i, j, here := x[0].index, y[0].index, under(keysA, x[0])
		d.waiting.push(pair{keysA.Cut(i, i+1), keysB.Cut(j, j+1), false, here})
		d.waiting.push(pair{elemsA.Cut(i, i+1), elemsB.Cut(j, j+1), false, here})
	}
}

// absent stands for a value that only the other side has.
const absent = "nothing"

// describe prints a value briefly. It follows no reference that might be a cycle.
func (p *plan) describe(a addr) string {
	const longest = 200
	v := p.at(a)
	switch p.kind {
	case kindPointer, kindSlice, kindMap, kindInterface:
		if v.IsNil() {
			return "nil"
		}
	}
	var text string
	switch {
	case p.kind == kindInterface:
		box, _ := p.unboxed(a)
		return fmt.Sprintf("%v(%s)", box.plan.typ, box.plan.describe(box.first))
	case p.kind == kindString:
		text = strconv.Quote(v.String())
	case p.kind.isOwn() && v.Addr().Type().Implements(reflect.TypeFor[fmt.Stringer]()):
		text = fmt.Sprint(v.Addr())
	case p.kind == kindPointer && !p.endless:
		text = "&" + p.elem.describe(*as[addr](a))
	case !p.endless:
		text = fmt.Sprintf("%+v", v)
	default:
		text = "a " + p.typ.String()
	}
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	if p.kind == kindSlice || p.kind == kindMap {
		text += fmt.Sprintf(" (length %d)", v.Len())
	}
	return text
}
