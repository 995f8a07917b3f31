package exec

import "github.com/tactus/tactus/internal/store"

// rowSpawns is what a row of a job has spawned.
type rowSpawns struct {
	latest       int32 // one more than the place of its latest spawn command in the buffer; 0 for none
	placeholders int32 // how many it has been given
}

// namedSpawn is a spawn command that has a placeholder.
type namedSpawn struct{ row, command int32 }

// NoteSpawn says that the last command was a spawn by row i.
func (t *Tile) NoteSpawn(i int) {
	if len(t.spawns) == 0 {
		t.spawns = zeros(t.spawns, t.Hi-t.Lo)
	}
	t.spawns[i].latest = int32(t.Commands.Len())
}

// Spawned returns a placeholder for the latest spawn of row i, or the zero entity.
func (t *Tile) Spawned(i int) store.Entity {
	t.tableRow(i)
	if len(t.spawns) == 0 || t.spawns[i].latest == 0 {
		return store.Entity{}
	}
	s, row := &t.spawns[i], t.Entity(i)
	if t.Commands.Name(int(s.latest-1), row) {
		s.placeholders++
		t.named = append(t.named, namedSpawn{int32(i), s.latest - 1})
	}
	return store.Placeholder(t.x.Applier.Key, row, int(s.placeholders-1))
}

// endJob readies the commands that a job has given on the tile. Which rows have kept a
// placeholder is found here, while they are in the cache.
func (t *Tile) endJob() {
	for n := 0; len(t.named) > 0 && n < len(t.Call.Columns); n++ {
		places := store.PlacesOf(t.Call.Columns[n])
		for k := 0; !places.None() && k < len(t.named); k++ {
			if s := t.named[k]; places.MayHoldPlaceholder(t.columns[n].Cell(t.Lo + int(s.row))) {
				t.Commands.Keep(int(s.command))
			}
		}
	}
	t.named = t.named[:0]
	t.Commands.EndTile(t.Number)
}
