package sweep

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tactus/tactus/sweep/internal/journal"
)

// Shard is one part of a sweep: the runs whose number leaves Index when divided
// by Count. The zero Shard is the whole sweep.
type Shard struct {
	Index int // from 0 to Count-1
	Count int // from 1 to 10,000
}

// String returns the form that [ParseShard] reads.
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) check() error {
	switch {
	case s.Count < 1 || s.Count > journal.MaxShards:
		return fmt.Errorf("shard %v: the number of shards must be from 1 to %d", s, journal.MaxShards)
	case s.Index < 0 || s.Index >= s.Count:
		return fmt.Errorf("shard %v does not exist; they are numbered from 0 to %d", s, s.Count-1)
	}
	return nil
}

// ParseShard reads "2/8", the third of eight shards, or "auto/8", which takes
// the index from a Slurm job array or a Kubernetes Indexed Job.
//
// Under Slurm the index is SLURM_ARRAY_TASK_ID modulo the count, so the arrays
// 0-7 and 1-8 both cover eight shards. Task ids may stop at 1,000, so
// TACTUS_SHARD_OFFSET, if set, is added to them. Under Kubernetes the index is
// JOB_COMPLETION_INDEX. The count is always written out: Kubernetes does not
// pass it, and an array that repeats only the failed tasks has another size.
func ParseShard(text string) (Shard, error) {
	s, err := parseShard(text)
	if err != nil {
		return Shard{}, ours(err)
	}
	return s, nil
}

func parseShard(text string) (s Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	s.Count, err = strconv.Atoi(count)
	if err == nil && index != "auto" {
		s.Index, err = strconv.Atoi(index)
	}
	if err != nil {
		return s, fmt.Errorf("%q is not a shard; write 2/8 for the third of eight, or auto/8 under Slurm or Kubernetes", text)
	}
	if err := s.check(); err != nil || index != "auto" {
		return s, err
	}
	switch {
	case os.Getenv(slurmID) != "": // first, since a Slurm node may itself be a pod
		s.Index, err = slurmIndex(s.Count)
	case os.Getenv(kubernetesIndex) != "":
		s.Index, err = envNumber(kubernetesIndex)
		if err == nil && s.Index >= s.Count {
			err = fmt.Errorf("%s is %d, but there are %d shards; set the Job's completions to %[3]d", kubernetesIndex, s.Index, s.Count)
		}
	default:
		err = errors.New("neither " + slurmID + " nor " + kubernetesIndex + " is set; " +
			"submit with sbatch --array or completionMode: Indexed, or give the index in place of auto")
	}
	return s, err
}

const (
	slurmID         = "SLURM_ARRAY_TASK_ID"
	slurmOffset     = "TACTUS_SHARD_OFFSET"
	kubernetesIndex = "JOB_COMPLETION_INDEX"
	slurmLastID     = 1000 // under Slurm's default MaxArraySize
)

// slurmIndex refuses an array in which it can see that two tasks would get the
// same shard.
func slurmIndex(shards int) (int, error) {
	id, err := envNumber(slurmID)
	if err == nil && os.Getenv(slurmOffset) != "" {
		var offset int
		offset, err = envNumber(slurmOffset)
		id = id%shards + offset%shards
	}
	// These only serve the check, so a missing one may count as zero.
	tasks, _ := envNumber("SLURM_ARRAY_TASK_COUNT")
	first, _ := envNumber("SLURM_ARRAY_TASK_MIN")
	last, _ := envNumber("SLURM_ARRAY_TASK_MAX")
	step, _ := envNumber("SLURM_ARRAY_TASK_STEP")
	clash := tasks > shards
	if evenlySpaced := last-first == (tasks-1)*step; evenlySpaced {
		for i := 1; i < tasks && !clash; i++ {
			clash = i*step%shards == 0
		}
	}
	if clash {
		err = fmt.Errorf("the %d tasks from %d to %d do not each get a different one of %d shards; use --array=0-%d",
			tasks, first, last, shards, min(shards-1, slurmLastID))
		if shards-1 > slurmLastID {
			err = fmt.Errorf("%w, and further arrays with %s", err, slurmOffset)
		}
	}
	return id % shards, err
}

func envNumber(name string) (int, error) {
	n, err := strconv.ParseUint(os.Getenv(name), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s is %q, which is not an index", name, os.Getenv(name))
	}
	return int(n), nil
}
