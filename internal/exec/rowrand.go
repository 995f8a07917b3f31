package exec

import (
	"math/rand/v2"

	"github.com/tactus/tactus/internal/store"
)

// rowStreams is the random streams of the rows of one call on one tile.
type rowStreams struct {
	calls  uint64   // the tile's Calls when one was last asked for
	key    uint64   // the Key of that call
	seeded []uint64 // a bit for each row
	byRow  []rowStream
}

// rowStream must not move, as rand draws from source.
type rowStream struct {
	source rand.PCG
	rand   rand.Rand
}

// Key returns the hash of the seed, the system's name and the call's step or frame.
func (t *Tile) Key() uint64 { return t.x.keyOf(t.Call) }

// Rand returns the random stream of row i.
func (t *Tile) Rand(i int) *rand.Rand {
	rs := &t.random
	t.tableRow(i)
	if rs.calls != t.Calls {
		t.startStreams()
	}
	if rs.seeded[uint(i)/64]>>(uint(i)%64)&1 == 0 {
		t.seedFrom(i)
	}
	return &rs.byRow[i].rand
}

func (t *Tile) startStreams() {
	rs, rows := &t.random, t.Hi-t.Lo
	rs.calls, rs.key, rs.seeded = t.Calls, t.Key(), zeros(rs.seeded, (rows+63)/64)
	if len(rs.byRow) < rows {
		rs.byRow = make([]rowStream, rows+rows/4)
		for i := range rs.byRow {
			rs.byRow[i].rand = *rand.New(&rs.byRow[i].source)
		}
	}
}

// seedFrom seeds row i. Seeding one stream is a long chain of multiplications, and many
// side by side take a fraction as long each. So if the rows seem to be asked for in
// order, it also seeds those that follow in the same word.
func (t *Tile) seedFrom(i int) {
	rs := &t.random
	word, bit := &rs.seeded[i/64], i%64
	inOrder := i > 0 && rs.seeded[(i-1)/64]>>((i-1)%64)&1 == 1
	if !inOrder || *word>>bit != 0 {
		rs.byRow[i].source = seedOf(rs.key, t.Entity(i))
		*word |= 1 << bit
		return
	}
	var block [64]store.Entity
	entities := block[:min(64-bit, t.Hi-t.Lo-i)]
	if len(t.entities) > 0 {
		entities = t.entities[i:][:len(entities)]
	} else {
		t.Table.CopyEntities(entities, t.Lo+i)
	}
	for k, e := range entities {
		rs.byRow[i+k].source = seedOf(rs.key, e)
	}
	*word |= ^uint64(0) << bit
}
