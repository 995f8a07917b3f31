package main

type (
	wideElement struct {
		A    int32
		Flag bool
		B    int16
		X, Y float64
		C    float32
		Z    float64
	}
	narrowElement struct {
		A, B, C, D, E float32
		Small         [3]uint8
	}
	pairElement   struct{ X, Y float32 }
	tripleElement struct{ X, Y, Z int32 }
)

//tactus:vector
func copiesWideElements(out []wideElement, at []uint8, table []wideElement, pairs []pairElement, triples []tripleElement, single []float64) {
	for i := range out {
		k := int(at[i]) % len(table)
		out[i] = table[k]
		out[i].X += float64(pairs[k].X*pairs[k].Y) + single[k] + float64(pairs[k/2].Y)
		out[i].A += triples[k].X - triples[k].Z + triples[int(uint32(table[k].A))%len(triples)].Y
	}
}

//tactus:vector
func copiesNarrowElements(out []narrowElement, at []uint8, table []narrowElement, pairs []pairElement, triples []tripleElement, bytes []int8, odd [][3]uint16) {
	for i := range out {
		k := at[i] & 7
		out[i] = table[k]
		out[i].A += pairs[k].X*pairs[k].Y + pairs[k/2].Y + float32(bytes[k]) + float32(odd[k][2])
		out[i].B += float32(triples[k].X-triples[k].Z+triples[k].Y) + float32(table[k/2].Small[k%3])
	}
}
