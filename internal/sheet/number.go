package sheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Numeral is what a cell says by itself of the number in it.
type Numeral struct {
	// Text is the number in Go's syntax, if Mark is the decimal mark.
	Text string
	// Mark is the decimal mark that the cell shows or implies, or 0.
	Mark byte
	// Doubtful means that Mark could also group thousands: 1,250 is 1.25 in
	// Berlin and 1250 in Boston.
	Doubtful bool

	padded bool // it has three decimals, and is not like 10.000
}

// round reports whether x is like 10.000.
func (x Numeral) round() bool { return x.Doubtful && strings.HasSuffix(x.Text, ".000") }

// grouped is the number in Go's syntax, if Mark groups thousands.
func (x Numeral) grouped() string { return strings.Replace(x.Text, ".", "", 1) }

// ParseNumeral reads a sign, whole digits that may be in groups of three, a
// fraction, an exponent and a percent sign.
func ParseNumeral(cell string) (Numeral, bool) {
	if x, ok := plainNumeral(cell); ok {
		return x, true
	}
	return anyNumeral(cell)
}

// plainNumeral is a quick [anyNumeral] for numbers as programs write them.
func plainNumeral(cell string) (x Numeral, ok bool) {
	rest := strings.TrimPrefix(cell, "-")
	whole, decimals := digits(rest), 0
	groupable := whole >= 1 && whole <= 3 && rest[0] != '0'
	rest = rest[whole:]
	if rest != "" && (rest[0] == '.' || rest[0] == ',') {
		x.Mark, decimals = rest[0], digits(rest[1:])
		rest = rest[1+decimals:]
	}
	if whole+decimals == 0 || rest != "" && !isExponent(rest) {
		return x, false
	}
	x.Text = cell
	if x.Mark == ',' {
		x.Text = strings.Replace(cell, ",", ".", 1)
	}
	if decimals == 3 && rest == "" {
		x.Doubtful = groupable
		x.padded = !x.round()
	}
	return x, true
}

func digits(s string) (n int) {
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return n
}

func isExponent(s string) bool {
	if s[0] != 'e' && s[0] != 'E' {
		return false
	}
	s = s[1:]
	if s != "" && (s[0] == '+' || s[0] == '-') {
		s = s[1:]
	}
	return s != "" && len(s) <= 3 && digits(s) == len(s)
}

func numberPattern(group, decimal string) *regexp.Regexp {
	return regexp.MustCompile(`^([+-]?)(\d*|[1-9]\d{0,2}(?:[ '_` + group + `]\d{3})+)` +
		`(?:[` + decimal + `](\d*))?(?:[eE]([+-]?\d{1,3}))?( ?%)?$`)
}

var (
	withPoint     = numberPattern(",", ".")
	withComma     = numberPattern(".", ",")
	threeDecimals = regexp.MustCompile(`[.,]\d{3}\D*$`)
	typography    = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u2009", " ", "\u00A0", " ", "\u202F", " ", "\u2019", "'")
	ungroup       = strings.NewReplacer(" ", "", "'", "", "_", "", ",", "", ".", "")
)

func anyNumeral(cell string) (x Numeral, ok bool) {
	if cell == "" || cell[0] >= 'A' && cell[0] <= 'z' {
		return x, false
	}
	cell = typography.Replace(width.Fold.String(Unguard(cell)))
	switch point, comma := reading(withPoint, cell), reading(withComma, cell); {
	case point == comma:
		x.Text = point
	case comma == "" || point != "" && !strings.Contains(cell, ","):
		x = Numeral{Text: point, Mark: '.', Doubtful: comma != ""}
	default:
		x = Numeral{Text: comma, Mark: ',', Doubtful: point != ""}
	}
	x.padded = threeDecimals.MatchString(cell) && !x.round()
	return x, x.Text != ""
}

// reading returns cell in Go's syntax, or "" if it does not fit the pattern.
func reading(pattern *regexp.Regexp, cell string) string {
	m := pattern.FindStringSubmatch(cell)
	if m == nil || m[2]+m[3] == "" || m[4] != "" && strings.ContainsAny(m[2], ".,") {
		return ""
	}
	number := strings.TrimPrefix(m[1], "+") + ungroup.Replace(m[2])
	if m[3] != "" {
		number += "." + m[3]
	}
	exponent, _ := strconv.Atoi(m[4]) // zero if there is none
	if m[5] != "" {
		exponent -= 2
	}
	if exponent != 0 {
		number += "e" + strconv.Itoa(exponent)
	}
	return number
}

// Notation is what is known of a table's decimal mark. It settles doubtful numerals.
type Notation struct {
	point, comma bool // some cell can be read only with this mark
	padded       bool // some cell has three decimals, and is not like 10.000
	plain        bool // the layout suggests decimal points
	commas       bool // commas separate the cells
	sealed       bool
	assumed      bool // since it was sealed, a doubtful point has been taken as decimal
}

// Notation returns what t's layout says of numbers that people may have typed.
func (t *Table) Notation() *Notation {
	return &Notation{commas: t.Separator == ',', plain: t.Separator == ',' || t.Separator == ' ' || len(t.repeat) == 1}
}

// PrintedNotation is for numbers that a program has printed. They have decimal
// points, however many zeros follow, unless semicolons or other cells tell of a
// spreadsheet that has changed them.
func PrintedNotation(separator byte) *Notation {
	return &Notation{commas: separator == ',', plain: separator != ';', padded: true}
}

// Learn takes note of a cell in a column of numbers, and returns its numeral if it has one.
func (n *Notation) Learn(cell string) (Numeral, bool) {
	x, ok := ParseNumeral(cell)
	n.learn(x)
	return x, ok
}

func (n *Notation) learn(x Numeral) {
	n.padded = n.padded || x.padded
	if !x.Doubtful {
		n.point, n.comma = n.point || x.Mark == '.', n.comma || x.Mark == ','
	}
}

// Seal is for reading before all cells are known. From now on [Notation.Number]
// learns too, and refuses a cell that contradicts what it has gone by.
func (n *Notation) Seal() { n.sealed = true }

var errNotANumber = errors.New("is not a number")

// Number returns cell in Go's syntax. An error reads on from the cell's text.
func (n *Notation) Number(cell string) (string, error) {
	x, ok := ParseNumeral(cell)
	switch {
	case !ok:
		return "", errNotANumber
	case x.Mark == 0:
		return x.Text, nil
	case !n.sealed:
	case x.Doubtful:
		n.assumed = n.assumed || !n.comma
	case x.Mark == ',' && !n.comma && (n.point || n.assumed):
		return "", errors.New("has a decimal comma, but the rows above have decimal points; use one mark throughout")
	case x.Mark == '.' && !n.point && n.comma:
		return "", errors.New("has a decimal point, but the rows above have decimal commas; use one mark throughout")
	}
	if n.sealed {
		n.learn(x)
	}
	return n.Settle(x)
}

// shortFloat is a quick [Notation.Number] and [strconv.ParseFloat] for a cell that has
// at most 15 digits, and tells nothing new of the decimal mark. The digits and the power
// of ten are both exact, so one division rounds rightly.
func (n *Notation) shortFloat(cell string) (f float64, ok bool) {
	text, negative := strings.CutPrefix(cell, "-")
	if text == "" || len(text) > 15 {
		return 0, false
	}
	var size int64
	decimals := 0
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			size = 10*size + int64(digit)
			continue
		}
		known := n.point != n.comma && (text[i] == '.' && n.point || text[i] == ',' && n.comma)
		if !known || decimals > 0 || i == len(text)-1 {
			return 0, false
		}
		decimals = len(text) - i - 1
	}
	f = float64(size) / math.Pow10(decimals)
	if negative {
		f = -f
	}
	return f, decimals != 3 || n.padded
}

// Settle returns x in Go's syntax. An error reads on from the cell's text.
func (n *Notation) Settle(x Numeral) (string, error) {
	if !x.Doubtful {
		return x.Text, nil
	}
	var mark byte
	switch {
	case !n.comma && (n.point || n.plain && x.Mark == '.'):
		mark = '.'
	// Where commas separate cells, a bare 1.250 among quoted decimal commas
	// is as likely to have been typed in afterwards.
	case n.comma && !n.point && (!n.commas || x.Mark == ','):
		mark = ','
	}
	switch {
	case mark == x.Mark && (n.padded || !x.round()): // nobody types ten as 10.000, unless other numbers are padded so too
		return x.Text, nil
	case mark != x.Mark && mark != 0:
		return x.grouped(), nil
	}
	return "", fmt.Errorf("could be %s or %s; leave out the thousands mark, or add a 0 after the decimals", x.Text, x.grouped())
}
