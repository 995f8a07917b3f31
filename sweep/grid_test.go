package sweep_test

import (
	"log/slog"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/sweep"
)

type herd struct {
	Sheep     int
	BirthRate float64
	Breed     string
	Fenced    bool
}

const cleanGrid = "sheep,birth_rate,breed,fenced\n1200,0.25,Rhön,true\n30,1.125,\"a, b\",false\n"

func encoded(t *testing.T, e encoding.Encoding) string {
	text, err := e.NewEncoder().String(cleanGrid)
	require.NoError(t, err)
	return text
}

func TestAGridReadsTheSameHoweverItWasSaved(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanGrid) }
	for name, text := range map[string]string{
		"clean":            cleanGrid,
		"BOM":              "\uFEFF" + cleanGrid,
		"CRLF":             swap("\n", "\r\n"),
		"CR":               swap("\n", "\r"),
		"no last line end": strings.TrimSpace(cleanGrid),
		"UTF-16LE":         encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":         encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"semicolons":       swap(`"a, b"`, "a, b", ",", ";", ".", ",", "1200", "1.200"),
		"tabs":             swap("a, b", "a, b", ",", "\t"),
		"blank rows":       "\n,,,\n" + swap("\n", "\n \n,,,\n"),
		"title":            "Sheep,,,\n\"Big; run, 2\n\n" + cleanGrid,
		"sep line":         "sep=,\n" + cleanGrid,
		"letter case":      swap("sheep", "SHEEP", "birth_rate", "Birth Rate", "true", "TRUE", "false", "No"),
		"padding":          swap("a, b", "a, b", ",", ",  ", "1200", "1200\u00A0"),
		"empty margins":    "," + swap("\n", ",,\n,"),
		"number formats":   swap("1200", `"1,200"`, "0.25", "25%", "30", "3.0E+01"),
		"no-break space":   swap("a, b", "a,\u00A0b", "1200", "1\u202F200"),
		"full width":       swap("0.25", "０．２５"),
		"comments":         swap("\n30", "\n# small herds\n30"),
		"notes":            swap("fenced", "fenced,Notes,#id", "true", "true,why not,7"),
		"row numbers":      swap("sheep", ",sheep", "1200", "0,1200", "30", "1,30"),
		"repeated header":  swap("\n30", "\nsheep,birth_rate,breed,fenced\n30"),
		"old code page":    swap("sheep", "Gr\xF6\xDFe\nsheep", "fenced", "fenced,notes", "true", "true,sch\xF6n", "\n30", "\n# \xE9\n30"),
		"other order":      "fenced,breed,sheep,birth_rate\n1,Rhön,1200,.25\n0,\"a, b\",30,1.125\n",
	} {
		grid, err := sweep.ReadGrid(strings.NewReader(text), herd{})
		assert.NoError(t, err, name)
		assert.Equal(t, []herd{{1200, 0.25, "Rhön", true}, {30, 1.125, "a, b", false}}, grid, name)
	}
}

func TestAWrongOrAmbiguousCellIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"title\n\nsheep,birth_rate\n\n1,x":        `row 5, column B (birth_rate): "x" is not a number`,
		"sheep;birth_rate\n1.000;2":               `row 2, column A (sheep): "1.000" could be 1.000 or 1000`,
		"sheep,birth_rate\n1,\"1,250\"":           `row 2, column B (birth_rate): "1,250" could be 1.250 or 1250`,
		"sheep;birth_rate\n1;0,5\n1;0.5\n1;1,250": `row 4, column B (birth_rate): "1,250" could be`,
		"sheep,birth_rate\n1,\"0,5\"\n1,1.250":    `row 3, column B (birth_rate): "1.250" could be`,
		"sheep,birth_rate\n1,0,5":                 `row 2, column C: "5" has no heading`,
		"sheep,birth_rate\n1":                     `row 2, column B (birth_rate): "" is empty`,
		"sheep,birth_rate\n#N/A,1":                `row 2, column A (sheep): "#N/A" is not a number`,
		"sheep\n1.5":                              "is not a whole number",
		"sheep\n1.23457E+11":                      "looks rounded",
		"sheep\n1e30":                             "is out of range for int",
		"birth_rate\n1e999":                       "is out of range for float64",
		"birth_rate\nNaN":                         "is not a number",
		"birth_rate\n1.2.3":                       "is not a number",
		"birth_rate\n01/02/2024":                  "is not a number",
		"fenced\nmaybe":                           "neither true nor false",
		"sheep,brith_rate\n1,2":                   `row 1, column B: "brith_rate" is not a parameter; use one of sheep, birth_rate`,
		"sheep,Sheep\n1,2":                        `row 1, column B: "Sheep" is there twice`,
		"sheep,breed\n1,\"open\n2,x":              "row 2, column B: a quote is out of place",
		"sheep,birth_rate\n":                      "no rows follow the header in row 1",
		"breed,sheep\na,1\nb,2\nTotal,3":          `row 4, column A: "Total" looks like a row of totals`,
		"1,2\n3,4":                                "no header found",
	} {
		_, err := sweep.ReadGrid(strings.NewReader(text), herd{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWhatIsNotUTF8IsRefusedWithAdvice(t *testing.T) {
	for text, want := range map[string]string{
		encoded(t, charmap.Windows1252):                                    `row 2, column C (breed): "Rh\xf6n"`,
		encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)): "UTF-16 without",
		encoded(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)):    "UTF-16 without",
		encoded(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)):          "UTF-32",
		encoded(t, utf32.UTF32(utf32.BigEndian, utf32.UseBOM)):             "UTF-32",
		"sheep\n1\xA0200":        "row 2, column A (sheep)",
		"sheep,gr\xF6\xDFe\n1,2": "row 1, column B",
	} {
		_, err := sweep.ReadGrid(strings.NewReader(text), herd{})
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "save the sheet as CSV UTF-8")
	}
}

type outbreak struct {
	People     int
	R0         float64
	Vaccinated float64
	City       string
}

// readOutbreaks takes ⏎ for a line end.
func readOutbreaks(text string) ([]outbreak, error) {
	return sweep.ReadGrid(strings.NewReader(strings.ReplaceAll(text, "⏎", "\n")), outbreak{People: 2000})
}

func TestAGridReadsAsNumPyPandasAndRWriteIt(t *testing.T) {
	for _, text := range []string{
		"# people,r0⏎2.0e+02,1.5⏎4.000e+02,2",
		"# people r0⏎2.000000000000000000e+02 1.500000000000000000e+00⏎4e+02 2e+00",
		"# r0, and how many⏎# people,r0⏎200.000,1.500⏎400.000,2.000⏎# end",
		"# people r0⏎200 1.5⏎# people r0⏎400 2",
		",people,r0⏎0,200,1.5⏎2,400,2",
		",people,r0⏎717,200,1.5⏎142,400,2",
		",people,r0⏎0,200.0,1.5⏎,people,r0⏎0,400.0,2.0",
		`"","people","r0"⏎"1",200,1.5⏎"3",4e+02,2`,
		`"";"people";"r0"⏎"low";200;1,5⏎"high";400;2`,
		`"people" "r0"⏎"1" 200 1.5⏎"3" 400 2`,
		`"people" "r0" "notes"⏎"1" 200 1.5 "a b"⏎"3" 400 2 NA`,
		`"notes","people","r0"⏎"1","two⏎lines",200,1.5⏎"3","b",400,2`,
		`"people" "r0"⏎200 1.5⏎400 2`,
		`"people","r0"⏎"1",200,1.5⏎"3",400,2`,
		"\"people\"\t\"r0\"⏎\"1\"\t200\t1.5⏎\"3\"\t400\t2",
		`"people","r0"⏎"200","1.5"⏎"400","2"`,
		// Comments, titles and notes.
		"# people,r0,vaccinated⏎# 100,1,0⏎people,r0⏎200,1.5⏎400,2",
		`people,r0⏎# 5" of rain,"open⏎200,1.5⏎#300,"9⏎  # r0,people⏎#####⏎"# a, b",⏎400,2⏎# Total,3.5`,
		"People and r0⏎Version,2⏎⏎people,r0⏎200,1.5⏎400,2",
		"People⏎Second try⏎people,r0⏎200,1.5⏎400,2",
		"notes,people,r0⏎#1,200,1.5⏎# then, more⏎total lockdown,400,2",
		"# id,people,r0,#vaccinated⏎7,200,1.5,1⏎8,400,2,1",
	} {
		grid, err := readOutbreaks(text)
		assert.NoError(t, err, text)
		assert.Equal(t, []outbreak{{People: 200, R0: 1.5}, {People: 400, R0: 2}}, grid, text)
	}
	for text, want := range map[string][]outbreak{
		"# people⏎2e+02":             {{People: 200}},
		`"people"⏎"1" 200⏎"3" 400`:   {{People: 200}, {People: 400}},
		",r0⏎0,1.5⏎2,2":              {{People: 2000, R0: 1.5}, {People: 2000, R0: 2}},
		"people;r0⏎10.000;1,5":       {{People: 10000, R0: 1.5}},
		"r0⏎1.250⏎2.000":             {{People: 2000, R0: 1.25}, {People: 2000, R0: 2}},
		"city,notes⏎Zürich,sch\xF6n": {{People: 2000, City: "Zürich"}},
		"city,r0⏎#f00,1⏎mean,2":      {{People: 2000, R0: 1, City: "#f00"}, {People: 2000, R0: 2, City: "mean"}},
	} {
		grid, err := readOutbreaks(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, grid, text)
	}
}

func TestNoRowOrColumnIsLeftOutInSilence(t *testing.T) {
	for want, texts := range map[string][]string{
		"row 2 holds values, but the header is in row 4": {
			"people,r0⏎200,1.5⏎⏎people,r0,vaccinated⏎400,2,0.1",
			"city⏎Bern⏎⏎city,people⏎Zug,400",
			"peple,rO⏎200,1.5⏎⏎people,r0,vaccinated⏎400,2,0.1",
			"Title⏎vaccinated,0.1⏎⏎people,r0⏎400,2",
			"# people,r0⏎200,1.5⏎⏎# people,r0,vaccinated⏎400,2,0.1",
		},
		"row 1 holds values":                                    {"200,1.5⏎people,r0⏎400,2", "Bern,200⏎city,people⏎Zug,400"},
		"row 3 starts a second table":                           {"people,r0⏎200,1.5⏎r0,people⏎2,400", "# people,r0⏎200,2⏎# r0,people⏎2,400"},
		"could be 10.000 or 10000":                              {"people⏎10.000⏎20.000", "r0⏎10.000", "people,r0⏎10.000,1.5", "people;r0⏎10,000;1,5"},
		"row 3, column C: \"Total\" looks like a row of totals": {"people,r0,notes⏎200,1.5,a⏎200,1.5,Total", "people,r0,city⏎200,1.5,a⏎200,1.5,Total"},
		"looks like a row of totals": {
			"people,notes⏎200,a⏎200,Subtotal:⏎400,b", "people,#id⏎200,a⏎200,Average", `"","people"⏎"1",200⏎"Sum",200`,
		},
		"lies on its side": {
			"r0,0.8,2⏎people,200,400", "parameter,low,high⏎people,200,400⏎r0,0.8,2", ";low;high⏎r0;0,8;2⏎people;200;400",
		},
		"has no heading":                  {",r0⏎200,1.5⏎400,2", ",people⏎1.5,200", "people,r0⏎200,1,5⏎400,2,5", `"city","people"⏎"Bern",1,200`},
		"a parameter or a column to skip": {"#people,r0⏎200,1.5", "r0,# people⏎1.5,200"},
		"row 3 could be a comment or a":   {"city,people⏎Bern,200⏎# Zug,400", "notes,people⏎a,200⏎# 2,400"},
		"row 3, column A (people): \"#":   {"people,r0⏎1,1⏎#DIV/0!,2", "people,r0⏎1,1⏎####,2", "people⏎1⏎#NV"},
	} {
		for _, text := range texts {
			_, err := readOutbreaks(text)
			assert.ErrorContains(t, err, want, text)
		}
	}
}

type weather struct{ Rain float32 }

type everything struct {
	weather
	MaxHPGain uint64
	Wind      struct{ X, Y float64 }
	Delay     time.Duration `sweep:"lag"`
	Level     slog.Level
	Label     string
	Hook      func() `sweep:"-"`
}

func TestEveryKindOfParameterComesBackFromTheResults(t *testing.T) {
	point := everything{weather: weather{0.1}, MaxHPGain: math.MaxUint64, Delay: 1500 * time.Millisecond, Level: slog.LevelWarn, Label: "=1+1"}
	point.Wind.X, point.Wind.Y = -1e-9, math.Inf(1)
	const header, cells = "rain,max_hp_gain,wind_x,wind_y,lag,level,label", "0.1,18446744073709551615,-1e-09,Inf,1.5s,WARN,'=1+1"

	assert.Equal(t, "run,seed,"+header+",step,error\n0,1,"+cells+",1,\n", unbroken(t, sweep.Sweep[everything]{
		Model: func(_ everything, rt *phases.SceneRuntime) (*loop.RuntimeLoop, error) { return decay(Params{}, rt) },
		Grid:  []everything{point}, Seeds: 1, Steps: 1,
	}))
	for _, text := range []string{header + "\n" + cells, strings.NewReplacer(",", ";", ".", ",").Replace(header + "\n" + cells)} {
		grid, err := sweep.ReadGrid(strings.NewReader(text), everything{})
		require.NoError(t, err)
		assert.Equal(t, []everything{point}, grid)
	}
	for text, want := range map[string]string{"lag\n20": "with its unit", "level\nloud": "is not a slog.Level", "max_hp_gain\n-1": "out of range"} {
		_, err := sweep.ReadGrid(strings.NewReader(text), everything{})
		assert.ErrorContains(t, err, want)
	}
}

func refusal[P any]() error {
	_, err := sweep.ReadGrid(strings.NewReader("a\n1"), *new(P))
	return err
}

func TestAParameterThatCannotBeAColumnIsRefused(t *testing.T) {
	assert.ErrorContains(t, refusal[int](), "use a struct")
	assert.ErrorContains(t, refusal[struct{ a int }](), "field a of")
	assert.ErrorContains(t, refusal[struct{ A []int }](), "does not fit in a cell")
	assert.ErrorContains(t, refusal[struct{ AB, Ab int }](), "clashes")
}

func TestAProductHasItsLimits(t *testing.T) {
	set := func(p *Params, v int) { p.Atoms = v }
	assert.Equal(t, []Params{{1, 2}}, sweep.Product(Params{1, 2}))
	assert.Empty(t, sweep.Product(Params{}, sweep.Vary(set, 1), sweep.Vary(set)))
	wide := sweep.Vary(set, make([]int, 1000)...)
	assert.PanicsWithValue(t, "sweep: the product has more than 100000000 points; vary fewer values",
		func() { sweep.Product(Params{}, wide, wide, wide) })
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAGridFilePastTheLimitIsRefused(t *testing.T) {
	_, err := sweep.ReadGrid(zeros{}, herd{})
	assert.ErrorContains(t, err, "larger than 64 MiB")
}
