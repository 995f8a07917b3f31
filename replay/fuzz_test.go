package replay_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"unique"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/phases"
	"github.com/tactus/tactus/replay"
	"github.com/tactus/tactus/replay/internal/container"
)

// fuzzFiles gives try the data as a whole file, and then as one record of a sample
// with good checksums, which is the only way to reach the decoder.
func fuzzFiles(f *testing.F, format container.Format, file []byte, try func(t *testing.T, file []byte)) {
	format.Version = binary.LittleEndian.Uint32(file[8:])
	records := opened(f, format, file)
	f.Add(uint8(0), file)
	f.Add(uint8(0), file[:len(file)/2])
	for i, record := range records {
		f.Add(uint8(i), record)
		for at := len(record) - 1; at > 0; at -= 47 {
			altered := bytes.Clone(record)
			altered[at] += 3
			f.Add(uint8(i), altered)
		}
	}
	f.Fuzz(func(t *testing.T, i uint8, data []byte) {
		try(t, data)
		changed := slices.Clone(records)
		changed[int(i)%len(changed)] = data
		try(t, sealed(t, format, changed))
	})
}

func serialColony(t testing.TB) *loop.RuntimeLoop {
	return newColony(t, phases.WithSerial()).RuntimeLoop
}

// linkedMarket has a value of each kind that version 2 added.
func linkedMarket(t testing.TB) *loop.RuntimeLoop {
	type owes struct{ Reason unique.Handle[string] }
	m := newMarket(t)
	for range 2 {
		ecs.Link(m.Scene(), m.buyer, m.Scene().Spawn(), owes{unique.Make("a reason long enough to be shared")})
	}
	require.NoError(t, m.Advance(t.Context(), 2))
	m.sendPayments(t)
	return m.RuntimeLoop
}

func FuzzLoad(f *testing.F) { fuzzLoad(f, checkpointOf(f, linkedMarket(f)), linkedMarket) }

func FuzzLoadVersion1(f *testing.F) { fuzzLoad(f, sample(f, checkpointSample), serialColony) }

func fuzzLoad(f *testing.F, file []byte, start func(testing.TB) *loop.RuntimeLoop) {
	fuzzFiles(f, container.Checkpoint, file, func(t *testing.T, file []byte) {
		l := start(t)
		before := checkpointOf(t, l)
		if err := replay.LoadFrom(bytes.NewReader(file), l); err != nil {
			require.Equal(t, before, checkpointOf(t, l))
			return
		}
		again := start(t)
		require.NoError(t, replay.LoadFrom(bytes.NewReader(checkpointOf(t, l)), again))
		require.Equal(t, outcomeOf(t, l), outcomeOf(t, again))
	})
}

func FuzzPlay(f *testing.F) {
	l := linkedMarket(f)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, l)
	require.NoError(f, err)
	require.NoError(f, l.Runtime().SetEnabled("invoice", false))
	require.NoError(f, l.Advance(f.Context(), 6))
	require.NoError(f, recorder.Close())
	fuzzPlay(f, file.Bytes(), linkedMarket)
}

func FuzzPlayVersion1(f *testing.F) { fuzzPlay(f, sample(f, recordingSample), serialColony) }

func fuzzPlay(f *testing.F, file []byte, start func(testing.TB) *loop.RuntimeLoop) {
	fuzzFiles(f, container.Recording, file, func(t *testing.T, file []byte) {
		l, steps := start(t), 0
		l.Runtime().AddFunc(phases.FixedUpdate, "enough", func(*phases.Context) error {
			steps++
			if steps > 200 {
				return phases.ErrDone
			}
			return nil
		})
		_ = replay.Play(t.Context(), bytes.NewReader(file), l) // whatever it says, the loop must be sound afterwards
		got := outcomeOf(t, l).Stats
		require.Equal(t, got.Offered, got.Simulated+got.Pending+got.Dropped)
		require.NoError(t, l.Stop())
	})
}
