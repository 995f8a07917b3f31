package play

import (
	"maps"
	"slices"
	"sync"
)

// Setting is the value that the viewer has given one field of the parameters.
type Setting struct {
	Type  string
	Path  []string
	Value string
}

func (s *Setting) sameField(other *Setting) bool {
	return s.Type == other.Type && slices.Equal(s.Path, other.Path)
}

// choices is what the viewer has chosen for a run up to some moment. Its parts are
// replaced and never changed, so moments share them.
type choices struct {
	settings []*Setting
	switches map[string]bool
}

// chooser keeps the viewer's choices apart from what systems do to the same values.
// It is safe from any goroutine.
type chooser struct {
	mu      sync.Mutex
	inForce choices
	latest  []*Setting // of each field, whether or not the run has gone back since
}

func (c *chooser) set(s Setting) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inForce.settings = append(slices.DeleteFunc(slices.Clone(c.inForce.settings), s.sameField), &s)
	c.latest = append(slices.DeleteFunc(c.latest, s.sameField), &s)
}

func (c *chooser) switchSystem(name string, on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switches := map[string]bool{}
	maps.Copy(switches, c.inForce.switches)
	switches[name] = on
	c.inForce.switches = switches
}

func (c *chooser) current() choices {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inForce
}

func (c *chooser) restore(to choices) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inForce = to
}

// TakenBack lists the settings that a stop or a rewind has undone, oldest first.
func (s *Session) TakenBack() (undone []Setting) {
	c := &s.chooser
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, setting := range c.latest {
		if !slices.Contains(c.inForce.settings, setting) {
			undone = append(undone, *setting)
		}
	}
	return undone
}

// ForgetTakenBack empties the list of [Session.TakenBack].
func (s *Session) ForgetTakenBack() {
	c := &s.chooser
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = slices.Clone(c.inForce.settings)
}
