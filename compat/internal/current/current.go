// Package current keeps twins as the compiler of commit 3e2a8db wrote them. They
// must go on building and running, so nothing here is edited or generated again.
package current

import "github.com/tactus/tactus/phases"

// Drifter is carried along a ring of circumference 64.
type Drifter struct{ At, Speed float64 }

// Carry has a call, a branch, and a branch that the vector code leaves to the scalar form.
//
//tactus:vector
func Carry(r *phases.Rows, d []Drifter) {
	for i := range d {
		d[i].At += d[i].Speed * r.Dt
		if d[i].At >= 64 {
			d[i].At -= 64
		}
		d[i].Speed = min(d[i].Speed*1.01, float64(int32(d[i].At))+40)
		if d[i].Speed < 0 {
			r.Despawn(i)
		}
	}
}
