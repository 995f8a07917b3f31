package store

// BeginReadOnly opens a query in which any number of goroutines may read the
// store, run queries of their own and write to components. Until EndReadOnly, a
// structural change panics before it touches anything. Pairs of the two may
// nest, on any goroutine. It returns the version, as Begin does.
func (s *Store) BeginReadOnly() (version uint64) {
	if s.readOnly {
		s.nestedReadOnly.Add(1)
		return s.version
	}
	// Readers must find nothing left to bring up to date.
	s.Begin()
	s.settleExtensions()
	if s.measured != s.version {
		for _, a := range s.archetypes.ordered {
			s.tablesOf(a)
		}
		s.measured = s.version
	}
	s.tally()
	s.freezeWorld()
	s.readOnly = true
	return s.version
}

// EndReadOnly closes the query that BeginReadOnly opened.
func (s *Store) EndReadOnly() {
	if s.nestedReadOnly.Load() > 0 {
		s.nestedReadOnly.Add(-1)
		return
	}
	s.readOnly = false
	s.thawWorld()
	s.End()
}

// locked reports whether structural changes and new types are refused.
func (s *Store) locked() bool { return s.readOnly || s.world.IsLocked() }

// mustBeUnlocked panics if the store is locked. Nothing tells when a raw query
// ends, so a change cannot wait for it.
func (s *Store) mustBeUnlocked() {
	if s.locked() {
		s.refuse()
	}
}

func (s *Store) refuse() {
	if s.readOnly {
		panic(readOnlyMessage)
	}
	panic("ecs: the scene cannot change while a raw Arche query is open; close that query first, or use ecs.Each, which allows changes")
}

const readOnlyMessage = "ecs: the scene's structure cannot change inside a Rows func, a job or Parallel, which run on many workers; " +
	"use a job's commands (phases.Job1 with phases.Spawn1, Despawn, Add, Remove or Link), or a plain system"

// ReadOnly reports whether the store is between BeginReadOnly and EndReadOnly.
func (s *Store) ReadOnly() bool { return s.readOnly }
