// Package value copies, hashes, compares and encodes Go values of any type,
// unexported fields included.
//
// Each operation takes a list of [Run]s and treats all that can be reached from
// them as one graph: [Copy] clones it, [Hash] digests it, [Diff] finds where two
// differ, and an [Encoder] writes it for a [Decoder] in another process. An
// [Arena] copies into memory that it reuses, and [Ties] finds where one graph
// points into another. Copies can share a [Frozen] part, and always share a [Bundle].
// A [Migration] decodes a type from an earlier form of it.
//
// They agree on what a value is. Padding, blank fields, addresses, the order of
// a map and the capacity of a slice are no part of it. A type with its own
// encoding is the bytes of that encoding. A func, a channel, an unsafe.Pointer
// and an interface that holds a type not in [Types] are refused.
//
// No operation recurses over data, only over types, so a list of any length
// fits the stack.
package value
