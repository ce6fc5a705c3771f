package gpu

import "slices"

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

// createCached is [create] for an object that its key fully describes.
func createCached[T releaser](s *Scope, label, key string, construct func() (T, error)) (object T, ok bool) {
	if s.err != nil {
		return object, false
	}
	c := &s.device.cache
	entry := c.entries[key]
	if entry == nil {
		object, ok = createUnowned(s, label, construct)
		if !ok {
			return object, false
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
	return entry.object.(T), true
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
