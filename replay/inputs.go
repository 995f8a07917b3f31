package replay

import (
	"slices"

	"github.com/tactus/tactus/internal/value"
)

// An input may point into the scene, or share memory with another that comes with
// it. A frame holds a copy of the inputs, and ties that say which of their
// references led where in the scene, so that they lead there again in Play.

// keepInputs replaces the frame's inputs from the given one on with copies, because
// a reader may change an event before the frame is written.
func (f *savedFrame) keepInputs(from int, scene func() []value.Run) error {
	sent := slices.Clone(f.Inputs[from:])
	if _, err := value.Copy([]value.Run{value.Elements(f.Inputs[from:])}, []value.Run{value.Elements(sent)}, value.AnyType); err != nil {
		return inEvent(err)
	}
	for _, tie := range value.Ties(value.Elements(sent), scene) {
		tie.From[0] += from
		f.Ties = append(f.Ties, tie)
	}
	return nil
}

// takeInputs removes the frame's first n inputs, and returns them tied to the scene.
func (f *savedFrame) takeInputs(n int, scene func() []value.Run) ([]savedInput, error) {
	inputs := f.Inputs[:n]
	f.Inputs = f.Inputs[n:]
	var due []value.Tie
	later := f.Ties[:0]
	for _, tie := range f.Ties {
		if len(tie.From) == 0 || tie.From[0] < n {
			due = append(due, tie)
		} else {
			tie.From = slices.Concat([]int{tie.From[0] - n}, tie.From[1:])
			later = append(later, tie)
		}
	}
	f.Ties = later
	if len(due) == 0 {
		return inputs, nil
	}
	tied := make([]savedInput, n)
	if err := value.CopyTied(value.Elements(tied), value.Elements(inputs), scene(), due); err != nil {
		return nil, inEvent(err)
	}
	return tied, nil
}

// insert puts a copy of an input at the given place. It is tied to nothing.
func (f *savedFrame) insert(at int, in savedInput) error {
	var kept savedInput
	if _, err := value.Copy([]value.Run{value.Of(&kept)}, []value.Run{value.Of(&in)}, value.AnyType); err != nil {
		return inEvent(err)
	}
	f.Inputs = slices.Insert(f.Inputs, at, kept)
	f.shiftTies(at, 1)
	return nil
}

func (f *savedFrame) remove(at int) {
	f.Inputs = slices.Delete(f.Inputs, at, at+1)
	f.Ties = slices.DeleteFunc(f.Ties, func(tie value.Tie) bool { return tie.From[0] == at })
	f.shiftTies(at, -1)
}

func (f *savedFrame) shiftTies(from, by int) {
	for _, tie := range f.Ties {
		if tie.From[0] >= from {
			tie.From[0] += by
		}
	}
}
