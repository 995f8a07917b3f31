package network

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// The keys of the usual headings for the two ends of an edge.
var (
	fromKey = endKey("source|src|from|origin|sender", "start")
	toKey   = endKey("target|tgt|dst|dest|destination|to|receiver|recipient", "end")
	// firstKey and the same with a 2 are headings too.
	firstKey = regexp.MustCompile(`^(v|id|node|nodeid|numericid|vertex|user|userid|person|protein|gene)1$`)
)

// endKey matches the words, also as in source_id or FromNodeId. The weak one could well be a node by itself.
func endKey(words, weak string) *regexp.Regexp {
	return regexp.MustCompile(`^((node|id)?(` + words + `)(node|vertex)?(id|name)?|` + weak + `(node|vertex|id|nodeid))$`)
}

// headings removes the comment and the empty cells from the end of a header.
func headings(cells []string) []string {
	cells = slices.Clone(withoutEmptyEnd(cells))
	if i := slices.Index(cells, "#"); i > 1 {
		cells = cells[:i]
	}
	if len(cells) > 0 {
		last := &cells[len(cells)-1]
		if before, _, _ := strings.Cut(*last, " # "); toKey.MatchString(sheet.Key(before)) || sheet.Key(before) == "weight" {
			*last = before
		}
	}
	return cells
}

// columnsOf returns -1 for a column that the header lacks.
func (l *layout) columnsOf(header []string) columns {
	keys := make([]string, len(header))
	for i, cell := range header {
		keys[i] = sheet.Key(cell)
	}
	// Of source_id and source, the shorter is the node.
	usual := func(key *regexp.Regexp) int {
		best := -1
		for i := range keys {
			if key.MatchString(keys[i]) && (best < 0 || len(keys[i]) < len(keys[best])) {
				best = i
			}
		}
		return best
	}
	c := columns{usual(fromKey), usual(toKey), slices.Index(keys, "weight")}
	if first := usual(firstKey); first >= 0 && min(c.from, c.to) < 0 {
		c.from, c.to = first, slices.Index(keys, strings.TrimSuffix(keys[first], "1")+"2")
	}
	named := func(name string, otherwise int) int {
		if name == "" {
			return otherwise
		} else if i := slices.Index(header, name); i >= 0 {
			return i
		}
		return slices.Index(keys, sheet.Key(name))
	}
	c = columns{named(l.From, c.from), named(l.To, c.to), named(l.Weight, c.weight)}
	if l.Weight == "" && (c.weight == c.from || c.weight == c.to) {
		c.weight = -1
	}
	return c
}

// known counts the columns of an edge among cells, if they can be a header.
func (l *layout) known(cells []string) int {
	cells = headings(cells)
	c := l.columnsOf(cells)
	switch {
	case min(c.from, c.to) < 0:
		return 0
	case l.From == "" && l.To == "" && (len(cells) == 3 && isNumber(cells[2]) || numbered(cells) || slices.ContainsFunc(cells, opensDictionary)):
		return 0
	case c.weight >= 0:
		return 3
	}
	return 2
}

// takeHeader takes the title and the header, if head has one.
func (l *layout) takeHeader(head []string) error {
	lines := slices.Clone(head)
	for i, line := range lines {
		if !l.isNamedHeader(line) && l.skips(line, l.text.Lines()+i+1) {
			lines[i] = ""
		}
	}
	index, separator := sheet.FindHeader(lines, l.known)
	if index < 0 {
		// A header alone, or one that spaces and tabs both part, has no more proof than being first.
		if l.known(sheet.Split(l.withSpaces(lines[0]), l.text.Separator)) == 0 {
			return nil
		}
		index, separator = 0, l.text.Separator
	}
	if l.From == "" && l.To == "" {
		if isHeader, err := l.isHeader(lines, index); !isHeader {
			return err
		}
	}
	l.text.Separator = separator
	title := l.text.Lines()
	for range index {
		_, _ = l.text.Line() // it is in the head
	}
	line, _ := l.text.Line()
	var row sheet.Row
	err := l.text.Split(l.withSpaces(strings.TrimPrefix(line, "# ")), &row)
	if err == nil {
		err = l.useHeader(row)
	}
	if err != nil {
		return lineError(title+index+1, line, err)
	}
	clear(l.tagged)
	for i, line := range lines[:index] {
		if l.isRecord(sheet.Row{Cells: sheet.Split(line, separator)}) {
			return lineError(title+i+1, line, fmt.Errorf("this is an edge, but the header is on line %d; move it down, or put a # before a title", row.Line))
		}
	}
	return nil
}

func (l *layout) useHeader(row sheet.Row) error {
	l.repeat, l.header = withoutEmptyEnd(row.Cells), headings(row.Cells)
	row.Cells = l.repeat
	if sheet.Unheaded(row, l.text.Head(sheet.HeadLines), l.text.Separator) {
		l.header = slices.Insert(l.header, 0, "")
	}
	l.columns = l.columnsOf(l.header)
	l.headerMayBeEdge = len(l.header) == 2 && l.From == "" && l.To == ""
	switch {
	case min(l.from, l.to) < 0:
		return l.noColumn(l.From, l.To, l.Weight)
	case l.Weight != "" && l.weight < 0:
		return fmt.Errorf("no column is named %q; check Weight", l.Weight)
	case l.from == l.to || l.weight == l.from || l.weight == l.to:
		return errors.New("the options From, To and Weight must name different columns")
	}
	for _, place := range []int{l.from, l.to, l.weight} {
		if place >= 0 && slices.Contains(l.header[place+1:], l.header[place]) && (place != l.weight || !l.Unweighted) {
			return fmt.Errorf("two columns are named %q; remove one", l.header[place])
		}
	}
	return nil
}

// isRecord reports whether a row has the numbers of one that belongs under the header.
func (l *layout) isRecord(row sheet.Row) bool {
	from, to := row.Cell(l.from), row.Cell(l.to)
	weighed := l.weight >= 0 && len(row.Cells) == len(l.header) && isNumber(row.Cell(l.weight))
	return from != "" && to != "" && (weighed || isInteger(from) && isInteger(to))
}

func (l *layout) isHeading(name string) bool {
	return name == l.header[l.from] || name == l.header[l.to]
}

// isHeader decides on a line with the usual headings, which could also be nodes.
func (l *layout) isHeader(lines []string, index int) (bool, error) {
	candidate := l.cellsOf(lines[index])
	if !likeEdge(candidate) {
		return true, nil
	}
	var above, below [][]string
	for i, line := range lines {
		if cells := l.cellsOf(line); len(cells) > 0 && i < index {
			above = append(above, cells)
		} else if len(cells) > 0 && !slices.Equal(cells, candidate) {
			below = append(below, cells)
		}
	}
	others := slices.Concat(slices.Concat(above...), slices.Concat(below...))
	overNumbers := len(below) > 0 && numbered(below[0]) && !slices.ContainsFunc(above, numbered)
	// networkx and igraph part with spaces and write no header, so there v1 and v2 are nodes.
	if first := candidate[0]; firstKey.MatchString(sheet.Key(first)) && !overNumbers {
		isKin := func(name string) bool {
			number, same := strings.CutPrefix(name, strings.TrimSuffix(first, "1"))
			return same && isInteger(number)
		}
		if slices.ContainsFunc(others, isKin) || l.text.Separator == ' ' && !strings.HasPrefix(lines[index], `"`) {
			return false, nil
		}
	}
	if overNumbers || len(above) == 0 || slices.ContainsFunc(above, func(cells []string) bool { return !likeEdge(cells) }) {
		return true, nil
	}
	// All lines above could be edges, or a title.
	rest := slices.Concat(candidate, others[len(above[0]):])
	switch {
	case len(above) > 2 || !capitalised(above[0][0]) || slices.Contains(rest, above[0][0]) || slices.Contains(rest, above[0][1]):
		return false, nil
	case lines[index-1] == "" || strings.Contains(lines[0], ", ") && !strings.Contains(lines[index], ", "):
		return true, nil
	case !slices.ContainsFunc(slices.Concat(below...), capitalised): // a title starts as no node does
		return true, nil
	}
	return false, lineError(l.text.Lines()+1, lines[0], fmt.Errorf(
		"this may be an edge, or a title above the header %q; put a # before a title, or a header above the edges", lines[index]))
}

func isHalfHeader(cells []string) bool {
	return len(cells) == 2 && sheet.Key(cells[1]) == "weight" && (fromKey.MatchString(sheet.Key(cells[0])) || toKey.MatchString(sheet.Key(cells[0])))
}

func likeEdge(cells []string) bool {
	return (len(cells) == 2 || len(cells) == 3 && isNumber(cells[2])) && cells[0] != "" && cells[1] != ""
}
