package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tactus/tactus/internal/atomicfile"
	"github.com/tactus/tactus/internal/run"
	"github.com/tactus/tactus/internal/store"
	"github.com/tactus/tactus/loop"
	"github.com/tactus/tactus/replay/internal/container"
)

// Save writes a checkpoint of l to path: the scene, as an ecs.Snapshot holds it,
// the settings, time scale and ledger, the seed and the step, the unread events,
// and which systems are off. The loop may be running, or may have stopped. Late
// input that a [History] has accepted is applied first.
//
// The file is on disk when Save returns. After an error, a crash or a power cut,
// path holds the old file or the new one, whole. The loop waits while the scene
// is compressed, but not for the disk.
func Save(path string, l *loop.RuntimeLoop) error {
	c, err := takeCheckpoint(l)
	if err == nil {
		err = atomicfile.Write(path, c.write)
	}
	return failed("save "+path, err)
}

// SaveTo is [Save] to a writer.
func SaveTo(w io.Writer, l *loop.RuntimeLoop) error {
	c, err := takeCheckpoint(l)
	if err == nil {
		err = c.write(w)
	}
	return failed("save", err)
}

// checkpoint is a checkpoint that has been taken, and is yet to be written.
type checkpoint struct {
	image    container.Record
	progress run.Progress
}

func takeCheckpoint(l *loop.RuntimeLoop) (c checkpoint, err error) {
	p, err := open(l)
	if err != nil {
		return c, err
	}
	err = p.inner.Hold(context.Background(), func() error {
		if p.Scene() == nil {
			return fmt.Errorf("%w; it has never been started", loop.ErrNotRunning)
		}
		return p.inner.VisitPresent(p.packInto(&c))
	})
	return c, err
}

// packInto returns the func that makes c a checkpoint of the run that it is shown.
func (p parts) packInto(c *checkpoint) func(scene *store.Store, state run.State) error {
	return func(scene *store.Store, state run.State) (err error) {
		c.progress = state.Progress
		c.image, err = p.packImage(scene, state)
		return err
	}
}

func (c checkpoint) write(w io.Writer) error {
	if w == nil {
		return errNilWriter
	}
	// Play mode names its file after the step, and the loop may have moved on.
	if w, ok := w.(interface{ SavedStep(run.Progress) }); ok {
		w.SavedStep(c.progress)
	}
	out, err := container.NewWriter(w, container.Checkpoint)
	if err != nil {
		return err
	}
	return out.Write(c.image)
}

// Load replaces the run of l, which is started and has the same systems, with
// the checkpoint at path. It goes on exactly as the saved one would have. The
// scene is overwritten in place, as by ecs.Scene.Restore, and a pause stays.
//
// Types and fields are matched by name. A field that the file lacks is zero. A
// type that the scene has not used yet, or a renamed one, needs ecs.Register, and
// one whose fields have changed otherwise needs ecs.Migrate.
//
// A resource that the file lacks stays if the program had it when Start returned,
// because it is newer than the file; a grid or an index is then emptied. Any other
// is removed, and so is one that the saved run had removed since its Start.
//
// After an error, such as [ErrTruncated] or [ErrChangedType], nothing has changed.
func Load(path string, l *loop.RuntimeLoop) error {
	file, err := os.Open(path)
	if err == nil {
		err = loadCheckpoint(file, l, loading{})
		_ = file.Close() // it was only read
	}
	return failed("load "+path, err)
}

// LoadFrom is [Load] from a reader, which it reads to the end.
func LoadFrom(r io.Reader, l *loop.RuntimeLoop) error {
	return failed("load", loadCheckpoint(r, l, loading{}))
}

func loadCheckpoint(r io.Reader, l *loop.RuntimeLoop, how loading) error {
	p, err := open(l)
	if err != nil {
		return err
	}
	in, img, err := p.readStart(r, container.Checkpoint)
	if err != nil {
		return err
	}
	if err := in.End(); err != nil {
		return err
	}
	return p.whileRunning(context.Background(), func() error { return p.loadImage(img, how) })
}

// readStart reads what both formats begin with.
func (p parts) readStart(r io.Reader, format container.Format) (*container.Reader, image, error) {
	if r == nil {
		return nil, image{}, errors.New("the reader is nil")
	}
	in, err := container.NewReader(r, format)
	if err != nil {
		return nil, image{}, err
	}
	in.Workers = p.runtime.SparePool()
	img, err := readImage(in)
	return in, img, err
}
