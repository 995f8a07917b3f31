package main

//go:generate go run github.com/tactus/tactus/cmd/tactus-vec

import (
	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/phases"
)

// steer sees the other birds only through the index, which holds them as they
// were when the step began. That is why it can run on every core.
//
//tactus:vector
func steer(r *phases.Rows, vel []Velocity) {
	p := phases.ReadResource[Params](r)
	inSight := components.Neighbours[Velocity](r, p.Vision)
	for i := range vel {
		var towards, tooNear, along Vec3
		seen := 0.0
		for bird := range inSight.Of(i) {
			seen++
			towards, along = towards.Add(bird.Offset), along.Add(Vec3(bird.Value))
			if bird.Offset.Dot(bird.Offset) < p.Separation*p.Separation {
				tooNear = tooNear.Add(bird.Offset)
			}
		}
		if seen > 0 {
			turn := towards.Scale(p.Cohere).Sub(tooNear.Scale(p.Separate)).Add(along.Scale(p.Match / speed))
			vel[i] = Velocity(Vec3(vel[i]).Add(turn.Scale(speed / seen)).Unit().Scale(speed))
		}
	}
}
