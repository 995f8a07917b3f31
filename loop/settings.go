package loop

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/run"
)

// Settings is the cadence of a loop. Start from [DefaultSettings]. [New] and
// [RuntimeLoop.SetSettings] repair values that make no sense.
type Settings struct {
	// FixedDeltaTime is the length of a fixed step. The default is 20 ms, which
	// divides a second exactly. Zero or less becomes the default, with a warning.
	FixedDeltaTime time.Duration

	// MaxFrameDeltaTime is the most time that one frame can bring; the rest is
	// dropped. The default of 100 ms keeps a breakpoint or a laptop's sleep from
	// turning into a fast-forward. Zero freezes time, and less becomes zero.
	MaxFrameDeltaTime time.Duration

	// MaxFixedStepsPerFrame is the longest burst. The default of 4 keeps a slow
	// frame from making the next one slower still. Zero or less becomes 1.
	MaxFixedStepsPerFrame int

	// Backlog says what becomes of whole steps that a frame had no room for.
	// An unknown value becomes Carry.
	Backlog Backlog

	// JitterTolerance lets a step run this much early, on credit that the next
	// frames repay, so that frames of about one step each get exactly one. It is
	// kept between zero, the default, and half a step.
	JitterTolerance time.Duration
}

// Backlog is a policy for the steps that a frame had no room for.
type Backlog int

const (
	// Carry runs them in later frames, so simulated time catches up.
	Carry Backlog = iota
	// Drop discards them and keeps the fraction of a step, so the simulation
	// slows down under load and never hurries afterwards.
	Drop
)

func (b Backlog) String() string {
	switch b {
	case Carry:
		return "Carry"
	case Drop:
		return "Drop"
	default:
		return fmt.Sprintf("Backlog(%d)", int(b))
	}
}

// DefaultSettings returns 20 ms steps, with at most 100 ms and 4 steps in a frame.
func DefaultSettings() Settings {
	return Settings{
		FixedDeltaTime:        run.DefaultStep,
		MaxFrameDeltaTime:     100 * time.Millisecond,
		MaxFixedStepsPerFrame: 4,
	}
}

// Seconds converts a frame time for hosts that count in floats, to the nearest
// nanosecond. NaN and negative times give 0, and huge ones the longest Duration.
func Seconds(s float64) time.Duration {
	switch ns := math.Round(s * float64(time.Second)); {
	case ns >= math.MaxInt64:
		return math.MaxInt64
	case ns > 0:
		return time.Duration(ns)
	default:
		return 0
	}
}
