package sheet

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// ErrNotText reads on from the text of a cell that is in some other encoding.
var ErrNotText = errors.New("is not UTF-8 text; save the sheet as CSV UTF-8")

// IsText reports whether a cell is UTF-8 without NUL bytes.
func IsText(cell string) bool {
	for i := range len(cell) {
		if cell[i] == 0 || cell[i] >= utf8.RuneSelf || len(cell) > 16 { // the library is quicker on long text
			return utf8.ValidString(cell) && strings.IndexByte(cell, 0) < 0
		}
	}
	return true
}

// Missing reports whether a cell is how pandas or R save a gap.
func Missing(cell string) bool { return cell == "" || cell == "NA" }

// Set stores a cell in v, which has f's Type. An error reads on from the cell's text.
func (f *Field) Set(v reflect.Value, cell string, n *Notation) error {
	err := f.Setter()(v, cell, n)
	switch {
	case err == nil:
		return nil
	case !IsText(cell):
		return ErrNotText
	case cell == "" && !f.IsText():
		return errors.New("is empty; fill it in, or remove the whole column")
	}
	return err
}

// A Setter is [Field.Set] for one type, with less telling errors.
type Setter func(v reflect.Value, cell string, n *Notation) error

// Setter returns the func that f.Set calls, for a caller with many cells.
func (f *Field) Setter() Setter {
	switch kind := f.Type.Kind(); {
	case f.Textual:
		return setTextual
	case kind == reflect.String:
		return setString
	case kind == reflect.Bool:
		return setBool
	case kind == reflect.Float64 || kind == reflect.Float32:
		return setFloat
	case f.Type == durationType:
		return setDuration
	}
	return setInteger
}

func setString(v reflect.Value, cell string, _ *Notation) error {
	if !IsText(cell) {
		return ErrNotText
	}
	v.SetString(Unguard(cell))
	return nil
}

var durationType = reflect.TypeFor[time.Duration]()

func setTextual(v reflect.Value, cell string, _ *Notation) error {
	if !IsText(cell) {
		return ErrNotText
	}
	v.SetZero() // it may share memory with another row
	t, _ := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr())
	if err := t.UnmarshalText([]byte(Unguard(cell))); err != nil {
		return fmt.Errorf("is not a %v: %w", v.Type(), err)
	}
	return nil
}

// setBool takes the words that spreadsheets save in the main Western languages.
func setBool(v reflect.Value, cell string, _ *Notation) error {
	switch cell {
	case "true", "TRUE", "True", "t", "yes", "y", "on", "1", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro":
		v.SetBool(true)
	case "false", "FALSE", "False", "f", "no", "n", "off", "0", "falsch", "faux", "falso", "onwaar":
		v.SetBool(false)
	default:
		if lower := strings.ToLower(cell); lower != cell {
			return setBool(v, lower, nil)
		}
		return errors.New("is neither true nor false")
	}
	return nil
}

var amount = regexp.MustCompile(`[\d.,]+`)

func setDuration(v reflect.Value, cell string, n *Notation) (unclear error) {
	text := strings.ReplaceAll(Unguard(cell), " ", "")
	if strings.ContainsAny(text, ".,") {
		text = amount.ReplaceAllStringFunc(text, func(number string) string {
			number, err := n.Number(number)
			unclear = cmp.Or(unclear, err)
			return number
		})
	}
	d, err := time.ParseDuration(strings.ToLower(text))
	if unclear == nil && err != nil {
		return errors.New("is not a duration; write it with its unit, as in 20ms or 1.5s")
	}
	v.SetInt(int64(d))
	return unclear
}

func setFloat(v reflect.Value, cell string, n *Notation) error {
	if f, ok := n.shortFloat(cell); ok && v.Kind() == reflect.Float64 {
		v.SetFloat(f)
		return nil
	}
	if cell == MinusInf {
		cell = "-Inf"
	}
	number, err := n.Number(cell)
	if err != nil {
		if f, notInf := strconv.ParseFloat(Unguard(cell), 64); notInf == nil && math.IsInf(f, 0) {
			v.SetFloat(f)
			return nil
		}
		return err
	}
	bits := 64
	if v.Kind() == reflect.Float32 {
		bits = 32
	}
	f, err := strconv.ParseFloat(number, bits)
	if err != nil {
		return fmt.Errorf("is out of range for %v", v.Kind())
	}
	v.SetFloat(f)
	return nil
}

// rounded matches a long integer that a spreadsheet has cut to fit its column.
var rounded = regexp.MustCompile(`\d[.,]\d{4,}E\+[1-9]\d$`)

func setInteger(v reflect.Value, cell string, n *Notation) error {
	if setDigits(v, cell) {
		return nil
	}
	number, err := n.Number(cell)
	if err != nil || !strings.HasSuffix(cell, "%") && setDigits(v, strings.TrimSuffix(number, ".0")) {
		return err
	}
	// Rat keeps 1e3 and 10.00 exact, where a float would lose digits past 2^53.
	switch exact, ok := new(big.Rat).SetString(number); {
	case rounded.MatchString(cell):
		return errors.New("looks rounded by a spreadsheet; write out all its digits")
	case !ok || !exact.IsInt() || strings.HasSuffix(cell, "%"):
		return errors.New("is not a whole number")
	case !setDigits(v, exact.Num().String()):
		return fmt.Errorf("is out of range for %v", v.Kind())
	}
	return nil
}

// setDigits stores a number that has only digits and perhaps a minus sign, if it fits.
func setDigits(v reflect.Value, number string) bool {
	text, negative := strings.CutPrefix(number, "-")
	var size uint64
	for i := range len(text) {
		digit := uint64(text[i] - '0')
		if digit > 9 || size >= math.MaxUint64/10 && (size > math.MaxUint64/10 || digit > math.MaxUint64%10) {
			return false
		}
		size = 10*size + digit
	}
	if text == "" {
		return false
	}
	if v.CanUint() {
		v.SetUint(size)
		return v.Uint() == size && (!negative || size == 0)
	}
	n := int64(size)
	if negative {
		n = -n
	}
	v.SetInt(n)
	return v.Int() == n && (n < 0 == negative || n == 0)
}
