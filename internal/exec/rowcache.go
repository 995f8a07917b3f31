package exec

const rowBlock = 64

// rowCache holds a value for each of a block of rows of a tile, for values that
// are slow to find one by one and quick to find in a run, as Arche's entities are.
type rowCache[T any] struct {
	first int  // the row of block[0]
	n     uint // how many of block are filled
	next  int  // the row after the last that was asked for, or filled
	block [rowBlock]T
}

func (c *rowCache[T]) reset() { c.n, c.next = 0, -rowBlock }

func (c *rowCache[T]) has(row int) bool { return uint(row-c.first) < c.n }

func (c *rowCache[T]) at(row int) T { return c.block[uint(row-c.first)%rowBlock] }

// miss returns the block to fill for up to left rows from row on. It returns nil
// unless the last row that was asked for lies just before, since a func that asks
// for few rows would not use a block.
func (c *rowCache[T]) miss(row, left int) []T {
	const nearby = 2
	if uint(row-c.next) >= nearby {
		c.next = row + 1
		return nil
	}
	n := min(rowBlock, left)
	c.first, c.n, c.next = row, uint(n), row+n
	return c.block[:n]
}
