package journal

import (
	"fmt"
	"io"
	"os"
)

// spillBytes is how much of a run's rows stays in memory.
const spillBytes = 1 << 20

// Rows collects the rows of a run under way, and spills what is too much for
// memory to a temporary file. One serves run after run.
type Rows struct {
	dir     string
	file    *os.File
	spilled int64  // the length of the part in file
	tail    []byte // the part after that
	err     error  // the first failure of the disk, which ends the log
}

// NewRows returns an empty Rows, which the caller closes.
func (l *Log) NewRows() *Rows { return &Rows{dir: l.dir} }

// Len returns the number of bytes so far.
func (r *Rows) Len() int64 { return r.spilled + int64(len(r.tail)) }

// Append adds a row.
func (r *Rows) Append(row []byte) error {
	if r.Len()+int64(len(row)) > maxRowBytes {
		return fmt.Errorf("the run has more than %d GiB of rows; raise Every", maxRowBytes>>30+1)
	}
	r.tail = append(r.tail, row...)
	if len(r.tail) >= spillBytes && r.err == nil {
		r.err = r.spill()
	}
	return r.err
}

func (r *Rows) spill() (err error) {
	if r.file == nil {
		r.file, err = os.CreateTemp(r.dir, "*.rows")
		if err != nil {
			return err
		}
		_ = os.Remove(r.file.Name()) // so that a kill leaves nothing; Windows waits for Close
	}
	_, err = r.file.WriteAt(r.tail, r.spilled)
	r.spilled, r.tail = r.Len(), r.tail[:0]
	return err
}

// Truncate keeps the first n bytes.
func (r *Rows) Truncate(n int64) {
	r.spilled = min(r.spilled, n)
	r.tail = r.tail[:n-r.spilled]
}

func (r *Rows) writeTo(w io.Writer) error {
	if r.spilled > 0 {
		if _, err := io.CopyN(w, io.NewSectionReader(r.file, 0, r.spilled), r.spilled); err != nil {
			return err
		}
	}
	_, err := w.Write(r.tail)
	return err
}

// Close frees the temporary file.
func (r *Rows) Close() {
	if r.file != nil {
		_ = r.file.Close() // nothing in it is needed any more
		_ = os.Remove(r.file.Name())
	}
}
