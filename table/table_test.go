package table_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/table"
)

type person struct {
	Name   string
	Age    int
	Income *float64
}

func all[T any](r io.Reader) (rows []T, failure error) {
	for row, err := range table.Read[T](r) {
		if failure != nil {
			panic("a row follows an error")
		}
		failure = err
		if err == nil {
			rows = append(rows, row)
		}
	}
	return rows, failure
}

// read takes ⏎ for a line end.
func read[T any](text string) ([]T, error) {
	return all[T](strings.NewReader(strings.ReplaceAll(text, "⏎", "\n")))
}

func failure[T any](text string) error {
	_, err := read[T](text)
	return err
}

func ExampleRead() {
	const file = "Census\n\nID;Name;Age;Income\n1;Ann;34;1.200,75\n2;Bo;7;NA\n3;Cy;;0\n"
	for p, err := range table.Read[person](strings.NewReader(file)) {
		if err != nil {
			fmt.Println(err)
		} else if p.Income != nil {
			fmt.Println(p.Name, p.Age, *p.Income)
		}
	}
	// Output:
	// Ann 34 1200.75
	// table: row 6, column C (age): "" is empty or NA; fill it in, or make the field a *int
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "name,age,income\n#Zoë,34,1200.5\nNA,7,\n"
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	require.NoError(t, err)
	income := 1200.5
	for _, text := range []string{
		clean, utf16, "\uFEFF" + clean, swap("\n", "\r"), swap("\n", "\r\r\n"), strings.TrimRight(clean, ",\n"),
		"sep=;\n" + swap(",", ";", "1200.5", "1.200,5"),
		"Name and age\n\"Draft\n\n" + clean + ",,\n",
		swap("name", "NAME ", "34", " 34.0", "7,", "7,NA"),
		swap("\nNA", "\n# \"children\n#note\n# more,,\nname,age,income\nNA"),
		"x,Income,age,,name,x\n\"two\nlines\",1200.5,34,y,#Zoë,\xFF\n,,7,,NA\n",
		"# id name age income\n1 #Zoë 34 1.2005e+03\n# two\n2 NA 7 NA\n",
		"id name age income\n1 #Zoë 34 1200.5\n2 NA 7 NA\n",
		`"name" "age" "income"` + "\n\"1\" \"#Zoë\" 34 1200.5\n\"2\" \"NA\" 7 NA\n",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			rows, err := all[person](r)
			assert.NoError(t, err, text)
			assert.Equal(t, []person{{"#Zoë", 34, &income}, {"NA", 7, nil}}, rows, text)
		}
	}
}

func TestAHashInACellIsText(t *testing.T) {
	rows, err := read[person]("name,age,income⏎# 12,1,⏎Store # 13,2,⏎#N/A,3,")
	require.NoError(t, err)
	assert.Equal(t, []person{{"# 12", 1, nil}, {"Store # 13", 2, nil}, {"#N/A", 3, nil}}, rows)
	tags, err := read[struct{ Tag string }]("tag⏎#go⏎# ecs⏎\"\"")
	require.NoError(t, err)
	assert.Equal(t, []struct{ Tag string }{{"#go"}, {"# ecs"}, {""}}, tags)
	assert.ErrorContains(t, failure[person]("age,name,income⏎#5,a,1"), `row 2, column A (age): "#5" is not a number`)
}

type place struct{ X, Y float32 }

type everything struct {
	place
	Home   place
	ID     uint64        `table:"person"`
	Wait   time.Duration `sweep:"lag"`
	Level  *slog.Level
	Born   time.Time
	Sick   bool
	Note   *string
	Up     int8   `table:"spin_1"`
	Down   int8   `table:"spin_-1"`
	Hidden func() `table:"-"`
}

func TestEveryKindOfFieldIsRead(t *testing.T) {
	const header = "x,y,Home X,home.y,person,lag,level,born,sick,note,spin_-1,spin_1⏎"
	rows, err := read[everything](header + "0.5,-Inf,50%,1e3,18446744073709551615,1.5s,WARN,2020-01-02T00:00:00Z,Yes,'=1,-128,1⏎" +
		"NaN,0,0,0,0,0,NA,2020-01-02T00:00:00Z,0,NA,0,0")
	require.NoError(t, err)
	level, note := slog.LevelWarn, "=1"
	assert.Equal(t, everything{
		place{0.5, float32(math.Inf(-1))}, place{0.5, 1000}, math.MaxUint64, 1500 * time.Millisecond, &level,
		time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC), true, &note, 1, -128, nil,
	}, rows[0])
	assert.True(t, math.IsNaN(float64(rows[1].X)))
	assert.Nil(t, rows[1].Level)
	assert.Nil(t, rows[1].Note)
	assert.ErrorContains(t, failure[everything](header+"0,0,0,0,0,0,,,0,,0,0"), `column H (born): "" is empty`)
	assert.ErrorContains(t, failure[everything](header+"0,0,0,0,0,0,,2020-01-02T00:00:00Z,0,,0,128"), "out of range for int8")
}

func TestIntegersAreExactUpToTheirLimits(t *testing.T) {
	type row struct {
		I int64
		U uint64
	}
	rows, err := read[row]("i,u⏎-9223372036854775808,18446744073709551615⏎9223372036854775807,-0⏎+007,1e3")
	require.NoError(t, err)
	assert.Equal(t, []row{{math.MinInt64, math.MaxUint64}, {math.MaxInt64, 0}, {7, 1000}}, rows)
	for _, cells := range []string{"9223372036854775808,0", "-9223372036854775809,0", "0,18446744073709551616", "0,-1", "0,184467440737095516150"} {
		assert.ErrorContains(t, failure[row]("i,u⏎"+cells), "out of range")
	}
}

func TestABadTableIsRefusedByItsCause(t *testing.T) {
	const header = "name,age,income⏎"
	for text, want := range map[string]string{
		"":                              "no header found",
		"PK\x03\x04\x14\x00":            "workbook",
		"name,age⏎a,1":                  `no column is named "income"; the header in row 1 has ["name" "age"]`,
		"name,age,income,Age⏎a,1,2,3":   `row 1, column D: "Age" is there twice`,
		header + "\"a⏎b\",1,⏎c,NA,":     `row 3, column B (age): "NA" is empty or NA`,
		header + "a":                    `row 2, column B (age): "" is empty`,
		header + "#N/A":                 `row 2, column B (age)`,
		header + "a,1,0,5":              `row 2, column D: "5" has no heading`,
		header + "a,1,\"1,250\"":        "could be 1.250 or 1250",
		header + "a,1.23457E+17,":       "looks rounded",
		header + "Z\xFCrich,1,":         "is not UTF-8",
		header + "a,1,⏎\"b,2,⏎c,3,":     "row 3, column A: a quote is out of place",
		header + "a,1,⏎b,2,⏎Total,3,⏎⏎": `row 4, column A: "Total" looks like a row of totals`,
		header + "a,1,⏎age,name":        "row 3 starts a second table",
		"a,1,2⏎" + header + "b,2,":      "row 1 holds values",
	} {
		assert.ErrorContains(t, failure[person](text), want, text)
	}
	assert.NoError(t, failure[person](header+"Total,1,⏎a,1,⏎Total,3,"), "it is a value of the column")
	assert.NoError(t, failure[person](header))
	assert.ErrorContains(t, failure[int]("a⏎1"), "into a struct")
	assert.ErrorContains(t, failure[struct{}]("a⏎1"), "has no field")
	assert.ErrorContains(t, failure[struct{ a int }]("a⏎1"), "`table:\"-\"`")
	assert.ErrorContains(t, failure[struct{ A []int }]("a⏎1"), "does not fit in a cell")
	assert.ErrorContains(t, failure[struct{ AB, Ab int }]("ab⏎1"), "clashes")
}

func TestAFailedReadIsNoEndOfTheTable(t *testing.T) {
	broken := errors.New("broken")
	for text, want := range map[string]int{"": 0, "name,age,income\na,1,\nb,2": 1, "name,age,income\n\"a\n": 0} {
		rows, err := all[person](io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)))
		assert.ErrorIs(t, err, broken)
		assert.Len(t, rows, want)
	}
}

func TestTheDecimalMarkIsLearntFromTheFirstThousandRows(t *testing.T) {
	type row struct{ A, B float64 }
	file := func(first, filler string, fillers int, last string) string {
		return "a;b⏎" + first + ";0⏎" + strings.Repeat(filler+";0⏎", fillers) + last + ";0"
	}
	rows, err := read[row](file("1.250", "1", 998, "0,5"))
	require.NoError(t, err)
	assert.Equal(t, 1250.0, rows[0].A)
	assert.ErrorContains(t, failure[row](file("1.250", "1", 999, "0,5")), `row 2, column A (a): "1.250" could be`)
	assert.ErrorContains(t, failure[row](file("0,5", "1", 999, "0.5")), `row 1002, column A (a): "0.5" has a decimal point`)
	assert.ErrorContains(t, failure[row](file("0.5", "1", 999, "0,5")), "has a decimal comma")
	assert.ErrorContains(t, failure[row]("a,b⏎"+strings.Repeat("1.250,0⏎", 1000)+`"0,5",0`), "has a decimal comma")
	assert.NoError(t, failure[row](file("1", "1", 999, "0,5")), "nothing went by the other mark")
}

func TestCellsAreThoseOfEncodingCSV(t *testing.T) {
	type row struct {
		A string
		N int
		B string
	}
	text := rapid.StringMatching(`(x[x#", ;\n\t]{0,6}é)?`)
	rapid.Check(t, func(t *rapid.T) {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rapid.RuneFrom([]rune(",;\t|")).Draw(t, "separator"), rapid.Bool().Draw(t, "CRLF")
		records := [][]string{{"a", "n", "b"}}
		var want []row
		for n := range rapid.IntRange(1, 5).Draw(t, "rows") {
			want = append(want, row{text.Draw(t, "a"), n, text.Draw(t, "b")})
			records = append(records, []string{want[n].A, strconv.Itoa(n), want[n].B})
		}
		require.NoError(t, w.WriteAll(records))
		got, err := all[row](iotest.HalfReader(strings.NewReader(file.String())))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

// endless repeats a line.
type endless struct {
	line string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.line[e.at:])
	e.at = (e.at + n) % len(e.line)
	return n, nil
}

func TestMemoryDoesNotGrowWithTheRows(t *testing.T) {
	live := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	file := io.MultiReader(strings.NewReader("name,age,income\n"), &endless{line: strings.Repeat("\"Ann\",34,1.5\nBo,7,\n", 100)})
	rows, before := 0, live()
	for _, err := range table.Read[person](file) {
		require.NoError(t, err)
		rows++
		if rows == 300_000 {
			assert.Less(t, live()-before, int64(1<<20))
			break
		}
	}
	assert.Equal(t, 300_000, rows)
}
