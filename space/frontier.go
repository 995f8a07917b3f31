package space

// A frontier is the cells that a search has reached, nearest first, and of those as
// near the first to come. It is a binary heap; container/heap would box each entry.
type frontier struct {
	heap   []reached
	pushed uint64
}

type reached struct {
	distance float64
	number   uint64
	cell     Cell
}

func (r *reached) precedes(other *reached) bool {
	return r.distance < other.distance || r.distance == other.distance && r.number < other.number
}

func (f *frontier) push(c Cell, distance float64) {
	f.pushed++
	f.heap = append(f.heap, reached{})
	f.raise(len(f.heap)-1, reached{distance, f.pushed, c})
}

// raise puts r in the gap at i, or as far above it as r belongs.
func (f *frontier) raise(i int, r reached) {
	for ; i > 0 && r.precedes(&f.heap[(i-1)/2]); i = (i - 1) / 2 {
		f.heap[i] = f.heap[(i-1)/2]
	}
	f.heap[i] = r
}

func (f *frontier) pop() reached {
	heap, gap := f.heap, 0
	first, last := heap[0], len(heap)-1
	for child := 1; child < last; child = 2*gap + 1 {
		if child+1 < last && heap[child+1].precedes(&heap[child]) {
			child++
		}
		heap[gap], gap = heap[child], child
	}
	f.raise(gap, heap[last])
	f.heap = heap[:last]
	return first
}
