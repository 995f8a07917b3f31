package run

import (
	"fmt"
	"math"
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// maxDelayed bounds the events that wait for a later step.
const maxDelayed = 1 << 20

var errDelayedFull = fmt.Errorf("%d events from EmitAfter are waiting, which is the limit; for so many, keep a timer in a component", maxDelayed)

// Delayed is an event that waits for a step to begin.
type Delayed struct {
	Step  uint64
	Event any
}

// DelayedDigest stands in a file for a delayed event that has no reader, and whose type
// no program may know. It counts in a checksum as that event did, and reaches no reader.
type DelayedDigest struct{ Sum uint64 }

// Digest returns what stands for the event.
func (d Delayed) Digest() (DelayedDigest, error) {
	if digest, is := d.Event.(DelayedDigest); is {
		return digest, nil
	}
	sum, err := value.Hash([]value.Run{value.Of(&d.Event)}, value.AnyType)
	return DelayedDigest{sum}, err
}

// calendar is the delayed events, by step.
type calendar struct {
	due   stepLists[any]
	count int
	steps []uint64 // scratch for appendTo
}

func (c *calendar) add(step uint64, event any) {
	c.due.add(step, event)
	c.count++
}

func (c *calendar) drop(step uint64) {
	c.count -= len(c.due.of[step])
	c.due.drop(step)
}

// set replaces the events.
func (c *calendar) set(list []Delayed) {
	for step := range c.due.of {
		c.drop(step)
	}
	for _, d := range list {
		c.add(d.Step, d.Event)
	}
}

// appendTo appends the events in the order they will come.
func (c *calendar) appendTo(list []Delayed) []Delayed {
	if c.count == 0 {
		return list
	}
	c.steps, list = c.steps[:0], slices.Grow(list, c.count)
	for step := range c.due.of {
		c.steps = append(c.steps, step)
	}
	slices.Sort(c.steps)
	for _, step := range c.steps {
		for _, event := range c.due.of[step] {
			list = append(list, Delayed{step, event})
		}
	}
	return list
}

// Delayed returns the events that wait for later steps, in the order they will come.
func (r *Runtime) Delayed() []Delayed { return r.delayed.appendTo(nil) }

// EmitAfter keeps an event until so many steps, one or more, after the present one.
func (r *Runtime) EmitAfter(steps uint64, event any) {
	by := r.Turn.System
	if r.Script.Muted && !by.fixed() {
		return
	}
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
