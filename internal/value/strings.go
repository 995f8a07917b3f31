package value

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Many values may share one string. These keep the cost of writing, reading and
// hashing them to that of the distinct strings.
const (
	// sharedBytes is the length from which a message holds a string only once.
	// It is part of the file format.
	sharedBytes = 16
	// longBytes is the length from which it is quicker to recognise a string by
	// its address than to read it.
	longBytes = 256
)

// stringTable numbers the strings of a message.
type stringTable struct {
	byText    map[string]int
	byAddress map[stringID]int
}

// number returns the number of s, and whether it had that before.
func (t *stringTable) number(s string) (n int, met bool) {
	n, met = t.byAddress[idOf(s)]
	if met {
		return n, true
	}
	n, met = t.byText[s]
	if !met {
		n = len(t.byText)
		remember(&t.byText, s, n)
	}
	if len(s) >= longBytes {
		remember(&t.byAddress, idOf(s), n)
	}
	return n, met
}

// string writes twice the length of s and then s, or else one more than twice its number.
func (w *writer) string(s string) {
	if len(s) >= sharedBytes {
		if n, met := w.strings.number(s); met {
			w.number(2*n + 1)
			return
		}
	}
	w.buf = append(binary.AppendUvarint(w.buf, 2*uint64(len(s))), s...)
}

func (r *reader) string() string {
	if r.Version1 {
		return r.repeatedString()
	}
	n := r.number()
	if n%2 == 1 {
		if n/2 >= len(r.strings) {
			malformed("it refers to string %d, and has had %d", n/2, len(r.strings))
		}
		return r.strings[n/2]
	}
	s := string(r.take(n / 2))
	if len(s) >= sharedBytes {
		r.strings = append(r.strings, s)
	}
	return s
}

// repeatedString reads a string of version 1, which spelled each one out.
func (r *reader) repeatedString() string {
	text := r.take(r.number())
	if len(text) < longBytes {
		return string(text)
	}
	s, met := r.repeats[string(text)]
	if !met {
		s = string(text)
		remember(&r.repeats, s, s)
	}
	return s
}

// string is text that reads a long string only once, however many share it.
func (h *hasher) string(s string) {
	if len(s) < 4*longBytes {
		h.text(s)
		return
	}
	digest, met := h.strings[idOf(s)]
	if !met {
		digest = xxh3.HashString(s)
		remember(&h.strings, idOf(s), digest)
	}
	h.effort += 8
	h.number(digest)
}
