package main

import "github.com/tactus/tactus/random"

type draws struct {
	Bits              uint64
	Unit, Normal, Exp float64
	Small             float32
	Die, Any          int
}

//tactus:vector
func copiesDraws(seeds []uint64, rng []random.Stream, out []draws, n []int) {
	for i := range rng {
		rng[i] = random.New(seeds[i] + uint64(i))
	}
	for i := range out {
		s := &rng[i]
		out[i] = draws{s.Uint64(), s.Float64(), s.Normal(), s.Exp(), s.Float32(), s.IntN(6), s.IntN(n[i])}
	}
}

type wanderer struct {
	Ill  bool
	Own  random.Stream
	X, Y float64
}

//tactus:vector
func drawsUnderBranches(w []wanderer, seeds []uint64, sides uint8) {
	for i := range w {
		me := &w[i]
		me.Own = random.New(seeds[i])
		if me.Ill && me.Own.Float64() < 0.5 || me.Own.IntN(int(sides)+1) == 0 {
			me.X += me.Own.Normal()
		}
		for me.Own.Float32() < 0.5 {
			me.Y += me.Own.Normal() * me.Own.Exp()
		}
	}
}
