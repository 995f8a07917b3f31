package store

import (
	"cmp"
	"math"
	"slices"
)

// A placeholder for a spawn has the table's row as its generation, and an id that
// counts that row's spawns down from the top, where no scene's ids reach. So its
// bits are the same on any tiles.
const firstPlaceholderID = 1 << 31

// Placeholder stands for the entity of a row's nth spawn command, counting from 0.
func Placeholder(row int, nth uint32) Entity { return MakeEntity(math.MaxUint32-nth, uint32(row)) }

// spawned is an entity that a command has made.
type spawned struct {
	row    int32
	entity Entity
}

// Spawned says which entity the current command has made.
func (a *Applier) Spawned(e Entity) { a.spawns = append(a.spawns, spawned{a.row, e}) }

// Resolve returns the entity that e is a placeholder for, or else e.
func (a *Applier) Resolve(e Entity) Entity {
	if e.ID() < firstPlaceholderID {
		return e
	}
	return a.findSpawn(int32(e.Generation()), int(math.MaxUint32-e.ID()))
}

func (a *Applier) findSpawn(row int32, nth int) Entity {
	first, _ := slices.BinarySearchFunc(a.spawns, row, func(s spawned, row int32) int { return cmp.Compare(s.row, row) })
	if nth < len(a.spawns)-first && a.spawns[first+nth].row == row {
		return a.spawns[first+nth].entity
	}
	return Entity{}
}
