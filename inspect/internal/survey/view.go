package survey

import (
	"reflect"
	"slices"
	"time"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
)

// Box is a part of the plane, with its edges.
type Box struct {
	Left   float64 `json:"left"`
	Bottom float64 `json:"bottom"`
	Right  float64 `json:"right"`
	Top    float64 `json:"top"`
}

func (b *Box) contains(x, y float64) bool {
	return x >= b.Left && x <= b.Right && y >= b.Bottom && y <= b.Top
}

// Request says what a view should hold.
type Request struct {
	Limit    int        // of entities, roughly
	Box      *Box       // nil for the whole plane
	By       string     // the number to colour by, as Table.Numbers names it
	Selected ecs.Entity // or zero
	Follow   bool       // move the box so that the selected entity is in its middle
	All      bool       // add fields and links, and lay out a network
	Hide     []string   // the fields and kinds of link to list without their data
	Channels []string   // the number to show of each field; the default is its first
	Still    bool       // the scene is not playing, so there is time to read all of it
}

// View is what can be drawn of a scene.
type View struct {
	Total  int     `json:"total"`  // the entities that have a position
	InView int     `json:"inView"` // those in the box; an estimate if that is more than Shown
	Shown  int     `json:"shown"`
	Layers []Layer `json:"layers"`
	Scale  *Scale  `json:"scale"` // of the layers' values
	Key

	Selected *Selected `json:"selected"`
	Lattice  *Box      `json:"lattice"` // around all grids and fields
	Fields   []Raster  `json:"fields"`
	Links    []Links   `json:"links"`
	Network  string    `json:"network"` // "waiting" for a layout, "laid out", or empty if entities are where they say
	Cost     float64   `json:"cost"`    // the seconds that taking the view took
}

// Buffer is the memory of a view, which is good until the buffer is used again.
type Buffer struct {
	sampling sampling
	bytes    []byte    // of links and rasters
	numbers  []float64 // of one raster
	columns  []int     // of its field
	order    []int32   // of the sampled entities, for their links
}

// View takes a view.
func (s *Survey) View(scene *ecs.Scene, r Request, into *Buffer) (view View) {
	defer timed(&view.Cost)()
	view = View{Layers: []Layer{}, Fields: []Raster{}, Links: []Links{}}
	into.bytes = into.bytes[:0]
	inner := seam.Open(scene)
	s.within(scene, func(tables []Table) {
		drawn := s.place(tables, nil)
		var layout *Layout
		if r.All && len(drawn) == 0 && (len(linkTypes(inner)) > 0 || s.network.latest.Load() != nil) {
			s.network.update(inner, tables)
			view.Network, layout = "waiting", s.network.latest.Load()
		}
		if layout != nil {
			view.Network, drawn = "laid out", s.place(tables, layout)
		}
		var types []reflect.Type
		for _, t := range drawn {
			view.Total += t.Count
			if t.column >= 0 {
				types = append(types, t.position.of)
			}
		}
		locator := s.newLocator(inner, types, layout)
		by, colours := s.colourBy(drawn, r)
		view.Selected = r.locateSelected(locator, drawn, colours)

		into.sampling.box, into.sampling.limit, into.sampling.layout, into.sampling.colours = r.Box, r.Limit, layout, colours
		into.sampling.sample(&view, drawn)
		if by != nil {
			view.Scale = new(Scale)
			*view.Scale, view.Key = colours.describe(by)
		}
		if r.All {
			into.addLinks(&view, r, locator)
			s.addFields(&view, r, inner.Resources(), into)
		}
	})
	return view
}

// timed returns the func that stores the seconds since this call.
func timed(seconds *float64) (stop func()) {
	began := time.Now()
	return func() { *seconds = time.Since(began).Seconds() }
}

// place returns the tables that have a position or, with a layout, all.
func (s *Survey) place(tables []Table, layout *Layout) (drawn []placed) {
	for i := range tables {
		t := &tables[i]
		if p, found := s.locate(t.types); found {
			drawn = append(drawn, placed{Table: t, position: p, column: slices.Index(t.types, p.of)})
		} else if layout != nil {
			drawn = append(drawn, placed{Table: t, column: -1})
		}
	}
	return drawn
}

// colourBy tells each table where it has the number to colour by. It returns that
// number and its spread, or nil if no table has it.
func (s *Survey) colourBy(tables []placed, r Request) (*number, *spread) {
	var sources []source
	for i := range tables {
		t := &tables[i]
		t.number, t.numberAt = t.findNumber(r.By)
		if t.number == nil {
			continue
		}
		for _, part := range t.parts {
			sources = append(sources, source{t.number, part.Columns(nil)[t.numberAt]})
		}
	}
	if len(sources) == 0 {
		return nil, nil
	}
	return sources[0].number, s.spreadOf(r.By, sources, r.Still)
}
