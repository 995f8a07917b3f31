package survey

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/column"
	"github.com/tactus/tactus/internal/store"
)

// PointBytes is the size of a point: x and y as float64, then the entity's id and
// generation as uint32, all little-endian. Writing as many floats as text would
// take more of the machine than the frame that moved them.
const PointBytes = 24

// Layer is the entities of a [View] that come from one table.
type Layer struct {
	Components []string `json:"components"`
	Colour     int      `json:"colour"`
	Count      int      `json:"count"` // of the whole table
	OnGrid     bool     `json:"onGrid"`
	Points     []byte   `json:"points"`
	Values     []byte   `json:"values"` // a float64 for each point, if the table has the number that was asked for
}

// placed is a table whose entities can be drawn.
type placed struct {
	*Table
	position Position
	column   int     // of the position, or -1 for a place in a network's layout
	number   *number // to colour by, or nil
	numberAt int     // the column that holds it
}

// layer returns the table's layer, without points.
func (t *placed) layer() Layer {
	return Layer{Components: t.Components, Colour: t.Colour, Count: t.Count, OnGrid: t.position.onGrid}
}

// point is an entity that has been sampled.
type point struct {
	entity ecs.Entity
	x, y   float64
}

// append appends the point in [PointBytes] bytes.
func (p point) append(packed []byte) []byte {
	packed = appendFloats(packed, p.x, p.y)
	return binary.LittleEndian.AppendUint64(packed, uint64(p.entity.ID())|uint64(p.entity.Generation())<<32)
}

const batchRows = 256

// sampling is the work of taking the entities of one view.
type sampling struct {
	box     *Box
	limit   int
	colours *spread // of the number to colour by, or nil
	layout  *Layout

	taken   []point
	points  []byte
	values  []byte
	columns []column.Column
	rows    [batchRows]int
	xs, ys  [batchRows]float64
	numbers [batchRows]float64
}

// sample fills in the entities of a view: all that are in the box or, of more
// than the limit, an even spread of about that many. While no rows move, it picks
// the same entities each time.
//
// It first takes a sample of the whole scene, which tells how many are in the
// box, and then, unless that will do, as much denser a sample as the box allows.
func (s *sampling) sample(view *View, tables []placed) {
	strideFor := func(n int) int { return max((n+s.limit-1)/s.limit, 1) }
	coarse := strideFor(view.Total)
	s.takeAll(view, tables, coarse)

	stride := coarse
	if s.box != nil && strideFor(view.Shown*coarse) < coarse {
		stride = strideFor(view.Shown * coarse)
		s.takeAll(view, tables, stride)
	}
	view.InView = view.Total
	if s.box != nil {
		view.InView = min(view.Shown*stride, view.Total)
	}
}

func (s *sampling) takeAll(view *View, tables []placed, stride int) {
	s.taken, s.points, s.values, view.Layers = s.taken[:0], s.points[:0], s.values[:0], view.Layers[:0]
	for _, t := range tables {
		points, values := len(s.points), len(s.values)
		s.take(&t, stride)
		layer := t.layer()
		layer.Points = s.points[points:]
		if t.number != nil {
			layer.Values = s.values[values:]
		}
		view.Layers = append(view.Layers, layer)
	}
	view.Shown = len(s.taken)
}

// take appends one row out of each stride rows of t.
func (s *sampling) take(t *placed, stride int) {
	from, start := 0, 0 // the next stride, and the part, among all rows of t
	for _, part := range t.parts {
		end := start + part.Len()
		s.columns = s.columns[:0]
		for full := true; full; {
			n := 0
			for ; n < batchRows && from < t.Count; n, from = n+1, from+stride {
				row := from
				if stride > 1 {
					row += scatter(from, min(stride, t.Count-from))
				}
				if row >= end {
					break
				}
				s.rows[n] = row - start
			}
			full = n == batchRows
			if n > 0 {
				if len(s.columns) == 0 {
					s.columns = part.Columns(s.columns)
				}
				s.takeRows(t, part, s.rows[:n])
			}
		}
		start = end
	}
}

// takeRows fetches rows before it works on them. Each is a cache miss, and only
// in a loop that does little else does the processor wait for many at once.
func (s *sampling) takeRows(t *placed, part *store.Table, rows []int) {
	if t.column >= 0 {
		t.position.read(s.xs[:], s.ys[:], s.columns[t.column], rows)
	} else {
		for i, row := range rows {
			s.xs[i], s.ys[i], _ = s.layout.place(part.Entity(row))
		}
	}
	rows = s.keepVisible(t, rows)
	if len(rows) == 0 {
		return
	}
	first := len(s.taken)
	s.taken = slices.Grow(s.taken, len(rows))[:first+len(rows)]
	for i, row := range rows {
		s.taken[first+i] = point{part.Entity(row), s.xs[i], s.ys[i]}
	}
	for _, p := range s.taken[first:] {
		s.points = p.append(s.points)
	}
	if t.number != nil {
		s.colours.read(s.numbers[:], source{t.number, s.columns[t.numberAt]}, rows)
		s.values = appendFloats(s.values, s.numbers[:len(rows)]...)
	}
}

// keepVisible drops the rows that are outside the box or have yet to be laid out,
// with their coordinates.
func (s *sampling) keepVisible(t *placed, rows []int) []int {
	box := s.box
	if box == nil && t.column >= 0 {
		return rows
	} else if box == nil {
		box = &Box{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}
	}
	kept := 0
	for i, row := range rows {
		if x, y := s.xs[i], s.ys[i]; box.contains(x, y) {
			rows[kept], s.xs[kept], s.ys[kept] = row, x, y
			kept++
		}
	}
	// The first sample may have missed a crowd by chance.
	return rows[:max(min(kept, 4*s.limit+batchRows-len(s.taken)), 0)]
}

func appendFloats(packed []byte, values ...float64) []byte {
	for _, v := range values {
		packed = binary.LittleEndian.AppendUint64(packed, math.Float64bits(v))
	}
	return packed
}

// scatter picks a number below n by Fibonacci hashing. An even stride would
// turn entities that were spawned as a grid into stripes.
func scatter(seed, n int) int {
	pick, _ := bits.Mul64(uint64(seed)*0x9e3779b97f4a7c15, uint64(n))
	return int(pick)
}
