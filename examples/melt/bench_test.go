package main

import (
	"math"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/phases"
)

// BenchmarkAgainstLAMMPS times 100 steps, without the set-up, in turns with one
// process of LAMMPS, with and without its OPT package. Each side counts at its best.
func BenchmarkAgainstLAMMPS(b *testing.B) {
	if _, err := exec.LookPath("lmp"); err != nil {
		b.Skip("needs lmp, from the package lammps")
	}
	theirs, one, two := math.Inf(1), math.Inf(1), math.Inf(1)
	for b.Loop() {
		plain, want := lammps(b)
		one = min(one, tactus(b, 1, want))
		tuned, _ := lammps(b, "-suffix", "opt")
		theirs, two = min(theirs, plain, tuned), min(two, tactus(b, 2, want))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(theirs, "s-lammps")
	b.ReportMetric(two, "s-two-workers")
	b.ReportMetric(theirs/one, "x-lammps-one-worker")
	b.ReportMetric(theirs/two, "x-lammps-two-workers")
}

func tactus(b *testing.B, workers int, wantTotal float64) (seconds float64) {
	l := start(b, defaults, phases.WithWorkers(workers))
	began := time.Now()
	require.NoError(b, l.Advance(b.Context(), 100))
	seconds = time.Since(began).Seconds()
	require.InDelta(b, wantTotal, total(l.Scene()), 0.001)
	return seconds
}

// lastRow matches the total energy of the last step, and the time of all steps.
var lastRow = regexp.MustCompile(`(\S+)\s+Loop time of (\S+) on 1 procs for 100 steps with 32000 atoms`)

func lammps(b *testing.B, args ...string) (seconds, total float64) {
	out, err := exec.CommandContext(b.Context(), "lmp", append(args, "-log", "none", "-in", "testdata/in.melt")...).CombinedOutput()
	require.NoError(b, err, "%s", out)
	found := lastRow.FindStringSubmatch(string(out))
	require.NotNil(b, found, "%s", out)
	total, err = strconv.ParseFloat(found[1], 64)
	require.NoError(b, err)
	seconds, err = strconv.ParseFloat(found[2], 64)
	require.NoError(b, err)
	return seconds, total
}

// BenchmarkTenTimesTheAtoms compares 318,028 atoms with 32,000, on one worker.
func BenchmarkTenTimesTheAtoms(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	warm := func(cells int) (advance func(steps int), atoms, bytes float64) {
		p, before := defaults, heap()
		p.Cells = cells
		l := start(b, p, phases.WithWorkers(1))
		advance = func(steps int) { require.NoError(b, l.Advance(b.Context(), steps)) }
		advance(15)
		atoms = float64(l.Scene().Len())
		return advance, atoms, (heap() - before) / atoms
	}
	small, few, smallBytes := warm(defaults.Cells)
	large, many, largeBytes := warm(43)
	times := sidebyside.Run(b, 0, 25, large, small)
	b.ReportMetric(times.Ratio(0, 1)*few/many, "x-time/atom")
	b.ReportMetric(smallBytes, "small-B/atom")
	b.ReportMetric(largeBytes, "large-B/atom")
}

// BenchmarkSteps is 100 steps on one worker, for profiles.
func BenchmarkSteps(b *testing.B) {
	for b.Loop() {
		tactus(b, 1, -4.622)
	}
}
