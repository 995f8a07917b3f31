package exec

import (
	"cmp"
	"context"
	"runtime/pprof"
	"runtime/trace"
	"time"
)

// Timing and labelling every call on every tile would cost a third of a fused
// burst. So a batch is timed as a whole, and its time is divided by how long each
// system took on a sample: one tile in so many, of one batch in so many. The
// other batches are labelled call by call only if their calls are long.
const (
	sampledTiles   = 8
	sampledBatches = 32
	longCall       = 2 * time.Microsecond
)

var clockEpoch = time.Now()

// Clock measures what work costs. No result of a run depends on it.
func Clock() time.Duration { return time.Since(clockEpoch) }

// sample is what the profile has sampled of one func.
type sample struct {
	perCall time.Duration // the time of one call, over all tiles
	long    bool          // a call on one tile took longCall or more
	due     int           // the batches left before the next sample
}

var fusedLabels = pprof.WithLabels(context.Background(), pprof.Labels("system", "(fused)"))

func unlabel() { pprof.SetGoroutineLabels(context.Background()) }

// Stopwatch measures a frame for the profile, and marks it up for a trace.
type Stopwatch struct {
	Profiling, Tracing bool

	lapEnd             time.Duration
	tilesFrom, tilesTo time.Duration // when this batch was on its tiles; zero stands for the start and end of its lap
	eachCall           bool          // the calls of this batch go through observe
	sampling           bool          // single calls of this batch are timed
}

// Lap returns the time since the last lap. One reading of the clock ends one
// system's time and begins the next's.
func (sw *Stopwatch) Lap() time.Duration {
	last := sw.lapEnd
	sw.lapEnd = Clock()
	return sw.lapEnd - last
}

// LapEnd returns when the last lap ended, by [Clock].
func (sw *Stopwatch) LapEnd() time.Duration { return sw.lapEnd }

// now returns the time, or zero while the profile is off.
func (sw *Stopwatch) now() time.Duration {
	if !sw.Profiling {
		return 0
	}
	return Clock()
}

// markParallel says that the batch's work so far was serial.
func (sw *Stopwatch) markParallel() { sw.tilesFrom = sw.now() }

// markSerial says that the batch's work from here on is serial.
func (sw *Stopwatch) markSerial() { sw.tilesTo = sw.now() }

// chargeWorkers counts the time since start, from now, as o's time on the workers.
func (sw *Stopwatch) chargeWorkers(o *Owner, start time.Duration) {
	if sw.Profiling {
		o.OnWorkers.Add(int64(Clock() - start))
	}
}

// Observing reports whether plain code needs Observe.
func (sw *Stopwatch) Observing() bool { return sw.Profiling || sw.Tracing }

// Observe runs plain code of o under the profile or a trace.
func (sw *Stopwatch) Observe(o *Owner, fn func()) {
	if sw.Tracing {
		defer trace.StartRegion(o.labels, o.Name).End()
	}
	if !sw.Profiling {
		fn()
		return
	}
	pprof.SetGoroutineLabels(o.labels)
	fn()
	o.Spent.Add(int64(sw.Lap()))
	unlabel()
}

// observe makes w's current call, of a batch of so many, under the profile or a trace.
func (sw *Stopwatch) observe(w *worker, tiles []bounds, calls int) {
	t, c := &w.tile, w.tile.Call
	if sw.Tracing {
		defer trace.StartRegion(c.Owner.labels, c.Owner.Name).End()
	}
	if sw.Profiling {
		pprof.SetGoroutineLabels(c.Owner.labels)
	}
	weight := 0
	if sw.sampling {
		weight = sampleWeight(tiles, t.Number)
	}
	if weight == 0 {
		c.Run(t)
		return
	}
	start := Clock()
	c.Run(t)
	if len(w.samples) == 0 {
		w.samples = append(w.samples, make([]time.Duration, calls)...)
	}
	w.samples[c.place] += (Clock() - start) * time.Duration(weight)
}

// sampleWeight returns how many tiles the i-th is the sample of, or 0. Each
// table has a sample, so that no system is missed.
func sampleWeight(tiles []bounds, i int) int {
	if i%sampledTiles != 0 && tiles[i].lo != 0 {
		return 0
	}
	n := 1
	for next := i + 1; next < len(tiles) && next%sampledTiles != 0 && tiles[next].lo != 0; next++ {
		n++
	}
	return n
}

// beginBatch decides how closely to watch b.
func (sw *Stopwatch) beginBatch(b *batch) {
	sw.sampling, sw.eachCall = false, sw.Tracing
	if !sw.Profiling {
		return
	}
	for _, f := range b.funcs {
		f.sample.due--
		sw.sampling = sw.sampling || f.sample.due <= 0
		sw.eachCall = sw.eachCall || sw.sampling || f.sample.long
	}
}

// endBatch divides the last lap among the systems of b.
func (sw *Stopwatch) endBatch(b *batch, workers []*worker, tiles int) {
	from := cmp.Or(sw.tilesFrom, sw.lapEnd)
	took := sw.Lap()
	onTiles := cmp.Or(sw.tilesTo, sw.lapEnd) - from
	sw.tilesFrom, sw.tilesTo = 0, 0
	if sw.sampling {
		takeSamples(b, workers, tiles)
	}
	weight := func(f *Func) float64 { return float64(f.sample.perCall+1) * float64(f.queued) }
	total := 0.0
	for _, f := range b.funcs {
		total += weight(f)
	}
	for _, f := range b.funcs {
		share := weight(f) / total
		f.Owner.Spent.Add(int64(float64(took) * share))
		f.Owner.OnWorkers.Add(int64(float64(onTiles) * share))
	}
}

func takeSamples(b *batch, workers []*worker, tiles int) {
	for _, f := range b.funcs {
		f.sample.perCall, f.sample.due = 0, sampledBatches
	}
	for _, w := range workers {
		for place, took := range w.samples {
			c := &b.calls[place]
			c.sample.perCall += took / time.Duration(c.queued)
		}
		w.samples = w.samples[:0]
	}
	for _, f := range b.funcs {
		f.sample.long = f.sample.perCall >= longCall*time.Duration(tiles)
	}
}
