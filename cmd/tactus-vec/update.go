package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/gofile"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// update brings the generated files in dir up to date, or changes none.
func (o options) update(dir string) error {
	marked, generated, err := source.Survey(dir)
	if err != nil {
		return err
	}
	var files map[string][]byte
	if len(marked) > 0 {
		files, err = o.generate(dir, marked)
		if err != nil {
			return err
		}
	} else if o.verbose {
		o.printf("%s: no func is marked %s", source.Relative(dir), source.Mark)
	}
	var changed []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		old, err := os.ReadFile(path)
		if err == nil && !bytes.HasPrefix(old, []byte(source.Header)) {
			return fmt.Errorf("%s is in the way of a generated file; rename it", source.Relative(path))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), files[path]) {
			changed = append(changed, path)
		}
	}
	orphans := slices.DeleteFunc(generated, func(path string) bool {
		return slices.ContainsFunc(marked, func(from string) bool { return slices.Contains(gofile.Paths(from), path) })
	})
	if o.check {
		return stale(append(changed, orphans...))
	}
	for _, path := range changed {
		err = errors.Join(err, os.WriteFile(path, files[path], 0o666))
	}
	for _, path := range orphans {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

func stale(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	for i, path := range paths {
		paths[i] = source.Relative(path)
	}
	return fmt.Errorf("stale: %s; run go generate", strings.Join(paths, ", "))
}
