// Package sample collects named values from a running scene as tidy CSV: a row
// for each sampled step, and a column for each value.
//
//	err := sample.WriteFile("herd.csv", rt, 10, sample.Count("sheep", ecs.With[Sheep]()))
//
// It works under any driver, and the steps between two samples stay fused.
//
//   - Name a value: [Count], [CountIf], [Sum], [Mean], [Min], [Max], [Quantile],
//     or [Value] for anything else.
//   - Get a column for each key, from one pass: [CountBy] and [SumBy].
//   - Get a row for each entity: [Entities], with [Of] and [ValueOf].
//   - Record one run: [WriteFile] or [Write].
//   - Take the rows in a func of your own: [NewSampler] and [Sampler.Attach].
//   - Record many runs: give the same columns to the sweep package.
package sample
