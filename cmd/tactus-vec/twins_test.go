package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/randfunc"
	"github.com/tactus/tactus/vec/twin"
)

var (
	seed  = flag.Uint64("funcs.seed", 1, "the seed of the random funcs")
	count = flag.Int("funcs", 24, "how many random funcs to try")
)

func TestTwinsOfTheSubsetEqualTheirFuncsEverywhere(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(".", os.DirFS(filepath.Join(m.testdata, "subset"))))
	m.write("harness.go", m.read(filepath.Join(m.testdata, "harness", "harness.go")))
	said := m.generate("-v")
	for _, line := range strings.Split(said, "\n") {
		if strings.Contains(line, "rare branch,") {
			assert.Regexp(t, `slow path|append|panic|j\.Rand|is written|is carried|ends the loop`, line)
		}
	}
	assert.Contains(t, said, "steerVec takes 8 rows at a time with AVX2")
	m.run("go vet .")
	m.run("GOARCH=arm64 go vet .")
	for name, rows := range m.compareEverywhere() {
		assert.Positive(t, rows, "the assembly of %s never ran", name)
	}
}

func TestTwinsOfRandomFuncsEqualTheirFuncsEverywhere(t *testing.T) {
	m := newModule(t)
	m.write("random.go", randfunc.File(*seed, *count))
	m.write("harness.go", m.read(filepath.Join(m.testdata, "harness", "harness.go")))
	m.generate()
	ran := 0
	for _, rows := range m.compareEverywhere() {
		ran += min(rows, 1)
	}
	assert.Greater(t, ran, *count*8/10, "too few funcs ran any assembly")
}

// compareEverywhere holds each twin to its func with each back end that can run
// here, and returns for each the fewest rows that any of them did in assembly.
func (m module) compareEverywhere() map[string]int {
	if runtime.GOARCH != "amd64" || twin.Width() == 0 {
		m.Skip("the funcs give the right results only on amd64, and the test needs AVX2")
	}
	cases := "package main"
	generated, err := filepath.Glob("*_vec.go")
	require.NoError(m, err)
	for _, path := range generated {
		m.write(path, regexp.MustCompile(`(pace\w*)\.Next\(`).ReplaceAllString(m.read(path), "countingNext(&$1, "))
		for _, name := range regexp.MustCompile(`(?m)^func +(\w+)Vec\(`).FindAllStringSubmatch(m.read(path), -1) {
			cases += fmt.Sprintf("\nfunc init() { cases = append(cases, pair{%q, %[1]s, %[1]sVec}) }", name[1])
		}
	}
	m.write("cases.go", cases)

	m.run("GOAMD64=v1 go build -o plain .")
	want := m.run("GODEBUG=cpu.avx2=off ./plain")
	runs := []string{"./plain", "GODEBUG=cpu.avx512f=off ./plain"}
	if _, err := exec.LookPath("qemu-aarch64"); err == nil {
		m.run("GOARCH=arm64 go build -o arm .")
		runs = append(runs, "qemu-aarch64 ./arm -twins")
	} else {
		m.Log("NEON is not tested, since qemu-aarch64 is not installed")
	}
	fewest := map[string]int{}
	for _, line := range runs {
		for result := range strings.Lines(m.run(line)) {
			var name, hash string
			var rows int
			_, err := fmt.Sscan(result, &name, &hash, &rows)
			require.NoError(m, err, result)
			assert.True(m, strings.Contains(want, name+" "+hash), "%s differs under %s", name, line)
			if was, ok := fewest[name]; !ok || rows < was {
				fewest[name] = rows
			}
		}
	}
	require.NotEmpty(m, fewest)
	return fewest
}
