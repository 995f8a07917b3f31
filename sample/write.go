package sample

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/sheet"
	"github.com/tactus/tactus/phases"
)

// Write writes a header to w now, and rows as rt runs: for the state after
// Startup, whenever the number of completed steps is a multiple of every, and
// for the last step. If every is 0 there is only the last. The first column is
// step.
//
// Call it before the loop starts, or between frames to sample from there on;
// from another goroutine, that means inside the loop's Do.
//
// The last row is taken when the runtime stops, ahead of its Shutdown systems,
// so stop the loop; sampling ends there. If that step has a row already and its
// values have changed since, it gets a second; in a table by entity, the second
// rows start with an entity of the first, if one is left. Under a replay.History,
// a row waits until no rollback or rewind can change it.
//
// Each call of w.Write has whole rows of one step. If one fails, the driver
// returns that error once and nothing more is written.
func Write(w io.Writer, rt *phases.SceneRuntime, every int, columns ...Column) error {
	if w == nil {
		return errors.New("sample: the writer is nil; pass os.Stdout, or use WriteFile")
	}
	sampler, err := prepare(rt, every, columns)
	if err != nil {
		return err
	}
	return (&csvWriter{w: w}).start(sampler, rt)
}

// WriteFile is [Write] to a file, which it creates or empties, and closes when
// the runtime stops. Where Write gives a step twice in a row, the second replaces
// the first.
func WriteFile(path string, rt *phases.SceneRuntime, every int, columns ...Column) error {
	sampler, err := prepare(rt, every, columns)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("sample: %w", err)
	}
	return (&csvWriter{w: file, file: file}).start(sampler, rt)
}

func prepare(rt *phases.SceneRuntime, every int, columns []Column) (*Sampler, error) {
	if rt == nil {
		return nil, errors.New("sample: the runtime is nil; pass the one that the loop runs")
	}
	return NewSampler(every, columns...)
}

// bufferBytes is about how much of a table by entity is written at a time.
const bufferBytes = 64 << 10

// csvWriter writes rows until a write fails.
type csvWriter struct {
	w      io.Writer
	file   *os.File // w, if that is ours to cut short and to close
	buf    []byte
	failed bool // reported already, and a row after a torn one would be misread

	written   int64
	step      uint64 // of the last row
	stepStart int64  // where the rows of that step begin

	// Only an entity that comes again shows a reader where a revision begins, so
	// the rows of a revision wait for that of one which was there before.
	entities []ecs.Entity        // those of the last step's rows
	awaited  map[ecs.Entity]bool // nil unless rows wait
	waiting  []byte
}

// start writes the header now, and rows from then on.
func (c *csvWriter) start(s *Sampler, rt *phases.SceneRuntime) error {
	c.buf = sheet.AppendHeader(nil, s.Names())
	if err := c.flush(); err != nil {
		return fmt.Errorf("sample: %w", errors.Join(err, c.close()))
	}
	c.stepStart = c.written
	s.attach(rt, output{row: c.add, flush: c.endStep, close: c.close})
	return nil
}

func (c *csvWriter) add(row Row) error {
	if row.Revised && c.file != nil && c.file.Truncate(c.stepStart) == nil { // a pipe cannot, and gets both
		c.written, _ = c.file.Seek(c.stepStart, io.SeekStart)
	} else if row.Revised && !slices.Contains(c.entities, row.Entity) {
		c.awaited = make(map[ecs.Entity]bool, len(c.entities))
		for _, e := range c.entities {
			c.awaited[e] = true
		}
	}
	if row.Revised || row.Step != c.step {
		c.entities = c.entities[:0]
	}
	c.entities = append(c.entities, row.Entity)
	if row.Step != c.step {
		c.step, c.stepStart = row.Step, c.written
	}
	if c.awaited != nil && !c.awaited[row.Entity] {
		c.waiting = append(row.AppendCSV(c.waiting), '\n')
		return nil
	}
	c.buf = append(row.AppendCSV(c.buf), '\n')
	c.release()
	if len(c.buf) >= bufferBytes {
		return c.flush()
	}
	return nil
}

// release lets the rows that wait go on.
func (c *csvWriter) release() {
	if c.awaited != nil {
		c.buf, c.waiting, c.awaited = append(c.buf, c.waiting...), nil, nil
	}
}

func (c *csvWriter) endStep() error {
	c.release()
	return c.flush()
}

func (c *csvWriter) flush() (err error) {
	if !c.failed && len(c.buf) > 0 {
		_, err = c.w.Write(c.buf)
		c.failed = err != nil
	}
	c.written, c.buf = c.written+int64(len(c.buf)), c.buf[:0]
	return err
}

func (c *csvWriter) close() error {
	if c.file == nil {
		return nil
	}
	return c.file.Close()
}
