package fields

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Change is an edit that has been made.
type Change struct {
	Value string // as [Describe] writes it

	root, old reflect.Value
	path      []string
}

// Set parses text into the leaf of root that path names, by the names that
// [Describe] gives. After an error nothing has changed.
func Set(root reflect.Value, path []string, text string) (Change, error) {
	c := Change{root: root, path: path}
	err := c.apply(func(s *scalar, leaf reflect.Value) error {
		c.old = addressable(leaf)
		err := s.set(leaf, text)
		c.Value, _ = printable(s.format(leaf))
		return err
	})
	return c, err
}

// Undo puts the old value back, bit for bit. Nothing else may have changed the root meanwhile.
func (c Change) Undo() {
	_ = c.apply(func(_ *scalar, leaf reflect.Value) error { // the path has led to a leaf before
		leaf.Set(c.old)
		return nil
	})
}

// Validate returns what the root's method Validate, if it has one, says of the change.
func (c Change) Validate() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = c.failure(fmt.Errorf("its Validate method panicked: %v", cause))
		}
	}()
	// It is given a copy, so that one which tidies its fields changes nothing.
	if checked, has := addressable(c.root).Addr().Interface().(interface{ Validate() error }); has {
		return c.failure(checked.Validate())
	}
	return nil
}

func (c Change) apply(write func(s *scalar, leaf reflect.Value) error) error {
	if reason := managed(c.root); reason != "" {
		return fmt.Errorf("cannot set a %v: %s", c.root.Type(), reason)
	}
	return c.failure(edit{ownerOf(c.root), write}.set(c.root, c.path, 0))
}

// failure adds the name of the leaf to an error, unless that is nil.
func (c Change) failure(err error) error {
	if err == nil {
		return nil
	}
	name := strings.Join(append([]string{c.root.Type().String()}, c.path...), ".")
	return fmt.Errorf("cannot set %.200s: %w", name, err)
}

// edit is a walk to one leaf.
type edit struct {
	owner owner
	write func(s *scalar, leaf reflect.Value) error
}

func (e edit) set(v reflect.Value, path []string, depth int) error {
	switch s, kind := scalarFor(v), v.Kind(); {
	case s != nil && len(path) == 0:
		return e.write(s, v)
	case s != nil:
		return fmt.Errorf("%v has no part %.40q", v.Type(), path[0])
	case depth == maxDepth:
		return fmt.Errorf("it is nested more than %d deep", maxDepth)
	case (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return fmt.Errorf("the %v is nil", v.Type())
	case kind == reflect.Pointer:
		return e.set(v.Elem(), path, depth+1)
	case kind == reflect.Interface:
		return e.setCopy(v.Elem(), path, depth+1, v.Set)
	case len(path) == 0:
		return fmt.Errorf("a %v is not a single value; name a number, a string or a bool", v.Type())
	case kind == reflect.Struct:
		return e.setField(v, path, depth+1)
	case kind == reflect.Array || kind == reflect.Slice:
		i, err := strconv.Atoi(path[0])
		if err != nil || i < 0 || i >= v.Len() {
			return fmt.Errorf("%.40q is no index into a length of %d", path[0], v.Len())
		}
		return e.set(v.Index(i), path[1:], depth+1)
	case kind == reflect.Map:
		return e.setEntry(v, path, depth+1)
	default:
		return fmt.Errorf("a %v has no parts", v.Type())
	}
}

// setCopy edits what cannot be changed in place, and stores the result.
func (e edit) setCopy(v reflect.Value, path []string, depth int, store func(reflect.Value)) error {
	v = addressable(v)
	err := e.set(v, path, depth)
	if err == nil {
		store(v)
	}
	return err
}

func (e edit) setField(v reflect.Value, path []string, depth int) error {
	f, found := v.Type().FieldByName(path[0])
	switch {
	case isTransient(v.Type()):
		return fmt.Errorf("%v is transient", v.Type())
	case !found || len(f.Index) > 1 || f.Name == "_":
		return fmt.Errorf("%v has no field %.40q", v.Type(), path[0])
	case e.owner.private(f) != "":
		return errors.New(e.owner.private(f))
	}
	return e.set(field(v, f.Index[0]), path[1:], depth)
}

func (e edit) setEntry(m reflect.Value, path []string, depth int) error {
	if m.Len() > maxKeys {
		return fmt.Errorf("the map has %d keys, and only one of up to %d can be edited", m.Len(), maxKeys)
	}
	var keys []reflect.Value
	for key := range m.Seq() {
		// A NaN key finds nothing, and storing under it would add an entry.
		if keyText(key) == path[0] && m.MapIndex(key).IsValid() {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 {
		return fmt.Errorf("the map has %d keys written %.40q", len(keys), path[0])
	}
	return e.setCopy(m.MapIndex(keys[0]), path[1:], depth, func(v reflect.Value) { m.SetMapIndex(keys[0], v) })
}
