package survey

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/internal/column"
)

// The most values that count as categories: of a type that names them, and of one that does not.
const maxNamed, maxUnnamed = 24, 8

// While a scene plays, more values than quickScan are all read again only after
// so many times as long as that last took.
const (
	quickScan   = 1 << 16
	restPerScan = 200
)

// Category is one of the few values that a number has.
type Category struct {
	Value float64 `json:"value"`
	Name  string  `json:"name"`
}

// Key is the categories of a number that has few values.
type Key struct {
	Categories []Category `json:"categories"` // in order; null if there are many
	Named      bool       `json:"named"`      // they are called by more than their numbers
}

// spread is the values that one number has in the whole scene. A sample would
// miss the rare ones, and show others with each zoom.
type spread struct {
	scale Scale
	rest  time.Time // when all may be read again

	// A value stays a category when nothing has it any more, so that the legend holds still.
	categories []Category
	many       bool      // there are more values than categories
	small      [256]bool // which values from -128 on are categories

	rows    [batchRows]int
	numbers [batchRows]float64
}

// source is a column that has a number.
type source struct {
	*number
	column.Column
}

// spreadOf returns the spread of the named number over its sources, of which there is
// at least one. Unless the scene stands still, it may be a little old.
func (s *Survey) spreadOf(name string, sources []source, still bool) *spread {
	sp := s.spreads[name]
	if sp == nil {
		if s.spreads == nil {
			s.spreads = map[string]*spread{}
		}
		sp = &spread{many: sources[0].most == 0}
		s.spreads[name] = sp
	}
	began := time.Now()
	if !still && began.Before(sp.rest) {
		return sp
	}
	sp.scale = emptyScale(sources[0].number)
	read := 0
	for _, from := range sources {
		sp.scan(from)
		read += from.Rows
	}
	if read > quickScan {
		sp.rest = began.Add(restPerScan * time.Since(began))
	}
	return sp
}

func (sp *spread) scan(from source) {
	for i := range sp.rows {
		sp.rows[i] = i
	}
	for lo := 0; lo < from.Rows; lo += batchRows {
		batch := source{from.number, from.Cut(lo, min(lo+batchRows, from.Rows))}
		sp.read(sp.numbers[:], batch, sp.rows[:batch.Rows])
	}
}

// read puts the numbers of the given rows in dst, and widens the spread to them.
func (sp *spread) read(dst []float64, from source, rows []int) {
	from.read(dst, from.Column, rows)
	sp.scale.include(dst[:len(rows)])
	for i := 0; i < len(rows) && !sp.many; i++ {
		if place, small := smallPlace(dst[i]); !small || !sp.small[place] {
			sp.categorise(dst[i], from, rows[i])
		}
	}
}

// smallPlace returns the index of a value in spread.small, if it has one.
func smallPlace(v float64) (place uint8, small bool) {
	return uint8(int(v) + 128), v >= -128 && v < 128 && float64(int(v)) == v
}

func (sp *spread) categorise(v float64, from source, row int) {
	i, known := find(sp.categories, v)
	switch {
	case known || !isFinite(v):
	case len(sp.categories) == from.most:
		sp.many = true
	default:
		sp.categories = slices.Insert(sp.categories, i, Category{v, fields.Name(from.at(from.Column, row))})
		if place, small := smallPlace(v); small {
			sp.small[place] = true
		}
	}
}

func find(categories []Category, v float64) (i int, found bool) {
	return slices.BinarySearchFunc(categories, v, func(c Category, v float64) int { return cmp.Compare(c.Value, v) })
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// describe returns the round scale and the key of n, whose spread this is. Texts
// have no scale to fall back on, so they keep their first categories.
func (sp *spread) describe(n *number) (Scale, Key) {
	scale := sp.scale
	scale.round()
	if sp.many && !n.isText() {
		return scale, Key{}
	}
	return scale, Key{slices.Clone(sp.categories), n.named}
}
