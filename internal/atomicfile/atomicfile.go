// Package atomicfile replaces a file so that a crash leaves the old or the new.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write makes path hold what fill writes, and returns once that is on disk. It
// follows a symbolic link and keeps the permissions of an old file. A process
// that is killed meanwhile leaves a draft beside path, whose name is a dot,
// path's name and a number.
func Write(path string, fill func(w io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		mode = old.Mode()
		if !mode.IsRegular() {
			return fmt.Errorf("%s is not a regular file, and would be replaced by one", path)
		}
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprint(".", filepath.Base(path), rand.Uint64()))
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(mode) // undoes the umask, where the file system has permissions
	}
	if err := finish(file, fill); err != nil {
		return err
	}
	err = Commit(draft, path)
	if err != nil {
		_ = os.Remove(draft) // it is gone already if only the sync failed
	}
	return err
}

// WriteDraft is the first half of [Write], for a caller that has a lock on the
// name draft. It overwrites a draft that a killed process left, so that those do
// not pile up. After an error there is no draft.
func WriteDraft(draft string, fill func(w io.Writer) error) error {
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	return finish(file, fill)
}

// finish fills, syncs and closes a new file, or removes it.
func finish(file *os.File, fill func(w io.Writer) error) error {
	w := bufio.NewWriterSize(file, 64<<10)
	err := fill(w)
	if err == nil {
		err = errors.Join(w.Flush(), file.Sync())
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// Commit renames a draft to path, on the same file system, and returns once the
// new name is on disk.
func Commit(draft, path string) error { return rename(draft, path) }
