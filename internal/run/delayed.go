package run

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// maxDelayed bounds the events that wait for a later step.
const maxDelayed = 1 << 20

var errDelayedFull = fmt.Errorf("%d events from EmitAfter are waiting, which is the limit; for so many, keep a timer in a component", maxDelayed)

// Delayed is an event that waits for a step to begin.
type Delayed struct {
	Step  uint64
	Event any
}

// calendar is the delayed events, by step.
type calendar struct {
	due   map[uint64][]any
	count int
}

func (c *calendar) add(step uint64, event any) {
	if c.due == nil {
		c.due = map[uint64][]any{}
	}
	c.due[step] = append(c.due[step], event)
	c.count++
}

func (c *calendar) take(step uint64) []any {
	events := c.due[step]
	delete(c.due, step)
	c.count -= len(events)
	return events
}

// Delayed returns the events that wait for later steps, in the order they will come.
func (r *Runtime) Delayed() []Delayed {
	if r.delayed.count == 0 {
		return nil
	}
	list := make([]Delayed, 0, r.delayed.count)
	for _, step := range slices.Sorted(maps.Keys(r.delayed.due)) {
		for _, event := range r.delayed.due[step] {
			list = append(list, Delayed{step, event})
		}
	}
	return list
}

// EmitAfter keeps an event until so many steps, one or more, after the present one.
func (r *Runtime) EmitAfter(steps uint64, event any) {
	by := r.Turn.System
	if r.delayed.count >= maxDelayed {
		by.undelayed, by.undelayedAt = by.undelayed+1, r.Now.Step
		r.overflowed = true
		return
	}
	due := r.Now.Step + min(steps, math.MaxUint64-r.Now.Step)
	r.delayed.add(due, event)
	if !by.fixed() {
		r.tellInput(Input{Kind: Postponed, Event: event, Due: due})
	}
}
