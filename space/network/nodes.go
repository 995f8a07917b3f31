package network

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tactus/tactus/internal/sheet"
)

// node returns the place of a name among l.names, and adds it if it is new.
func (l *edgeList) node(name string) (int32, error) {
	if l.Nodes > 0 {
		i, ok := integer(name)
		if !ok || i < 0 || i >= int64(l.Nodes) {
			return 0, fmt.Errorf("with Nodes set, a node must be a number from 0 to %d, not %q", l.Nodes-1, name)
		}
		return int32(i), checkName(name)
	}
	i, known := l.numbers[name]
	if known {
		return i, nil
	}
	// An é may be one letter or two, which nobody can see.
	name = strings.Clone(name)
	composed := norm.NFC.String(name)
	i, known = l.numbers[composed]
	if !known {
		i, l.names = int32(len(l.names)), append(l.names, name)
	}
	l.numbers[name], l.numbers[composed] = i, i
	return i, checkName(name)
}

func checkName(name string) error {
	switch {
	case !sheet.IsText(name):
		return errNotText
	case sheet.IsErrorValue(name):
		return fmt.Errorf("the node %q is a spreadsheet's error; mend the formula, or remove the row", name)
	case isRounded(name):
		return fmt.Errorf("the node %q looks rounded by a spreadsheet or as a float; keep ids as text, with all their digits", name)
	}
	return nil
}

// asFloat matches a whole number as a float is printed: 2.0, 1e+05 or 1.2E+17.
var asFloat = regexp.MustCompile(`^-?(?:(?:0|[1-9]\d*)[.,]0+|\d(?:[.,](\d+))?([eE])\+(\d{1,3}))$`)

// isRounded reports whether a name is a number that has lost digits.
func isRounded(name string) bool {
	if !strings.ContainsAny(name, ".,+") {
		return false
	}
	m := asFloat.FindStringSubmatch(name)
	if m == nil {
		return false
	}
	f, _ := strconv.ParseFloat(strings.Replace(name, ",", ".", 1), 64) // infinite if it is too large
	exponent, _ := strconv.Atoi(m[3])
	// %g keeps six digits, and a spreadsheet rounds from twelve on. R's 1e+05 is exact.
	decimals := len(m[1])
	return math.Abs(f) >= 1<<53 || decimals < exponent && (decimals == 5 && m[1][4] != '0' || m[2] == "E" && exponent >= 11)
}

// integer reads 7, and also 7.0, as pandas and NumPy write it beside a weight.
func integer(name string) (int64, bool) {
	if !startsWithDigit(strings.TrimLeft(name, "+-.")) {
		return 0, false
	}
	if i, err := strconv.ParseInt(name, 10, 64); err == nil {
		return i, true
	}
	if whole, isRound := strings.CutSuffix(name, ",0"); isRound {
		name = whole
	}
	f, err := strconv.ParseFloat(name, 64)
	return int64(f), err == nil && f > -1<<53 && f < 1<<53 && float64(int64(f)) == f
}

// numberNodes gives the nodes their IDs.
func (l *edgeList) numberNodes() error {
	for i := range l.Nodes {
		l.names = append(l.names, strconv.Itoa(i))
	}
	values := make([]int64, len(l.names))
	var words []int32
	for i, name := range l.names {
		if value, ok := integer(name); ok {
			values[i] = value
		} else {
			words = append(words, int32(i))
		}
	}
	isMatrix, err := l.isMatrix(values)
	switch {
	case err != nil:
		return err
	case l.Nodes > 0 && (l.banner.bipartite || isMatrix && l.size.rows != l.size.columns):
		return errors.New("its two columns number different nodes; leave out Nodes")
	case l.Nodes > 0:
		return nil
	case isMatrix:
		l.useMatrix(values)
		return nil
	case len(l.names) == 0:
		return errors.New("it has no edges")
	}
	if err := cmp.Or(l.checkWords(words), l.checkTagged()); err != nil {
		return err
	}
	l.mergeAndSort(values, words)
	if l.banner.bipartite {
		l.partSides()
	}
	return nil
}

// mergeAndSort makes one node of 2 and 2.0. If no name is among the words, it puts
// the nodes in ascending order.
func (l *edgeList) mergeAndSort(values []int64, words []int32) {
	order := make([]int32, len(l.names))
	for i := range order {
		order[i] = int32(i)
	}
	if len(words) == 0 {
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
	}
	spelled := l.spellings(values, words)
	names, places := make([]string, 0, len(order)), make([]int32, len(order))
	merged := map[string]int32{}
	for _, name := range spelled {
		merged[name] = -1
	}
	for _, i := range order {
		name := cmp.Or(spelled[i], l.names[i])
		place, shared := merged[name]
		if !shared || place < 0 {
			place, names = int32(len(names)), append(names, name)
		}
		if shared {
			merged[name] = place
		}
		places[i] = place
	}
	l.rename(names, places)
}

// spellings returns the digits of the nodes that are whole numbers written as floats.
// It leaves them alone if all are written alike, and beside names such as 1.1.
func (l *edgeList) spellings(values []int64, words []int32) map[int32]string {
	if slices.ContainsFunc(words, func(i int32) bool { return strings.ContainsAny(l.names[i], ".,") && isNumber(l.names[i]) }) {
		return nil
	}
	spelled, distinct := map[int32]string{}, map[int64]int{}
	for i, name := range l.names {
		// Among words, 1e5 is as likely to be a hash.
		if !strings.ContainsAny(name, ".,eE") || !isInteger(name) || len(words) > 0 && !asFloat.MatchString(name) {
			continue
		}
		if x, _ := sheet.ParseNumeral(name); !x.Doubtful || l.text.Separator != ';' { // there, 1.000 may be a thousand
			spelled[int32(i)] = strconv.FormatInt(values[i], 10)
			distinct[values[i]]++
		}
	}
	if len(distinct) == len(l.names) {
		return nil
	}
	// One that may be no number at all is respelled only if it would otherwise be two nodes.
	maps.DeleteFunc(spelled, func(i int32, digits string) bool {
		_, known := l.numbers[digits]
		return !known && distinct[values[i]] == 1 && (len(words) > 0 || !asFloat.MatchString(l.names[i]))
	})
	return spelled
}

// rename gives the nodes new names. places has the new place of each old one.
func (l *edgeList) rename(names []string, places []int32) {
	for i, a := range l.arcs {
		l.arcs[i].from, l.arcs[i].to = places[a.from], places[a.to]
	}
	l.names = names
}

// checkWords refuses a list of numbered nodes in which only the first or the last
// line has words, since that may be a header or a total, or in which one is missing.
func (l *edgeList) checkWords(words []int32) error {
	if len(words) == 0 || len(words) > 2 || len(l.arcs) < 3 {
		return nil
	}
	hasWord := func(a arc) bool { return slices.Contains(words, a.from) || slices.Contains(words, a.to) }
	i, word := slices.IndexFunc(l.arcs, hasWord), l.names[words[0]]
	if len(words) == 1 && (word == "NA" || strings.EqualFold(word, "NaN")) {
		return fmt.Errorf("line %d has %q for a node, and all others are numbers; fill it in, or remove the line", l.lines[i], word)
	}
	if slices.ContainsFunc(l.arcs[i+1:], hasWord) || (i > 0 || l.header != nil) && i < len(l.arcs)-1 {
		return nil
	}
	return fmt.Errorf("line %d has the node %q, and all other lines have numbers; if it is a header, set From and To; "+
		"if it is an edge, move it between the others; otherwise remove it", l.lines[i], word)
}

// checkTagged refuses a comment that starts with the name of a node.
func (l *edgeList) checkTagged() error {
	for _, name := range l.names {
		if line, found := l.tagged[name]; found {
			return fmt.Errorf("line %d starts with the node %q, so it may be a comment or an edge; put a header above the edges, or remove it", line, name)
		}
	}
	return nil
}
