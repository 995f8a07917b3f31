package exec

import (
	"reflect"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/value"
)

// readOnly is what a call got from Get or Optional, and its hash at that moment.
// Only a serial run under replay.Check keeps these.
type readOnly struct {
	component reflect.Type
	values    []value.Run
	hash      uint64
}

// audit notes the values of a source before the current call can write to them.
func (x *Executor) audit(t reflect.Type, src *source) {
	var values []value.Run
	if src.copy != nil {
		values = append(values, src.copy.values())
	}
	if !src.own {
		for _, table := range x.tiling.tables {
			if table.Has(src.component) {
				values = append(values, value.Rows(table.Column(src.component)))
			}
		}
	}
	// A type that has no hash is one that Check refuses anyway.
	if hash, err := value.Hash(values, value.AnyType); err == nil {
		x.audited = append(x.audited, readOnly{t, values, hash})
	}
}

// endAudit reports a write to what audit has noted.
func (x *Executor) endAudit(c *Call) {
	for _, before := range x.audited {
		if hash, err := value.Hash(before.values, value.AnyType); err != nil || hash != before.hash {
			x.report(c.Func, c.Owner.Failed(c.Time.Step, &seam.StrayWrite{Component: before.component}))
		}
	}
	x.audited = nil
}
