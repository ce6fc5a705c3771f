package terrain

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/scarp3d/scarp/tess"
)

// Stream chooses the pages of a paged terrain for a view, which is measured from the eye of the last [source.Update].
// It starts reading those that are missing, uploads a few that have come, and fades them in over the following calls.
// Until then the coarser level is drawn. A page that cannot be read is tried again now and then: see [source.Loading].
//
// With `wait` it returns when all are shown, or with the error of the first that cannot be read.
func (s *source) Stream(view tess.View, settings tess.Settings, culling tess.Culling, wait bool) error {
	c := s.cache
	if c == nil {
		return nil
	}
	stream := c.step
	if wait {
		stream = c.wait
	}
	err := stream(viewpointOf(s.eye, view, settings, culling))
	return cmp.Or(err, c.flush(), s.writeRoot())
}

// Loading returns how many pages the last [source.Stream] left on their way in or out,
// and why one of them could not be read, if it could not.
func (s *source) Loading() (pages int, err error) {
	if s.cache == nil {
		return 0, nil
	}
	return s.cache.loading.waiting, s.cache.failure()
}

// loading is the pages that are being read. Its goroutines need nobody to wait for them.
type loading struct {
	arrivals chan measured
	started  map[pageKey]bool
	failed   map[pageKey]failure
	waiting  int
}

type failure struct {
	err   error
	pause time.Duration
	until time.Time
}

const firstPause, longestPause = time.Second, 30 * time.Second

func newLoading() loading {
	return loading{arrivals: make(chan measured, readers), started: map[pageKey]bool{}, failed: map[pageKey]failure{}}
}

// step does a frame's share of the work.
func (c *cache) step(view viewpoint) error {
	for range len(c.loading.arrivals) {
		if err := c.receive(<-c.loading.arrivals); err != nil {
			return err
		}
	}
	c.choose(view)
	// A browser has one thread, and draws nothing until the pages that were started have been measured.
	c.request(2 * runtime.GOMAXPROCS(0))
	c.loading.waiting = c.fade(false)
	return nil
}

func (c *cache) wait(view viewpoint) error {
	for {
		clear(c.loading.failed)
		c.choose(view)
		if c.loading.waiting = c.fade(true); c.loading.waiting == 0 {
			return nil
		}
		for c.request(readers); c.expecting(); c.request(readers) {
			if err := cmp.Or(c.receive(<-c.loading.arrivals), c.failure()); err != nil {
				return err
			}
		}
	}
}

// expecting reports whether a page that is wanted has yet to arrive.
func (c *cache) expecting() bool {
	return slices.ContainsFunc(c.choice.order, func(key pageKey) bool { return c.resident[key] == nil })
}

// request starts up to so many of the pages that are wanted, each once its parent is here.
func (c *cache) request(most int) {
	l, now := &c.loading, time.Now()
	for _, key := range c.choice.order {
		if most == 0 || len(l.started) == readers {
			return
		}
		if c.resident[key] != nil || l.started[key] || now.Before(l.failed[key].until) {
			continue
		}
		if above := c.resident[key.parent()]; above != nil {
			l.started[key], most = true, most-1
			go func(parent *page) {
				if p, err := c.load(c.open, key, parent); err != nil {
					l.arrivals <- measured{key: key, err: err}
				} else {
					l.arrivals <- c.measured(p)
				}
			}(above.page)
		}
	}
}

// receive gives a page a slot. One that gets none stays with the pager, and is asked for again if it is wanted.
func (c *cache) receive(m measured) error {
	l := &c.loading
	delete(l.started, m.key)
	if m.err != nil {
		pause := min(max(2*l.failed[m.key].pause, firstPause), longestPause)
		l.failed[m.key] = failure{m.err, pause, time.Now().Add(pause)}
		return nil
	}
	delete(l.failed, m.key)
	if s := c.vacancy(); s != nil && c.kept(m.key) == m.page { // and not one that has been edited on its way
		return c.fill(s, m)
	}
	return nil
}

// failure returns the error of the most needed page that has one.
func (c *cache) failure() error {
	if len(c.loading.failed) > 0 {
		for _, key := range c.choice.order {
			if err := c.loading.failed[key].err; err != nil {
				return err
			}
		}
	}
	return nil
}
