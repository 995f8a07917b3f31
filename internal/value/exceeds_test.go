package value_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/internal/value"
)

func TestExceedsCountsEachPartOnceHoweverItIsReached(t *testing.T) {
	type node struct {
		Next  *node
		Data  []byte
		ByKey map[int64]int64
		Boxed any
	}
	const size = 1 << 16
	data, byKey := make([]byte, size), map[int64]int64{}
	for i := range int64(size / 16) {
		byKey[i] = i
	}
	ring := &node{Data: data}
	ring.Next = &node{Next: ring, Data: data}
	for name, root := range map[string]node{"ring": {Next: ring}, "map": {ByKey: byKey, Boxed: byKey}, "interface": {Boxed: data}} {
		runs := []value.Run{value.Of(&root)}
		assert.True(t, value.Exceeds(runs, size), name)
		assert.False(t, value.Exceeds(runs, size+1000), name)
	}
}
