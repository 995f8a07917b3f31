//go:build unix

package sweep_test

import (
	"bufio"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/sweep"
)

// child is a sweep command under way.
type child struct {
	*exec.Cmd
	starts *bufio.Reader
	stderr strings.Builder
}

func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), childVariable+"=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// start returns when the child has begun so many runs, or has ended.
func start(t *testing.T, runs int, args ...string) (c *child, begun int) {
	c = &child{Cmd: command(t, args...)}
	c.Stderr = &c.stderr
	out, err := c.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, c.Start())
	c.starts = bufio.NewReader(out)
	begun, _ = c.starts.Discard(runs)
	return c, begun
}

// wait returns how many more runs the child began.
func (c *child) wait() (int, error) {
	rest, _ := io.Copy(io.Discard, c.starts)
	return int(rest), c.Wait()
}

func TestASweepKilledAtRandomGivesTheUnbrokenFile(t *testing.T) {
	const workers = 3
	random, want := rand.New(rand.NewPCG(1, 2)), unbroken(t, varied())
	for range 4 {
		path, kills, begun := newPath(t), 0, 0
		for {
			c, early := start(t, 1+random.IntN(12), "-out", path, "-workers", "3")
			time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
			if early == 0 {
				time.Sleep(time.Duration(kills) * time.Millisecond) // so that it ends some day
			}
			_ = c.Process.Kill() // it may have ended
			late, err := c.wait()
			begun += early + late
			if err == nil {
				break
			}
			require.ErrorContains(t, err, "killed", c.stderr.String())
			kills++
		}
		assert.Equal(t, want, read(t, path))
		assert.Positive(t, kills)
		assert.LessOrEqual(t, begun, 60+kills*workers, "only the runs under way are begun again")
	}
}

func TestCtrlCKeepsWhatIsDone(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		path := newPath(t)
		t.Setenv(stallVariable, "4")
		c, _ := start(t, 4, "-out", path, "-workers", "1")

		_, err := varied().Run(t.Context(), path, sweep.Options{})
		require.ErrorIs(t, err, sweep.ErrBusy, "two processes must not share results")

		require.NoError(t, c.Process.Signal(signal))
		_, err = c.wait()
		require.ErrorContains(t, err, "exit status 1")
		assert.Equal(t, "sweep: interrupted with 3 of 60 runs done; repeat the command to go on\n", c.stderr.String())

		_, calls := counted(t, varied(), path)
		assert.Equal(t, 57, calls)
		assert.Equal(t, unbroken(t, varied()), read(t, path))
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	path := newPath(t)
	full := command(t, "-c", `trap "" XFSZ; ulimit -f 2; exec "$0" "$@"`, os.Args[0], "-out", path)
	full.Path = "/bin/sh"
	out, err := full.CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(out), "file too large")

	summary, _ := counted(t, varied(), path)
	assert.Positive(t, summary.Resumed)
	assert.Equal(t, unbroken(t, varied()), read(t, path))
}

func TestAMergeNeedsFewOpenFiles(t *testing.T) {
	path := newPath(t)
	for i := range 40 {
		runShard(t, varied(), path, i, 40)
	}
	merge := command(t, "-c", `ulimit -n 20; exec "$0" "$@"`, os.Args[0], "-out", path, "-merge")
	merge.Path = "/bin/sh"
	out, err := merge.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, unbroken(t, varied()), read(t, path))
}

func TestTheFlagsRunAGridFileInShards(t *testing.T) {
	path, grid := newPath(t), filepath.Join(t.TempDir(), "grid.csv")
	run := func(args ...string) string {
		c, _ := start(t, 0, append(args, "-out", path, "-grid", grid)...)
		_, err := c.wait()
		assert.Equal(t, strings.HasPrefix(c.stderr.String(), "sweep: "), err != nil)
		return strings.ReplaceAll(c.stderr.String(), path, "OUT")
	}
	require.NoError(t, os.WriteFile(grid, []byte("atoms\n5\nsix\n"), 0o600))
	assert.Equal(t, "sweep: "+grid+`: row 3, column A (atoms): "six" is not a number`+"\n", run())
	assert.Empty(t, filesBeside(t, path))

	require.NoError(t, os.WriteFile(grid, []byte("atoms\n5\n0\n"), 0o600))
	t.Setenv("SLURM_ARRAY_TASK_ID", "")
	t.Setenv("JOB_COMPLETION_INDEX", "1")
	assert.Contains(t, run("-merge", "-shard", "0/2"), "leave out -shard")
	assert.Contains(t, run("-shard", "auto/2"), "OUT, shard 1/2: 20 of 20 runs done")
	assert.Contains(t, run("-merge"), "shards: 0 ")
	assert.Contains(t, run("-shard", "0/2"), "shard 0/2")
	assert.Equal(t, "OUT: 40 of 40 runs done, 20 failed (see the error column)\n", run("-merge"))

	same := varied()
	same.Grid = []Params{{5, 0.1}, {0, 0.1}}
	assert.Equal(t, unbroken(t, same), read(t, path))
}
