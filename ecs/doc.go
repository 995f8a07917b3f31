// Package ecs holds a scene: entities, their components, and resources.
//
// Any type but a pointer or an interface is a component or a resource. It may
// hold strings, slices, maps and pointers.
//
//   - Make entities: [Spawn2], [SpawnMany2], [Scene.Spawn]. Numbered functions
//     come for one to six components. A [Prefab] holds any number, and [PrefabOf] clones.
//   - Ask about one: [Get], [Has], [Scene.Alive].
//   - Change one: [Add], [Remove], [Scene.Despawn].
//   - Visit many: [Each2], [Columns2], [Entities], [Shuffled], [Sorted], [Count],
//     narrowed by [With] and [Without].
//   - Tie entities together: [Link], [Unlink], [Targets], [Sources], with
//     [Exclusive] and [Cascade].
//   - Put those that meet side by side in memory: [SortRows].
//   - Find what has changed: [Tracker].
//   - Keep one value for the whole scene: [SetResource], [Resource].
//   - Compare and copy scenes: [Scene.Hash], [Scene.Snapshot], [Scene.Restore].
//     [Freeze] spares snapshots a resource that never changes.
//   - Load files whose types have changed: [Register], [Migrate].
//   - Use existing Arche code: [Scene.World], [SetRelation], [RelationTarget].
//
// # Changes inside queries
//
// Spawning, despawning, adding and removing are always allowed. Outside a query
// they apply at once. Inside one, rows stay where they are until the outermost
// query ends, so no pointer goes stale; then the changes apply in call order.
//
// Meanwhile, a question about one entity gets the truth: [Scene.Alive], [Get],
// [Has] and [Scene.Len] see the waiting changes, and a write to a waiting
// component lasts. Queries and [Count] match by the structure from before, but
// skip despawned entities. Queries nest, and end cleanly on break or panic.
//
// Inside a Rows func or a job of package phases the scene is read-only: every
// question and query works, and a structural change or a link panics.
//
// # Order
//
// Entities with the same components, and the same relation target, share a
// table. Queries visit tables by their sorted component names, then by target,
// whatever order they first appeared in. A new row goes to the end of its
// table, and the last row fills the gap that a leaving one makes.
//
// # Limits
//
// A scene holds 240 component types and 256 resource types, or 64 of each under
// Arche's build tag "tiny", and 2^29 links of each type. A column of a table
// holds 4 GiB. A call that would pass a limit panics before it changes anything,
// as does one given a pointer or nil for a component, the same type twice, or a
// negative count.
package ecs
