// Package components holds the components that most scenes need, and the
// systems that go with them. Add the systems to FixedUpdate.
//
//   - Move things: [Position], [Velocity], [Move], [Accelerate].
//   - Keep them in a [Box]: [Bounce], [Wrap].
//   - Count steps: [Lifetime] with [Expire], [Timer] with [Countdown], [Steps].
//   - Draw between two steps: [Previous], [Remember], [Teleport].
//   - Find what is near: [AddIndex], [Reindex], [Index.Within], [Index.Closest], [Index.Nearest], [Index.Find].
//   - Let entities feel each other: [Neighbours], [SortByPosition].
//   - Attach one entity to another: [Parent], [FollowParents].
//
// A 2D scene leaves Z at zero, and uses a box that is flat in Z.
//
// Everything here gives the same bits on every processor. The systems keep all
// their state in the scene, so they survive a restore, and one system value may
// serve many runtimes.
package components
