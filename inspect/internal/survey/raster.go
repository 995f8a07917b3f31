package survey

import (
	"math"
	"reflect"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/space"
)

const (
	maxCells = 1 << 17 // in the rasters of one view, unless there are many
	minCells = 1 << 14 // that each raster may have
)

// Raster is the part of a space.Field that is in a [View]: one cell out of each
// square of Stride by Stride, from the corner at Left and Bottom on.
type Raster struct {
	Name     string   `json:"name"` // of the type of a cell
	Colour   int      `json:"colour"`
	Channels []string `json:"channels"` // the numbers in a cell
	Channel  string   `json:"channel"`  // the one that is shown
	Scale
	Key
	window
	Cells []byte `json:"cells"` // row by row, from 0 for Low or NaN to 255 for High
	Kinds []byte `json:"kinds"` // of named categories: the index of each cell's, or their count for none
}

type window struct {
	Left    int `json:"left"`
	Bottom  int `json:"bottom"`
	Stride  int `json:"stride"`
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
}

// windowOn returns the finest window of about so many cells that covers a box.
// Its cells lie at multiples of its stride, so that they stay the same in a pan.
func windowOn(l space.Lattice, box *Box, cells int) window {
	left, bottom, right, top := 0, 0, l.Width, l.Height
	if box != nil {
		within := func(edge float64, size int) int {
			if !(edge > 0) {
				return 0
			}
			return int(min(edge, float64(size)))
		}
		left, right = within(box.Left, l.Width), within(box.Right+1, l.Width)
		bottom, top = within(box.Bottom, l.Height), within(box.Top+1, l.Height)
	}
	const longestSide = 4096 // that every browser can draw
	width, height := right-left, top-bottom
	stride := max(int(math.Ceil(math.Sqrt(float64(width*height)/float64(cells)))), max(width, height)/longestSide+1)
	left, bottom = left/stride*stride, bottom/stride*stride
	if width <= 0 || height <= 0 {
		return window{Stride: 1}
	}
	return window{left, bottom, stride, (right-left-1)/stride + 1, (top-bottom-1)/stride + 1}
}

// field is a space.Field.
type field struct {
	lattice space.Lattice
	cells   column.Column
}

var spacePackage = reflect.TypeFor[space.Cell]().PkgPath()

// spaces returns the box around the grids and fields among the resources, or nil,
// and the fields.
func spaces(resources []reflect.Value) (around *Box, fields []field) {
	for _, r := range resources {
		spread, isSpace := r.Addr().Interface().(interface{ Lattice() space.Lattice })
		if !isSpace || r.Type().PkgPath() != spacePackage {
			continue
		}
		lattice := spread.Lattice()
		if around == nil {
			around = new(Box)
		}
		around.Right, around.Top = max(around.Right, float64(lattice.Width)), max(around.Top, float64(lattice.Height))
		if method := r.Addr().MethodByName("Values"); method.IsValid() {
			values := method.Call(nil)[0]
			t := column.TypeOf(values.Type().Elem())
			if values.Len() > 0 && values.Len() == lattice.Width*lattice.Height {
				fields = append(fields, field{lattice, column.Column{Type: &t, First: column.Cell(values.UnsafePointer()), Rows: values.Len()}})
			}
		}
	}
	return around, fields
}

// HasLattice reports whether a scene has a grid or a field.
func HasLattice(scene *ecs.Scene) bool {
	around, _ := spaces(seam.Open(scene).Resources())
	return around != nil
}

// addFields adds a raster for each field that holds numbers.
func (s *Survey) addFields(view *View, r Request, resources []reflect.Value, b *Buffer) {
	var fields []field
	view.Lattice, fields = spaces(resources)
	fields = slices.DeleteFunc(fields, func(f field) bool { return len(numbersOf(f.cells.Type.Type)) == 0 })
	for i, f := range fields {
		raster := Raster{Name: f.cells.Type.String(), Colour: i, Channels: numberNames(f.cells.Type.Type)}
		shown := max(slices.IndexFunc(raster.Channels, func(name string) bool { return slices.Contains(r.Channels, name) }), 0)
		raster.Channel = raster.Channels[shown]
		if !slices.Contains(r.Hide, raster.Name) {
			n := &numbersOf(f.cells.Type.Type)[shown]
			levels := s.spreadOf("field "+raster.Channel, []source{{n, f.cells}}, r.Still)
			raster.window = windowOn(f.lattice, r.Box, max(maxCells/len(fields), minCells))
			values := b.read(f, n, raster.window, levels)
			raster.Scale, raster.Key = levels.describe(n)
			b.addCells(&raster, values)
			if raster.Named {
				b.addKinds(&raster, values)
			}
		}
		view.Fields = append(view.Fields, raster)
	}
}

func (b *Buffer) addKinds(raster *Raster, values []float64) {
	var small [256]byte
	kindOf := func(v float64) byte {
		if i, found := find(raster.Categories, v); found {
			return byte(i)
		}
		return byte(len(raster.Categories))
	}
	for place := range small {
		small[place] = kindOf(float64(place - 128))
	}
	first := len(b.bytes)
	for _, v := range values {
		if place, isSmall := smallPlace(v); isSmall {
			b.bytes = append(b.bytes, small[place])
		} else {
			b.bytes = append(b.bytes, kindOf(v))
		}
	}
	raster.Kinds = b.bytes[first:]
}

func (b *Buffer) addCells(raster *Raster, values []float64) {
	first := len(b.bytes)
	b.bytes = slices.Grow(b.bytes, len(values))[:first+len(values)]
	raster.Cells = b.bytes[first:]
	low, perUnit := raster.Low, 255/(raster.High-raster.Low)
	for i, v := range values {
		switch level := (v-low)*perUnit + 0.5; {
		case level >= 255:
			raster.Cells[i] = 255
		case level >= 0:
			raster.Cells[i] = byte(level)
		default:
			raster.Cells[i] = 0
		}
	}
}

// read returns the numbers in a window, which are good until the next call, and widens their spread to them.
func (b *Buffer) read(f field, n *number, w window, levels *spread) []float64 {
	b.numbers, b.columns = slices.Grow(b.numbers[:0], w.Columns*w.Rows)[:w.Columns*w.Rows], b.columns[:0]
	for x := range w.Columns {
		b.columns = append(b.columns, w.Left+x*w.Stride)
	}
	for y := range w.Rows {
		row := column.Column{Type: f.cells.Type, First: f.cells.Cell((w.Bottom + y*w.Stride) * f.lattice.Width), Rows: f.lattice.Width}
		levels.read(b.numbers[y*w.Columns:], source{n, row}, b.columns)
	}
	return b.numbers
}
