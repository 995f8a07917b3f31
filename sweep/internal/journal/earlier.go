package journal

import (
	"io"
	"os"
)

// AnyRunBefore reports whether holds is true of the rows of some run that did not
// fail, in a journal of a version before the given one. It looks at the journals that
// the folder was opened for.
func (f *Folder) AnyRunBefore(version int, holds func(rows io.Reader) bool) (found bool, err error) {
	shards, err := f.journals()
	for _, s := range shards {
		if found || err != nil {
			break
		}
		if f.shard != Whole && f.shard != s {
			continue
		}
		err = withFile(f.journalPath(s), func(file *os.File) error {
			start, begunIn, err := checkLabel(file, f.id, s)
			if err != nil || begunIn >= version {
				return nil // a journal that is not ours is refused when it is used
			}
			info, err := file.Stat()
			if err != nil {
				return err
			}
			_, err = scan(file, span{start, info.Size()}, func(r record) bool {
				found = !r.failed && holds(io.NewSectionReader(file, r.start+headBytes, r.end-r.start-headBytes-sumBytes))
				return !found
			})
			return err
		})
	}
	return found, err
}
