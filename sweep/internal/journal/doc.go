// Package journal keeps a sweep's finished runs on disk until all are there,
// and then turns them into the results file.
//
// Everything lives in a [Folder] beside the results. Each shard appends runs to
// its own [Log] in the order they finish, so a slow run holds nothing up and a
// kill loses only the runs under way. [Folder.Publish] puts them in order.
//
// # The format
//
// This is version 3. The folder holds:
//
//	I-of-N.journal     a label, then a record for each finished run; 0-of-1 if the sweep
//	                   is not split; removed once the results are written
//	receipt.json       a label that vouches for the finished results; ignored if they are gone
//	lock, I-of-N.lock  empty; a shard holds lock shared and its own alone, a whole sweep
//	                   or a merge holds lock alone
//	*.rows             the rows of a long run under way; unlinked at once, except on Windows
//	*.draft            a file being written; it is renamed when whole
//
// A label is one line of JSON:
//
//	format, version  "tactus sweep", 3
//	sweep            header (the results' first line), grid, points, seeds, steps, every, revision
//	sweep.grid       the SHA-256 of all points' cells as the results spell them, each followed
//	                 by a comma; negative infinity counts as -Inf
//	sweep.seed_list  unless the seeds are 1 to seeds: the SHA-256 of the list, or of each
//	                 point's seed, at 8 bytes each
//	sweep.dt         the step of a WithDt among the sweep's Runtime options, if there is one
//	shard            in a journal: index, count
//	results          in a receipt: the file's sha256, and the number of runs that failed
//
// Records follow in the order that runs finished. Numbers are unsigned and little-endian.
//
//	4 bytes  the length of the rows, modulo 2³²
//	4        the slot: the run's number is slot × count + index
//	1        1 if the run failed, plus twice the number of whole 2³² in the length
//	length   the run's rows, as they stand in the results
//	4        the CRC-32C of all the above
//
// A journal ends before its first record that is cut short, fails its checksum, or has
// a slot that is repeated or out of range. Resuming cuts the file there, and does the
// missing runs again.
//
// Version 2 lacks dt, and its runs took their parameters from a checkpoint that they
// loaded. Version 1 also lacks seed_list and runs of more than 1 GiB, and its runs took
// the checkpoint's seed too. In it, negative infinity is -Inf, and the last row is never
// replaced. A newer version is refused. compat/testdata and sweep/testdata have samples.
package journal
