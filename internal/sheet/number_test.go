package sheet

import (
	"encoding/csv"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestPlainNumeralsReadAsAnyOther(t *testing.T) {
	value := func(x Numeral) Numeral {
		f, _ := strconv.ParseFloat(x.Text, 64)
		x.Text = strconv.FormatFloat(f, 'g', -1, 64)
		return x
	}
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`-?[01]{0,4}([.,]([05]{3}|[05]{0,4}))?([eE][+-]?[12]{1,2})?`).Draw(t, "cell")
		quick, isPlain := plainNumeral(cell)
		slow, isAny := anyNumeral(cell)
		require.Equal(t, isAny, isPlain)
		if isPlain {
			require.Equal(t, value(slow), value(quick))
		}
	})
}

func TestShortFloatsHaveTheBitsOfStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`-?\d{0,8}[.,]?\d{0,8}[.,]?`).Draw(t, "cell")
		for _, n := range []Notation{{point: true}, {comma: true, padded: true, commas: true}} {
			if got, ok := n.shortFloat(cell); ok {
				number, err := n.Number(cell)
				require.NoError(t, err)
				want, err := strconv.ParseFloat(number, 64)
				require.NoError(t, err)
				require.Equal(t, math.Float64bits(want), math.Float64bits(got))
			}
		}
	})
}

func TestSimpleLinesSplitAsEncodingCSVHasThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringMatching(`([aé, \t"]|"[a, ]{0,2}"[, \t]){1,6}`).Draw(t, "line")
		for _, separator := range []byte(", \t") {
			if got, simple := appendSimple(nil, line, separator); simple {
				want, err := appendQuoted(nil, csv.NewReader(strings.NewReader(line)), separator)
				require.NoError(t, err)
				require.Equal(t, want, got)
			}
		}
	})
}
