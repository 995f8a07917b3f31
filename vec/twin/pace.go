package twin

import "math"

// Work is counted in operations on vectors. Assembly cannot be preempted, so a call of
// it that did much would hold up the garbage collector, and with that every goroutine.
const (
	// LongestBlock is the most work that a block may be known to need. It takes a few milliseconds.
	LongestBlock = 1 << 23
	// Fuel is the work after which a call gives up a loop whose length was not known.
	Fuel = 1 << 24

	callWork    = 1 << 20 // what one call is given
	attemptWork = 100     // what Go does for a call
)

// Pace shares the rows of one loop between the assembly and the scalar form. While
// the assembly is stopped so often that it saves nothing, it is tried ever less.
type Pace struct {
	Lane   int // bytes in a lane
	Stride int // from the index of one row to that of the next
	Most   int // rows in a call; a multiple of every block

	given, work int // in the last call: the rows, and the work of a block
	credit      int // work that the assembly has saved of late
	wait        int // blocks that the scalar form last did
}

// Rows returns how many rows to give the assembly, out of a span of indexes, if a block takes that much work.
func (p *Pace) Rows(span, work int) int {
	if p.Stride > 1 {
		span = (span-1)/p.Stride + 1
	}
	p.given, p.work = min(span, p.Most), work
	if work > callWork/1024 {
		p.given = min(p.given, max(1, callWork/work)*p.block())
	}
	return p.given
}

func (p *Pace) block() int { return width >> (p.Lane/4 + 1) }

// Next returns the index that the assembly has reached, having done some rows from
// index at, and the one at which to try it again.
func (p *Pace) Next(at, done int) (reached, resume int) {
	at += done * p.Stride
	switch {
	case done == p.given:
		return at, at
	case done+p.block() > p.given:
		return at, Never
	}
	// The block that stopped the assembly was done in vain.
	attempt := attemptWork + 2*p.work
	p.credit = min(p.credit+min(done, LongestBlock/p.work)*p.work-attempt, 4*attempt)
	if p.credit >= 0 {
		p.wait = 1
	} else {
		p.credit, p.wait = 0, min(max(1, 8*p.wait), 4096)
	}
	return at, at + p.wait*p.block()*p.Stride
}

// Times returns the work of a loop, or just more than [LongestBlock] if it is more.
func Times(trips, work int) int {
	return int(min(int64(min(max(trips, 0), math.MaxInt32))*int64(work), LongestBlock+1))
}

// Trips returns how often a loop runs that counts by one from from up to to, and
// includes that if inclusive is true. One that is too long, or never ends, gets math.MaxInt32.
func Trips[N integer](from, to N, inclusive bool) int {
	switch {
	case to < from:
		return 0
	case uint64(to)-uint64(from) >= math.MaxInt32 || inclusive && to+1 < to:
		return math.MaxInt32
	case inclusive:
		return int(uint64(to)-uint64(from)) + 1
	}
	return int(uint64(to) - uint64(from))
}

// Count returns how often a loop over n runs, or [Never] if that is no int.
func Count[N integer](n N) int { return int(min(uint64(max(n, 0)), Never)) }

// Apart reports whether, in a loop with that stride, no row of a block has the index
// that lies a distance from that of another.
func Apart(distance, stride int) bool {
	const widest = 16
	return distance%stride != 0 || distance >= widest*stride || distance <= -widest*stride
}
