package atomicfile

import (
	"errors"
	"sync"
)

var (
	lock      sync.Mutex // of the next two, and of what a batch has put on the disk
	pending   = map[*Batch]bool{}
	abandoned bool

	held sync.Mutex
)

var errAbandoned = errors.New("the program is ending")

func unlessAbandoned(step func() error) error {
	lock.Lock()
	defer lock.Unlock()
	if abandoned {
		return errAbandoned
	}
	return step()
}

// Abandon discards the unfinished batches of all goroutines, and fails any later one. The program can then
// exit without waiting for work that cannot be stopped. A batch whose files are taking their places finishes first.
func Abandon() {
	held.Lock()
	defer held.Unlock()
	lock.Lock()
	defer lock.Unlock()
	abandoned = true
	for b := range pending {
		b.discard()
	}
}

// Hold makes [Abandon] wait for work that keeps temporary files of its own, and that has been told to stop.
func Hold(work func() error) error {
	held.Lock()
	defer held.Unlock()
	return work()
}
