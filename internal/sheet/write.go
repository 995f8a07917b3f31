package sheet

import (
	"bytes"
	"encoding/csv"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// formulaStarts holds what makes a spreadsheet run a cell, with the full-width
// forms that East Asian editions accept.
const formulaStarts = "=+-@＝＋－＠"

// needsGuard looks past blanks, which importers may trim, and past
// apostrophes, so that [Unguard] can undo the guard on any text.
func needsGuard(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '\'' || unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}))
	return strings.ContainsRune(formulaStarts, first)
}

// Unguard removes the apostrophe that [AppendText] puts before a formula.
func Unguard(s string) string {
	if strings.HasPrefix(s, "'") && needsGuard(s) {
		return s[1:]
	}
	return s
}

// AppendText appends s as one cell. Text that a spreadsheet would run as a
// formula gets an apostrophe in front.
func AppendText(dst []byte, s string) []byte {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if needsGuard(s) {
		s = "'" + s
	}
	if !strings.ContainsAny(s, "\",;\t\r\n") {
		return append(dst, s...)
	}
	out := bytes.NewBuffer(dst)
	w := csv.NewWriter(out)
	if i := strings.IndexAny(s, ";\t"); i >= 0 {
		w.Comma = rune(s[i]) // importers split at these too, so they need quotes
	}
	_ = w.WriteAll([][]string{{s}}) // a buffer takes everything
	return out.Bytes()[:out.Len()-len("\n")]
}

// AppendHeader appends a whole line of column names.
func AppendHeader(dst []byte, names []string) []byte {
	for i, name := range names {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = AppendText(dst, name)
	}
	return append(dst, '\n')
}

// AppendValue appends v, which is a bool, a number, a duration or a string.
func AppendValue(dst []byte, v reflect.Value) []byte {
	switch {
	case v.Type() == durationType:
		return AppendText(dst, time.Duration(v.Int()).String())
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10)
	case v.CanFloat():
		return appendFloat(dst, v.Float(), v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	}
	return AppendText(dst, v.String())
}

// MinusInf stands for negative infinity: the lowest float, told from that float
// itself by its capital E. A spreadsheet takes "-Inf" for a formula, and pandas
// before version 3 takes a number that overflows for text.
const MinusInf = "-1.7976931348623157E+308"

// appendFloat writes the fewest digits that read back as f.
func appendFloat(dst []byte, f float64, bits int) []byte {
	if math.IsInf(f, 1) {
		return append(dst, "Inf"...) // strconv's "+Inf" would be a formula
	} else if math.IsInf(f, -1) {
		return append(dst, MinusInf...)
	}
	format := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.AppendFloat(dst, f, format, -1, bits)
}
