package phases

import (
	"runtime"
	"sync"
	"weak"

	"github.com/tactus/tactus/internal/seam"
)

// scratches has an *any for each worker's Rows.
var scratches sync.Map

func init() {
	seam.TileOf = func(rows any) seam.Tile {
		r := rows.(*Rows)
		if !r.random.started {
			r.startStreams()
		}
		key := weak.Make(r)
		scratch, ok := scratches.Load(key)
		if !ok {
			scratch = new(any)
			scratches.Store(key, scratch)
			runtime.AddCleanup(r, func(key weak.Pointer[Rows]) { scratches.Delete(key) }, key)
		}
		return seam.Tile{Table: r.table, Lo: r.lo, Hi: r.hi, Call: r.random.stamp, Scratch: scratch.(*any)}
	}
}
