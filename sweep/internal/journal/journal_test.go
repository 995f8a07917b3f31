package journal_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "github.com/tactus/tactus/internal/testseed"
	"github.com/tactus/tactus/sweep/internal/journal"
)

func identity(runs int) journal.Identity {
	return journal.Identity{Header: "run\n", Points: runs, Seeds: 1}
}

// rowOf makes every hundredth run large, up to more than a read's worth.
func rowOf(run int) string {
	if run%100 == 99 {
		return strings.Repeat(fmt.Sprintln(run), run)
	}
	return fmt.Sprintln(run)
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// fill adds those of the slots that the shard lacks, and says how many it had.
func fill(t require.TestingT, path string, runs int, shard journal.Shard, slots []int) (had int) {
	folder, err := journal.Open(path, identity(runs), shard)
	require.NoError(t, err)
	defer folder.Close()
	log, err := folder.Resume()
	require.NoError(t, err)
	had, _ = log.Counts()
	rows := log.NewRows()
	defer rows.Close()
	for _, slot := range slots {
		if !log.Has(slot) {
			rows.Truncate(0)
			require.NoError(t, rows.Append([]byte(rowOf(shard.Run(slot)))))
			require.NoError(t, log.Add(slot, false, rows))
		}
	}
	require.NoError(t, log.Close())
	return had
}

func publish(path string, runs int) error {
	folder, err := journal.Open(path, identity(runs), journal.Whole)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Publish(context.Background())
}

func requireInOrder(t require.TestingT, path string, runs int) {
	require.NoError(t, publish(path, runs))
	var want strings.Builder
	want.WriteString("run\n")
	for run := range runs {
		want.WriteString(rowOf(run))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want.String(), string(got))
}

func journalOf(path string) string { return filepath.Join(path+".sweep", "0-of-1.journal") }

func TestRunsComeOutInOrderHoweverTheyFinished(t *testing.T) {
	require.NoError(t, flag.Set("rapid.checks", "25")) // each one syncs files
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		require.NoError(t, os.RemoveAll(dir))
		path := filepath.Join(dir, "out.csv")
		runs, count := rapid.IntRange(1, 3000).Draw(t, "runs"), rapid.IntRange(1, 3).Draw(t, "shards")
		for i := range count {
			shard := journal.Shard{Index: i, Count: count}
			slots := upTo(shard.Slots(runs))
			for range min(len(slots), 5) {
				a, b := rapid.IntRange(0, len(slots)-1).Draw(t, "a"), len(slots)-1-rapid.IntRange(0, len(slots)-1).Draw(t, "b")
				slots[a], slots[b] = slots[b], slots[a]
			}
			fill(t, path, runs, shard, slots)
		}
		requireInOrder(t, path, runs)
	})
}

func TestATornOrDamagedJournalKeepsTheRunsBeforeTheFault(t *testing.T) {
	const runs, recordBytes = 3, 9 + 2 + 4
	for back := 1; back <= runs*recordBytes; back++ {
		for _, harm := range []func([]byte) []byte{
			func(b []byte) []byte { return b[:len(b)-back] },
			func(b []byte) []byte { b[len(b)-back] ^= 0xFF; return b },
		} {
			path := filepath.Join(t.TempDir(), "out.csv")
			fill(t, path, runs, journal.Whole, upTo(runs))
			whole, err := os.ReadFile(journalOf(path))
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(journalOf(path), harm(whole), 0o600))

			assert.Equal(t, runs-1-(back-1)/recordBytes, fill(t, path, runs, journal.Whole, upTo(runs)))
			requireInOrder(t, path, runs)
		}
	}
}

func TestAKillWhilePublishingLosesNothing(t *testing.T) {
	for name, renamed := range map[string]bool{"after the receipt": false, "after the results": true} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "out.csv")
			fill(t, path, 5, journal.Whole, upTo(5))
			kept, err := os.ReadFile(journalOf(path))
			require.NoError(t, err)
			requireInOrder(t, path, 5)
			require.NoError(t, os.WriteFile(journalOf(path), kept, 0o600))
			if !renamed {
				require.NoError(t, os.Rename(path, filepath.Join(path+".sweep", "results.draft")))
			}
			requireInOrder(t, path, 5)
			assert.NoFileExists(t, journalOf(path))
		})
	}
}

func TestAJournalThatIsNotOursIsLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"":             "no sweep wrote it",
		"dear diary\n": "no sweep wrote it",
		`{"format":"tactus sweep","version":4,"sweep":[]}` + "\n":                                                                    "version 4",
		`{"format":"tactus sweep","version":1,"sweep":{"header":"run\n","points":1,"seeds":1},"shard":{"index":1,"count":2}}` + "\n": "holds shard 1/2",
	} {
		path := filepath.Join(t.TempDir(), "out.csv")
		folder, err := journal.Open(path, identity(1), journal.Whole)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(journalOf(path), []byte(content), 0o600))

		_, err = folder.Resume()
		assert.ErrorIs(t, err, journal.ErrForeign)
		assert.ErrorContains(t, err, want)
		assert.ErrorIs(t, folder.Publish(t.Context()), journal.ErrForeign)
		folder.Close()
		after, err := os.ReadFile(journalOf(path))
		require.NoError(t, err)
		assert.Equal(t, content, string(after))
	}
}

func TestOnlyDifferentShardsWorkAtOnce(t *testing.T) {
	first, second := journal.Shard{Index: 0, Count: 2}, journal.Shard{Index: 1, Count: 2}
	for _, c := range []struct {
		held, wanted journal.Shard
		want         error
	}{
		{journal.Whole, journal.Whole, journal.ErrBusy},
		{journal.Whole, first, journal.ErrBusy},
		{first, journal.Whole, journal.ErrBusy},
		{first, first, journal.ErrBusy},
		{first, second, nil},
	} {
		path := filepath.Join(t.TempDir(), "out.csv")
		held, err := journal.Open(path, identity(4), c.held)
		require.NoError(t, err)
		wanted, err := journal.Open(path, identity(4), c.wanted)
		require.ErrorIs(t, err, c.want)
		if err == nil {
			wanted.Close()
		}
		held.Close()
	}
}
