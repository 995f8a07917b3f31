package plot

// A cadence follows the steps of a file, to find a Load after which no row comes twice.
// A sampler writes each multiple of its interval, and any other step only where a run
// begins, is loaded or ends. No sorting of the rows keeps to that and also goes back
// to a step between two multiples.
type cadence struct {
	steps       int // how many it has seen
	first, last uint64
	every       uint64 // the interval, known from the third step on
	ended       bool   // the last step came before the next multiple, so none may follow
	broken      bool   // a sampler did not write these steps in this order
	loaded      bool   // it has gone back to a step between two multiples
}

// add takes the next step, which differs from the last.
func (c *cadence) add(step uint64) {
	switch {
	case c.broken:
	case c.steps == 0:
		c.first = step
	case c.ended || step < c.last && (c.every == 0 || step < c.first):
		c.broken = true
	case c.steps == 1:
	case c.steps == 2:
		c.every = step - c.last
		c.broken = c.multipleAfter(c.first) != c.last
	case step < c.last:
		c.loaded = c.loaded || step%c.every != 0
	default:
		next := c.multipleAfter(c.last)
		c.ended, c.broken = step < next, step > next
	}
	c.steps, c.last = c.steps+1, step
}

func (c *cadence) multipleAfter(step uint64) uint64 { return step - step%c.every + c.every }

func (c *cadence) showsLoad() bool { return c.loaded && !c.broken }
