package seam

// Tile is the rows of one call of a system's func.
type Tile struct {
	Table   any // a *store.Table
	Lo, Hi  int
	Call    uint64 // differs from one call on this worker to the next
	Scratch *any   // lasts as long as the worker
}

// TileOf takes a *phases.Rows. Package phases sets it.
var TileOf func(rows any) Tile
