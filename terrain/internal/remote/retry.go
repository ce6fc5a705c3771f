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
	tries       = 5
	firstPause  = 40 * time.Millisecond // it doubles with each try
	longestWait = time.Minute           // that one request spends in all on a server's Retry-After
)

// final is a failure that another try would not mend.
type final struct{ error }

// busy is a failure for which the server has said when to try again.
type busy struct{ error }

var errSilent = errors.New("the server timed out")

// requestWithRetries is [File.request], tried again until it succeeds or there is no hope.
func (f *File) requestWithRetries(ctx context.Context, offset, length int64) ([]byte, error) {
	failures, silences, waited := 0, 0, time.Duration(0)
	for {
		if err := f.awaitServer(ctx, &waited); err != nil {
			return nil, err
		}
		data, err := f.request(ctx, offset, length)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil || errors.As(err, new(final)):
			return data, err
		case errors.As(err, new(busy)):
			continue
		case errors.Is(err, errSilent):
			silences++
		}
		if failures++; failures == tries || silences == 2 {
			return nil, fmt.Errorf("%w (%d tries)", err, failures)
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstPause << (failures - 1)):
		}
	}
}

// holdOff is a server's wish to be left alone, which binds every reader of the file.
type holdOff struct {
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

// noteRefusal takes the failure of a response that is worth another try, and marks it as busy if the server says when.
func (f *File) noteRefusal(header func(string) string, err error) error {
	delay := retryAfter(header)
	if delay == 0 {
		return err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if until := time.Now().Add(delay); until.After(f.holdOff.until) {
		f.holdOff = holdOff{until, err}
	}
	return busy{err}
}

// awaitServer waits for as long as the server has asked, and adds that to the time waited. It fails at once if that would be too long.
func (f *File) awaitServer(ctx context.Context, waited *time.Duration) error {
	for {
		f.mutex.Lock()
		hold := f.holdOff // which another reader may extend meanwhile
		f.mutex.Unlock()
		left := time.Until(hold.until)
		if left <= 0 {
			return nil
		} else if left > longestWait {
			return fmt.Errorf("%w, and asks for a wait of %v, which is over a minute; try again then", hold.cause, left.Round(time.Second))
		} else if *waited += left; *waited > longestWait {
			return fmt.Errorf("%w, and its waits add up to over a minute; try again later", hold.cause)
		}
		if err := serverwait.Until(ctx, f.server, hold.until); err != nil {
			return err
		}
	}
}
