// Package benchmarks measures what catching up costs.
//
// Call [CatchUp] from a benchmark of your own to learn it for your scene, or run
// this package's benchmarks to learn it for your machine:
//
//	go test -bench . ./benchmarks
package benchmarks

import (
	"errors"
	"testing"

	"github.com/tactus/tactus/loop"
)

// CatchUp times full bursts of the started loop that build returns: frames of
// MaxFixedStepsPerFrame steps, each with its Update and LateUpdate. It reports
//
//   - ns/op, the cost of one such frame;
//   - ns/entity-step, that cost over the steps and the living entities;
//   - headroom, simulated time over the time it took. Below 1, the loop can
//     never catch up.
//
// Building is not timed. If the run ends, CatchUp builds another; a fault fails
// the benchmark. It stops the loops that it has built.
func CatchUp(b *testing.B, build func() (*loop.RuntimeLoop, error)) {
	b.Helper()
	b.ReportAllocs()
	var l *loop.RuntimeLoop
	start := func() {
		var err error
		l, err = build()
		if err == nil && (l == nil || !l.IsRunning()) {
			err = errors.New("it must return a started loop")
		}
		if err != nil {
			b.Fatalf("benchmarks: build: %v", err)
		}
	}
	start()
	defer func() {
		if l == nil {
			return
		}
		if err := l.Stop(); err != nil {
			b.Error(err)
		}
	}()

	var entitySteps, simulated float64
	ctx := b.Context()
	for b.Loop() {
		if !l.IsRunning() {
			b.StopTimer()
			start()
			b.StartTimer()
		}
		before, entities := l.Stats(), l.Scene().Len()
		if err := l.Advance(ctx, l.Settings().MaxFixedStepsPerFrame); err != nil {
			b.Fatal(err)
		}
		after := l.Stats()
		entitySteps += float64(entities) * float64(after.Steps-before.Steps)
		simulated += float64(after.Simulated - before.Simulated)
	}
	if entitySteps > 0 {
		b.ReportMetric(float64(b.Elapsed())/entitySteps, "ns/entity-step")
	}
	b.ReportMetric(simulated/float64(max(b.Elapsed(), 1)), "headroom")
}
