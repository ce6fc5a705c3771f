package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/scarp3d/scarp/internal/fetch/serverwait"
)

const (
	maxAttempts     = 5
	firstRetryDelay = 40 * time.Millisecond // it doubles with each try
	maxTotalWait    = time.Minute           // the total time that one request may wait for Retry-After
)

// permanentError is a failure that a retry would not fix.
type permanentError struct{ error }

// busyError is a failure whose response had a Retry-After header.
type busyError struct{ error }

var errTimeout = errors.New("the server timed out")

// requestWithRetries retries [File.request] with exponential backoff, until it succeeds, fails permanently, has failed maxAttempts
// times or has timed out twice. Responses with Retry-After count against maxTotalWait instead.
func (f *File) requestWithRetries(ctx context.Context, offset, length int64) ([]byte, error) {
	failures, timeouts, waited := 0, 0, time.Duration(0)
	for {
		if err := f.awaitServer(ctx, &waited); err != nil {
			return nil, err
		}
		data, err := f.request(ctx, offset, length)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil || errors.As(err, new(permanentError)):
			return data, err
		case errors.As(err, new(busyError)):
			continue
		case errors.Is(err, errTimeout):
			timeouts++
		}
		failures++
		if failures == maxAttempts || timeouts == 2 {
			return nil, fmt.Errorf("%w (%d tries)", err, failures)
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstRetryDelay << (failures - 1)):
		}
	}
}

// backoff is a pending Retry-After, which applies to every reader of the file.
type backoff struct {
	until time.Time
	cause error
}

// retryAfter returns the delay that a response asks for, if any (RFC 9110, section 10.2.3).
// A date is measured against the server's own clock, since ours may differ.
func retryAfter(header func(string) string) time.Duration {
	text := header("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	return max(parseDate(text).Sub(cmp.Or(parseDate(header("Date")), time.Now())), 0)
}

// recordRetryAfter handles a retryable response. If that has a Retry-After header, it extends the backoff and returns err as a
// busyError.
func (f *File) recordRetryAfter(header func(string) string, err error) error {
	delay := retryAfter(header)
	if delay == 0 {
		return err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if until := time.Now().Add(delay); until.After(f.backoff.until) {
		f.backoff = backoff{until, err}
	}
	return busyError{err}
}

// awaitServer waits until the backoff ends, and adds the time to waited. It fails at once if the total would exceed maxTotalWait.
func (f *File) awaitServer(ctx context.Context, waited *time.Duration) error {
	for {
		f.mutex.Lock()
		pending := f.backoff // which another reader may extend meanwhile
		f.mutex.Unlock()
		left := time.Until(pending.until)
		if left <= 0 {
			return nil
		}
		if left > maxTotalWait {
			return fmt.Errorf("%w, and asks for a wait of %v, which is over a minute; try again then", pending.cause, left.Round(time.Second))
		}
		*waited += left
		if *waited > maxTotalWait {
			return fmt.Errorf("%w, and its waits add up to over a minute; try again later", pending.cause)
		}
		if err := serverwait.Until(ctx, f.server, pending.until); err != nil {
			return err
		}
	}
}
