package gpu

import (
	"fmt"
	"slices"
)

// maxIdle is how many shaders and pipelines a device keeps while no scope uses them. It is enough for a dozen scenes.
const maxIdle = 256

// compileCache holds a device's shaders and pipelines, keyed by everything that they were made from.
// Scopes share them by reference counting, so returning to an earlier scene or setting compiles nothing.
type compileCache struct {
	entries map[string]*cacheEntry
	idle    []string // the keys of entries with no references, least recently used first
}

type cacheEntry struct {
	object     releaser
	references int
}

// cached returns the object with a key, and holds a reference to it until the scope is released.
// On a miss it calls construct. If that fails, so does the scope, and the result is nil.
func (s *Scope) cached(label, key string, construct func() (releaser, error)) releaser {
	c := &s.device.cache
	entry := c.entries[key]
	if entry == nil {
		object, err := construct()
		if err != nil {
			s.Fail(fmt.Errorf("%s: %w", label, err))
			return nil
		}
		if c.entries == nil {
			c.entries = map[string]*cacheEntry{}
		}
		entry = &cacheEntry{object: object}
		c.entries[key] = entry
	}
	entry.references++
	c.idle = slices.DeleteFunc(c.idle, func(idle string) bool { return idle == key })
	s.releases = append(s.releases, func() {
		entry.references--
		if entry.references == 0 && c.entries[key] == entry { // the entry is gone if the device was closed first
			c.markIdle(key)
		}
	})
	return entry.object
}

// markIdle adds an entry to the idle list, and evicts the least recently used one if the list is full.
func (c *compileCache) markIdle(key string) {
	c.idle = append(c.idle, key)
	if len(c.idle) > maxIdle {
		c.entries[c.idle[0]].object.Release()
		delete(c.entries, c.idle[0])
		c.idle = slices.Delete(c.idle, 0, 1)
	}
}

func (c *compileCache) release() {
	for _, entry := range c.entries {
		entry.object.Release()
	}
}
