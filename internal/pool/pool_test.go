package pool_test

import (
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tactus/tactus/internal/goid"
	"github.com/tactus/tactus/internal/pool"
)

type tally struct {
	shares pool.Shares
	done   []int
}

func (j *tally) Work(worker int) {
	for i, ok := j.shares.Next(worker); ok; i, ok = j.shares.Next(worker) {
		j.done[i]++
		if i == 40 {
			runtime.Goexit()
		}
	}
}

func TestEachItemIsDoneOnceEvenIfWorkersExit(t *testing.T) {
	defer goleak.VerifyNone(t)
	for _, size := range []int{2, 5} {
		p, job := pool.New(size), &tally{}
		for round := range 3000 {
			items, workers := round%47, 2+round%(size-1)
			job.done = make([]int, items)
			job.shares.Deal(items, workers)
			p.Run(job, workers)
			require.True(t, slices.Equal(slices.Repeat([]int{1}, items), job.done), "%v", job.done)
		}
		p.Stop()
	}
}

func TestOverCoversItsRangeOnNoMoreWorkersThanThePoolHas(t *testing.T) {
	defer goleak.VerifyNone(t)
	for _, p := range []*pool.Pool{nil, pool.New(1), pool.New(3)} {
		var goroutines sync.Map
		done := make([]int, 1000)
		p.Over(len(done), 7, 1<<30, func(lo, hi int) {
			goroutines.Store(goid.Current(), nil)
			p.Over(hi-lo, 1, 1<<30, func(i, _ int) { done[lo+i]++ })
			runtime.Gosched()
		})
		require.Equal(t, slices.Repeat([]int{1}, len(done)), done)
		used := 0
		for range goroutines.Range {
			used++
		}
		require.LessOrEqual(t, used, p.Width())
	}
}
