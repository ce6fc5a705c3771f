// Package serverwait lets a program show that it is waiting for a busy server. Readers wait on any goroutine, and long after a
// file was opened, so the waits are recorded in one process-wide list. Readers call [Until]; a user interface calls [Watch] and
// [Status].
package serverwait

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

type wait struct {
	server string
	until  time.Time
}

var (
	mutex    sync.Mutex
	waits    = map[*wait]bool{}
	watchers = map[*func()]bool{}
)

// Until blocks until a time that a server has requested, or until the context is cancelled.
func Until(ctx context.Context, server string, until time.Time) error {
	w := &wait{server, until}
	defer change(func() { delete(waits, w) })
	for left := time.Until(until); left > 0; left = time.Until(until) {
		change(func() { waits[w] = true })
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After((left-1)%time.Second + 1): // when the displayed number of seconds changes
		}
	}
	return nil
}

// change edits the list of waits and tells the watchers.
func change(edit func()) {
	mutex.Lock()
	edit()
	callbacks := slices.Collect(maps.Keys(watchers))
	mutex.Unlock()
	for _, f := range callbacks {
		(*f)()
	}
}

// Status describes the longest wait for a user, and is empty if there is none.
func Status() string {
	mutex.Lock()
	defer mutex.Unlock()
	var longest wait
	for w := range waits {
		if w.until.After(longest.until) {
			longest = *w
		}
	}
	left := time.Until(longest.until)
	if left <= 0 {
		return ""
	}
	return fmt.Sprintf("%s is busy; trying again in %.0f s", longest.server, math.Ceil(left.Seconds()))
}

// Watch arranges for changed to be called, from any goroutine, whenever [Status] may have changed.
func Watch(changed func()) (stop func()) {
	mutex.Lock()
	defer mutex.Unlock()
	watchers[&changed] = true
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		delete(watchers, &changed)
	}
}
