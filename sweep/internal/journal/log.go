package journal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"
)

// syncEvery bounds what a power cut can take. A kill takes nothing, since each
// record goes to the operating system at once.
const syncEvery = 2 * time.Second

// Log is a shard's journal, open for more runs. Has, Add and Counts are safe
// from many goroutines.
type Log struct {
	// Version is that of the format in which the sweep was begun.
	Version int

	dir     string
	file    *os.File
	before  *contents
	closing chan struct{}
	syncer  sync.WaitGroup

	mu           sync.Mutex
	w            *bufio.Writer
	done, failed int
	err          error // the first; nothing is written after a torn record
}

// Resume opens the journal of the folder's shard, or starts it. Whatever
// follows the last good record is cut off, so those runs are done again.
func (f *Folder) Resume() (*Log, error) {
	version, err := f.checkSplit()
	if err != nil {
		return nil, err
	}
	path := f.journalPath(f.shard)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := (label{Version: version, Sweep: f.id, Shard: f.shard}).save(path); err != nil {
			return nil, err
		}
	}
	c, err := readContents(path, f.id, f.shard)
	if err == nil {
		err = os.Truncate(path, c.end)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	l := &Log{Version: version, dir: f.dir, file: file, w: bufio.NewWriterSize(file, 64<<10), before: c, closing: make(chan struct{}), done: c.done, failed: c.failed}
	l.syncer.Go(l.keepSynced)
	return l, nil
}

// checkSplit refuses to work beside another sweep's journals, or this sweep's
// in another number of shards, since they could never be merged.
// It returns their format version.
func (f *Folder) checkSplit() (version int, err error) {
	shards, err := f.journals()
	if err != nil || len(shards) == 0 {
		return formatVersion, err
	}
	// One is enough: each of the others was checked in this way.
	version, err = f.checkJournal(shards[0])
	if err == nil && shards[0].Count != f.shard.Count {
		err = fmt.Errorf("%s was begun with a shard count of %d, not %d; keep to that count, or delete %s to start again",
			f.results, shards[0].Count, f.shard.Count, f.dir)
	}
	return version, err
}

// Has reports whether the run in a slot was there when the log was opened.
func (l *Log) Has(slot int) bool { return l.before.has(slot) }

// Counts returns how many runs the log holds, and how many of them failed.
func (l *Log) Counts() (done, failed int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.done, l.failed
}

// Add records a finished run.
func (l *Log) Add(slot int, failed bool, rows *Rows) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.err = cmp.Or(l.err, rows.err)
	if l.err != nil {
		return l.err
	}
	l.err = cmp.Or(writeRecord(l.w, slot, failed, rows), l.w.Flush())
	if l.err != nil {
		return l.err
	}
	l.done++
	if failed {
		l.failed++
	}
	return nil
}

func (l *Log) keepSynced() {
	ticker := time.NewTicker(syncEvery)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case <-ticker.C:
		case _, open = <-l.closing:
		}
		err := l.file.Sync()
		l.mu.Lock()
		if l.err == nil {
			l.err = err
		}
		l.mu.Unlock()
	}
}

// Close makes the log durable, and returns the first error that it met.
func (l *Log) Close() error {
	close(l.closing)
	l.syncer.Wait()
	return errors.Join(l.err, l.file.Close())
}
