package sample

import "math/bits"

// A fingerprint is the length and some bytes of a string: all, if it has at most wholeBytes.
type fingerprint struct{ front, back, length uint64 }

const wholeBytes = 16

// fingerprintOf takes four words that overlap, so that it need not branch on the length.
func fingerprintOf(s string) fingerprint {
	n := len(s)
	if n >= 4 {
		inner := n >> 3 << 2
		return fingerprint{word(s, 0) | word(s, inner)<<32, word(s, n-4-inner) | word(s, n-4)<<32, uint64(n)}
	}
	if n == 0 {
		return fingerprint{}
	}
	return fingerprint{uint64(s[0]) | uint64(s[n/2])<<8, uint64(s[n-1]), uint64(n)}
}

func word(s string, at int) uint64 {
	s = s[at : at+4]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24
}

func (p fingerprint) hash(factor uint64) uint64 {
	high, low := bits.Mul64(p.front+factor, p.back+p.length<<16^factor)
	return (high ^ low) * factor
}
