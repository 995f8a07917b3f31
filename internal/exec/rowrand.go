package exec

import (
	"math"
	"math/rand/v2"

	"github.com/tactus/tactus/internal/store"
)

// rowStreams is the random streams of the rows of one call on one tile.
type rowStreams struct {
	stamp uint64 // the tile's Calls when a stream was last asked for, so that byRow needs no clearing
	key   uint64 // the streamKey of the call

	current stream // outside a job, the one stream that is kept
	row     int    // the row that current belongs to

	byRow []rowStream // in a job, the stream of each row

	// Seeding one stream is a long chain of multiplications, and many side by
	// side take a fraction as long each.
	seeds rowCache[rand.PCG]
}

type rowStream struct {
	stream
	stamp uint64 // the stamp of the rowStreams when this was seeded
}

// Key returns the hash of the seed, the system's name and the call's step or frame.
func (t *Tile) Key() uint64 { return streamKey(t.x.Seed, t.Call.Owner.key, t.Call.ordinal) }

// Rand returns the random stream of row i.
func (t *Tile) Rand(i int) *rand.Rand {
	rs := &t.random
	if rs.stamp != t.Calls {
		t.startStreams()
	}
	if t.Call.IsJob {
		s := &rs.byRow[t.tableRow(i)-t.Lo]
		if s.stamp != rs.stamp {
			s.source, s.stamp = t.seed(i), rs.stamp
		}
		return &s.rand
	}
	if rs.row != i {
		rs.current.source, rs.row = t.seed(i), i
	}
	return &rs.current.rand
}

func (t *Tile) startStreams() {
	rs := &t.random
	rs.stamp, rs.key, rs.row = t.Calls, t.Key(), math.MinInt
	rs.seeds.reset()
	rs.current.link()
	if rows := t.Hi - t.Lo; t.Call.IsJob && len(rs.byRow) < rows {
		rs.byRow = make([]rowStream, rows+rows/4)
		for i := range rs.byRow {
			rs.byRow[i].link()
		}
	}
}

func (t *Tile) seed(i int) rand.PCG {
	if c := &t.random.seeds; c.has(i) {
		return c.at(i)
	}
	return t.makeSeed(i)
}

func (t *Tile) makeSeed(i int) rand.PCG {
	key, row := t.random.key, t.tableRow(i)
	seeds := t.random.seeds.miss(i, t.Hi-row)
	if seeds == nil {
		return seedOf(key, t.Table.Entity(row))
	}
	var entities [rowBlock]store.Entity
	t.Table.CopyEntities(entities[:len(seeds)], row)
	for k := range seeds {
		seeds[k] = seedOf(key, entities[k])
	}
	return seeds[0]
}
