package geom

type (
	Params struct {
		Gain  []float32
		Walls [2]bool
	}
	secret struct{ Rates []int32 }
)

var Level int32 = 3

func NewParams(n int) *Params {
	p := new(Params)
	for range n {
		p.Gain = append(p.Gain, 1.5)
	}
	return p
}

func Hidden() *secret {
	s := new(secret)
	for range 40 {
		s.Rates = append(s.Rates, 2)
	}
	return s
}

func Wind() Breeze { return 1 }
