package store

// NewSibling returns an empty store that is set up as s is, to restore a snapshot of
// s into without touching s.
func (s *Store) NewSibling() *Store {
	sibling := &Store{Workers: s.Workers}
	sibling.Init(s.markers)
	return sibling
}
