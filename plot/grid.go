package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// maxLines is how many lines a reader can tell apart: eight colours, solid and dashed.
const maxLines = 16

// A grid is the combinations of parameters that a table's rows have, in order
// of appearance. A single run has one combination, of no parameters.
type grid struct {
	names  []string
	points [][]string
	index  map[string]int // by the cells as the file spells them
	plain  map[string]int // by those of the point
	key    []byte
}

func newGrid(t *table) *grid {
	return &grid{names: t.names(t.parameters), index: map[string]int{}, plain: map[string]int{}}
}

// A runID tells runs apart, also in the results of two sweeps that were joined.
type runID struct {
	point  int
	number uint64
	seed   string // as the file spells it
}

// runOf returns the run of the current row.
func (g *grid) runOf(t *table) (runID, error) {
	g.key = g.key[:0]
	for _, column := range t.parameters {
		g.key = append(append(g.key, t.row[column]...), 0)
	}
	point, known := g.index[string(g.key)]
	if !known {
		cells, err := t.point()
		if err != nil {
			return runID{}, err
		}
		// Results that were joined may spell one number in two ways.
		name := strings.Join(cells, "\x00")
		point, known = g.plain[name]
		if !known {
			point, g.plain[name] = len(g.points), len(g.points)
			g.points = append(g.points, cells)
		}
		g.index[string(g.key)] = point
	}
	if t.run < 0 {
		return runID{}, nil
	}
	number, err := t.wholeNumber(t.run)
	run := runID{point: point, number: number}
	if t.seed >= 0 {
		run.seed = t.row[t.seed]
	}
	return run, err
}

// point returns the parameters of the current row, with numbers in Go's syntax.
func (t *table) point() ([]string, error) {
	cells := make([]string, len(t.parameters))
	for i, column := range t.parameters {
		cell := t.row[column]
		if !sheet.IsText(cell) {
			return nil, fmt.Errorf("%s is not UTF-8 text; save the file as CSV UTF-8", t.cell(column))
		}
		// A parameter may be text such as 50% or 192.168.100.200.
		if strings.ContainsAny(cell, ".,．，") && strings.Count(cell, ".") < 3 && !strings.HasSuffix(cell, "%") {
			cell = t.plain(column)
		}
		cells[i] = cell
	}
	return cells, nil
}

// others sorts the parameters that vary and are not on an axis: free ones
// differ between points at the same place, and tied ones only follow the axes.
func (g *grid) others(axes ...int) (free, tied []int) {
	differs := func(parameter int, place []int) bool {
		at := map[string]string{}
		for _, point := range g.points {
			key := g.describe(point, place)
			if before, seen := at[key]; seen && before != point[parameter] {
				return true
			}
			at[key] = point[parameter]
		}
		return false
	}
	for parameter := range g.names {
		switch {
		case slices.Contains(axes, parameter) || !differs(parameter, nil):
		case differs(parameter, axes):
			free = append(free, parameter)
		default:
			tied = append(tied, parameter)
		}
	}
	return free, tied
}

func (g *grid) describe(point []string, parameters []int) string {
	parts := make([]string, len(parameters))
	for i, parameter := range parameters {
		parts[i] = g.names[parameter] + " = " + spell(point[parameter])
	}
	return strings.Join(parts, ", ")
}

// spell gives empty text as quotes.
func spell(cell string) string {
	if v, _ := parse(cell); v <= -math.MaxFloat64 {
		return "-Inf" // which files spell as the lowest float64
	}
	return cmp.Or(cell, `""`)
}

func (g *grid) list(parameters []int) string {
	names := make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = g.names[parameter]
	}
	return strings.Join(names, ", ")
}

func (g *grid) tiedNotes(tied []int) []string {
	if len(tied) == 0 {
		return nil
	}
	return []string{"Varied along with the axis: " + g.list(tied) + "."}
}

// groups names each combination of the given parameters, and says which one each point has.
func (g *grid) groups(parameters []int) (names []string, groupOf []int) {
	index := map[string]int{}
	for _, point := range g.points {
		name := g.describe(point, parameters)
		if _, seen := index[name]; !seen {
			index[name] = len(names)
			names = append(names, name)
		}
		groupOf = append(groupOf, index[name])
	}
	return names, groupOf
}

// levels are the values of one parameter: in ascending order if all are of one
// kind that has an order, and otherwise as they appear.
type levels struct {
	cells   []string
	numbers []float64 // nil unless the cells are distinct, finite numbers or durations
	kind    kind
	index   map[string]int
}

func (g *grid) levels(parameter int) levels {
	l := levels{index: map[string]int{}}
	values := map[string]float64{}
	for _, point := range g.points {
		cell := point[parameter]
		if _, seen := values[cell]; seen {
			continue
		}
		v, k := parse(cell)
		if len(l.cells) > 0 && k != l.kind {
			k = kindText
		}
		l.cells, l.kind, values[cell] = append(l.cells, cell), k, v
	}
	if l.kind != kindText {
		slices.SortStableFunc(l.cells, func(a, b string) int { return cmp.Compare(values[a], values[b]) })
	}
	continuous := l.kind == kindNumber || l.kind == kindDuration
	for i, cell := range l.cells {
		v := values[cell]
		continuous = continuous && math.Abs(v) < tooLarge && (i == 0 || v > l.numbers[i-1])
		l.index[cell], l.numbers = i, append(l.numbers, v)
	}
	if !continuous {
		l.numbers = nil
	}
	return l
}

// labels spells the levels for an axis, without the last digits of such as
// 0.30000000000000004 unless they tell two levels apart.
func (l levels) labels() []string {
	full, short := make([]string, len(l.cells)), make([]string, len(l.cells))
	for i, cell := range l.cells {
		full[i], short[i] = spell(cell), spell(cell)
		v, _ := parse(cell)
		if l.kind == kindNumber && strings.Contains(full[i], ".") {
			short[i] = strconv.FormatFloat(v, 'g', 6, 64)
		}
	}
	if len(slices.Compact(slices.Clone(short))) < len(short) {
		return full
	}
	return short
}
