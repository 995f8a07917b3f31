// Package inspect shows a running scene in the browser, and lets you pause,
// step, edit and rewind it there, as in an editor's play mode.
//
//   - Look at a model that has no driver of its own: [Run].
//   - Look into a program that calls Run or Tick itself: [Serve].
//   - Add the page to a server that you have: [Handler].
//   - Build an editor of your own, or script one in a test: [Controls].
//   - Chart values over steps: give the runtime columns with package sample.
//   - Change parameters, and start again: keep them in a resource called Params.
//   - Refuse bad values: give that resource a method Validate() error.
//   - Name the categories of a legend: give their type a String method.
//   - Draw entities by a type of your own: [WithPosition].
//   - Reach the page from another machine: [WithToken].
//
// While no page is open the loop is left alone, and watching never changes a
// run's result. The guide in docs/inspect.md lists the keys, the JSON routes and
// the limits.
package inspect
