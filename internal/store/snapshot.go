package store

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/pool"
	"github.com/tactus/tactus/internal/value"
)

// Snapshot is a deep copy of a store. The zero Snapshot is empty.
type Snapshot struct {
	workers      *pool.Pool // those of its scene
	layout       *layout
	runs         []value.Run    // the columns, the pairs and values of each link type, the resources, and the extra roots
	linkTypes    int            // the number of link types among the runs
	resourceKeys []reflect.Type // the type that each resource among the runs was stored under
	buffers      []value.Run    // the memory of the runs, each of which is the start of one
	spare        []value.Run    // scratch for makeRoom
	arena        value.Arena    // the memory of what the runs refer to
	registered   value.Types
	copied       value.Copied

	frozenTypes []reflect.Type   // the types that were frozen
	frozen      *frozenResources // the resources that are not among the runs, or nil
	entangled   bool             // as the freezer was
}

// roots is the runs of a store, kept from one snapshot or restore to the next.
type roots struct {
	runs    []value.Run // it begins with the columns
	columns int
	version uint64 // the store's version when those were listed
	links   []LinkState
}

// SnapshotInto overwrites snap and reuses its memory. After an error snap is
// empty. The extra roots are copied with the store, so that what they share with
// it stays shared. Their interfaces may hold any type.
func (s *Store) SnapshotInto(snap *Snapshot, extra ...value.Run) error {
	s.rare.Lock()
	defer s.rare.Unlock()
	s.layouts.release(snap.layout)
	snap.layout = nil
	if err := s.checkSettled("snapshot"); err != nil {
		return err
	}
	err := s.copyInto(snap, extra)
	if errors.Is(err, value.ErrEntangled) {
		s.frozen.entangled = true
		err = s.copyInto(snap, extra)
	}
	if err != nil {
		return fmt.Errorf("ecs: cannot snapshot the scene: %w", err)
	}
	return nil
}

func (s *Store) copyInto(snap *Snapshot, extra []value.Run) error {
	if err := s.checkCopyable(); err != nil {
		return err
	}
	resources, f, options := s.stateResources(), &s.frozen, value.CopyOptions{Arena: &snap.arena, Workers: s.Workers}
	snap.frozenTypes, snap.frozen, snap.entangled = f.types, nil, f.entangled
	if !f.entangled {
		if err := f.share(resources, s.registered); err != nil {
			return err
		}
		if f.shared != nil {
			snap.frozen, options.Bridge = f.shared, &f.pairing.ToFrozen
		}
	}
	s.roots.links = s.appendLinkStates(s.roots.links[:0])
	live := appendLinkRuns(s.columnRuns(), s.roots.links)
	snap.linkTypes, snap.registered, snap.resourceKeys = len(s.roots.links), s.registered, snap.resourceKeys[:0]
	for _, r := range resources {
		if snap.frozen == nil || !f.has(r) {
			live, snap.resourceKeys = append(live, r.run), append(snap.resourceKeys, r.key)
		}
	}
	live = append(live, extra...)
	defer s.keepRuns(live)
	snap.makeRoom(live)
	var err error
	l := s.captureLayout()
	snap.workers = s.Workers
	snap.copied, err = options.Copy(snap.runs, live, s.registered.ButLast(len(extra)))
	if err == nil {
		l.users.Add(1)
		snap.layout = l
	}
	return err
}

// makeRoom gives the snapshot a run like each of live, from its old buffers
// where they fit.
func (snap *Snapshot) makeRoom(live []value.Run) {
	if slices.EqualFunc(snap.runs, live, value.Run.Like) {
		return
	}
	old := snap.buffers
	snap.runs, snap.buffers, snap.spare = snap.runs[:0], snap.spare[:0], old
	for _, r := range live {
		var buffer value.Run
		buffer, old = bufferFor(r, old)
		snap.runs, snap.buffers = append(snap.runs, buffer.Cut(0, r.Len())), append(snap.buffers, buffer)
	}
	clear(snap.spare)
}

// bufferFor returns memory for a copy of r, and the old buffers that may serve the runs after it.
func bufferFor(r value.Run, old []value.Run) (buffer value.Run, rest []value.Run) {
	const (
		lookAhead = 16 // a table that has come or gone shifts the others by a few places
		fewRows   = 8  // so many to spare are never worth an allocation
	)
	for j, b := range old[:min(len(old), lookAhead)] {
		switch {
		case b.Type() != r.Type() || b.Len() > 4*r.Len()+fewRows:
		case b.Len() >= r.Len():
			return b, old[j+1:]
		default: // a table that has grown will grow again
			return value.Make(r.Type(), r.Len()+r.Len()/8), old[j+1:]
		}
	}
	return value.Make(r.Type(), r.Len()), old
}

// Size returns about how many bytes of memory the snapshot holds, without the
// frozen resources that it shares.
func (snap *Snapshot) Size() int {
	if snap.layout == nil {
		return 0
	}
	size := snap.copied.Bytes + snap.layout.ids()*entityBytes
	for i, b := range snap.buffers {
		size += b.Bytes() - snap.runs[i].Bytes()
	}
	return size
}

// checkSettled refuses a scene whose rows are not yet where they belong.
func (s *Store) checkSettled(verb string) error {
	s.catchUp(true)
	if len(s.log.changes) > 0 {
		return fmt.Errorf("ecs: cannot %s the scene while changes wait for a query to end; do it after the query", verb)
	}
	return nil
}

// columnRuns returns the columns, table by table, in a list that is good until
// the next call. Give it to keepRuns if it has grown.
func (s *Store) columnRuns() []value.Run {
	r, tables := &s.roots, s.listTables()
	if r.version != s.version {
		r.runs = r.runs[:0]
		for _, t := range tables {
			for _, c := range t.archetype.components {
				r.runs = append(r.runs, value.Rows(t.Column(c)))
			}
		}
		r.columns, r.version = len(r.runs), s.version
	}
	return r.runs[:r.columns]
}

// keepRuns keeps the memory of a list that began as columnRuns.
func (s *Store) keepRuns(runs []value.Run) {
	s.roots.runs = runs
	clear(runs[s.roots.columns:])
}

func appendLinkRuns(runs []value.Run, links []LinkState) []value.Run {
	for _, k := range links {
		runs = append(runs, value.Elements(k.Pairs), k.Values)
	}
	return runs
}

// stateRuns returns the columns, table by table, then the links and the resources.
func (s *Store) stateRuns(links []LinkState) []value.Run {
	resources := s.stateResources()
	runs := appendLinkRuns(slices.Clone(s.columnRuns()), links)
	for _, r := range resources {
		runs = append(runs, r.run)
	}
	return runs
}
