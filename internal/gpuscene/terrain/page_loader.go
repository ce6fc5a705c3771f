package gputerrain

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/scarp3d/scarp/internal/heightfield"
)

// loader tracks the pages that are being read and measured in the background.
// Its channel has capacity for every load, so their goroutines end even if nothing receives the results.
type loader struct {
	results  chan loadResult
	inFlight map[heightfield.PageKey]bool
	failures map[heightfield.PageKey]loadFailure
	pending  int  // pages that were missing or fading after the last step
	isFading bool // that step changed a fade
}

type loadResult struct {
	key  heightfield.PageKey
	page measuredPage
	err  error
}

type loadFailure struct {
	err     error
	backoff time.Duration // doubles with each failure
	retryAt time.Time
}

const minBackoff, maxBackoff = time.Second, 30 * time.Second

func newLoader() loader {
	return loader{
		results:  make(chan loadResult, heightfield.MaxConcurrentLoads),
		inFlight: map[heightfield.PageKey]bool{},
		failures: map[heightfield.PageKey]loadFailure{},
	}
}

// streamStep does one frame's share of streaming, and never waits.
func (c *pageCache) streamStep(view viewpoint, looksAhead bool) error {
	for range len(c.loader.results) {
		if err := c.receive(<-c.loader.results); err != nil {
			return err
		}
	}
	c.selectPages(view, looksAhead)
	// Few loads start in a frame: a browser has one thread, and draws nothing until their pages have been measured.
	c.startLoads(2 * runtime.GOMAXPROCS(0))
	if looksAhead && !c.loader.isFading && !c.lacksNeededPage() {
		c.loader.pending = 0
		return nil
	}
	c.loader.pending = c.advanceFades(1)
	c.loader.isFading = c.tableDirty
	return nil
}

// streamAll returns when exactly the pages that a view needs are visible, or when one of them cannot be read.
func (c *pageCache) streamAll(view viewpoint) error {
	for { // each round can select one more level
		clear(c.loader.failures)
		c.selectPages(view, false)
		c.loader.pending = c.advanceFades(fullyVisible)
		if c.loader.pending == 0 {
			return nil
		}
		for c.anySelectedMissing() {
			c.startLoads(heightfield.MaxConcurrentLoads)
			if err := cmp.Or(c.receive(<-c.loader.results), c.loadError()); err != nil {
				return err
			}
		}
	}
}

func (c *pageCache) lacksNeededPage() bool {
	return slices.ContainsFunc(c.selection.order[:c.selection.needed], func(key heightfield.PageKey) bool { return c.fadeOf(key) < fullyVisible })
}

func (c *pageCache) anySelectedMissing() bool {
	return slices.ContainsFunc(c.selection.order, func(key heightfield.PageKey) bool { return c.resident[key] == nil })
}

// startLoads starts loading up to maxCount of the selected pages that are missing and whose parents are resident.
func (c *pageCache) startLoads(maxCount int) {
	l, now := &c.loader, time.Now()
	for i, key := range c.selection.order {
		if maxCount == 0 || len(l.inFlight) == heightfield.MaxConcurrentLoads {
			return
		}
		if c.resident[key] != nil || l.inFlight[key] || now.Before(l.failures[key].retryAt) {
			continue
		}
		if i >= c.selection.needed && c.freeSlot() == nil { // no page would fade out to make room for it
			return
		}
		if parent := c.resident[key.Parent()]; parent != nil {
			l.inFlight[key] = true
			maxCount--
			go c.load(key, parent.page)
		}
	}
}

func (c *pageCache) load(key heightfield.PageKey, parent *heightfield.Page) {
	page, err := c.pager.Load(key, parent)
	result := loadResult{key: key, err: err}
	if err == nil {
		result.page = c.measure(page)
	}
	c.loader.results <- result
}

// receive uploads a page that has been loaded. If there is no free slot, or the page was edited while it loaded, it is dropped.
// The pager still has it then, so loading it again is quick.
func (c *pageCache) receive(r loadResult) error {
	l := &c.loader
	delete(l.inFlight, r.key)
	if r.err != nil {
		backoff := min(max(2*l.failures[r.key].backoff, minBackoff), maxBackoff)
		l.failures[r.key] = loadFailure{r.err, backoff, time.Now().Add(backoff)}
		return nil
	}
	delete(l.failures, r.key)
	if s := c.freeSlot(); s != nil && c.pager.Cached(r.key) == r.page.Page {
		return c.upload(s, r.page)
	}
	return nil
}

// loadError returns the error of the needed page with the highest priority that has one.
func (c *pageCache) loadError() error {
	if len(c.loader.failures) > 0 {
		for _, key := range c.selection.order[:c.selection.needed] {
			if err := c.loader.failures[key].err; err != nil {
				return err
			}
		}
	}
	return nil
}
