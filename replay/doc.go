// Package replay stops and resumes a run exactly, plays it again, takes it back,
// and says why two runs differ.
//
//   - Stop now and go on later, in any process: [Save], [Load].
//   - Go on from one checkpoint with other parameters or another seed: [Branch].
//   - Keep a session, to see a bug happen again: [Record], [Play].
//   - Go back a few steps, or take input that comes late: [NewHistory].
//   - Hash or save a step that is final: [History.Confirm], [History.Checksum], [History.SaveAt].
//   - Test that a model is repeatable, and learn which system is not: [Check].
//
// All of them wait for the end of a frame as [loop.RuntimeLoop.Do] does, so they
// are safe beside a running driver, and return an error inside a system or a Do.
//
// They see the scene, the clock, the switches, the events that wait, and what OnEnter
// and OnExit remember. State that a system keeps anywhere else, such as in a
// closure, is not saved or taken back.
package replay
