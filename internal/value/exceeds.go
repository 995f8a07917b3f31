package value

// Exceeds reports whether the runs, with all that they refer to, take more than
// limit bytes. It copies nothing that is larger, and stops as soon as it knows.
// Strings, which copies share, and types that encode themselves count only by their own size.
func Exceeds(runs []Run, limit int) bool {
	g := gauge{left: limit}
	for _, r := range runs {
		g.add(r)
	}
	for t, ok := g.waiting.pop(); ok && g.left >= 0; t, ok = g.waiting.pop() {
		t.links(nil, g.visit)
	}
	return g.left < 0
}

// gauge takes the bytes of a graph from a budget.
type gauge struct {
	left    int
	seen    runSet
	waiting queue[Run]
}

func (g *gauge) add(r Run) {
	g.left -= r.Bytes()
	if r.plan.linked {
		g.waiting.push(r)
	}
}

func (g *gauge) visit(c cells) {
	for i := 0; i < c.n && g.left >= 0; i++ {
		switch p, at := c.plan, c.at(i); p.kind {
		case kindPointer, kindSlice:
			if r := p.target(at); !p.ofProcess() && !r.first.isNil() && g.seen.add(r) {
				g.add(r)
			}
		case kindMap:
			g.addMap(p, *as[addr](at))
		case kindInterface:
			if held := p.held(at); held != nil {
				g.add(p.unbox(at, held))
			}
		}
	}
}

func (g *gauge) addMap(p *plan, m addr) {
	if m.isNil() || !g.seen.add(p.wholeMap(m)) {
		return
	}
	if bytes := p.at(addrOf(&m)).Len() * (p.key.size + p.elem.size); bytes > g.left {
		g.left -= bytes
		return
	}
	keys, elems := p.entries(m)
	g.add(keys)
	g.add(elems)
}
