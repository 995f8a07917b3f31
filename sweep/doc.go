// Package sweep runs a model over a grid of parameters times seeds, on all
// cores or many machines, into one CSV file.
//
// The file does not depend on the number of workers, on how the sweep was
// split, or on how often it was killed and resumed. A run that fails becomes a
// row with its error, and the rest go on.
//
//   - Describe the experiment: [Sweep].
//   - Build a grid in code: [Product] and [Vary], or any slice of your parameters.
//   - Read a grid from a spreadsheet: [ReadGrid].
//   - Choose the seeds: Seeds, SeedList or a parameter named Seed, in [Sweep].
//   - Make it a command, with flags and Ctrl-C: [NewFlags] and [Sweep.Main].
//   - Run or resume it from a program: [Sweep.Run].
//   - Get the results in memory, as for calibrating: [Sweep.Collect].
//   - Split it over machines: [Shard], [ParseShard] and [Sweep.Merge].
//
// docs/sweeps.md is the guide, with job files for Slurm and Kubernetes.
package sweep
