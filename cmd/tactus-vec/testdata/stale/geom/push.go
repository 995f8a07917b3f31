package geom

type (
	Breeze float64
	Gale   float64
)

func (b Breeze) Force() float64 { return float64(b) }
func (g Gale) Force() float64   { return float64(g) + 8 }

func Push(x float64) float64 { return x + boost }
