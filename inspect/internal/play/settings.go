package play

import (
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

// settings is the viewer's edits of parameters, which systems may change too.
// It is safe from any goroutine.
type settings struct {
	mu      sync.Mutex
	inForce []*Setting // in the run up to now; it is replaced and never changed, so moments share it
	latest  []*Setting // of each field, whether or not the run has gone back since
}

func (c *settings) set(s Setting) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inForce = append(slices.DeleteFunc(slices.Clone(c.inForce), s.sameField), &s)
	c.latest = append(slices.DeleteFunc(c.latest, s.sameField), &s)
}

func (c *settings) current() []*Setting {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inForce
}

func (c *settings) restore(inForce []*Setting) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inForce = inForce
}

// TakenBack lists the settings that a stop or a rewind has undone, oldest first.
func (s *Session) TakenBack() (undone []Setting) {
	c := &s.settings
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, setting := range c.latest {
		if !slices.Contains(c.inForce, setting) {
			undone = append(undone, *setting)
		}
	}
	return undone
}

// ForgetTakenBack empties the list of [Session.TakenBack].
func (s *Session) ForgetTakenBack() {
	c := &s.settings
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = slices.Clone(c.inForce)
}
