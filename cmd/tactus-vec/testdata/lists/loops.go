package main

import (
	"math"

	"github.com/tactus/tactus/components"
	"github.com/tactus/tactus/ecs"
)

type (
	lists = components.Lists[label]

	label struct {
		Team    uint8
		Mass    float32
		Weights [6]float64
	}
	result struct {
		Sum     components.Vec3
		Count   int
		Nearest ecs.Entity
	}
)

//tactus:vector
func forces(near, _ lists, out []result) {
	for i := range out {
		var force components.Vec3
		for n := range near.Of(i) {
			force = force.Add(n.Offset.Scale(1 / n.Offset.Dot(n.Offset)))
		}
		out[i].Sum = force
	}
}

//tactus:vector
func lastOffset(near, _ lists, out []result) {
	for i := range out {
		for n := range near.Of(i) {
			out[i].Sum = n.Offset
		}
		for range near.Of(i) {
			out[i].Count++
		}
	}
}

//tactus:vector
func nearestFoe(near, _ lists, out []result) {
	for i := range out {
		least := math.Inf(1)
		for n := range near.Of(i) {
			if n.Value.Team == uint8(i%3) {
				continue
			}
			if d := n.Offset.Len(); d < least {
				least, out[i].Nearest = d, n.Entity
				out[i].Sum = components.Vec3(n.Position).Scale(float64(n.Value.Mass))
			}
			if out[i].Count++; out[i].Count == 4 {
				break
			}
		}
	}
}

func firstHeavy(l *lists, row int) float64 {
	all := l.Of(row)
	for n := range all {
		if n.Value.Mass > 0.8 {
			return n.Value.Weights[n.Value.Team+3]
		}
	}
	return -1
}

//tactus:vector
func inHelpers(near, far lists, out []result) {
	both := struct{ near, far lists }{near, far}
	for i := range out {
		if i%5 != 0 {
			out[i].Sum = components.Vec3{X: firstHeavy(&both.near, i), Y: firstHeavy(&both.far, i/2), Z: firstHeavy(&far, 0)}
		}
	}
}

//tactus:vector
func triplets(near, far lists, out []result) {
rows:
	for i := range out {
		for a := range near.Of(i) {
			for b := range far.Of(i) {
				out[i].Sum.X += a.Offset.Dot(b.Offset) * a.Value.Weights[1]
				if a.Entity == b.Entity && b.Value.Mass < 0.1 {
					continue rows
				}
			}
		}
		out[i].Count++
	}
}
