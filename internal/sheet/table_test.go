package sheet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/sheet"
)

func open(text string) (*sheet.Table, error) {
	return sheet.Open(sheet.NewReader(strings.NewReader(text)), sheet.Form{Names: []string{"a", "b"}})
}

func TestCellsAreNamedAsInASpreadsheet(t *testing.T) {
	table, err := open("Title\n\na,b\n\"two\nlines\",1\n\nx,2\n")
	require.NoError(t, err)
	rows := table.Ahead(9)
	assert.Equal(t, "row 3, column A", table.Header.Where(0))
	assert.Equal(t, "row 4, column Z", rows[0].Where(25))
	assert.Equal(t, "row 6, column AB", rows[1].Where(27))
	assert.Equal(t, 7, rows[1].Line)
}

func TestWhatIsNoSheetIsRefused(t *testing.T) {
	for want, text := range map[string]string{"workbook": "PK\x03\x04\x14\x00a,\x01", "not text": "\x7FELF\x02\x01\x00\x00a", "no header": ""} {
		_, err := open(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestARowPastTheLimitIsRefused(t *testing.T) {
	for want, rows := range map[string]string{
		"line 2 is longer than 5000 bytes":     strings.Repeat("1", 20_000),
		"row 2 has a quote that is not closed": `"` + strings.Repeat("1\n", 10_000),
	} {
		r := sheet.NewReader(strings.NewReader("a,b\n" + rows))
		r.MaxBytes = 5000
		table, err := sheet.Open(r, sheet.Form{Names: []string{"a"}})
		require.NoError(t, err)
		_, err = table.Next()
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{"a,b\n1,2\n", "t\"\nA;B\r1,5;\"x\"\"\"\r", "\xFF\xFEa\x00\n\x001\x00", "a\t\"b\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := open(text)
		if err != nil {
			return
		}
		above := table.Header
		for _, row := range table.Ahead(len(text)) {
			require.Greater(t, row.Number, above.Number)
			above = row
		}
	})
}
