package store

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/column"
)

// Commands is the changes that one worker has asked for while the store is read
// only. It keeps its memory, so steady commands allocate nothing.
type Commands struct {
	commands []Command
	queues   []Queue // the queues in use come first
	inUse    int
	spans    []span // one for each tile on which a job gave commands

	tileStart int  // where the commands of the current tile begin
	unsorted  bool // a row of the current tile gave a command after a later row
}

// Command is one change.
type Command struct {
	order  int32 // in a job, the row of the table that gave it; otherwise the call's place in the batch
	queue  int32 // the index of its queue, or despawnQueue
	Index  int32 // where in that queue its arguments are
	reach  Reach
	kept   bool   // of a spawn: the row that gave it has a placeholder in its own components
	entity Entity // its target; of a spawn, the entity of the row that gave it, or zero if it has no placeholder
}

const despawnQueue = -1

// span is the commands of one tile: lo to hi of a buffer.
type span struct {
	buffer       *Commands
	tile, lo, hi int
}

func (s span) commands() []Command { return s.buffer.commands[s.lo:s.hi] }

// Queue holds the arguments of one kind of command, unboxed.
type Queue interface {
	// Apply makes commands of this queue that follow each other.
	Apply(to *Applier, commands []Command)
	// Clear forgets the arguments and keeps the memory.
	Clear()
}

// QueueOf returns the buffer's queue of type Q, and the place to pass to [Commands.Add].
func QueueOf[Q any, P interface {
	*Q
	Queue
}](b *Commands) (q P, place int) {
	for ; ; place++ {
		if place == len(b.queues) {
			b.queues = append(b.queues, P(new(Q)))
		}
		if q, ok := b.queues[place].(P); ok {
			return q, b.use(place)
		}
	}
}

// use counts a queue among those in use, and returns its place then.
func (b *Commands) use(place int) int {
	if place >= b.inUse {
		b.queues[place], b.queues[b.inUse] = b.queues[b.inUse], b.queues[place]
		place = b.inUse
		b.inUse++
	}
	return place
}

// Add adds a command that a row of a table gives for e, whose arguments are at
// index in a queue.
func (b *Commands) Add(row int, e Entity, reach Reach, queue, index int) {
	if n := len(b.commands); n > b.tileStart && b.commands[n-1].order > int32(row) {
		b.unsorted = true
	}
	b.commands = append(b.commands, Command{order: int32(row), queue: int32(queue), Index: int32(index), reach: reach, entity: e})
}

// Despawn adds the despawn of e. order is the row that gives it or, outside a job,
// the place of the call in its batch.
func (b *Commands) Despawn(order int, e Entity) { b.Add(order, e, ReachesID, despawnQueue, 0) }

// Len returns the number of commands.
func (b *Commands) Len() int { return len(b.commands) }

// Name gives a placeholder to the i-th command, which is a spawn by a row of the current
// tile, and reports whether it had none.
func (b *Commands) Name(i int, row Entity) (fresh bool) {
	c := &b.commands[i]
	fresh, c.entity = c.entity.IsZero(), row
	return fresh
}

// Keep says that the placeholder of the i-th command may lie in its row's own components.
func (b *Commands) Keep(i int) { b.commands[i].kept = true }

// Payload is the arguments of a kind of command that is made one at a time.
type Payload interface {
	Apply(to *Applier, e Entity)
}

// Give adds a command that a row of a table gives for e.
func Give[P Payload](b *Commands, row int, e Entity, reach Reach, p P) {
	q, place := QueueOf[payloads[P]](b)
	b.Add(row, e, reach, place, len(q.list))
	q.list = append(q.list, p)
}

// payloadList is the arguments of one kind of command.
type payloadList[P any] struct {
	list   []P
	places *Places // those of a P, once a placeholder has been given
}

// take makes c the current command, and returns its arguments and its target with
// their placeholders replaced.
func (q *payloadList[P]) take(to *Applier, c *Command) (p *P, e Entity) {
	p, to.command = &q.list[c.Index], c
	if !to.hasNames(c) {
		return p, c.entity
	}
	if q.places == nil {
		q.places = PlacesOf(reflect.TypeFor[P]())
	}
	to.resolveAt(q.places, column.CellOf(p))
	return p, to.resolve(c.entity)
}

func (q *payloadList[P]) Clear() {
	clear(q.list)
	q.list = q.list[:0]
}

type payloads[P Payload] struct{ payloadList[P] }

func (q *payloads[P]) Apply(to *Applier, commands []Command) {
	for i := range commands {
		p, e := q.take(to, &commands[i])
		(*p).Apply(to, e)
	}
}

func (q *payloads[P]) reads() reflect.Type { return any(&q.list[0]).(valueReader).Reads() }

// EndTile puts the commands that a job gave on a tile in the order of their rows.
func (b *Commands) EndTile(tile int) {
	if len(b.commands) == b.tileStart {
		return
	}
	if b.unsorted {
		slices.SortStableFunc(b.commands[b.tileStart:], func(x, y Command) int { return cmp.Compare(x.order, y.order) })
	}
	b.spans = append(b.spans, span{buffer: b, tile: tile, lo: b.tileStart, hi: len(b.commands)})
	b.tileStart, b.unsorted = len(b.commands), false
}

// Empty reports whether the buffer holds nothing.
func (b *Commands) Empty() bool { return len(b.commands) == 0 && b.inUse == 0 }

// Clear forgets the commands.
func (b *Commands) Clear() {
	for _, q := range b.queues[:b.inUse] {
		q.Clear()
	}
	*b = Commands{commands: b.commands[:0], queues: b.queues, spans: b.spans[:0]}
}
