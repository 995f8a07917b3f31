package main

import "example.com/game/geom"

//tactus:vector
func shift(p *geom.Params, rows []row) {
	const corners = len(square)
	wind, hidden := geom.Wind(), geom.Hidden()
	for i := range rows {
		r := &rows[i]
		r.Out[0] = float64(p.Gain[i]) + gravity/2 + float64(len(table)+corners)
		r.Out[1] = (tenth*3-0.3)*1e20 + min(r.Out[0], 1) + r.speed() + wind.Force()
		r.Out[2] = float64(length(9).half()) + float64(hidden.Rates[i]) + float64(geom.Level/2)
		r.Out[3] = geom.Push(r.Out[0]) + float64(len(p.Walls))
		if r.Key == geom.Minus {
			r.Out[3]++
		}
	}
}
