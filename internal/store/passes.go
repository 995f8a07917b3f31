package store

import "reflect"

// Passes reports whether the rows of t pass the filters.
func Passes(s *Store, t *Table, filters []Filter) bool {
	for _, f := range filters {
		if f.component != nil && t.Has(s.Lookup(f.component)) == f.absent {
			return false
		}
	}
	return true
}

// FilterTypes returns the components that the filters name.
func FilterTypes[F AnyFilter](filters []F) (types []reflect.Type) {
	for _, filter := range filters {
		if t := Filter(filter).component; t != nil {
			types = append(types, t)
		}
	}
	return types
}
