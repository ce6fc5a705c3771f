package raster

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

// Cache keeps the values that were used last, up to a total cost. Those who want the same value at once share one load.
type Cache[K comparable, V any] struct {
	Budget int

	lock    sync.Mutex
	entries map[K]*entry[K, V]
	recent  list.List // of the loaded entries, the latest first
	spent   int
}

type entry[K comparable, V any] struct {
	key    K
	value  V
	cost   int
	err    error
	loaded chan struct{}
	place  *list.Element
}

// Get returns a key's value, loading it if need be. Failures are not kept.
func (c *Cache[K, V]) Get(ctx context.Context, key K, load func() (value V, cost int, err error)) (V, error) {
	c.lock.Lock()
	e, known := c.entries[key]
	if !known {
		e = &entry[K, V]{key: key, loaded: make(chan struct{})}
		if c.entries == nil {
			c.entries = map[K]*entry[K, V]{}
		}
		c.entries[key] = e
	} else if e.place != nil {
		c.recent.MoveToFront(e.place)
	}
	c.lock.Unlock()

	if !known {
		e.value, e.cost, e.err = load()
		c.keep(e)
		return e.value, e.err
	}
	select {
	case <-ctx.Done():
		return *new(V), ctx.Err()
	case <-e.loaded:
	}
	if errors.Is(e.err, context.Canceled) { // another's change of mind
		return c.Get(ctx, key, load)
	}
	return e.value, e.err
}

func (c *Cache[K, V]) keep(e *entry[K, V]) {
	c.lock.Lock()
	defer c.lock.Unlock()
	defer close(e.loaded)
	if e.err != nil {
		delete(c.entries, e.key)
		return
	}
	e.place = c.recent.PushFront(e)
	for c.spent += e.cost; c.spent > c.Budget && c.recent.Len() > 1; {
		oldest := c.recent.Remove(c.recent.Back()).(*entry[K, V])
		c.spent -= oldest.cost
		delete(c.entries, oldest.key)
	}
}
