package netcode

// ring holds a record of one size for each of the last steps. They begin as zero.
type ring struct {
	records     []byte
	size, steps uint64
	end         uint64 // the first step that has no record yet
}

func newRing(size int, steps, end uint64) ring {
	return ring{make([]byte, uint64(size)*steps), uint64(size), steps, end}
}

func (r *ring) at(step uint64) []byte { return r.records[step%r.steps*r.size:][:r.size] }

// push returns the record of another step, to be overwritten.
func (r *ring) push() []byte {
	r.end++
	return r.at(r.end - 1)
}

// predict returns the record of a step, or the last one if that step has none yet.
func (r *ring) predict(step uint64) []byte {
	if r.end == 0 {
		return r.at(0)
	}
	return r.at(min(step, r.end-1))
}
