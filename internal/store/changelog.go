package store

import "github.com/tactus/tactus/internal/column"

type changeKind uint8

const (
	spawning   changeKind = iota // a spawn, which one spawnValue for each component follows
	spawnValue                   // a component that an entity is spawned with
	addition
	removal
	retargeting // a relation gets another target
	despawning
	cancelled // a despawn that has been made through World meanwhile
)

// change is a structural change that waits for the outermost query to end.
type change struct {
	kind      changeKind
	earlier   uint32 // the number of the entity's change before this one, or 0
	entity    Entity
	target    Entity      // the new target of a retargeting
	component *Component  // the component that comes or goes, or nil
	value     column.Cell // where the value of a spawnValue or an addition waits
}

// changeLog is the waiting changes in call order. They are numbered from 1.
// Those of one entity form a chain, newest first, with one link at most for each
// component, so that questions about the entity can be answered from it.
type changeLog struct {
	changes  []change
	newest   []uint32 // the head of each entity's chain, by id
	spawns   int      // the number of spawns among the changes
	despawns int      // the number of despawns among the changes
	tallied  int      // the number of changes that Store.tally has seen
}

// After a query with more changes than this, the log gives its memory back.
const keptChanges = 1 << 16

func (l *changeLog) at(number uint32) *change {
	if number == 0 {
		return nil
	}
	return &l.changes[number-1]
}

// last returns the newest change to e, which must have a row in the world.
func (l *changeLog) last(e Entity) *change {
	if len(l.changes) == 0 || int(e.ID()) >= len(l.newest) {
		return nil
	}
	return l.at(l.newest[e.ID()])
}

// latest returns the newest change to one component of e.
func (l *changeLog) latest(e Entity, c *Component) *change {
	ch := l.last(e)
	for ch != nil && ch.component != c {
		ch = l.at(ch.earlier)
	}
	return ch
}

// despawned reports whether e, which has a row in the world, is dead.
func (l *changeLog) despawned(e Entity) bool {
	return l.despawns > 0 && l.endsDead(e)
}

// endsDead stays out of the loops that call despawned for every row.
//
//go:noinline
func (l *changeLog) endsDead(e Entity) bool {
	last := l.last(e)
	return last != nil && last.kind == despawning
}

// spawned reports whether e was spawned inside the open query.
func (l *changeLog) spawned(e Entity) bool {
	ch := l.last(e)
	for ch != nil && ch.kind != spawning {
		ch = l.at(ch.earlier)
	}
	return ch != nil
}

func (l *changeLog) record(ch change) {
	l.newest = grownTo(l.newest, ch.entity.ID())
	head := &l.newest[ch.entity.ID()]
	if ch.kind == addition || ch.kind == removal || ch.kind == retargeting {
		l.unlink(head, ch.component)
	}
	if ch.kind == despawning {
		l.despawns++
	}
	ch.earlier = *head
	l.changes = append(l.changes, ch)
	*head = uint32(len(l.changes))
}

// cancelDespawn forgets the despawn of e, which is its only change.
func (l *changeLog) cancelDespawn(e Entity) {
	l.last(e).kind, l.newest[e.ID()] = cancelled, 0
	l.despawns--
}

// unlink takes the change to c, if there is one, out of a chain.
func (l *changeLog) unlink(link *uint32, c *Component) {
	for ch := l.at(*link); ch != nil; ch = l.at(*link) {
		if ch.component == c {
			*link = ch.earlier
			return
		}
		link = &ch.earlier
	}
}

// recordValue records that e gets the component c, and returns where its value waits.
func (l *changeLog) recordValue(kind changeKind, e Entity, c *Component) column.Cell {
	value := c.waiting.take(&c.Type)
	l.record(change{kind: kind, entity: e, component: c, value: value})
	return value
}

func (l *changeLog) reset() {
	large := len(l.changes) > keptChanges
	for _, ch := range l.changes {
		l.newest[ch.entity.ID()] = 0
		c := ch.component
		if ch.value != nil {
			c.Clear(ch.value)
			c.waiting.used = 0
			if large {
				c.waiting.chunks = nil
			}
		}
	}
	l.changes, l.spawns, l.despawns, l.tallied = l.changes[:0], 0, 0, 0
	if large {
		l.changes = nil
	}
}

// valueStore hands out zeroed cells that stay where they are as it grows.
type valueStore struct {
	chunks []column.Column
	used   int
}

const chunkBytes = 4096

func (v *valueStore) take(t *column.Type) column.Cell {
	rows := max(1, chunkBytes/max(1, int(t.Bytes)))
	chunk, row := v.used/rows, v.used%rows
	if chunk == len(v.chunks) {
		v.chunks = append(v.chunks, column.Make(t, rows))
	}
	v.used++
	return v.chunks[chunk].Cell(row)
}
