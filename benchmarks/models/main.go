// Models times four of the example models beside the examples that ship with Mesa,
// in turns, set-up included, and prints a table of the medians. Run it inside this
// module, with a Python that has mesa, networkx and scipy:
//
//	go run ./benchmarks/models -python path/to/python
//
// docs/models.md says where the rules of the two differ.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

//go:embed mesa_models.py
var script string

func main() {
	python := flag.String("python", "python3", "a Python that can import mesa")
	rounds := flag.Int("rounds", 3, "turns that each side gets")
	flag.Parse()
	if err := compare(*python, *rounds); err != nil {
		log.Fatal(err)
	}
}

func compare(python string, rounds int) error {
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d; give 1 or more", rounds)
	}
	version, err := output(python, "-c", "import mesa, networkx, scipy; print(mesa.__version__, end='')")
	if err != nil {
		return fmt.Errorf("%w; give -python one that has mesa, networkx and scipy", err)
	}
	dir, err := os.MkdirTemp("", "tactus-models")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	fmt.Printf("| model | Mesa %s | Tactus, one core | times as fast |\n|---|---|---|---|\n", version)
	for _, model := range []string{"flock", "wolfsheep", "schelling", "contagion"} {
		mesa, tactus, err := race(python, filepath.Join(dir, model+".exe"), model, rounds)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f s | %.1f ms | %.0f |\n", model, mesa/1e9, tactus/1e6, mesa/tactus)
	}
	return nil
}

// race returns the median nanoseconds that a run of the model takes on each side.
// Mesa uses one core, so Tactus gets one too.
func race(python, binary, model string, rounds int) (mesa, tactus float64, err error) {
	if _, err := output("go", "test", "-c", "-o", binary, "github.com/tactus/tactus/examples/"+model); err != nil {
		return 0, 0, err
	}
	var theirs, ours []float64
	for round := range rounds {
		mesa, err = nanoseconds(python, "-c", script, model, strconv.Itoa(round))
		if err != nil {
			return 0, 0, err
		}
		tactus, err = nanoseconds(binary, "-test.run=^$", "-test.bench=^BenchmarkRun$", "-test.cpu=1")
		if err != nil {
			return 0, 0, err
		}
		theirs, ours = append(theirs, mesa), append(ours, tactus)
	}
	slices.Sort(theirs)
	slices.Sort(ours)
	return theirs[rounds/2], ours[rounds/2], nil
}

var result = regexp.MustCompile(`([0-9.]+) ns/op`)

// nanoseconds runs a command that reports its time as a Go benchmark does.
func nanoseconds(name string, args ...string) (float64, error) {
	out, err := output(name, args...)
	if err != nil {
		return 0, err
	}
	match := result.FindStringSubmatch(out)
	if match == nil {
		return 0, fmt.Errorf("%s printed no time:\n%s", name, out)
	}
	return strconv.ParseFloat(match[1], 64)
}

func output(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w%s", name, err, out)
	}
	return string(out), nil
}
