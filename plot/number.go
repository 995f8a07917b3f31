package plot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/sheet"
)

// A kind is what sort of value a cell holds.
type kind int

const (
	kindText kind = iota
	kindNumber
	kindBool
	kindDuration
)

// parse reads a cell. A bool counts as 0 or 1, and a duration in seconds.
func parse(cell string) (float64, kind) {
	if v, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return v, kindNumber
	}
	if strings.EqualFold(cell, "true") {
		return 1, kindBool
	}
	if strings.EqualFold(cell, "false") {
		return 0, kindBool
	}
	if d, err := time.ParseDuration(cell); err == nil {
		return d.Seconds(), kindDuration
	}
	return math.NaN(), kindText
}

func sameValue(a, b string) bool {
	if a == b {
		return true
	}
	x, xKind := parse(a)
	y, yKind := parse(b)
	return x == y && xKind == yKind && math.Abs(x) < 1<<53 // larger integers, such as seeds, differ beyond a float64
}

// numbers follows a file's decimal mark, which a spreadsheet may have changed. A
// mark that could group thousands is first read as decimal. If the rest of the file
// says otherwise, the file is read again.
type numbers struct {
	notation *sheet.Notation
	settled  bool           // the notation is that of the whole file
	columns  []bool         // those that have been read as numbers
	doubts   map[byte]doubt // the first of each mark
}

type doubt struct {
	sheet.Numeral
	where string
	line  int
}

// plain returns a cell of the current row in Go's syntax if it is a number, and otherwise as it is.
func (t *table) plain(column int) string {
	n := &t.numbers
	n.columns[column] = true
	x, ok := n.notation.Learn(t.row[column])
	switch {
	case !ok:
		return t.row[column]
	case !x.Doubtful:
		return x.Text
	case n.settled:
		if number, err := n.notation.Settle(x); err == nil {
			return number
		}
	}
	if _, met := n.doubts[x.Mark]; !met {
		n.doubts[x.Mark] = doubt{x, t.cell(column), t.line}
	}
	return x.Text
}

// misread learns from the rows that are left, and reports whether a mark that was
// read as decimal groups thousands. It is an error if nothing tells. A step such as
// 1.200 cuts the reading short, maybe before any value has been read.
func (t *table) misread(cutShort bool) (bool, error) {
	n := &t.numbers
	if len(n.doubts) == 0 {
		return false, nil
	}
	row := &sheet.Row{Cells: t.row}
	for err := error(nil); err == nil; row, err = t.rows.Next() {
		for column, isNumeric := range n.columns {
			if isNumeric || slices.Contains(t.values, column) && cutShort {
				n.notation.Learn(row.Cell(column))
			}
		}
	}
	misread := false
	for _, d := range slices.SortedFunc(maps.Values(n.doubts), func(a, b doubt) int { return cmp.Or(a.line-b.line, int(a.Mark)-int(b.Mark)) }) {
		number, err := n.notation.Settle(d.Numeral)
		if err != nil {
			return false, fmt.Errorf("%s may have decimals or a thousands mark, and %w", d.where, err)
		}
		misread = misread || number != d.Text
	}
	return misread, nil
}

// number reads a cell of the current row; it is NaN if the value is missing.
func (t *table) number(column int) (float64, kind, error) {
	v, k := parse(t.plain(column))
	if k == kindText && !sheet.Missing(t.row[column]) {
		return v, k, fmt.Errorf("%s is not a plain number", t.cell(column))
	}
	return v, k, nil
}

func (t *table) wholeNumber(column int) (uint64, error) {
	if n, err := strconv.ParseUint(t.row[column], 10, 64); err == nil {
		return n, nil
	}
	// pandas saves 20 as 20.0 in a column that has gaps.
	v, k := parse(t.plain(column))
	if k != kindNumber || v < 0 || v > 1<<53 || v != math.Floor(v) {
		return 0, fmt.Errorf("%s is not a whole number", t.cell(column))
	}
	return uint64(v), nil
}

// isText reports whether a cell holds something other than a number, a bool or a duration.
func isText(cell string) bool {
	_, isNumeral := sheet.ParseNumeral(cell)
	_, k := parse(cell)
	return !isNumeral && k == kindText && !sheet.Missing(cell)
}
