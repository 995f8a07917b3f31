package network

import (
	"regexp"
	"strings"

	"github.com/tactus/tactus/internal/sheet"
)

// mend rewrites a line of networkx or igraph, which quote nothing, as one of CSV.
// It puts tuples and names with stray quotes in quotes, and takes a comment or a
// dictionary of attributes off the end.
func (l *layout) mend(line string) (csv, attributes string) {
	line = strings.TrimLeft(line, " ")
	if !strings.ContainsAny(line, `"(#{`) {
		return l.withSpaces(line), ""
	}
	separators, blanks := string(l.text.Separator), " "
	if l.text.Separator == ' ' {
		separators, blanks = " \t", " \t"
	}
	var cells []string
	for rest := line; rest != ""; {
		rest = strings.TrimLeft(rest, blanks)
		whole := wholeCell(rest)
		if whole == 0 && strings.HasPrefix(rest, `"`) && (l.header != nil || len(cells) > l.to) { // it goes on in the next line
			cells = append(cells, rest)
			break
		}
		end := len(rest)
		if i := strings.IndexAny(rest[whole:], separators); i >= 0 {
			end = whole + i
		}
		cut, attributes := l.tail(cells, rest, whole, end)
		if cut >= 0 {
			return strings.Join(append(cells, quoted(rest[:cut])), separators[:1]), attributes
		}
		cells, rest = append(cells, quoted(rest[:end])), rest[min(end+1, len(rest)):]
	}
	return strings.Join(cells, separators[:1]), ""
}

// withSpaces turns tabs into spaces, if those are the separator.
func (l *layout) withSpaces(line string) string {
	if l.text.Separator != ' ' {
		return line
	}
	return strings.ReplaceAll(line, "\t", " ")
}

// tail returns where a dictionary or a comment begins in rest[start:end], which is
// the part of a cell that no quotes enclose, or -1. The cells before are given.
func (l *layout) tail(before []string, rest string, start, end int) (at int, attributes string) {
	last := max(l.from, l.to)
	for at = start; at < end && len(before) >= last; at++ {
		if rest[at] != '{' && rest[at] != '#' {
			continue
		}
		text := strings.TrimSpace(rest[:at])
		apart := at == 0 || rest[at-1] == ' '
		switch {
		case text == "" && len(before) == last: // a node has to stand here
		case rest[at] == '{':
			if n, _ := dictionary(rest[at:], ""); apart && n > 0 && afterDictionary.MatchString(rest[at+n:]) {
				return at, rest[at : at+n]
			}
		case (apart || isNumber(text) && isInteger(before[0])) && l.startsComment(len(before), text, rest[at:end], rest[end:]):
			return at, ""
		}
	}
	return -1, ""
}

var afterDictionary = regexp.MustCompile(`^[\s,;|]*(#|$)`)

// startsComment decides on a # in the cell at a place, which has text before it and
// the tag from it on. The line goes on with rest.
func (l *layout) startsComment(place int, text, tag, rest string) bool {
	switch isNode := place == max(l.from, l.to); {
	case text == "" && sheet.IsErrorValue(strings.TrimSpace(tag)):
		return false
	case strings.HasSuffix(text, `"`) && text[0] == '"', l.text.Separator == ' ' && tag == "#":
		return true
	case !isNode:
		return l.header == nil || place == l.weight || place >= len(l.header)
	case l.header != nil:
		return place == len(l.header)-1 && isInteger(text)
	case isNumber(strings.TrimSpace(rest[min(1, len(rest)):])): // a weight follows
		return false
	}
	// Store # 12 is a name.
	return isInteger(text) || sheet.Marked(tag) && !startsWithDigit(strings.TrimLeft(tag, "# "))
}

// quoted returns a cell as CSV has it.
func quoted(cell string) string {
	cell = strings.TrimSpace(cell)
	isQuoted := strings.HasPrefix(cell, `"`) && wholeCell(cell) == len(cell)
	if isQuoted || !strings.ContainsAny(cell, `"(`) {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

// wholeCell returns the length of the quotation or tuple that s begins with, or 0.
func wholeCell(s string) int {
	depth := 0
	for i := 0; i < len(s) && (s[0] == '"' || s[0] == '('); i++ {
		switch {
		case s[0] == '"' && s[i] == '"':
			depth = 1 - depth
		case s[0] == '(' && s[i] == '(':
			depth++
		case s[0] == '(' && s[i] == ')':
			depth--
		}
		if depth == 0 && !strings.HasPrefix(s[i+1:], `"`) {
			return i + 1
		}
	}
	return 0
}

// tidy removes empty cells from the end of a row, and a dictionary that was in quotes.
func (l *layout) tidy(cells []string, attributes string) ([]string, string) {
	cells = withoutEmptyEnd(cells)
	if last := len(cells) - 1; last > max(l.from, l.to) && opensDictionary(cells[last]) {
		if n, _ := dictionary(cells[last], ""); n == len(cells[last]) {
			return withoutEmptyEnd(cells[:last]), cells[last]
		}
	}
	return cells, attributes
}

func withoutEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cellsOf splits a line of the head as if there were no header.
func (l *layout) cellsOf(line string) []string {
	line, attributes := l.mend(line)
	cells, _ := l.tidy(sheet.Split(line, l.text.Separator), attributes)
	return cells
}

func opensDictionary(s string) bool { return strings.HasPrefix(s, "{") }

// numpyScalar matches how NumPy 2 prints a number inside a dictionary.
var numpyScalar = regexp.MustCompile(`^np\.\w+\((.*)\)$`)

// dictionary returns the length of the dictionary of Python or JSON that s begins
// with, or 0, and the value of its own entry for key.
func dictionary(s, key string) (length int, value string) {
	depth, start := 0, 1
	var quote byte
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '{' || c == '[' || c == '(':
			depth++
		case depth == 1 && (c == ',' || c == '}'):
			name, entry, isEntry := strings.Cut(s[start:i], ":")
			if !isEntry && start == 1 && i > 1 { // a set, or a name in braces
				return 0, ""
			}
			if key != "" && strings.Trim(strings.TrimPrefix(strings.TrimSpace(name), "u'"), `'"`) == key {
				value = strings.Trim(numpyScalar.ReplaceAllString(strings.TrimSpace(entry), "$1"), `'" `)
			}
			if c == '}' {
				return i + 1, value
			}
			start = i + 1
		case c == '}' || c == ']' || c == ')':
			depth--
		}
	}
	return 0, ""
}
