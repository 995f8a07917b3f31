package exec

import (
	"cmp"
	"slices"
)

// Late is the commands of one tile that are settled together with those of the
// job's other tiles, after its other commands. There is one kind: space's claims.
type Late interface {
	// Settle is called on one of them. If the job has failed, it is not called.
	Settle(s *Settling)
}

// Settling is what [Late.Settle] is given.
type Settling struct {
	Tiles   []Late // in canonical order
	Key     uint64 // depends on the seed, the system's name and the step alone
	Version uint64 // the store's, when the job saw its rows

	x      *Executor
	owner  *Owner
	listed []numberedLate
}

type numberedLate struct {
	tile int
	late Late
}

// Parallel is [Executor.Parallel] on behalf of the job.
func (s *Settling) Parallel(n int, fn func(lo, hi int)) { s.x.Parallel(s.owner, n, fn) }

// SetLate gives a job's tile its late commands, which t.Late then holds.
func (t *Tile) SetLate(l Late) {
	t.Late, t.lates = l, append(t.lates, numberedLate{t.Number, l})
}

// settle settles the late commands of a job, if it has given any.
func (x *Executor) settle(c *Call) {
	s := &x.settling
	s.listed, s.Tiles = s.listed[:0], s.Tiles[:0]
	for _, w := range x.workers {
		s.listed = append(s.listed, w.tile.lates...)
	}
	if len(s.listed) == 0 {
		return
	}
	slices.SortFunc(s.listed, func(a, b numberedLate) int { return cmp.Compare(a.tile, b.tile) })
	for _, l := range s.listed {
		s.Tiles = append(s.Tiles, l.late)
	}
	// One more round keeps the key apart from that of the rows' streams.
	s.x, s.owner, s.Key, s.Version = x, c.Owner, mix(x.keyOf(c)), x.tiling.version
	s.Tiles[0].Settle(s)
}
