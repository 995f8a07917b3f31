package phases

import "github.com/tactus/tactus/internal/run"

func (rt *SceneRuntime) startProbes() {
	for _, p := range rt.inner.Probes {
		p.Next = 0
	}
	rt.takeFirstProbes()
}

func (rt *SceneRuntime) takeFirstProbes() {
	for _, p := range rt.inner.Probes {
		if p.Next == 0 && !rt.inner.Replaying() {
			rt.take(p)
		}
	}
}

// takeDueProbes leaves out the steps that a replay passes on its way to those that change.
func (rt *SceneRuntime) takeDueProbes() {
	step := rt.inner.Now.Step
	for _, p := range rt.inner.Probes {
		if step%p.Every == 0 && p.Next != 0 && step >= p.Next {
			rt.take(p)
		}
	}
}

func (rt *SceneRuntime) finishProbes() {
	for _, p := range rt.inner.Probes {
		if p.Undo != nil || p.Next != rt.inner.Now.Step+1 {
			rt.take(p)
		}
		if p.Done != nil {
			rt.guardProbe(p, p.Done)
		}
	}
}

func (rt *SceneRuntime) take(p *run.Probe) {
	rt.executor.flush()
	now := rt.inner.Now
	p.Next = now.Step + 1
	rt.guardProbe(p, func() error { return p.Take(now.Step, now.Elapsed) })
	if rt.inner.Profiling {
		p.Meter.Calls.Add(1)
	}
}

func (rt *SceneRuntime) guardProbe(p *run.Probe, fn func() error) {
	rt.guard(&system{name: p.Name, phase: FixedUpdate}, rt.inner.Now.Step, func(*Context) (err error) {
		rt.withFreshReduces(func() { err = fn() })
		return err
	})
	if rt.inner.Profiling {
		p.Meter.Spent.Add(int64(rt.executor.watch.lap()))
	}
}
