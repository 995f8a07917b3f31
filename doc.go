// Package tactus is a fixed-step ECS runtime. This package holds no code; start
// from what you want to do:
//
//   - Keep entities, components and resources: package ecs.
//   - Write systems and put them in order: package phases.
//   - Run them in time, pause them and send them input: package loop.
//   - Do arithmetic on whole columns: package vec; or compile your own loops to
//     vector code: cmd/tactus-vec.
//   - Take sines and logarithms that are the same on every processor: package fmath.
//     Draw random numbers that are: package random.
//   - Use stock components, and find neighbours: package components.
//   - Put agents on grids, fields and networks: packages space and space/network.
//   - Save, replay, roll back and check a run: package replay.
//   - Play one game on several machines: package netcode.
//   - Read a population from a table: package table.
//   - Write a run's values as CSV: package sample. Draw them: package plot.
//   - Run a model over parameters and seeds: package sweep.
//   - Watch and edit a running scene in a browser: package inspect.
//   - Measure what catching up costs: package benchmarks.
package tactus
