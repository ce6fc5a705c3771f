// Package remote reads a file on a web server by range requests.
package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

const (
	chunk      = 64 << 10 // small reads, such as of a header, are rounded up to this and kept
	mostWhole  = 64 << 20 // that is downloaded from a server that ignores ranges
	tries      = 5
	firstPause = 40 * time.Millisecond // it doubles with each try
)

// File is a file on a server. It is safe for concurrent use.
type File struct {
	Size int64
	// Whole is all of the file, if the server ignores ranges.
	Whole []byte

	address  string
	patience time.Duration
	version  string
	chunks   raster.Cache[int64, []byte]
}

// final is a failure that another try would not mend.
type final struct{ error }

var errSilent = errors.New("the server timed out")

// Open asks for the start of a file. A request fails when the server has been silent for as long as patience.
func Open(ctx context.Context, address string, patience time.Duration) (*File, error) {
	f := &File{Size: -1, address: address, patience: patience}
	f.chunks.Budget = 8 << 20
	_, err := f.chunk(ctx, 0)
	return f, err
}

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	return f.ReadAtContext(context.Background(), p, offset)
}

// ReadAtContext is ReadAt that can be cancelled.
func (f *File) ReadAtContext(ctx context.Context, p []byte, offset int64) (n int, err error) {
	if offset < 0 || offset >= f.Size {
		return 0, io.EOF
	}
	for want := int(min(int64(len(p)), f.Size-offset)); n < want; {
		var data []byte
		switch at := offset + int64(n); {
		case f.Whole != nil:
			data = f.Whole[at:]
		case want > chunk/4 && at >= chunk:
			data, err = f.fetch(ctx, at, int64(want-n))
		default:
			if data, err = f.chunk(ctx, at/chunk); err == nil {
				data = data[at%chunk:]
			}
		}
		if err != nil {
			return n, err
		}
		n += copy(p[n:], data)
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (f *File) chunk(ctx context.Context, index int64) ([]byte, error) {
	return f.chunks.Get(ctx, index, func() ([]byte, int, error) {
		data, err := f.fetch(ctx, index*chunk, chunk)
		return data, len(data), err
	})
}

// fetch returns a range, cut short only by the end of the file.
func (f *File) fetch(ctx context.Context, offset, length int64) ([]byte, error) {
	silences := 0
	for try := 1; ; try++ {
		data, err := f.request(ctx, offset, length)
		if errors.Is(err, errSilent) {
			silences++
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil || errors.As(err, new(final)):
			return data, err
		case try == tries || silences == 2:
			return nil, fmt.Errorf("%w (%d tries)", err, try)
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstPause << (try - 1)):
		}
	}
}

func (f *File) request(ctx context.Context, offset, length int64) (data []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(f.patience, func() { cancel(errSilent) })
	defer silence.Stop()
	defer func() {
		if err != nil && context.Cause(ctx) == errSilent {
			err = fmt.Errorf("%w after %v", errSilent, f.patience)
		}
	}()

	response, err := get(ctx, f.address, fmt.Sprintf("bytes=%d-%d", offset, offset+length-1))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.body.Close() }()
	body := watched{response.body, silence, f.patience}
	const ok, partialContent, requestTimeout, tooManyRequests = 200, 206, 408, 429
	switch code := response.code; {
	case code == partialContent:
		return f.readPart(response.header, body, offset, length)
	case code == ok && f.Size < 0:
		return nil, f.keepWhole(response.length, body)
	case code == ok:
		return nil, errors.New("the server has stopped honouring range requests")
	case code >= 500 || code == tooManyRequests || code == requestTimeout:
		return nil, fmt.Errorf("the server answers %s", response.status)
	}
	return nil, final{fmt.Errorf("the server answers %s", response.status)}
}

// response is a server's answer to get, which each platform has in its own way.
type response struct {
	code   int
	status string // the code with its words
	header func(name string) string
	length int64 // of the body, or less if that is unknown
	body   io.ReadCloser
}

func (f *File) readPart(header func(string) string, body io.Reader, offset, length int64) ([]byte, error) {
	span, total, _ := strings.Cut(header("Content-Range"), "/")
	size, err := strconv.ParseInt(total, 10, 64)
	if err != nil || size <= offset || !strings.HasPrefix(span, fmt.Sprintf("bytes %d-", offset)) {
		return nil, final{fmt.Errorf("the server answers a request from byte %d with the Content-Range %q; to a browser it must expose that header",
			offset, header("Content-Range"))}
	}
	version := header("ETag")
	if f.Size >= 0 && (size != f.Size || version != f.version) {
		return nil, final{errors.New("the file has changed on the server")}
	}
	data := make([]byte, min(length, size-offset))
	if _, err := io.ReadFull(body, data); err != nil {
		return nil, fmt.Errorf("the server broke off: %w", err)
	}
	if f.Size < 0 {
		f.Size, f.version = size, version
	}
	return data, nil
}

func (f *File) keepWhole(length int64, body io.Reader) (err error) {
	var data []byte
	if length <= mostWhole {
		if data, err = io.ReadAll(io.LimitReader(body, mostWhole+1)); err != nil {
			return fmt.Errorf("the server broke off: %w", err)
		}
	}
	if max(length, int64(len(data))) > mostWhole {
		return final{fmt.Errorf("the server ignores range requests, and the file is over %d MB; download it, or serve it with ranges", mostWhole>>20)}
	}
	f.Whole, f.Size = data, int64(len(data))
	return nil
}

// watched puts off a timer for as long as data keeps coming.
type watched struct {
	io.Reader
	timer    *time.Timer
	patience time.Duration
}

func (w watched) Read(p []byte) (int, error) {
	w.timer.Reset(w.patience)
	return w.Reader.Read(p)
}
