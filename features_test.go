package tactus_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/seam"
	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/sample"
)

// TestFeaturesHoldTogether builds random programs from all features, and holds each
// to one result: that of a serial run in frames of one step, with its input on time.
func TestFeaturesHoldTogether(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler)) // the systems of states come in any order
	rapid.Check(t, func(t *rapid.T) {
		p := programs.Draw(t, "program")
		script := rapid.SliceOfN(frames(p), 3, 8).Draw(t, "frames")
		want := reference(t, p, script, false)
		rows := reference(t, p, script, true)
		require.Equal(t, want.hash(), rows.hash(), "sampling leaves no trace")

		recorded := begin(t, p, modes.Draw(t, "mode"))
		var file bytes.Buffer
		recorder, err := replay.Record(&file, recorded.RuntimeLoop)
		require.NoError(t, err)
		recorded.follow(untroubled(script, rapid.Bool().Draw(t, "late")))
		require.NoError(t, recorder.Close())
		require.Equal(t, want.hash(), recorded.hash(), "in bursts, perhaps with late input")

		played := begin(t, p, modes.Draw(t, "mode"))
		played.play(&file)
		require.Equal(t, want.hash(), played.hash(), "played")

		troubled := begin(t, p, modes.Draw(t, "mode"))
		troubled.checksums = rows.checksums
		troubled.sample(rapid.IntRange(1, 3).Draw(t, "interval"))
		troubled.follow(script)
		require.Equal(t, want.hash(), troubled.hash(), "with late input, rewinds and loads")
		require.Equal(t, want.Stats().Steps, troubled.Stats().Steps)
		require.Subset(t, rows.lines(), troubled.lines(), "each row holds the state of its step")
		require.Equal(t, last(rows.lines()), last(troubled.lines()))
		if heard := troubled.audience; heard != nil {
			require.Equal(t, rows.audience.confirmed, heard.confirmed)
			require.ElementsMatch(t, rows.audience.predicted, heard.predicted)
			require.Equal(t, rows.audience.marks, heard.marks)
		}

		if !p.has("fail") && rapid.IntRange(0, 7).Draw(t, "check") == 0 {
			require.NoError(t, replay.Check(context.Background(), 10, p.build))
		}
	})
}

func last(lines []string) string { return lines[len(lines)-1] }

// frame is a burst of steps, and what the host does around it.
type frame struct {
	Switch string   // the system that it switches first, if any
	On     bool     // to what
	Pokes  []uint64 // the input of each step; 0 is none

	// These are left out of an untroubled run.
	Delay     int  // the input comes so many frames late
	Overshoot int  // the burst goes on for so many steps, which are rewound
	Look      int  // it first looks at the step so many before the first that lacks input
	Reload    bool // a new program then takes over, by a checkpoint
}

// untroubled returns the script with no trouble but, perhaps, late input.
func untroubled(script []frame, late bool) []frame {
	script = slices.Clone(script)
	for i, f := range script {
		script[i] = frame{Switch: f.Switch, On: f.On, Pokes: f.Pokes, Look: -1}
		if late {
			script[i].Delay = f.Delay
		}
	}
	return script
}

func frames(p *program) *rapid.Generator[frame] {
	return rapid.Custom(func(t *rapid.T) frame {
		f := frame{
			Pokes: rapid.SliceOfN(rapid.SampledFrom([]uint64{0, 0, 0, 1, 2, 3, 4}), 1, longestBurst-3).Draw(t, "pokes"),
			Delay: rapid.IntRange(0, 3).Draw(t, "delay"), Overshoot: max(0, rapid.IntRange(-3, 3).Draw(t, "overshoot")),
			Look: rapid.IntRange(-8, 5).Draw(t, "look"), Reload: rapid.IntRange(0, 4).Draw(t, "reload") == 4,
		}
		if rapid.Bool().Draw(t, "switch") {
			f.Switch, f.On = rapid.SampledFrom(p.Systems).Draw(t, "system").Name, rapid.Bool().Draw(t, "on")
		}
		return f
	})
}

// mode is how a runtime spreads its work. No workers stands for serial.
type mode struct {
	Workers, TileRows int
	Stride            uint64 // between the snapshots that a rollback takes
}

var modes = rapid.Custom(func(t *rapid.T) mode {
	return mode{rapid.SampledFrom([]int{1, 3, 0}).Draw(t, "workers"), rapid.IntRange(0, 5).Draw(t, "tile"), rapid.Uint64Range(1, 9).Draw(t, "stride")}
})

func (m mode) apply(rt *phases.SceneRuntime) {
	phases.WithWorkers(m.Workers)(rt)
	if m.Workers == 0 {
		phases.WithSerial()(rt)
	}
	seam.Open(rt).SetTileRows(m.TileRows)
}

// trial is one run of a program.
type trial struct {
	*loop.RuntimeLoop
	t         *rapid.T
	program   *program
	mode      mode
	history   *replay.History
	interval  int
	csv       strings.Builder
	audience  *audience // may be nil
	checksums []uint64  // by step, of the reference
}

func begin(t *rapid.T, p *program, m mode) *trial {
	r := &trial{t: t, program: p, mode: m}
	if p.heard() {
		r.audience = new(audience)
	}
	r.build()
	return r
}

func (r *trial) build(opts ...phases.RuntimeOption) {
	l, err := r.program.build(append(opts, r.mode.apply, r.audience.join)...)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = l.Stop() }) // for a run that has failed
	r.RuntimeLoop = l
}

func reference(t *rapid.T, p *program, script []frame, sampled bool) *trial {
	r := begin(t, p, mode{})
	if sampled {
		r.sample(1)
		r.checksums = append(r.checksums, r.checksum())
	}
	for _, f := range script {
		r.flip(f)
		for _, n := range f.Pokes {
			if n > 0 {
				require.NoError(t, r.Send(poke{n}))
			}
			r.tolerate(r.Advance(context.Background(), 1))
			if sampled {
				r.checksums = append(r.checksums, r.checksum())
			}
		}
	}
	require.NoError(t, r.Stop())
	return r
}

// follow runs the script in bursts, and stops.
func (r *trial) follow(script []frame) {
	late := make([][]func(), len(script)+4) // by the frame that they come before
	catchUp := func(until int) {
		for i, sends := range late[:until] {
			for _, send := range sends {
				send()
			}
			late[i] = nil
		}
	}
	var starts []uint64 // the first step of each frame
	r.keepHistory()
	for i, f := range script {
		first := r.Stats().Steps
		for step, n := range f.Pokes {
			if n > 0 {
				late[i+f.Delay] = append(late[i+f.Delay], func() { require.NoError(r.t, r.history.SendAt(first+uint64(step), poke{n})) })
			}
		}
		catchUp(i + 1)
		complete := first // the steps before it have had all their input
		for j, before := range script[:i] {
			if len(late[j+before.Delay]) > 0 {
				complete = min(complete, starts[j])
			}
		}
		starts = append(starts, first)
		if f.Look >= 0 && r.audience != nil {
			r.look(max(complete-min(complete, uint64(f.Look)), r.history.Oldest()))
		}
		r.history.Confirm(complete - min(complete, 3))
		r.flip(f)
		r.tolerate(r.Advance(context.Background(), len(f.Pokes)+f.Overshoot))
		if f.Overshoot > 0 {
			r.tolerate(r.history.Rewind(first + uint64(len(f.Pokes))))
		}
		if f.Reload || i == len(script)-1 {
			catchUp(len(late))
			if i == len(script)-1 {
				r.history.Confirm(r.Stats().Steps)
			}
			r.tolerate(r.Tick(0))
		}
		if f.Reload {
			r.reload()
		}
	}
	require.NoError(r.t, r.Stop())
}

func (r *trial) keepHistory() {
	var err error
	r.history, err = replay.NewHistory(r.RuntimeLoop, 5*longestBurst)
	require.NoError(r.t, err)
	seam.Open(r.history).SetStride(r.mode.Stride)
}

func (r *trial) reload() {
	var file bytes.Buffer
	require.NoError(r.t, replay.SaveTo(&file, r.RuntimeLoop))
	require.NoError(r.t, r.Stop())
	r.build(phases.WithSeed(r.program.Seed + 1))
	require.NoError(r.t, replay.LoadFrom(&file, r.RuntimeLoop))
	r.keepHistory()
	r.sample(r.interval)
}

func (r *trial) flip(f frame) {
	if f.Switch != "" {
		require.NoError(r.t, r.Runtime().SetEnabled(f.Switch, f.On))
	}
}

func (r *trial) sample(interval int) {
	r.interval = interval
	require.NoError(r.t, sample.Write(&r.csv, r.Runtime(), interval, columns...))
}

func (r *trial) lines() []string { return strings.Fields(r.csv.String()) }

// tolerate fails on any error but the faults that the program plans.
func (r *trial) tolerate(err error) {
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			require.Contains(r.t, line, errPlanned.Error())
		}
	}
}

func (r *trial) hash() uint64 {
	hash, err := r.Scene().Hash()
	require.NoError(r.t, err)
	return hash
}
