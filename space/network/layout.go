package network

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tactus/tactus/internal/sheet"
)

// A layout is how the lines of an edge list are written. It is learnt from the
// first hundred.
type layout struct {
	EdgeListOptions
	text   *sheet.Reader
	banner banner
	columns
	header, repeat  []string // the headings by place, and as the file spells them; nil without a header
	headerMayBeEdge bool
	tagged          map[string]int // the lines that were skipped for a first word such as #go, by that word
}

// columns are the places of an edge's cells. weight is -1 under a header that has none.
type columns struct{ from, to, weight int }

var (
	otherFormat   = regexp.MustCompile(`(?i)^(\*vertices|\*network|<\?xml|graph( \[)?$)`)
	separatorLine = regexp.MustCompile(`^"?sep=([,;\t| ])"?[,;\t]*$`)
)

// learn takes the lines before the first edge.
func (l *layout) learn() error {
	l.columns, l.tagged = columns{0, 1, 2}, map[string]int{}
	stated, err := l.takePreamble()
	if err != nil {
		return err
	}
	head := l.text.Head(sheet.HeadLines)
	if len(head) == 0 {
		return nil
	}
	l.text.Separator = stated
	if stated == 0 {
		l.text.Separator = l.separatorOf(head)
	}
	if err := l.takeHeader(head); err != nil || l.header != nil {
		return err
	}
	switch {
	case !sheet.IsText(head[0]):
		err = errNotText
	case otherFormat.MatchString(strings.TrimLeft(head[0], " \t,;")):
		err = errors.New("this is another format; save the graph as an edge list")
	case l.From != "" || l.To != "":
		err = l.noColumn(l.From, l.To, l.Weight)
	case isHalfHeader(l.cellsOf(head[0])):
		err = errors.New("this looks like a header that lacks a column of nodes; an edge needs two")
	case l.Unweighted && len(head) > 1 && len(l.cellsOf(head[1])) > 2 && l.lacksNumber(head[0]) && !slices.ContainsFunc(head[1:], l.lacksNumber):
		err = errors.New("this may be a header or a title; set From and To, or put a # before it")
	default:
		return nil
	}
	return lineError(l.text.Lines()+1, head[0], err)
}

// lacksNumber reports whether a line has a third field that is no number or date.
func (l *layout) lacksNumber(line string) bool {
	cells := l.cellsOf(line)
	return len(cells) > 2 && !strings.ContainsAny(cells[2], "0123456789")
}

func (l *layout) noColumn(names ...string) error {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return fmt.Errorf("found no header with the columns %q and those of both nodes; check From, To and Weight", names)
}

func (l *layout) named() bool { return l.From != "" || l.To != "" || l.Weight != "" }

// takePreamble takes the comments at the top, and returns the separator that one of them states, or 0.
func (l *layout) takePreamble() (separator byte, err error) {
	for head := l.text.Head(1); len(head) > 0; head = l.text.Head(1) {
		line, n := head[0], l.text.Lines()+1
		if err := l.banner.read(line); err != nil {
			return 0, lineError(n, line, err)
		}
		if m := separatorLine.FindStringSubmatch(line); m != nil {
			separator = m[1][0]
		} else if l.isNamedHeader(line) || !l.skips(line, n) && !l.isPercentComment(line) {
			break
		}
		_, _ = l.text.Line() // it is in the head
	}
	return separator, nil
}

// isNamedHeader finds the header that NumPy and SNAP write as a comment.
func (l *layout) isNamedHeader(line string) bool {
	if !l.named() {
		return false
	}
	i, _ := sheet.FindHeader([]string{line, line}, l.known)
	return i == 0
}

// isPercentComment reports whether a line such as %made by hand stands above numbered nodes.
func (l *layout) isPercentComment(line string) bool {
	if !strings.HasPrefix(line, "%") {
		return false
	}
	head := l.text.Head(sheet.HeadLines)
	i := slices.IndexFunc(head, func(line string) bool { return !strings.HasPrefix(line, "%") })
	return i < 0 && len(head) == sheet.HeadLines || i > 0 && numbered(strings.Fields(head[i]))
}

// skips reports whether line n is blank or a comment.
func (l *layout) skips(line string, n int) bool {
	bare := strings.TrimLeft(line, " \t,;")
	switch separator := l.text.Separator; {
	case bare == "":
		return true
	case bare[0] == '%':
		comment := bare == "%" || bare[1] == ' ' || bare[1] == '%' || l.banner.found
		return comment && (l.header == nil || separator == ' ' || strings.IndexByte(line, separator) < 0)
	case bare[0] != '#':
		return false
	case l.header != nil:
		return sheet.IsRemark(line, separator)
	}
	word := bare
	end := strings.IndexAny(bare, " \t,;|")
	if end >= 0 {
		word = bare[:end]
	}
	if end > 1 && len(l.tagged) < 1000 {
		l.tagged[strings.Clone(word)] = n
	}
	return !sheet.IsErrorValue(word)
}

// width is the most cells that a row may have.
func (l *layout) width(attributes string) int {
	switch {
	case l.header != nil:
		return len(l.header)
	case l.Unweighted:
		return math.MaxInt
	case attributes != "":
		return 2
	case l.banner.found && !l.banner.matrix: // KONECT has a time after the weight
		return 4
	}
	return 3
}

var (
	enclosed = regexp.MustCompile(`"[^"]*"|\((?:[^()]|\([^()]*\))*\)`)
	// spaced matches two names and a weight, which may have a decimal comma.
	spaced = regexp.MustCompile(`^([^\s,;]+) +([^\s,;]+)(\s+)([-+]?[\d.,]+(?:[eE][-+]?\d+)?)$`)
	// beforeDictionary matches a separator that networkx has put before its dictionary.
	beforeDictionary = regexp.MustCompile(`^[^{]*?([\t,;|:/~&]) *"?\{(\}|.*:)`)
	lastDictionary   = regexp.MustCompile(`[ \t,;|"]\{(\}|.*:).*`)
)

// separatorOf returns the separator of lines that have no header. The first is no comment.
func (l *layout) separatorOf(head []string) byte {
	if m := beforeDictionary.FindStringSubmatch(head[0]); m != nil {
		return m[1][0]
	}
	var lines []string
	for i, line := range head {
		if i == 0 || !l.skips(line, l.text.Lines()+i+1) {
			lines = append(lines, outline(line))
		}
	}
	first := lines[0]
	if words := strings.Fields(first); len(words) > 2 && numbered(words) && strings.Contains(first, " ") && !strings.ContainsAny(words[0]+words[1], ",;") {
		return ' '
	}
	if m := spaced.FindStringSubmatch(first); m != nil && m[2] != "|" && (!strings.Contains(m[3], "\t") || tabPartsWeight(lines)) {
		return ' '
	}
	for _, separator := range []byte("\t;,") {
		if strings.IndexByte(first, separator) >= 0 {
			return separator
		}
	}
	if all(lines, func(line string) bool { return strings.Contains(line, "|") }) && !all(lines, hasPipedName) {
		return '|'
	}
	return ' '
}

// hasPipedName tells "tp53 sp|P04637", which spaces part, from "Ann Lee|12".
func hasPipedName(line string) bool {
	words := strings.Fields(line)
	if !likeEdge(words) || slices.Contains(words, "|") {
		return false
	}
	return !capitalised(words[0]) || !capitalised(words[1]) || strings.Contains(words[0], "|") && strings.Contains(words[1], "|")
}

// outline returns a line without the parts whose commas are no separators.
func outline(line string) string {
	line = lastDictionary.ReplaceAllString(enclosed.ReplaceAllString(line, "x"), "")
	before, after, _ := strings.Cut(line, " #")
	words := strings.Fields(before)
	if len(words) > 1 && !startsWithDigit(strings.TrimSpace(after)) || spaced.MatchString(before) || numbered(words) {
		line = before
	}
	return strings.Trim(line, " \t")
}

// tabPartsWeight tells "ann bo⇥2", an edge and its weight, from "Ann Lee⇥2", two nodes.
func tabPartsWeight(lines []string) bool {
	firsts := map[string]bool{}
	var seconds []string
	for _, line := range lines {
		m := spaced.FindStringSubmatch(line)
		if !strings.Contains(line, "\t") || m != nil && !isInteger(m[4]) {
			return true
		} else if m == nil {
			return false
		}
		firsts[m[1]], seconds = true, append(seconds, m[2])
	}
	// A node is soon at both ends of some edge, as a surname may be a first name.
	return slices.ContainsFunc(seconds, func(word string) bool { return firsts[word] && !capitalised(word) })
}

func capitalised(word string) bool {
	letters := []rune(word)
	return len(letters) > 1 && unicode.IsUpper(letters[0]) && unicode.IsLower(letters[1])
}

func all(lines []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return !holds(line) })
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

func isInteger(s string) bool {
	_, ok := integer(s)
	return ok
}

func isNumber(s string) bool {
	if _, ok := sheet.ParseNumeral(s); ok {
		return true
	}
	f, err := strconv.ParseFloat(s, 64)
	return err == nil && !math.IsNaN(f)
}

// numbered reports whether the first two cells are integers.
func numbered(cells []string) bool {
	return len(cells) > 1 && isInteger(cells[0]) && isInteger(cells[1])
}
