package raster

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

// Cache is a least-recently-used cache with a total cost of at most Budget. It is safe for concurrent use, and concurrent requests
// for one key share one load.
type Cache[K comparable, V any] struct {
	Budget int

	lock      sync.Mutex
	entries   map[K]*entry[K, V]
	recent    list.List // the loaded entries, most recently used first
	totalCost int
}

type entry[K comparable, V any] struct {
	key     K
	value   V
	cost    int
	err     error
	loaded  chan struct{}
	element *list.Element
}

// Get returns a key's value, calling load if it is not cached. Errors are not cached.
func (c *Cache[K, V]) Get(ctx context.Context, key K, load func() (value V, cost int, err error)) (V, error) {
	c.lock.Lock()
	e, known := c.entries[key]
	if !known {
		e = &entry[K, V]{key: key, loaded: make(chan struct{})}
		if c.entries == nil {
			c.entries = map[K]*entry[K, V]{}
		}
		c.entries[key] = e
	} else if e.element != nil {
		c.recent.MoveToFront(e.element)
	}
	c.lock.Unlock()

	if !known {
		e.value, e.cost, e.err = load()
		c.finishLoad(e)
		return e.value, e.err
	}
	select {
	case <-ctx.Done():
		return *new(V), ctx.Err()
	case <-e.loaded:
	}
	if errors.Is(e.err, context.Canceled) { // the caller that started the load was cancelled, but this one was not
		return c.Get(ctx, key, load)
	}
	return e.value, e.err
}

// finishLoad publishes a loaded entry and evicts old ones. The newest entry stays even if it alone is over budget.
func (c *Cache[K, V]) finishLoad(e *entry[K, V]) {
	c.lock.Lock()
	defer c.lock.Unlock()
	defer close(e.loaded)
	if e.err != nil {
		delete(c.entries, e.key)
		return
	}
	e.element = c.recent.PushFront(e)
	for c.totalCost += e.cost; c.totalCost > c.Budget && c.recent.Len() > 1; {
		oldest := c.recent.Remove(c.recent.Back()).(*entry[K, V])
		c.totalCost -= oldest.cost
		delete(c.entries, oldest.key)
	}
}
