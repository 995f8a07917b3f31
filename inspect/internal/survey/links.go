package survey

import (
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

const (
	maxLinks  = 6000 // that a view holds, of all types and with those of the selected entity
	linkBytes = 32
)

// Links is the links of one type in a [View].
type Links struct {
	Name   string `json:"name"`
	Colour int    `json:"colour"`
	Total  int    `json:"total"`
	Shown  int    `json:"shown"`
	Ends   []byte `json:"ends"` // x and y of each source and then of its target, as little-endian float64
}

// locator finds where any entity is drawn.
type locator struct {
	inner      *store.Store
	layout     *Layout
	positions  []Position // the first that an entity has counts
	components []*store.Component
	x, y       [1]float64
	row        [1]int
}

func (s *Survey) newLocator(inner *store.Store, types []reflect.Type, layout *Layout) *locator {
	l := &locator{inner: inner, layout: layout}
	for p, found := s.locate(types); found; p, found = s.locate(types) {
		l.positions, l.components = append(l.positions, p), append(l.components, inner.Lookup(p.of))
		types = slices.DeleteFunc(types, func(t reflect.Type) bool { return t == p.of })
	}
	return l
}

func (l *locator) find(e ecs.Entity) (x, y float64, found bool) {
	for i, c := range l.components {
		if at := l.inner.Cell(e, c); at != nil {
			l.positions[i].read(l.x[:], l.y[:], column.Column{Type: &c.Type, First: at, Rows: 1}, l.row[:])
			return l.x[0], l.y[0], true
		}
	}
	return l.layout.place(e)
}

// linkTypes lists the types that have links.
func linkTypes(inner *store.Store) []*store.Links {
	return slices.DeleteFunc(slices.Clone(inner.LinkTypes()), func(kind *store.Links) bool { return kind.Len() == 0 })
}

func visibleLinkTypes(inner *store.Store, hide []string) []*store.Links {
	return slices.DeleteFunc(linkTypes(inner), func(kind *store.Links) bool { return slices.Contains(hide, kind.String()) })
}

// appendLink appends the ends of a link on one side of p, whose other end is at x and y.
func appendLink(ends []byte, side store.Side, p point, x, y float64) []byte {
	if side == store.In {
		return appendFloats(ends, x, y, p.x, p.y)
	}
	return appendFloats(ends, p.x, p.y, x, y)
}

// addLinks adds the links of the entities that were sampled or, if those are too
// many, of an even spread of them. A type with few leaves the rest of its share to the others.
func (b *Buffer) addLinks(view *View, r Request, l *locator) {
	left, ends := maxLinks, map[*store.Links][]byte{}
	if view.Selected != nil {
		left -= len(view.Selected.Ends) / linkBytes
	}
	visible := visibleLinkTypes(l.inner, r.Hide)
	slices.SortStableFunc(visible, func(a, b *store.Links) int { return a.Len() - b.Len() })
	if len(visible) > 0 {
		b.shuffle()
	}
	for i, kind := range visible {
		first := len(b.bytes)
		b.takeLinks(l, kind, r.Box, left/(len(visible)-i))
		ends[kind] = b.bytes[first:]
		left -= len(ends[kind]) / linkBytes
	}
	for _, kind := range linkTypes(l.inner) {
		view.Links = append(view.Links, Links{
			Name: kind.String(), Colour: slices.Index(l.inner.LinkTypes(), kind),
			Total: kind.Len(), Shown: len(ends[kind]) / linkBytes, Ends: ends[kind],
		})
	}
}

// shuffle orders the sampled entities by a hash of their ids, with a counting sort.
// So the first are from all over the view, and much the same in the next one.
func (b *Buffer) shuffle() {
	const buckets = 1024
	taken := b.sampling.taken
	var starts [buckets + 1]int32
	for _, p := range taken {
		starts[scatter(int(p.entity.ID()), buckets)+1]++
	}
	for i := range buckets {
		starts[i+1] += starts[i]
	}
	b.order = slices.Grow(b.order[:0], len(taken))[:len(taken)]
	for i, p := range taken {
		next := &starts[scatter(int(p.entity.ID()), buckets)]
		b.order[*next] = int32(i)
		*next++
	}
}

// takeLinks appends up to limit of the links that leave a sampled entity, or reach
// one from outside the box. It gives up when it has looked at a few times as many.
func (b *Buffer) takeLinks(l *locator, kind *store.Links, box *Box, limit int) {
	sides, looks := []store.Side{store.Out}, 3*limit
	if box != nil {
		sides = append(sides, store.In)
	}
	for _, i := range b.order {
		p := b.sampling.taken[i]
		for _, side := range sides {
			for other := range l.inner.Edges(kind, side, p.entity) {
				if limit == 0 || looks == 0 {
					return
				}
				looks--
				if x, y, found := l.find(other); found && (side == store.Out || !box.contains(x, y)) {
					b.bytes = appendLink(b.bytes, side, p, x, y)
					limit--
				}
			}
		}
	}
}
