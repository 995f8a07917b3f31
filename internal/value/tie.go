package value

import (
	"cmp"
	"slices"
	"sort"
)

// Tie says that a reference in one graph, the guest, leads into another, the
// host. It holds no address, so it can be stored, and made again in a later host.
// Recordings name its fields.
type Tie struct {
	From []int // the route to the reference, from the guest's root
	Root int   // which of the host's roots To begins at
	To   []int // the route to what is referred to, or to a reference to the same map
}

// Ties returns the ties of guest to a host. It asks for the host only if guest has
// references, and then visits the roots whose types could share memory with those.
func Ties(guest Run, host func() []Run) []Tie {
	var wanted []Run // what guest refers to, by address
	(&explorer{visit: func(p place) bool { wanted = append(wanted, p.Run); return true }}).explore(guest, 0)
	if len(wanted) == 0 {
		return nil
	}
	slices.SortFunc(wanted, func(a, b Run) int { return cmp.Compare(a.first.number(), b.first.number()) })
	wanted = slices.Compact(wanted)

	// Routes are made only for the outermost references, as a long list would
	// have a long one for each of its nodes.
	found := map[Run]place{}
	match := func(p place) bool {
		i := sort.Search(len(wanted), func(i int) bool { return wanted[i].first.number() >= p.first.number() })
		for ; i < len(wanted) && wanted[i].first.number() < p.end(); i++ {
			if _, done := found[wanted[i]]; !done && p.contains(wanted[i]) {
				found[wanted[i]] = p
			}
		}
		return true
	}
	e := explorer{visit: match}
	leads := leadsToAny(wanted)
	for i, r := range host() {
		match(place{Run: r, root: i})
		if leads(r.plan) {
			e.explore(r, i)
		}
	}

	var ties []Tie
	(&explorer{visit: func(p place) bool {
		there, ok := found[p.Run]
		if !ok {
			return true
		}
		if to, ok := there.routeTo(p.Run); ok {
			ties = append(ties, Tie{p.linkRoute(), there.root, to})
		}
		return false
	}}).explore(guest, 0)
	return ties
}

// leadsToAny returns a func that tells from a type whether one of the runs can
// lie behind its links.
func leadsToAny(runs []Run) func(*plan) bool {
	wanted, answers := map[*plan]bool{}, map[*plan]bool{}
	for _, r := range runs {
		wanted[r.flattened().plan] = true
	}
	var search func(p *plan, seen map[*plan]bool) bool
	search = func(p *plan, seen map[*plan]bool) bool {
		if p == nil || seen[p] {
			return false
		}
		seen[p] = true
		for w := range wanted {
			if w.kind == p.kind && sameLayout(w, p) {
				return true
			}
		}
		return p.kind == kindInterface || search(p.key, seen) || search(p.elem, seen) ||
			slices.ContainsFunc(p.fields, func(f field) bool { return search(f.plan, seen) })
	}
	return func(root *plan) bool {
		if _, known := answers[root]; !known {
			seen := map[*plan]bool{}
			answers[root] = slices.ContainsFunc(root.links, func(l link) bool { return search(l.plan, seen) })
		}
		return answers[root]
	}
}

// CopyTied is [Copy] of guest, but the references that ties name lead into host.
// One whose tie leads to no values equal to its own is copied like any other.
func CopyTied(dst, guest Run, host []Run, ties []Tie) error {
	tied := map[Run]addr{}
	for _, tie := range ties {
		if tie.Root < 0 || tie.Root >= len(host) {
			continue
		}
		from, to := guest.follow(tie.From), host[tie.Root].follow(tie.To)
		switch p := from.plan; {
		case from.n == 0 || to.n == 0:
		case p.kind == kindMap && to.plan == p && Equal(from.Cut(0, 1), to.Cut(0, 1)):
			tied[p.wholeMap(*as[addr](from.first))] = *as[addr](to.first)
		case p.kind == kindPointer || p.kind == kindSlice:
			target := p.target(from.first)
			flat := target.flattened()
			if !target.first.isNil() && sameLayout(flat.plan, to.plan) && flat.n <= to.n && Equal(flat, Run{flat.plan, to.first, flat.n}) {
				tied[target] = to.first
			}
		}
	}
	_, err := CopyOptions{tied: tied}.Copy([]Run{dst}, []Run{guest}, AnyType)
	return err
}

// place is a run, or a whole map, and how it was reached.
type place struct {
	Run
	root int
	up   *place // which holds link; nil for a root
	link Run    // the reference, interface or map that leads here
	part int
}

func (p *place) end() uintptr {
	if p.n < 0 {
		return p.first.number() + 1
	}
	return p.first.number() + uintptr(p.Bytes())
}

// linkRoute returns the route to p's link.
func (p *place) linkRoute() []int {
	var way []*place
	for ; p.up != nil; p = p.up {
		way = append(way, p)
	}
	var route []int
	for _, p := range slices.Backward(way) {
		route, _ = appendRoute(route, p.up.Run, p.link) // a link is always a field or an element
		route = append(route, p.part)
	}
	return route[:len(route)-1]
}

// contains reports whether r, which begins inside p, ends there too.
func (p *place) contains(r Run) bool {
	if p.n < 0 || r.n < 0 {
		return p.Run == r
	}
	return r.first.number()+uintptr(r.Bytes()) <= p.end()
}

// routeTo returns the To of a tie to r, which p contains.
func (p *place) routeTo(r Run) ([]int, bool) {
	switch {
	case p.n < 0:
		return p.linkRoute(), true
	case p.up == nil:
		return appendRoute(nil, p.Run, r.flattened())
	}
	return appendRoute(append(p.linkRoute(), p.part), p.Run, r.flattened())
}

// explorer visits what each reference of a graph leads to, in an order that
// depends on the values alone.
type explorer struct {
	visit   func(place) (further bool)
	seen    runSet
	waiting queue[*place]
}

func (e *explorer) explore(root Run, number int) {
	for up, ok := (&place{Run: root, root: number}), true; ok; up, ok = e.waiting.pop() {
		up.links(nil, func(c cells) {
			for i := range c.n {
				e.enter(place{root: number, up: up, link: Run{c.plan, c.at(i), 1}, part: 1})
			}
		})
	}
}

// enter fills in the run that a link leads to, and visits it.
func (e *explorer) enter(here place) {
	switch p, a := here.link.plan, here.link.first; p.kind {
	case kindPointer, kindSlice:
		here.Run = p.target(a)
		if !here.first.isNil() && here.Bytes() > 0 && e.visit(here) && here.plan.linked && e.seen.add(here.Run) {
			e.descend(here)
		}
	case kindMap:
		m := *as[addr](a)
		if m.isNil() {
			return
		}
		here.Run = p.wholeMap(m)
		if e.visit(here) && (p.key.linked || p.elem.linked) && e.seen.add(here.Run) {
			keys, elems := p.sortedEntries(m)
			e.descend(place{keys, here.root, here.up, here.link, 1})
			e.descend(place{elems, here.root, here.up, here.link, 2})
		}
	case kindInterface:
		if held := p.held(a); held != nil && held.linked {
			here.Run = p.unbox(a, held)
			e.descend(here)
		}
	}
}

func (e *explorer) descend(p place) { e.waiting.push(&p) }
