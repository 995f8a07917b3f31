package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// game prints 2 with these files, and has its func, helper and types in three.
func game(t *testing.T) module {
	m := newModule(t)
	m.write("main.go", `package main

`+"//go:generate go tool tactus-vec"+`

func main() {
	rows := make([]row, 40)
	growVec(rows)
	growVec(rows)
	println(int(rows[0].X))
}`)
	m.write("grow.go", `package main

//tactus:vector
func grow(rows []row) {
	for i := range rows {
		rows[i].X = next(rows[i].X)
	}
}`)
	m.write("next.go", "package main\n\nfunc next(x float64) float64 { return x + step }\n")
	m.write("types.go", "package main\n\ntype row struct{ X, Y float64 }\n\nconst step = 1\n")
	return m
}

func generatedFiles(t *testing.T) []string {
	paths, err := filepath.Glob("*_vec*")
	require.NoError(t, err)
	return paths
}

func TestGoToolGeneratesInAnotherModuleBeforeItTypeChecks(t *testing.T) {
	m := game(t)
	m.run("go generate .")
	assert.Equal(t, "2\n", m.run("go run ."))
	m.run("go vet -tags purego .")
	m.generate("-check")
}

func TestAnEditedHelperRunsInGoWithOneWarningAndFailsTheCheck(t *testing.T) {
	m := game(t)
	m.generate()
	m.edit("next.go", "x + step", "x + 5*step")
	out := m.run("go run .")
	assert.Equal(t, 1, strings.Count(out, "stale"), out)
	assert.True(t, strings.HasSuffix(out, "\n10\n"), out)

	before := m.read("grow_vec.go")
	require.ErrorContains(t, run([]string{"-check"}, io.Discard), "stale: grow_vec.go")
	assert.Equal(t, before, m.read("grow_vec.go"))
	m.generate()
	assert.Equal(t, "10\n", m.run("go run ."))
}

func TestACheckoutWithWindowsLineEndsIsNotStale(t *testing.T) {
	m := game(t)
	m.generate()
	for _, path := range append(generatedFiles(t), "grow.go", "next.go") {
		m.edit(path, "\n", "\r\n")
	}
	m.generate("-check")
	assert.Equal(t, "2\n", m.run("go run ."))
}

func TestAChangedLayoutOrConstantBreaksTheBuild(t *testing.T) {
	m := game(t)
	m.generate()
	for old, now := range map[string]string{"X, Y float64": "Y, X float64", "X, Y float64 ": "X float64; Y int64", "step = 1": "step = 2"} {
		m.edit("types.go", old, now)
		out, err := m.try("go build -o game .")
		require.Error(t, err, now)
		assert.Contains(t, out, "grow_vec_asm.go")
		m.edit("types.go", now, old)
	}
}

func TestWithoutEmbeddingNoSourceShipsAndTheCheckStillNoticesEdits(t *testing.T) {
	m := game(t)
	m.generate("-embed=false")
	assert.NotContains(t, m.read("grow_vec.go"), "embed")
	assert.Equal(t, "2\n", m.run("go run ."))
	m.edit("next.go", "x + step", "step + x")
	assert.ErrorContains(t, run([]string{"-embed=false", "-check"}, io.Discard), "stale")
}

func TestTwinsFollowTheirFileWhenItIsRenamedOrUnmarked(t *testing.T) {
	m := game(t)
	m.generate()
	require.NoError(t, os.Rename("grow.go", "rise.go"))
	m.generate("./...")
	assert.Equal(t, []string{"rise_vec.go", "rise_vec_amd64.s", "rise_vec_arm64.s", "rise_vec_asm.go", "rise_vec_noasm.go"}, generatedFiles(t))
	m.edit("rise.go", "//tactus:vector", "")
	require.ErrorContains(t, run([]string{"-check"}, io.Discard), "stale")
	m.generate()
	assert.Empty(t, generatedFiles(t))
}

func TestTwinsHaveTheBuildConstraintsOfTheirFiles(t *testing.T) {
	m := game(t)
	marked := func(name string) string { return strings.Replace(m.read("grow.go"), "func grow", "func "+name, 1) }
	m.write("extra.go", "//go:build extra || more\n\n"+marked("extra"))
	m.write("only_windows.go", marked("only"))
	m.write("grow_test.go", strings.Replace(marked("tested"), "\n", `
import "testing"
func TestTwin(t *testing.T) {
	rows := make([]row, 40)
	if testedVec(rows); rows[0].X != 1 {
		t.Fail()
	}
}`, 1))
	m.generate("-tags", "extra")
	assert.Contains(t, m.generate(), "only_windows.go: skipped")
	assert.Contains(t, m.read("extra_vec_amd64.s"), "//go:build (extra || more) && !purego")
	m.run("go vet .")
	m.run("go test -tags more .")
	assert.Equal(t, "2\n", m.run("go run ."))
}

func TestWhatCannotBeCompiledIsRefusedWithItsLineAndARemedy(t *testing.T) {
	m := newModule(t)
	refusals := map[string]string{
		"for i := range p { p[i] = math.Sin(p[i]) }":                           "use fmath.Sin",
		"for i := range p { if p[i] < 0 { continue }; p[i] = math.Exp(p[i]) }": "use fmath.Exp",
		"for i := range p { println(p[i]) }":                                   "println is called; keep it to a branch",
		"for i := range p { if p[i] < 0 { println() } else { println() } }":    "println is called",
		"sum := 0.0; for i := range p { sum += p[i]; p[i] = sum }":             "sum is carried from row to row, and what a row does depends on it",
		"sum := 0.0; for _, x := range p { for range 20 { sum += x } }":        "add the terms of a row to a variable of its own",
		"sum := 0.0; for _, x := range p { sum += x; sum += math.Log(x) }":     "use fmath.Log",
		"for i := range p { p[i] = rand.Float64() }":                           "rand.Float64 is called; pass in rng []random.Stream, such as Streams()",
		"rng := rand.New(nil); for i := range p { p[i] = rng.Float64() }":      "draw from rng[i]",
		"for i := range p { p[i] = float64(len(fmt.Sprint(i))) }":              "fmt.Sprint is called; keep it to a branch",
		"for i := range p { p[i] = float64(len(fmt.Sprint(p))) }":              "fmt.Sprint is called; if it gives the same for every row, do that once before the loop",
		"for i := range p { p[int(p[i])]++ }":                                  "p is added to at any index, and is also read or written",
		"for i := range p { p[i] = p[i+1] }":                                   "p is written by the loop, and used here at another index",
		"for i := range p { p[i] /= p[0] }":                                    "read from one slice, or one field, and write to another",
		"for i := range p { p[i/2] = 0 }":                                      "let each row write only itself",
		"for i := 0; i < len(p); i += len(p) { p[i] = 0 }":                     "count it up by a constant",
		"for i := 0; i < len(p); i++ { p[i] = 0; i++ }":                        "the loop's index is changed",
		"var m map[int]float64; for i := range p { p[i] = m[i] }":              "a map is used",
		"var f func(); for range p { f() }":                                    "f may hold any func",
		"for i := range p { p[i] = forever(p[i]) }":                            "forever is recursive",
		"for i := range p { p[i] = missing }":                                  "undefined: missing",
		"int := 1.0; for i := range p { p[i] = int }":                          "needs Go's own int",
		"p[0] = 1": "has no loop over rows",
	}
	for i, body := range slices.Sorted(maps.Keys(refusals)) {
		m.write(fmt.Sprintf("f%d.go", i), fmt.Sprintf(
			"package main\nimport (\"fmt\"; \"math\"; \"math/rand/v2\")\nvar _, _, _ = fmt.Sprint, math.Pi, rand.New\n//tactus:vector\nfunc f%d(p []float64) { %s }\n", i, body))
	}
	m.write("forever.go", "package main\nfunc forever(x float64) float64 { return forever(x) }")
	m.write("generic.go", "package main\n//tactus:vector\nfunc generic[T any](p []T) { for range p {} }")
	m.write("taken.go", "package main\n//tactus:vector\nfunc taken(p []int) { for range p {} }\nfunc takenVec() {}")
	err := run(nil, io.Discard)
	for i, body := range slices.Sorted(maps.Keys(refusals)) {
		where := fmt.Sprintf("f%d.go:5:", i)
		if strings.Contains(body, "forever") {
			where = "forever.go:2:"
		}
		assert.Regexp(t, "(?m)^"+where+".*"+regexp.QuoteMeta(refusals[body]), err)
	}
	assert.ErrorContains(t, err, "generic.go:3:1: generic is generic")
	assert.ErrorContains(t, err, "taken.go:4:6: takenVec is the name for the twin of taken")
	assert.Empty(t, generatedFiles(t))
}

func TestAMarkThatWouldDoNothingIsRefused(t *testing.T) {
	m := newModule(t)
	for text, want := range map[string]string{
		"package p\n// tactus:vector\nfunc f() {}":     "p.go:2:1: write //tactus:vector without the space",
		"package p\n//tactus:vector\n\nfunc f() {}":    "p.go:2:1: //tactus:vector marks nothing",
		"package p\n//tactus:vector\nvar f = func(){}": "marks nothing",
		"package p_test\n//tactus:vector\nfunc f() {}": "package p_test cannot hold assembly",
		"package p\n//tactus:vector\nfunc f() {":       "p.go:3:11: expected",
	} {
		m.write("p.go", text)
		assert.ErrorContains(t, run(nil, io.Discard), want)
	}
}

func TestAUsersOwnFileIsNeverOverwritten(t *testing.T) {
	m := game(t)
	m.write("grow_vec.go", "package main\n")
	require.ErrorContains(t, run(nil, io.Discard), "grow_vec.go is in the way")
	assert.Equal(t, "package main\n", m.read("grow_vec.go"))
}
