package store

import (
	"reflect"

	"github.com/tactus/tactus/internal/column"
)

// Arche makes entities in a batch several times as fast as one by one, with the same
// ids and rows. So a run of spawn commands of one type takes its entities in one call,
// and each command then only writes its values. Changes of links may lie within a
// run: they touch no id, row or event.
const (
	shortestSpawnRun = 4
	longestSpawnRun  = 1024 // so that the new rows are still in the cache for their values
)

// spawnRun is the rows that have been made for a run of spawn commands.
type spawnRun struct {
	entities []Entity
	columns  []column.Column
	taken    int
}

// Spawn makes the entity of the current command, which has the components of r. The
// command writes their values to each [Applier.Cell], and then calls [Applier.Spawned].
func (a *Applier) Spawn(r *Recipe) Entity {
	s, run := a.Store, &a.run
	if run.taken == len(run.entities) {
		run.entities, run.taken = run.entities[:0], 0
		n := a.spawnsAhead()
		if n < shortestSpawnRun || s.pool.lost || s.Waits() || !s.surelyFits(n) {
			return s.Spawn(r)
		}
		s.SpawnMany(r, n, func(rows NewRows) {
			run.entities, run.columns = resized(run.entities, n), run.columns[:0]
			rows.CopyEntities(run.entities)
			for i := range r.components {
				run.columns = append(run.columns, rows.Column(i))
			}
		})
	}
	run.taken++
	return run.entities[run.taken-1]
}

// Cell returns where component i of r is, for the entity that [Applier.Spawn] has just returned.
func (a *Applier) Cell(e Entity, r *Recipe, i int) column.Cell {
	if a.run.taken > 0 {
		return a.run.columns[i].Cell(a.run.taken - 1)
	}
	return a.Store.Spawned(e, r, i)
}

// Spawned says which entity the current command has made.
func (a *Applier) Spawned(e Entity) {
	if !a.command.entity.IsZero() {
		a.name(a.command, e)
	}
}

// spawnsAhead returns the length of the run that begins with the current command.
func (a *Applier) spawnsAhead() (n int) {
	kind := reflect.TypeOf(a.ahead[0].buffer.queues[a.command.queue])
	for i, s := range a.ahead {
		commands := s.commands()
		if i == 0 {
			commands = a.left
		}
		for _, c := range commands {
			switch {
			case c.reach == ReachesLinks:
			case c.reach != ReachesFreeID || reflect.TypeOf(s.buffer.queues[c.queue]) != kind || n == longestSpawnRun:
				return n
			default:
				n++
			}
		}
	}
	return n
}

func (run *spawnRun) clear() {
	clear(run.columns) // or it would keep outgrown columns alive
	run.entities, run.taken = run.entities[:0], 0
}
