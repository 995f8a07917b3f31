package survey

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/store"
)

const (
	maxSelectedLinks = maxLinks / 2 // that are drawn
	maxNeighbours    = 10_000
	maxLinkNodes     = 16 // of the value of one link
)

// Selected is the selected entity and its neighbours, whether or not they were sampled.
type Selected struct {
	ID       string   `json:"id"`
	Position []string `json:"position"`
	Ends     []byte   `json:"ends"`   // of its links, as in Links
	Links    int      `json:"links"`  // how many it has that are not hidden; Ends may have fewer
	Layers   []Layer  `json:"layers"` // it, and the entities at the other ends
}

// locateSelected describes the selected entity, and moves the box if that follows it.
func (r *Request) locateSelected(l *locator, tables []placed, colours *spread) *Selected {
	if !l.inner.Alive(r.Selected) {
		return nil
	}
	x, y, found := l.find(r.Selected)
	if !found {
		return nil
	}
	if b := r.Box; r.Follow && b != nil && isFinite(x) && isFinite(y) {
		dx, dy := b.Right/2-b.Left/2, b.Top/2-b.Bottom/2
		r.Box = &Box{x - dx, y - dy, x + dx, y + dy}
	}
	selected := &Selected{ID: fields.FormatEntity(r.Selected), Position: []string{fmt.Sprint(x), fmt.Sprint(y)}}
	near := selected.addLinks(l, point{r.Selected, x, y}, r.Hide)
	selected.Layers = l.layersOf(near, tables, colours)
	return selected
}

// addLinks adds the links to and from p, and returns p and its neighbours.
func (s *Selected) addLinks(l *locator, p point, hide []string) []point {
	near, seen := []point{p}, map[ecs.Entity]bool{p.entity: true}
	for _, kind := range visibleLinkTypes(l.inner, hide) {
		for _, side := range []store.Side{store.Out, store.In} {
			for other := range l.inner.Edges(kind, side, p.entity) {
				s.Links++
				if len(near) > maxNeighbours {
					continue
				}
				x, y, found := l.find(other)
				if found && len(s.Ends) < maxSelectedLinks*linkBytes {
					s.Ends = appendLink(s.Ends, side, p, x, y)
				}
				if found && !seen[other] {
					near, seen[other] = append(near, point{other, x, y}), true
				}
			}
		}
	}
	return near
}

// layersOf sorts points into a layer for each of their tables.
func (l *locator) layersOf(points []point, tables []placed, colours *spread) []Layer {
	layers := make([]Layer, len(tables))
	for i := range tables {
		layers[i] = tables[i].layer()
	}
	for _, p := range points {
		types := l.inner.Components(p.entity)
		i := slices.IndexFunc(tables, func(t placed) bool { return slices.Equal(t.types, types) })
		if i < 0 {
			continue
		}
		layers[i].Points = p.append(layers[i].Points)
		if t := &tables[i]; t.number != nil {
			c := l.inner.Lookup(types[t.numberAt])
			colours.read(l.x[:], source{t.number, column.Column{Type: &c.Type, First: l.inner.Cell(p.entity, c), Rows: 1}}, l.row[:])
			layers[i].Values = appendFloats(layers[i].Values, l.x[0])
		}
	}
	return slices.DeleteFunc(layers, func(layer Layer) bool { return len(layer.Points) == 0 })
}

// LinkList is the links of one type that leave an entity, or those that reach it.
type LinkList struct {
	Name     string `json:"name"`
	Incoming bool   `json:"incoming"`
	Total    int    `json:"total"`
	Links    []Link `json:"links"` // the first, in the order they were made
}

// Link is one link of an entity.
type Link struct {
	Other string      `json:"other"` // the entity at its other end
	Value fields.Node `json:"value"`
}

// LinksOf lists the links of e both ways, up to limit in each list.
func LinksOf(scene *ecs.Scene, e ecs.Entity, limit int) []LinkList {
	inner, lists := seam.Open(scene), []LinkList{}
	for _, kind := range linkTypes(inner) {
		for _, side := range []store.Side{store.Out, store.In} {
			list := LinkList{Name: kind.String(), Incoming: side == store.In, Links: []Link{}}
			for other, slot := range inner.Edges(kind, side, e) {
				if list.Total < limit {
					value := fields.Describe([]reflect.Value{kind.Value(kind.Cell(slot))}, maxLinkNodes)[0]
					list.Links = append(list.Links, Link{fields.FormatEntity(other), value})
				}
				list.Total++
			}
			if list.Total > 0 {
				lists = append(lists, list)
			}
		}
	}
	return lists
}
