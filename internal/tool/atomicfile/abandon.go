package atomicfile

import (
	"errors"
	"sync"
)

var (
	batchMutex sync.Mutex          // guards pending, abandoned, and each batch's files on the disk
	pending    = map[*Batch]bool{} // batches that are neither committed nor discarded
	abandoned  bool

	holdMutex sync.Mutex // locked while [Hold] runs
)

var errAbandoned = errors.New("the program is ending")

// unlessAbandoned runs a step under batchMutex, or fails if [Abandon] has been called.
func unlessAbandoned(step func() error) error {
	batchMutex.Lock()
	defer batchMutex.Unlock()
	if abandoned {
		return errAbandoned
	}
	return step()
}

// Abandon discards the unfinished batches of all goroutines, and makes any later batch fail. The program can then
// exit without waiting for work that cannot be cancelled. A batch that is being committed finishes first.
func Abandon() {
	holdMutex.Lock()
	defer holdMutex.Unlock()
	batchMutex.Lock()
	defer batchMutex.Unlock()
	abandoned = true
	for b := range pending {
		b.discard()
	}
}

// Hold runs work, and makes [Abandon] wait until it returns. It is for work that removes its own temporary files,
// and that returns promptly when its context is cancelled.
func Hold(work func() error) error {
	holdMutex.Lock()
	defer holdMutex.Unlock()
	return work()
}
