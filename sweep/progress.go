package sweep

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redrawEvery = 200 * time.Millisecond

// showProgress draws a bar on standard error, if that is a terminal, until stop
// is called. The bar covers only the runs that were left, so that resumed ones
// do not flatter the estimate.
func showProgress(q *queue, workers int) (stop func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	bar := progressbar.NewOptions(q.start.Runs-q.start.Done,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false), // it goes by the last few seconds, which may hold no run
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionSetRenderBlankState(true),
	)
	begun, stopped := time.Now(), make(chan struct{})
	var drawer sync.WaitGroup
	drawer.Go(func() {
		ticker := time.NewTicker(redrawEvery)
		defer ticker.Stop()
		// A terminal that cannot be written to is no reason to end a sweep.
		for {
			select {
			case <-stopped:
				_ = bar.Clear()
				return
			case <-ticker.C:
				now := q.summary()
				p := pace{now.Done - now.Resumed, now.Runs - now.Done, workers, time.Duration(q.spent.Load()), time.Since(begun)}
				_ = bar.Set(p.done)
				bar.Describe(p.text(now.Failed))
			}
		}
	})
	return func() {
		close(stopped)
		drawer.Wait()
	}
}

// pace is how a sweep has gone since this process began it.
type pace struct {
	done, left, workers int
	spent               time.Duration // by all workers, on the runs that are done
	elapsed             time.Duration
}

// timeLeft goes by the mean length of a run, which stays steady between one
// run's end and the next. It needs a run that is done.
func (p pace) timeLeft() time.Duration {
	mean, workers := p.spent.Seconds()/float64(p.done), float64(min(p.workers, max(p.left, 1)))
	// The runs under way count as partly done, however long they have taken.
	underWay := min(max(p.elapsed.Seconds()*float64(p.workers)-p.spent.Seconds(), 0), mean*workers)
	return time.Duration(max(mean*float64(p.left)-underWay, 0)/workers) * time.Second
}

func (p pace) text(failed int) string {
	left := "?"
	if p.done > 0 {
		left = p.timeLeft().String()
	}
	text := fmt.Sprintf("[%v:%s]", p.elapsed.Truncate(time.Second), left)
	if failed > 0 {
		text += fmt.Sprintf(" %d failed", failed)
	}
	return text
}
