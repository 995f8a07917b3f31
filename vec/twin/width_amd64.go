//go:build !purego && !race

package twin

import "golang.org/x/sys/cpu"

var width = func() int {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return 0
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512BW && x.HasAVX512VL:
		return 64
	}
	return 32
}()
