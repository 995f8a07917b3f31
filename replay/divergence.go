package replay

import (
	"fmt"
	"strings"

	"github.com/tactus/tactus/ecs"
)

// Divergence is the first difference between two runs that should be the same.
// [Check] fills in all that applies. [Play] has only hashes to go by.
type Divergence struct {
	// Step is the Time.Step that the system saw. Without a System, it is the
	// number of steps that were complete when the difference was seen.
	Step uint64
	// System is the one that made the difference, or empty if that is not known.
	System string
	// Entity is zero if the difference is in a resource, an event or a switch.
	Entity ecs.Entity
	// Component is the type of the component, link, resource or event, such as "game.Bag".
	Component string
	// Field is the way into that type, such as "Items[2].Name".
	Field string
	// Want is the value in the serial, straight or recorded run, and Got is the
	// value in the other, both as text for people.
	Want, Got string

	trial *trial
}

// trial is a pair of runs, and what is likely to be wrong if they differ.
type trial struct{ runs, advice string }

var (
	playing = &trial{"the playback differs from the recording",
		"Play it with the systems and types that recorded it, and run Check on those."}
	repeating = &trial{"two serial runs differ",
		"Look for a range over a map, the global rand (use c.Rand), time.Now (use c.Elapsed), or a package's variable."}
	tiling = &trial{"the tuned run differs from the serial one",
		"A Rows func gets any part of a table, in any order: row i may depend only on row i, the time and resources, and it may write nothing else."}
	restoring = &trial{"a restored run differs from the straight one",
		"Look for state outside the scene, as in a closure, a Transient resource or the capacity of a slice, and move it to a resource."}
	framing = &trial{"a run in bursts differs from one in frames of one step",
		"Look for something that a step reads and a frame sets, such as the loop's Stats or a variable that Update writes; send an event instead."}
	thawing = &trial{"a frozen resource was written",
		"Snapshots share it, so a rollback would not undo that: replace it whole with ecs.SetResource, or do not freeze it."}
	straying = &trial{"a job wrote to what it may only read",
		"What Get and Optional return is read only: use Change, or make that type one of the job's columns."}
)

func (d *Divergence) Error() string {
	var text strings.Builder
	runs, advice := "two runs differ", ""
	if d.trial != nil {
		runs, advice = d.trial.runs, ". "+d.trial.advice
	}
	fmt.Fprintf(&text, "replay: %s at step %d", runs, d.Step)
	if d.System != "" {
		fmt.Fprintf(&text, ", in system %q", d.System)
	}
	if !d.Entity.IsZero() {
		fmt.Fprintf(&text, ", entity %v", d.Entity)
	}
	if d.Component != "" {
		fmt.Fprintf(&text, ", %s", d.Component)
	}
	if d.Field != "" {
		fmt.Fprintf(&text, ", field %s", d.Field)
	}
	fmt.Fprintf(&text, ": want %s, got %s%s", d.Want, d.Got, advice)
	return text.String()
}
