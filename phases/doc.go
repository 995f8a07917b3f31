// Package phases decides which systems run, in what order and on which rows.
//
//   - Make a runtime: [NewSceneRuntime], with [WithSeed], [WithWorkers], [WithSerial] or [WithDt].
//   - Add code that may touch anything: [SceneRuntime.AddFunc].
//   - Add code that treats each row alone, and is many times as fast: [Rows2].
//     Numbered functions come for one to six components.
//   - Do so while looking at other entities, spawning or hurting them: [Job2], [Get], [Change].
//   - Share a loop of plain code among the workers: [Context.Parallel].
//   - Sum over all rows: [Reduce2].
//   - Say when a system runs: [Before], [After], [Every], [EveryAt], [If],
//     [SceneRuntime.SetEnabled], [SceneRuntime.Remove].
//   - Give a game states: [InState], [OnEnter], [OnExit].
//   - Draw repeatable random numbers: [Rows.Streams], [Context.Rand], [Rows.Rand].
//   - Pass events: [Context.Emit], [Context.EmitAfter], [SceneRuntime.Emit], [On].
//     Hear of components that come and go: [Added], [Removed].
//   - Hear events through rollbacks: [OnPredicted], [OnConfirmed].
//   - End the run: [ErrDone]. Learn what failed: [SystemError].
//   - Learn what is slow, and what is fused: [SceneRuntime.Profile].
//
// Package loop calls the runtime at the right times.
//
// # Fusion
//
// A plain system runs alone. A Rows system promises that row i of its result
// depends only on row i, the time and resources. So neighbouring Rows systems,
// and all the steps of a burst if nothing else is due in between, run on one
// cache-sized tile before the next, on every core. Memory is crossed once for
// the burst, and the result is that of [WithSerial], bit for bit. A job runs on
// every core too, but as a stage of its own.
//
// # Faults
//
// If a system returns an error or panics, on any goroutine, the rest of the
// frame still runs, the scene stays usable, and the caller gets a
// [*SystemError]. A Rows system that panics is reported once for the frame; the
// rows of its group are then valid, but may differ from serial mode.
package phases
