package plot

import (
	"image/color"
	"slices"

	gplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// colors is Okabe and Ito's palette, which suits colour-blind readers, with its yellow darkened for a white ground.
var colors = [maxLines / 2]color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {0, 0, 0, 255}, {170, 160, 30, 255},
}

// A pen draws one line.
type pen struct {
	draw.LineStyle
	band color.NRGBA
}

func newPen(i int) pen {
	p := pen{draw.LineStyle{Color: colors[i%len(colors)], Width: 2 * pixel}, colors[i%len(colors)]}
	p.band.A = 45
	if i >= len(colors) {
		p.Dashes = []vg.Length{6 * pixel, 4 * pixel}
	}
	return p
}

// Thumbnail draws the pen's sample in the legend.
func (p pen) Thumbnail(c *draw.Canvas) {
	c.StrokeLine2(p.LineStyle, c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
}

func (f *figure) drawLines(p *gplot.Plot, c draw.Canvas, words *typesetter) {
	if len(f.lines) > 1 {
		c.Max.X -= f.drawLegend(c, words) + margin
	}
	xs, ys := emptyExtent(), emptyExtent()
	for _, l := range f.lines {
		for _, pt := range l.points {
			xs.include(pt.x)
			if !pt.gap() {
				ys.include(pt.y - pt.spread)
				ys.include(pt.y + pt.spread)
			}
		}
	}
	if !f.x.log {
		xs = xs.padded(0.02)
	}
	f.x.apply(&p.X, xs, c.Size().X*0.85, 0, words)
	f.y.apply(&p.Y, ys.padded(0.04), c.Size().Y*0.85, c.Size().X/4, words)

	rules := plotter.NewGrid()
	rules.Vertical.Color, rules.Horizontal.Color = color.Gray{Y: 215}, color.Gray{Y: 215}
	if f.x.categories != nil {
		rules.Vertical.Color = nil
	}
	p.Add(rules, plotterFunc(f.plotLines))
	p.Draw(c)
}

// drawLegend draws at the right edge of c, where it hides nothing, and returns its width.
func (f *figure) drawLegend(c draw.Canvas, words *typesetter) vg.Length {
	size := min(tickSize, c.Size().Y/vg.Length(len(f.lines))/1.5)
	legend := gplot.NewLegend()
	legend.TextStyle, legend.Top, legend.Left, legend.Padding = textStyle(size), true, true, size/3
	for i, l := range f.lines {
		legend.Add(words.fit(l.name, size, c.Size().X/3), newPen(i))
	}
	width := legend.Rectangle(c).Size().X
	c.Min.X = c.Max.X - width
	legend.Draw(c)
	return width
}

// A spot is a point on the canvas, with the bottom and top of its spread.
type spot struct{ x, y, low, high vg.Length }

func (f *figure) plotLines(c draw.Canvas, p *gplot.Plot) {
	toX, toY := p.Transforms(&c)
	stretches := make([][][]spot, len(f.lines))
	for i, l := range f.lines {
		// Categories have no order that a line could follow; their points stand side by side.
		shift, apart := 0.0, f.x.categories != nil
		if apart {
			shift = 0.6 * ((float64(i)+0.5)/float64(len(f.lines)) - 0.5)
		}
		var spots []spot
		for _, pt := range l.points {
			if !pt.gap() {
				spots = append(spots, spot{toX(pt.x + shift), toY(pt.y), toY(pt.y - pt.spread), toY(pt.y + pt.spread)})
			} else if len(spots) == 0 || toX(pt.x)-spots[len(spots)-1].x < pixel/2 && toX(pt.x)-spots[0].x < pixel/2 {
				continue // breaks too close to see would only swell the file
			}
			if apart || pt.gap() {
				stretches[i], spots = append(stretches[i], thin(spots)), nil
			}
		}
		stretches[i] = append(stretches[i], thin(spots))
	}
	for i := range f.lines {
		for _, spots := range stretches[i] {
			newPen(i).drawSpread(c, spots)
		}
	}
	for i, l := range f.lines {
		roomForDots := vg.Length(len(l.points))*10*pixel < c.Size().X
		for _, spots := range stretches[i] {
			newPen(i).drawMean(c, spots, f.dots && roomForDots)
		}
	}
}

// thin keeps the first, lowest, highest and last spot in each column of
// pixels, which draws the same line (Jugel and others' M4), with the widest
// spread of the column.
func thin(spots []spot) []spot {
	var kept []spot
	for len(spots) > 0 {
		n, lowest, highest := 0, 0, 0
		low, high := spots[0].low, spots[0].high
		spread := false
		for ; n < len(spots) && spots[n].x-spots[0].x < pixel; n++ {
			s := spots[n]
			if s.y < spots[lowest].y {
				lowest = n
			}
			if s.y > spots[highest].y {
				highest = n
			}
			low, high, spread = min(low, s.low), max(high, s.high), spread || s.low < s.high
		}
		for _, i := range slices.Compact([]int{0, min(lowest, highest), max(lowest, highest), n - 1}) {
			s := spots[i]
			if spread {
				s.low, s.high = low, high
			}
			kept = append(kept, s)
		}
		spots = spots[n:]
	}
	return kept
}

// drawSpread draws a band, or a bar for a spot that stands alone.
func (p pen) drawSpread(c draw.Canvas, spots []spot) {
	if !slices.ContainsFunc(spots, func(s spot) bool { return s.low < s.high }) {
		return
	}
	s := spots[0]
	if len(spots) == 1 {
		c.StrokeLine2(p.LineStyle, s.x, s.low, s.x, s.high)
		return
	}
	outline := make([]vg.Point, 2*len(spots))
	for i, s := range spots {
		outline[i], outline[len(outline)-1-i] = vg.Point{X: s.x, Y: s.high}, vg.Point{X: s.x, Y: s.low}
	}
	c.FillPolygon(p.band, outline)
}

func (p pen) drawMean(c draw.Canvas, spots []spot, dots bool) {
	path := make([]vg.Point, len(spots))
	for i, s := range spots {
		path[i] = vg.Point{X: s.x, Y: s.y}
		if dots || spots[len(spots)-1].x-spots[0].x < pixel { // too short to see as a line
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: p.Color, Radius: 3 * pixel, Shape: draw.CircleGlyph{}}, path[i])
		}
	}
	if len(path) > 1 {
		c.StrokeLines(p.LineStyle, path)
	}
}
