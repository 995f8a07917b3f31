package inspect

import "github.com/tactus/tactus/inspect/internal/survey"

const defaultHistoryBytes = 256 << 20

// Option configures [Handler], [Serve], [Run] or [NewControls].
type Option func(*config)

type config struct {
	positions    []survey.Position
	token        string
	historyBytes int64
}

func configure(opts []Option) config {
	c := config{historyBytes: defaultHistoryBytes}
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	return c
}

// WithPosition draws the entities that have a component P where xy says. It is
// called while the loop waits, so it must be quick, and must change nothing. Give
// the option once for each such type; an entity with several goes by the first.
//
// It is not needed for a space.Cell, for components.Position, or for any other
// struct called Position that has numbers X and Y. It panics if xy is nil.
func WithPosition[P any](xy func(p *P) (x, y float64)) Option {
	if xy == nil {
		panic("inspect: WithPosition was given a nil func; pass one that returns the x and y of a component")
	}
	return func(c *config) { c.positions = append(c.positions, survey.PositionOf(xy)) }
}

// WithToken admits the clients that know token, wherever they are, and no
// others. Without it, or with an empty one, only this machine is admitted.
// Make one with crypto/rand.Text.
//
// The page takes it from the end of its address, as in /#token=..., and other
// clients send it as "Authorization: Bearer ...". Plain HTTP does not hide it.
//
// A proxy may rewrite Host if the page is on HTTPS or localhost. Elsewhere browsers
// do not send Sec-Fetch-Site, so Host must stay as in Origin.
func WithToken(token string) Option {
	return func(c *config) { c.token = token }
}

// WithHistory limits the memory for the copies of the scene that stop and rewind
// go back to. The default is 256 MiB. Zero or less keeps none.
//
// What components point to is measured by copying it, so one copy may pass the
// limit before it is discarded.
func WithHistory(maxBytes int64) Option {
	return func(c *config) { c.historyBytes = maxBytes }
}
