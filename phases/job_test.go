package phases_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/phases"
)

type (
	friend struct{ Of ecs.Entity }
	bag    struct{ Items []int }
)

// inEveryMode runs a test serially, on one worker, and on three with small tiles.
func inEveryMode(t *testing.T, test func(t *testing.T, rt *phases.SceneRuntime)) {
	for name, mode := range map[string]phases.RuntimeOption{
		"serial": phases.WithSerial(), "one worker": phases.WithWorkers(1),
		"three workers": func(rt *phases.SceneRuntime) { phases.WithWorkers(3)(rt); seam.Open(rt).SetTileRows(7) },
	} {
		t.Run(name, func(t *testing.T) { test(t, phases.NewSceneRuntime(mode)) })
	}
}

// ring gives each of the scene's entities the next as its friend, and returns them.
func ring(s *ecs.Scene) []ecs.Entity {
	all := slices.Collect(ecs.Entities(s))
	for i, e := range all {
		ecs.Add(s, e, friend{all[(i+1)%len(all)]})
	}
	return all
}

func TestAJobSeesTheSceneAsItWasWhenItsTurnBegan(t *testing.T) {
	for _, size := range []int{50, 12_000} {
		inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
			rt.Add(phases.FixedUpdate, "count", increment)
			rt.Add(phases.FixedUpdate, "rotate", phases.Sees[counter](phases.Job2(func(j *phases.Job, cs []counter, fs []friend) {
				for i, f := range fs {
					cs[i] = *phases.Get[counter](j, f.Of)
				}
			})))
			s := start(t, rt, size)
			all := ring(s)
			require.NoError(t, frame(rt, 3))
			for i, e := range all {
				require.Equal(t, counter((i+3)%size+3), *ecs.Get[counter](s, e))
			}
		})
	}
}

func TestSeesCopiesWhatAComponentRefersTo(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "rotate", phases.Sees[bag](phases.Job2(func(j *phases.Job, bags []bag, fs []friend) {
			for i, f := range fs {
				bags[i].Items[0] = phases.Get[bag](j, f.Of).Items[0]
			}
		})))
		s := start(t, rt, 30)
		all := ring(s)
		for i, e := range all {
			ecs.Add(s, e, bag{[]int{i}})
		}
		require.NoError(t, frame(rt, 2))
		for i, e := range all {
			assert.Equal(t, []int{(i + 2) % 30}, ecs.Get[bag](s, e).Items)
		}
	})
}

func TestSeesCopiesASliceBesideAFuncAndAChannel(t *testing.T) {
	type voter struct {
		Opinion []int
		Shift   func(n int) int
		Polls   chan int
	}
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "sway", phases.Sees[voter](phases.Job2(func(j *phases.Job, vs []voter, fs []friend) {
			for i, f := range fs {
				if left := phases.Get[voter](j, f.Of); left != nil && left.Polls == vs[i].Polls {
					vs[i].Opinion[0] = left.Shift(left.Opinion[0])
				}
			}
		})))
		s, polls, left := start(t, rt, 0), make(chan int), ecs.Entity{}
		for range 20_000 {
			left = ecs.Spawn2(s, voter{[]int{0}, func(n int) int { return n + 1 }, polls}, friend{left})
		}
		require.NoError(t, frame(rt, 1))
		sum := 0
		ecs.Each1(s, func(_ ecs.Entity, v *voter) { sum += v.Opinion[0] })
		assert.Equal(t, 19_999, sum)
	})
}

func TestGetIsNilForWhatIsAbsentOrDead(t *testing.T) {
	for name, wrap := range map[string]func(phases.System) phases.System{
		"from the scene": func(s phases.System) phases.System { return s }, "from a copy": phases.Sees[position],
	} {
		t.Run(name, func(t *testing.T) {
			var asked []ecs.Entity
			var found, alive []bool
			rt := phases.NewSceneRuntime()
			rt.Add(phases.FixedUpdate, "look", wrap(phases.Job1(func(j *phases.Job, _ []counter) {
				found, alive = nil, nil
				for _, e := range asked {
					found, alive = append(found, phases.Get[position](j, e) != nil), append(alive, j.Alive(e))
					assert.Nil(t, phases.Get[bag](j, e))
				}
			})))
			s := start(t, rt, 1)
			kept, stripped, dead := s.Spawn(position{}), s.Spawn(position{}), s.Spawn(position{})
			require.NoError(t, frame(rt, 1))
			ecs.Remove[position](s, stripped)
			s.Despawn(dead)
			other := ecs.NewScene()
			ecs.SpawnMany1[tag](other, 999, nil)
			asked = []ecs.Entity{kept, stripped, dead, s.Spawn(position{}), {}, other.Spawn()}
			require.NoError(t, frame(rt, 1))
			assert.Equal(t, []bool{true, false, false, true, false, false}, found)
			assert.Equal(t, []bool{true, true, false, true, false, false}, alive)
		})
	}
}

func TestGetOfAJobsOwnColumnIsAFaultThatNamesSees(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "peek", phases.Job1(func(j *phases.Job, _ []counter) { phases.Get[counter](j, ecs.Entity{}) }))
		start(t, rt, 30)
		faults := faultsIn(t, frame(rt, 2))
		require.Len(t, faults, 1)
		assert.ErrorContains(t, faults[0], "Sees[phases_test.counter]")
	})
	assert.Panics(t, func() { phases.Sees[counter](increment) })
}

func TestOptionalGivesTheColumnOfTheseRowsOrNil(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "speed up", phases.Rows1(func(_ *phases.Rows, vs []velocity) {
			for i := range vs {
				vs[i].X++
			}
		}))
		rt.Add(phases.FixedUpdate, "add", phases.Rows1(func(r *phases.Rows, cs []counter) {
			assert.Nil(t, phases.Optional[bag](r))
			for i, v := range phases.Optional[velocity](r) {
				cs[i] += counter(v.X)
			}
			for i := range phases.Optional[tag](r) {
				cs[i] += 1000
			}
		}))
		s := start(t, rt, 20)
		ecs.SpawnMany2(s, 20, func(i int, _ *counter, v *velocity) { v.X = float64(i) })
		tagged := ecs.Spawn2(s, counter(0), tag{})
		require.NoError(t, frame(rt, 2))
		ecs.Each2(s, func(_ ecs.Entity, c *counter, v *velocity) { assert.Equal(t, counter(2*v.X-1), *c) })
		assert.Equal(t, counter(2000), *ecs.Get[counter](s, tagged))
	})
}

func TestAJobThatFailsGivesNoCommandsAndTheFrameGoesOn(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		rt.Add(phases.FixedUpdate, "breed", phases.Job1(func(j *phases.Job, cs []counter) {
			for i, c := range cs {
				phases.Spawn1(j, i, tag{})
				if c == 20 && j.Step == 0 {
					panic(errBoom)
				}
			}
		}))
		rt.Add(phases.FixedUpdate, "count", increment)
		s := start(t, rt, 30)
		assert.ErrorIs(t, frame(rt, 2), errBoom)
		assert.Equal(t, 30, ecs.Count(s, ecs.With[tag]()))
	})
}

func TestARowsSystemCannotPassForAJob(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "pose", phases.Rows1(func(r *phases.Rows, _ []counter) { phases.Add(&phases.Job{Rows: r}, 0, r.Entity(0), tag{}) }))
	s := start(t, rt, 1)
	assert.ErrorContains(t, frame(rt, 1), "only a job")
	assert.Equal(t, 1, s.Len())
}

func TestAPanicInAChangeIsTheJobsFault(t *testing.T) {
	rt := phases.NewSceneRuntime()
	rt.Add(phases.FixedUpdate, "hurt", phases.Job1(func(j *phases.Job, _ []counter) {
		phases.Change(j, 0, j.Entity(0), j.Step, func(c *counter, step uint64) { *c += counter(10 / step) })
	}))
	s := start(t, rt, 1)
	faults := faultsIn(t, frame(rt, 3))
	require.Len(t, faults, 1)
	assert.Equal(t, "hurt", faults[0].System)
	ecs.Each1(s, func(_ ecs.Entity, c *counter) { assert.Equal(t, counter(15), *c) })
}

func TestChangingACapturedSceneIsAFaultOnAnyWorkers(t *testing.T) {
	for name, change := range map[string]func(s *ecs.Scene, e ecs.Entity){
		"spawn":   func(s *ecs.Scene, _ ecs.Entity) { ecs.Spawn1(s, tag{}) },
		"despawn": func(s *ecs.Scene, e ecs.Entity) { s.Despawn(e) },
		"add":     func(s *ecs.Scene, e ecs.Entity) { ecs.Add(s, e, tag{}) },
		"remove":  func(s *ecs.Scene, e ecs.Entity) { ecs.Remove[counter](s, e) },
	} {
		t.Run(name, func(t *testing.T) {
			inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
				rt.Add(phases.FixedUpdate, "rows", phases.Rows1(func(r *phases.Rows, _ []counter) { change(rt.Scene(), r.Entity(0)) }))
				rt.Add(phases.FixedUpdate, "job", phases.Job1(func(j *phases.Job, _ []counter) { change(rt.Scene(), j.Entity(0)) }))
				s := start(t, rt, 100)
				faults := faultsIn(t, frame(rt, 1))
				require.Len(t, faults, 2)
				for _, fault := range faults {
					assert.ErrorContains(t, fault, "command")
				}
				assert.Equal(t, 100, s.Len())
				assert.Equal(t, 100, ecs.Count(s, ecs.With[counter](), ecs.Without[tag]()))
			})
		})
	}
}

func TestSteadyCommandsAllocateNothing(t *testing.T) {
	type spark struct{ Heat [3]float64 }
	for _, size := range []int{100, 12_000} {
		rt := phases.NewSceneRuntime(phases.WithWorkers(1))
		rt.Add(phases.FixedUpdate, "fade", phases.Job1(func(j *phases.Job, sparks []spark) {
			for i := range sparks {
				j.Despawn(i)
			}
		}))
		rt.Add(phases.FixedUpdate, "all", phases.Sees[counter](phases.Job2(func(j *phases.Job, cs []counter, fs []friend) {
			for i, f := range fs {
				phases.Spawn1(j, i, spark{})
				phases.Add(j, i, j.Spawned(i), tag{})
				phases.Remove[tag](j, i, j.Spawned(i))
				phases.Link(j, i, j.Spawned(i), f.Of, owns{})
				for range phases.Sources[owns](j, j.Entity(i)) {
					phases.Despawn(j, i, ecs.Entity{})
				}
				phases.Change(j, i, f.Of, *phases.Get[counter](j, f.Of), func(c *counter, v counter) { *c ^= v })
			}
			for i := range cs {
				phases.Emit(j, i, position{X: j.Rand(i).Float64()})
			}
		})))
		heard := 0
		rt.Add(phases.FixedUpdate, "hear", phases.On(func(*phases.Context, position) error { heard++; return nil }))
		ring(start(t, rt, size))
		require.NoError(t, frame(rt, 4))
		assert.Equal(t, 4*size, heard)
		assert.Zero(t, testing.AllocsPerRun(5, func() { _ = frame(rt, 2) }), "%d rows", size)
	}
}

func TestParallelCutsByTheCountAlone(t *testing.T) {
	for _, n := range []int{0, 1, 63, 1000, 3_000_001} {
		var want []int32
		inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
			ends := make([]int32, n)
			rt.AddFunc(phases.Startup, "cut", func(c *phases.Context) error {
				c.Parallel(n, func(lo, hi int) { ends[lo] += int32(hi) })
				return nil
			})
			start(t, rt, 0)
			var bounds []int32
			for lo := int32(0); int(lo) < n; lo = ends[lo] {
				require.Greater(t, ends[lo], lo)
				bounds = append(bounds, ends[lo])
			}
			if want == nil {
				want = bounds
			}
			assert.Equal(t, want, bounds)
			assert.Len(t, slices.DeleteFunc(ends, func(end int32) bool { return end == 0 }), len(bounds))
		})
	}
}

func TestAPieceThatFailsFailsItsSystemWithTheFirstPanic(t *testing.T) {
	inEveryMode(t, func(t *testing.T, rt *phases.SceneRuntime) {
		done := make([]bool, 40)
		rt.AddFunc(phases.FixedUpdate, "split", func(c *phases.Context) error {
			c.Parallel(len(done), func(lo, _ int) {
				done[lo] = true
				if lo%10 == 9 {
					panic(fmt.Errorf("piece %d: %w", lo, errBoom))
				}
			})
			t.Error("the system went on with half a result")
			return nil
		})
		rt.AddFunc(phases.FixedUpdate, "spawn", func(c *phases.Context) error {
			c.Parallel(40, func(int, int) { c.Scene.Spawn() })
			return nil
		})
		rt.AddFunc(phases.FixedUpdate, "emit", func(c *phases.Context) error {
			c.Parallel(40, func(int, int) { c.Emit(tag{}) })
			return nil
		})
		s := start(t, rt, 0)
		faults := faultsIn(t, frame(rt, 1))
		require.Len(t, faults, 3)
		assert.ErrorIs(t, faults[0], errBoom)
		assert.ErrorContains(t, faults[0], "piece 9")
		assert.Contains(t, string(faults[0].Stack), "(*pieces).drain")
		assert.NotContains(t, done, false)
		assert.True(t, s.Despawn(s.Spawn()))
		assert.Zero(t, s.Len())
	})
}

func TestAPieceThatExitsItsGoroutineIsAFault(t *testing.T) {
	rt := phases.NewSceneRuntime(phases.WithWorkers(2))
	rt.AddFunc(phases.FixedUpdate, "split", func(c *phases.Context) error {
		c.Parallel(10, func(int, int) { runtime.Goexit() })
		return nil
	})
	start(t, rt, 0)
	assert.ErrorContains(t, frame(rt, 1), "Goexit")
}
