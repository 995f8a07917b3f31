package exec

// Key returns what the streams of o's rows are seeded from in a step or frame, as
// [Tile.Key] does, for a program that tests them without a run.
func (o *Owner) Key(seed, ordinal uint64) uint64 { return streamKey(seed, o.key, ordinal) }
