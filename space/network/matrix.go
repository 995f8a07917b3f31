package network

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// A banner is the comment in which Matrix Market or KONECT says what a file holds.
type banner struct {
	found     bool
	matrix    bool // it is Matrix Market's
	symmetric bool // the matrix has only one of each two entries
	directed  bool // KONECT says so
	bipartite bool
}

var (
	matrixBanner = regexp.MustCompile(`(?i)^[%#]+ *MatrixMarket\b(.*)`)
	konectBanner = regexp.MustCompile(`^%+ *(sym|asym|bip)(\s+\w+)?\s*$`)
)

// read takes note of a line, if it is the first banner.
func (b *banner) read(line string) error {
	if b.found {
		return nil
	}
	if m := konectBanner.FindStringSubmatch(line); m != nil {
		*b = banner{found: true, directed: m[1] == "asym", bipartite: m[1] == "bip"}
	} else if m := matrixBanner.FindStringSubmatch(line); m != nil {
		words := strings.Fields(strings.ToLower(m[1]))
		if slices.ContainsFunc(words, func(w string) bool { return w == "array" || w == "complex" || w == "skew-symmetric" }) {
			return errors.New("this is another format; save the matrix in coordinate form, with real entries, as general or symmetric")
		}
		*b = banner{found: true, matrix: true, symmetric: slices.Contains(words, "symmetric")}
	}
	return nil
}

// A matrixSize is a first line of three whole numbers. Without a banner it may as well be an edge.
type matrixSize struct{ line, rows, columns, entries int }

func sizeOf(row sheet.Row) *matrixSize {
	if len(row.Cells) != 3 {
		return nil
	}
	var numbers [3]int
	for i, cell := range row.Cells {
		n, err := strconv.Atoi(cell)
		if err != nil || n < 0 || n > maxEdges {
			return nil
		}
		numbers[i] = n
	}
	return &matrixSize{row.Line, numbers[0], numbers[1], numbers[2]}
}

// outside returns the index of the first arc that is no entry of the matrix, or -1.
func (m *matrixSize) outside(arcs []arc, values []int64) int {
	return slices.IndexFunc(arcs, func(a arc) bool {
		row, column := values[a.from], values[a.to]
		return min(row, column) < 1 || row > int64(m.rows) || column > int64(m.columns)
	})
}

// isMatrix reports whether the list has a size line, and takes that from among the
// arcs. values has the number of each node, or 0.
func (l *edgeList) isMatrix(values []int64) (bool, error) {
	m := l.size
	if m == nil {
		return false, nil
	}
	if l.banner.matrix {
		if i := m.outside(l.arcs, values); i >= 0 {
			return false, fmt.Errorf("line %d lies outside the matrix of %d by %d on line %d, which counts from 1", l.lines[i], m.rows, m.columns, m.line)
		} else if len(l.arcs) != m.entries {
			return false, fmt.Errorf("line %d promises %d entries, and %d follow; the file is cut short, or that line is wrong", m.line, m.entries, len(l.arcs))
		}
		return true, nil
	}
	// Among so many lines, one that fits all the others is no chance.
	const many = 10
	entries, blanks := l.arcs[1:], l.text.Separator == ' ' || l.text.Separator == '\t'
	if len(entries) == 0 || l.banner.found || !blanks || m.outside(entries, values) >= 0 {
		return false, nil
	}
	alone := l.weighted == 1 // no other line has a third number
	if len(entries) != m.entries && alone && m.rows == m.columns && len(entries) >= many {
		return false, fmt.Errorf("line %d may be an edge, or the size of a matrix with %d entries, of which %d follow; "+
			"mend or remove it, or if it is an edge, move it down", m.line, m.entries, len(entries))
	}
	sparse := max(m.rows, m.columns) > 1000*len(entries)
	if len(entries) != m.entries || sparse || m.rows != m.columns && !alone && len(entries) < many {
		return false, nil
	}
	l.arcs, l.lines = entries, l.lines[1:]
	return true, nil
}

// useMatrix makes a node of each row of the matrix, and of each column unless it is square.
func (l *edgeList) useMatrix(values []int64) {
	m := l.size
	left, offset := "", 0
	if m.rows != m.columns {
		left, offset = leftSide, m.rows
	}
	for i, a := range l.arcs {
		l.arcs[i].from, l.arcs[i].to = int32(values[a.from]-1), int32(int64(offset)+values[a.to]-1)
	}
	l.names = make([]string, offset+m.columns)
	for i := range l.names {
		if i < m.rows {
			l.names[i] = left + strconv.Itoa(i+1)
		} else {
			l.names[i] = rightSide + strconv.Itoa(i-offset+1)
		}
	}
}

const leftSide, rightSide = "left ", "right "

// partSides makes two nodes of a name that stands in both columns.
func (l *edgeList) partSides() {
	n := int32(len(l.names))
	used := make([]bool, 2*n)
	for i, a := range l.arcs {
		l.arcs[i].to += n
		used[a.from], used[a.to+n] = true, true
	}
	var names []string
	places := make([]int32, 2*n)
	for side, prefix := range []string{leftSide, rightSide} {
		for i, name := range l.names {
			if old := side*int(n) + i; used[old] {
				places[old], names = int32(len(names)), append(names, prefix+name)
			}
		}
	}
	l.rename(names, places)
}
