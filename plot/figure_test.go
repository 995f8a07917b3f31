package plot

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/plot/vg"
)

type builder = func(*table) (*figure, error)

func overTime(columns ...string) builder {
	return func(t *table) (*figure, error) { return seriesFigure(t, columns) }
}

func against(x, column string) builder {
	return func(t *table) (*figure, error) { return sweepFigure(t, x, column, false) }
}

func over(x, y, column string) builder {
	return func(t *table) (*figure, error) { return heatFigure(t, x, y, column) }
}

// shown returns the lines or cells of a figure, and its caption, as text.
func shown(t *testing.T, c Chart, csv string, build builder) (content, caption string) {
	t.Helper()
	f, err := c.read(strings.NewReader(csv), build)
	require.NoError(t, err)
	var parts []string
	for _, l := range f.lines {
		parts = append(parts, fmt.Sprintf("%s%.4g", l.name, l.points))
	}
	for _, c := range f.cells {
		parts = append(parts, fmt.Sprintf("%s,%s:%.4g", f.x.categories[c.x], f.y.categories[c.y], c.value))
	}
	return strings.Join(parts, " "), strings.Join(f.caption, " ")
}

const results = `run,seed,people,r0,rate,step,sick,error
0,1,9,2,0.5,0,100,
0,1,9,2,0.5,7,1.5,
1,2,9,2,0.5,9,2.5,
2,3,9,2,0.5,9,3.5,
3,1,9,2,0.25,9,4,
4,2,9,2,0.25,,,"no, not this"
5,1,9,3,0.5,9,NaN,
6,2,9,3,0.5,9,7,
7,1,9,3,0.25,,,boom
`

func TestSweepShowsTheMeanAndSpreadOfLastSteps(t *testing.T) {
	content, caption := shown(t, Chart{}, results, against("rate", "sick"))
	assert.Equal(t, "r0 = 2[{0.25 4 0} {0.5 2.5 1}] r0 = 3[{0.25 NaN 0} {0.5 7 0}]", content)
	assert.Equal(t, "Mean ± standard deviation of 1 to 3 runs, each at its last step. NaN values left out: 1. Failed runs left out: 2.", caption)

	content, caption = shown(t, Chart{Where: map[string]string{"R0": "2.0"}}, results, against("Rate", "step"))
	assert.Equal(t, "[{0.25 9 0} {0.5 8.333 1.155}]", content)
	assert.Contains(t, caption, "Only r0 = 2.0. Failed runs left out: 1.")
}

func TestHeatMapLeavesCellsWithoutAValueEmpty(t *testing.T) {
	content, caption := shown(t, Chart{}, results, over("rate", "r0", "sick"))
	assert.Equal(t, "0.5,2:2.5 0.25,2:4 0.5,3:7", content)
	assert.Contains(t, caption, "White cells have no value.")
}

func TestAnInfinityIsNotAveragedAway(t *testing.T) {
	content, caption := shown(t, Chart{}, "run,seed,a,step,y,error\n0,1,1,5,1,\n1,2,1,5,-Inf,\n2,1,2,5,1e200,\n3,2,2,5,-1e200,\n", against("a", "y"))
	assert.Equal(t, "[{1 NaN 0} {2 0 1.414e+200}]", content)
	assert.Contains(t, caption, "Infinite values, which leave a gap: 1.")
}

func TestParametersOfEveryKindMakeAnAxis(t *testing.T) {
	for cells, want := range map[string]string{
		"b '=a":                      `a ["b" "=a"] 0`,
		"true false":                 `a ["false" "true"] 0`,
		"Inf 3":                      `a ["3" "Inf"] 0`,
		"3 -1.7976931348623157E+308": `a ["-Inf" "3"] 0`,
		"007 7":                      `a ["007" "7"] 0`,
		"1m0s 20ms":                  `a (s) [] 0.02`,
		"Inf 0.30000000000000004":    `a ["0.3" "Inf"] 0`,
	} {
		first, second, _ := strings.Cut(cells, " ")
		f, err := Chart{}.read(strings.NewReader("run,seed,a,step,y,error\n0,1,"+first+",5,1,\n1,1,"+second+",5,2,\n"), against("a", "y"))
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprintf("%s %q %v", f.x.label, f.x.categories, f.lines[0].points[0].x))
	}
}

func TestAParameterThatFollowsTheAxisMakesNoLines(t *testing.T) {
	content, caption := shown(t, Chart{}, "run,seed,side,area,step,y,error\n0,1,2,4,5,1,\n1,1,3,9,5,2,\n", against("side", "y"))
	assert.Equal(t, "[{2 1 0} {3 2 0}]", content)
	assert.Contains(t, caption, "Varied along with the axis: area.")
}

func TestSeriesDrawsEveryColumnThatIsNoText(t *testing.T) {
	content, caption := shown(t, Chart{}, "step,n,mode,on,took\n0,1,a,true,1.5s\n5,NaN,b,false,'-2ms\n", overTime())
	assert.Equal(t, "n[{0 1 0} {5 NaN 0}] on[{0 1 0} {5 0 0}] took (s)[{0 1.5 0} {5 -0.002 0}]", content)
	assert.Equal(t, "Columns left out: mode. NaN values left out: 1.", caption)
}

func TestARunThatEndedEarlyStaysInTheMean(t *testing.T) {
	content, caption := shown(t, Chart{}, "run,seed,step,y,error\n0,1,0,4,\n0,1,3,0,\n1,2,0,4,\n1,2,5,6,\n1,2,10,8,\n", overTime("y"))
	assert.Equal(t, "[{0 4 0} {5 3 4.243} {10 4 5.657}]", content)
	assert.Equal(t, "Mean ± standard deviation of 2 runs. A run that has ended keeps its last value.", caption)
}

func TestAStepThatComesAgainReplacesTheEarlierOne(t *testing.T) {
	content, caption := shown(t, Chart{}, "step,y\n0,1\n1,2\n2,3\n1,7\n2,8\n", overTime())
	assert.Equal(t, "[{0 1 0} {1 7 0} {2 8 0}]", content)
	assert.Equal(t, "Where a step comes again, its later rows count.", caption)
}

func TestRowsThatWereReplacedAreLeftOut(t *testing.T) {
	for want, files := range map[string][]string{
		"[{0 1 0} {5 7 0}]": {
			"y⏎0,1⏎5,2⏎5,7", "y⏎0,1⏎5,2⏎5,3⏎5,7", "y⏎0,1⏎5,2⏎10,NaN⏎5,7", "y⏎0,9⏎0,1⏎5,7", "n,y⏎0,4,1⏎5,4,2⏎5,3,7",
			"entity,y⏎0,1,1⏎5,1,2⏎5,1,7", "entity,y⏎0,1,1⏎5,,⏎5,2,7",
		},
		"[{0 2 1.414} {5 8 1.414}]": {
			"entity,y⏎0,1,1⏎0,2,3⏎5,1,0⏎5,2,0⏎10,2,0⏎5,1,7⏎5,2,9",
			"entity,y⏎0,1,1⏎0,2,3⏎5,1,0⏎5,2,0⏎10,2,0⏎5,3,7⏎5,2,9",
			"entity,y⏎0,1,1⏎0,2,3⏎5,1,0⏎5,2,0⏎5,3,0⏎5,2,7⏎5,3,9",
			"age,sheep,y⏎0,4,1,1⏎0,4,2,3⏎5,4,1,0⏎5,4,2,0⏎5,4,1,7⏎5,4,2,9",
			"sheep,y⏎0,1,1⏎0,2,3⏎5,1,0⏎5,2,0⏎10,2,0⏎5,1,7⏎5,2,9",
		},
		"[{0 1 0} {10 2 0} {15 7 0} {17 8 0}]": {
			"y⏎0,1⏎10,2⏎20,3⏎30,4⏎15,7⏎17,8", "entity,y⏎0,1,1⏎10,1,2⏎20,1,3⏎20,2,3⏎15,1,7⏎17,1,8",
		},
		"[{0 1 0} {10 2 0} {15 7 0} {20 8 0}]": {"entity,y⏎0,1,1⏎10,1,2⏎20,2,3⏎20,3,3⏎15,1,7⏎20,1,8"},
		"[{0 7 0}]":                            {"y⏎0,1.5⏎0,7", "y⏎0,1⏎0,7"},
	} {
		for _, file := range files {
			content, caption := shown(t, Chart{}, "step,"+strings.ReplaceAll(file, "⏎", "\n"), overTime("y"))
			assert.Equal(t, want, content, file)
			assert.Contains(t, caption, "its later rows count", file)
			assert.NotContains(t, caption, "NaN", file)
		}
	}
}

func TestRowsThatWereSortedAllCount(t *testing.T) {
	for want, files := range map[string][]string{
		"[{0 1 0} {5 2 0} {10 0 0}]": {"y⏎10,0⏎0,1⏎5,2", "y⏎10,0⏎5,2⏎0,1"},
		"[{0 2 1.414} {5 8 1.414}]": {
			"entity,y⏎0,1,1⏎5,1,7⏎0,2,3⏎5,2,9", "id,y⏎0,1,1⏎5,1,7⏎0,2,3⏎5,2,9", "entity,y⏎5,2,9⏎5,1,7⏎0,2,3⏎0,1,1",
			"y⏎0,1⏎0,3⏎5,7⏎5,9", "name,y⏎0,a,1⏎0,b,3⏎5,a,7⏎5,b,9",
		},
		"[{0 0 0} {1 1 0} {2 0 0} {3 1 0} {4 0 0}]": {
			"y⏎0,0⏎2,0⏎4,0⏎1,1⏎3,1", "y⏎2,0⏎3,1⏎4,0⏎0,0⏎1,1", "entity,y⏎0,1,0⏎2,1,0⏎4,1,0⏎1,2,1⏎3,2,1",
			"entity,y⏎0,1,0⏎1,1,1⏎2,1,0⏎3,1,1⏎4,1,0⏎1,2,1⏎2,2,0",
		},
		"[{0 1 0} {5 1.667 1.155}]": {"sheep,y⏎0,1,1⏎5,1,1⏎5,2,1⏎5,3,3"},
	} {
		for _, file := range files {
			content, caption := shown(t, Chart{}, "step,"+strings.ReplaceAll(file, "⏎", "\n"), overTime("y"))
			assert.Equal(t, want, content, file)
			assert.NotContains(t, caption, "later rows", file)
		}
	}
}

func TestAllRunsOfJoinedResultsCount(t *testing.T) {
	const joined = "run,seed,a,b,step,y,error\n0,1,0.5,1,9,1,\n1,2,0.5,1,9,2,\nrun,seed,a,b,step,y,error\n0,3,\"0,5\",1,9,3,\n1,4,0.5,1,7,6,\n"
	for want, build := range map[string]builder{"[{0.5 3 2.16}]": against("a", "y"), "0.5,1:3": over("a", "b", "y"), "[{9 3 2.16}]": overTime()} {
		content, caption := shown(t, Chart{}, joined, build)
		assert.Equal(t, want, content)
		assert.Contains(t, caption, "of 4 runs")
	}
}

func TestNumbersAreThoseOfAGridFile(t *testing.T) {
	for _, file := range []string{
		"step;y\r0;1.250\r1.200;1.200,75", "sep=;\nstep;y\n0;1250\n# a note; more\n1.200;1 200,75", "step,y\n0,\"1,250\"\n1200,1200.75",
		"# step y\n0 1.25e+03\n1200 1200.750", "step\ty\n0\t1250.000\n1200\t1200.75",
	} {
		f, err := Chart{}.read(strings.NewReader(file), overTime())
		require.NoError(t, err, file)
		assert.Equal(t, []point{{0, 1250, 0}, {1200, 1200.75, 0}}, f.lines[0].points, file)
	}
}

func TestATableByEntityIsAveragedByStepAndThenByRun(t *testing.T) {
	content, _ := shown(t, Chart{}, "step,entity,y\n0,1,1\n0,2,3\n5,2,7\n", overTime())
	assert.Equal(t, "[{0 2 1.414} {5 7 0}]", content)
	content, _ = shown(t, Chart{}, "run,seed,a,step,entity,y,error\n0,1,1,5,1,1,\n0,1,1,5,2,3,\n1,2,1,5,1,6,\n", against("a", "y"))
	assert.Equal(t, "[{1 4 2.828}]", content)
}

func TestAFileThatWasSavedAgainGivesTheSamePicture(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(results, ",", "\t"))
	require.NoError(t, err)
	header, rows, _ := strings.Cut(results, "\n")
	want, _ := shown(t, Chart{}, results, against("rate", "sick"))
	for name, csv := range map[string]string{
		"Excel":        "\uFEFF" + strings.ReplaceAll(results, "\n", "\r\n") + ",,,,,,,\r\n",
		"German Excel": strings.NewReplacer(",", ";", ".", ",").Replace(results),
		"UTF-16":       utf16,
		"a title":      "Results\n\n" + results,
		"pandas":       "," + header + strings.NewReplacer("\n", "\n0,", ",9,NaN", ",9.0,").Replace("\n"+strings.TrimSpace(rows)),
		"R":            strings.ReplaceAll(results, ",,,", ",NA,NA,"),
		"joined":       strings.Replace(results, "3,1,9", header+"\n3,1,9", 1),
	} {
		got, _ := shown(t, Chart{}, csv, against("rate", "sick"))
		assert.Equal(t, want, got, name)
	}
}

func TestBadInputIsRefusedByItsCause(t *testing.T) {
	wide := "run,seed,a,b,c,step,y,error\n"
	for i := range 40 {
		wide += fmt.Sprintf("%d,1,%d,1,%d,5,1,\n", i, i%2, i/2)
	}
	for _, c := range []struct {
		csv   string
		build builder
		want  string
	}{
		{"", overTime(), "the file is empty"},
		{"PK\x03\x04", overTime(), `no header with a column "step"`},
		{"step,y\n", overTime(), "no rows"},
		{"step,y\n0,NaN\n1,Inf\n", overTime(), "no finite value"},
		{"step,y\n0,1\n1,n/a\n", overTime(), `line 3, column y: "n/a" is not a plain number`},
		{"step,y\n0,1\nTotal,1\n", overTime(), `line 3, column step: "Total" is not a whole number`},
		{"step,y,z\n0,1,2\n1,1", overTime(), "line 3 has 2 cells, and the header 3"},
		{"step,y,y\n0,1,2\n", overTime("y"), `two columns are named "y"`},
		{"step;y\n0;1.250\n", overTime(), `"1.250" may have decimals or a thousands mark`},
		{"step,y\n0,\"1,250\"\n", overTime(), `"1,250" may have decimals or a thousands mark`},
		{"step,y\n0,1\n", overTime("z"), `no column is named "z"; there are ["step" "y"]`},
		{"step,y\n0,1\n", against("a", "y"), "draw one run with Series"},
		{"error,y,step,a,seed,run\n,1,5,1,1,0\n", against("a", "y"), "must keep their order"},
		{"run,seed,a,step,y,error\n0,1,Z\xfcrich,5,1,\n", against("a", "y"), "save the file as CSV UTF-8"},
		{"run,seed,a,step,y,error\n0,1,1,,,boom\n", against("a", "y"), "every run failed, the first with: boom"},
		{results, against("sick", "rate"), `"sick" is not a parameter; those are ["people" "r0" "rate"]`},
		{results, against("r0", "rate"), `"rate" is a parameter`},
		{results, over("r0", "r0", "sick"), "two parameters"},
		{results, over("r0", "people", "sick"), "differ in rate; choose with Chart.Where, such as rate = 0.5"},
		{wide, against("a", "y"), "the values of c would make 20 lines"},
		{wide, overTime(), "each value of a, c"},
	} {
		_, err := Chart{}.read(strings.NewReader(c.csv), c.build)
		assert.ErrorContains(t, err, c.want)
	}
	_, err := Chart{Where: map[string]string{"r0": "8"}}.read(strings.NewReader(results), overTime())
	assert.ErrorContains(t, err, "no row has r0 = 8")
}

func TestThinningKeepsASpike(t *testing.T) {
	spots := make([]spot, 100_000)
	for i := range spots {
		spots[i].x = vg.Length(i) / 1000 * pixel
	}
	spots[54_321].y, spots[12_345].y = 9, -9
	kept := thin(spots)
	assert.Less(t, len(kept), 410)
	assert.Subset(t, kept, []spot{spots[0], spots[54_321], spots[12_345], spots[len(spots)-1]})
}

func TestTickLabelsSayWhereTheyAre(t *testing.T) {
	for _, e := range []extent{{0, 1}, {-3, 2000}, {1e7, 1e7 + 3}, {1, 1 + 1e-9}, {2e-15, 9e-15}, {-1e299, 1e299}, {1e12, 1e12 + 50}} {
		ticks := roundTicks(e, 10, false)
		require.GreaterOrEqual(t, len(ticks), 3, e)
		for _, tick := range ticks {
			v, _ := parse(tick.Label)
			assert.Less(t, math.Abs(v-tick.Value), (e.high-e.low)/1e4, tick.Label)
		}
	}
}
