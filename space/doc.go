// Package space has the grids and fields of agent-based models.
//
//   - A [Lattice] is a rectangle of cells, with walls or wrapped. It gives
//     neighbours: [Lattice.Step] and [Lattice.Around], and ways: [Lattice.Path]
//     and [Distances].
//   - A [Grid] says which entities are in which cell: [AddGrid]. A job moves
//     them with [Claim], and runs faster after [SortByCell].
//   - A [Field] holds a value for each cell: [AddField]. The systems [Cells],
//     [Stencil] and [Diffuse] update one on the workers, and a job adds to it
//     with [Deposit].
//
// Grids and fields are resources, so they are hashed, saved and rolled back
// with the scene. Networks are in package space/network.
package space
