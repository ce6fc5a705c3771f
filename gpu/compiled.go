package gpu

import "slices"

// mostIdle is how many shaders and pipelines a device keeps that no scope holds: those of a dozen scenes.
const mostIdle = 256

// compiled is a device's shaders and pipelines, by all that they were made from.
// Scopes share them, so going back to an earlier scene or setting compiles nothing.
type compiled struct {
	entries map[string]*compiledEntry
	idle    []string // the longest unused first
}

type compiledEntry struct {
	object  interface{ Release() }
	holders int
}

// share is [create] for an object that its key fully describes.
func share[T interface{ Release() }](s *Scope, label, key string, construct func() (T, error)) (object T, ok bool) {
	if s.err != nil {
		return object, false
	}
	c := &s.device.compiled
	entry := c.entries[key]
	if entry == nil {
		if object, ok = attempt(s, label, construct); !ok {
			return object, false
		}
		if c.entries == nil {
			c.entries = map[string]*compiledEntry{}
		}
		entry = &compiledEntry{object: object}
		c.entries[key] = entry
	}
	entry.holders++
	c.idle = slices.DeleteFunc(c.idle, func(idle string) bool { return idle == key })
	s.releases = append(s.releases, func() {
		if entry.holders--; entry.holders == 0 && c.entries[key] == entry {
			c.rest(key)
		}
	})
	return entry.object.(T), true
}

func (c *compiled) rest(key string) {
	if c.idle = append(c.idle, key); len(c.idle) > mostIdle {
		c.entries[c.idle[0]].object.Release()
		delete(c.entries, c.idle[0])
		c.idle = slices.Delete(c.idle, 0, 1)
	}
}

func (c *compiled) release() {
	for _, entry := range c.entries {
		entry.object.Release()
	}
}
