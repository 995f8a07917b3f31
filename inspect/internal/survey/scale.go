package survey

import "math"

// Scale is the values that the two ends of a range of colours stand for.
type Scale struct {
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Boolean bool    `json:"boolean"`
}

func emptyScale(n *number) Scale { return Scale{math.Inf(1), math.Inf(-1), n.isBoolean()} }

// include widens the scale to the finite ones among the values.
func (s *Scale) include(values []float64) {
	low, high := s.Low, s.High
	for _, v := range values {
		if v < low && v >= -math.MaxFloat64 {
			low = v
		}
		if v > high && v <= math.MaxFloat64 {
			high = v
		}
	}
	s.Low, s.High = low, high
}

// round widens the scale to round numbers, so that colours do not flicker with the extremes.
func (s *Scale) round() {
	switch {
	case s.Boolean || s.Low > s.High || s.Low == 0 && s.High == 0:
		s.Low, s.High = 0, 1
	case s.Low == s.High:
		s.Low, s.High = min(s.Low, 0), max(s.High, 0)
	}
	gap := math.Pow(10, math.Floor(math.Log10(s.High-s.Low)))
	if s.High-s.Low < 2*gap {
		gap /= 2
	}
	if low, high := math.Floor(s.Low/gap)*gap, math.Ceil(s.High/gap)*gap; high-low < math.MaxFloat64 {
		s.Low, s.High = low, high
	}
}
