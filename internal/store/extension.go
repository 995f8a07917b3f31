package store

import (
	"reflect"
)

// Mismatch is a component that disagrees with the resource of an [Extension].
type Mismatch struct {
	Entity            Entity
	Component         reflect.Type
	Want, Got, Advice string
}

// Audit returns the first mismatch, or nil.
func (s *Store) Audit() *Mismatch {
	s.settleExtensions()
	for _, x := range extensions {
		if m := x.Audit(s); m != nil {
			return m
		}
	}
	return nil
}

// SettleLater has the extensions settle before their resources are next read.
func (s *Store) SettleLater() { s.upkeep.due = true }

// Unheard reports whether entities may have died, or lost components, without the
// extensions' hearing of it. They have settled before a store becomes read-only.
func (s *Store) Unheard() bool { return s.pool.lost && s.missedChanges() }

func (s *Store) missedChanges() bool { return !s.readOnly && (s.upkeep.unheard || s.unheard()) }

// SystemsReturned counts the systems that have ended. What was handed to one may be reused after it.
func (s *Store) SystemsReturned() uint64 { return s.upkeep.systems }

// upkeep is what a store remembers for its extensions.
type upkeep struct {
	due     bool // SettleLater has been called
	unheard bool // a user's listener has been in place
	systems uint64
}

// settleExtensions calls [Extension.Settle] where there may be work for it.
func (s *Store) settleExtensions() {
	if (s.upkeep.due || s.pool.lost) && !s.readOnly {
		s.settleExtensionsNow()
	}
}

func (s *Store) settleExtensionsNow() {
	if unheard := s.Unheard(); unheard || s.upkeep.due {
		for _, x := range extensions {
			x.Settle(s, unheard)
		}
		s.upkeep.due, s.upkeep.unheard = false, false
	}
}
