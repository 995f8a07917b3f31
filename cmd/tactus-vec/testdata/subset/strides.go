// These leave rows out, or use several rows of a slice that they write.

package main

//tactus:vector
func checkerboard(odd uint8, row, up []int8) {
	for x := int(odd & 1); x < len(row)&^1; x += 2 {
		w := len(row) &^ 1
		if row[(x+1)%w]+row[(x+w-1)%w]+up[x] > 9 {
			row[x] = -row[x]
		}
	}
}

//tactus:vector
func checkerboardOfAnyWidth(row []float32) {
	for x := 0; x < len(row); x += 2 {
		row[x] += row[(x+len(row)-1)%len(row)] + row[(x+1)%len(row)]
	}
}

//tactus:vector
func redBlack(w uint8, u []float64) {
	n := int(w % 8)
	for i := n + 1; i < len(u)-n-1; i += 2 {
		u[i] = (u[i-1] + u[i+1] + u[i-n] + u[i+n]) / 4
	}
}

//tactus:vector
func everyThird(p []walker, b []uint8, h []int16) (sum int) {
	for i := 1; i <= len(p)-1; i = i + 3 {
		p[i].Health += p[i-1].Health + int16(i)
		b[i], h[i] = b[i-1]+1, h[i]^int16(b[i])
		sum += i
	}
	return sum
}

//tactus:vector
func interleave(xyz, x, y []float32) {
	for i := range len(xyz) / 3 {
		xyz[3*i], xyz[3*i+2] = x[i], xyz[(i+1)*3-2]+y[i*2]
	}
}

//tactus:vector
func nBodies(a []atom) {
	for i := range a {
		pull := a[0].M + a[(i+5)%len(a)].X
		for j, other := range a {
			if j != i {
				pull += other.M * (other.X - a[i].X)
			}
		}
		a[i].V += pull
	}
}

//tactus:vector
func attractUnderAnotherName(a []atom) {
	all := a[len(a)/2:]
	for i := range a[:max(0, len(a)-1)] {
		for j := range all {
			a[i].V += all[j].X - a[i+1].X
		}
	}
}

//tactus:vector
func swapPairs(x []int16) {
	for i := 0; i+1 < len(x); i += 2 {
		x[i], x[i+1] = x[i+1], x[i]
	}
}

//tactus:vector
func rowByRow(next, now []float32) {
	w := len(now) / 2
rows:
	for y := range 2 {
		from := now[y*w:]
		for x := 1; x < w; x++ {
			if from[x] > 3.9 {
				continue rows
			}
			next[y*w+x] = from[x] - from[x-1]
		}
	}
}

//tactus:vector
func remainders(x, y []int) {
	for i := range x {
		x[i] = x[i]%y[i] + 3*((i+1)%len(x)) + 5*((y[i]+x[i]&3)%y[i])
	}
}
