package main

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// None of these loops would end before the deadline.
func TestTheWorldStopsWhileTwinsAreInEndlessLoops(t *testing.T) {
	m := newModule(t)
	m.write("main.go", `package main

import ("math"; "runtime"; "slices"; "time")

//tactus:vector
func wrap(a []float64) { for i := range a { for a[i] > 360 { a[i] -= 360 } } }

//tactus:vector
func all(a, b []float64) { for i := range a { for range b { for _, x := range b { a[i] += x } } } }

//tactus:vector
func nested(a []float64, n int) {
	for i := range a { for j := 0; j < n; j++ { for k := 0; k < n; k++ { if a[i]++; a[i] < 0 { break } } } }
}

func main() {
	go wrapVec(slices.Repeat([]float64{math.Inf(1)}, 64))
	go allVec(make([]float64, 64), make([]float64, 1e6))
	go nestedVec(make([]float64, 64), 1e6)
	for range 3 {
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
}`)
	assert.Empty(t, m.generate())
	m.run("go build -o game .")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.NoError(t, exec.CommandContext(ctx, "./game").Run())
}

func TestATwinThatWouldGainNothingIsWarnedOf(t *testing.T) {
	m := newModule(t)
	m.write("shape/shape.go", `package shape

type unit float64

var table = [2]float64{1, 2}

func Hidden(x float64) float64 { return float64(unit(x)*unit(x) + 1) }
func Look(k int) float64       { return table[k] }
`)
	m.write("main.go", `package main

import ("math"; "example.com/game/shape"; "github.com/tactus/tactus/fmath"; "github.com/tactus/tactus/phases")

//tactus:vector
func cull(r *phases.Rows, x []float64) { for i := range x { if x[i] < 0 { r.Despawn(i) } } }

//tactus:vector
func infect(job *phases.Job, x []float64) { for i := range x { x[i]++; if x[i] > 0 && job.Rand(i).Float64() < 0.1 { x[i] = 0 } } }

//tactus:vector
func swing(x []float64) { for i := range x { x[i]++; if x[i] > 0 { x[i] = math.Sin(x[i]) } } }

//tactus:vector
func energy(e *float64, x, y []float64) { for i := range x { x[i]++; for _, y := range y { if y < x[i] { *e += y } } } }

//tactus:vector
func calm(r *phases.Rows, x []float64) {
	for i := range x {
		x[i] = fmath.Sin(x[i]) + r.Streams()[i].Normal() + float64(r.Entity(i).ID())
		if x[i] > 9 { x[i] = shape.Hidden(x[i]) }
		if x[i] < -9 { x[i] = shape.Look(i) }
	}
}

func main() {}`)
	said := m.generate("-v")
	var warnings []string
	for line := range strings.Lines(said) {
		if _, warning, ok := strings.Cut(line, "warning: "); ok {
			warnings = append(warnings, warning)
		}
	}
	require.Len(t, warnings, 4, said)
	assert.Regexp(t, `^cull: the vector code writes no rows.*r\.Despawn is called`, warnings[0])
	assert.Regexp(t, `^infect: job\.Rand is called.*rare branch.*take rng := job\.Streams\(\)`, warnings[1])
	assert.Regexp(t, `^swing: math\.Sin.*rare branch.*use fmath\.Sin`, warnings[2])
	assert.Regexp(t, `^energy: .*inner loop.*add the terms of a row to a variable of its own`, warnings[3])
	assert.Contains(t, said, "Hidden cannot be inlined: its scalar form needs unit")
	assert.Contains(t, said, "table is a variable that its package does not export")
	assert.Equal(t, 4, strings.Count(m.generate(), "\n"), "the warnings need no -v")
	m.run("go vet .")
}
