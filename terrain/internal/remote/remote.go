// Package remote reads a file on a web server by HTTP range requests. A [File] caches small reads, retries failures (retry.go) and
// detects a file that changes between requests (version.go). Each platform supplies its own getter.
package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/scarp3d/scarp/terrain/internal/raster"
)

const (
	chunkBytes      = 64 << 10 // small reads, such as of a header, are rounded up to this and cached
	chunkCacheBytes = 8 << 20
	maxWholeBytes   = 64 << 20 // the largest file that is downloaded from a server that ignores ranges
)

// File is a file on a server. It is safe for concurrent use.
type File struct {
	Size int64
	Path string // of its URL
	// Whole is all of the file, if the server ignores ranges.
	Whole []byte

	get     getter
	server  string // its host, for messages
	timeout time.Duration
	chunks  raster.Cache[int64, []byte]

	mutex   sync.Mutex // guards the rest
	version version
	backoff backoff
}

// Open requests the start of a file. A request fails if the server sends nothing for as long as timeout. Errors never contain the
// URL.
func Open(ctx context.Context, address string, timeout time.Duration) (*File, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("it is not a valid URL") // the cause may quote a password
	} else if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, fmt.Errorf("only http and https URLs can be read, not %s", parsed.Scheme)
	}
	f := &File{Size: -1, Path: parsed.Path, get: newGetter(address), server: parsed.Host, timeout: timeout}
	f.chunks.Budget = chunkCacheBytes
	_, err = f.chunk(ctx, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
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
		case want > chunkBytes/4 && at >= chunkBytes: // large reads bypass the cache
			data, err = f.fetch(ctx, at, int64(want-n))
		default:
			data, err = f.chunk(ctx, at/chunkBytes)
			if err == nil {
				data = data[at%chunkBytes:]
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
		data, err := f.fetch(ctx, index*chunkBytes, chunkBytes)
		return data, len(data), err
	})
}

// fetch returns a range, which is short only at the end of the file. A server may send less than was requested (RFC 9110, section
// 15.3.7), in which case fetch requests the rest.
func (f *File) fetch(ctx context.Context, offset, length int64) ([]byte, error) {
	data, err := f.requestWithRetries(ctx, offset, length)
	for err == nil && f.Whole == nil && int64(len(data)) < min(length, f.Size-offset) {
		var more []byte
		more, err = f.requestWithRetries(ctx, offset+int64(len(data)), length-int64(len(data)))
		data = append(data, more...)
	}
	return data, err
}

// request makes one attempt at a range, and returns at least its first byte. If the server sends the whole file instead, it stores
// that in f.Whole and returns nothing.
func (f *File) request(ctx context.Context, offset, length int64) (data []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(f.timeout, func() { cancel(errTimeout) })
	defer timer.Stop()
	defer func() {
		if err != nil && context.Cause(ctx) == errTimeout {
			err = fmt.Errorf("%w after %v", errTimeout, f.timeout)
		}
	}()

	response, err := f.get(ctx, fmt.Sprintf("bytes=%d-%d", offset, offset+length-1))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.body.Close() }()
	body := timeoutReader{response.body, timer, f.timeout}
	const ok, partialContent, requestTimeout, rangeNotSatisfiable, tooManyRequests = 200, 206, 408, 416, 429
	switch code := response.code; {
	case code == partialContent:
		return f.readPart(response.header, body, offset, length)
	case code == ok && f.Size < 0:
		return nil, f.readWhole(response.length, body)
	case code == ok:
		return nil, errors.New("the server has stopped honouring range requests")
	case code == rangeNotSatisfiable && f.Size >= 0:
		return nil, errChanged
	case code >= 500 || code == tooManyRequests || code == requestTimeout:
		return nil, f.recordRetryAfter(response.header, fmt.Errorf("the server answers %s", response.status))
	}
	return nil, permanentError{fmt.Errorf("the server answers %s", response.status)}
}

// getter requests a range of one file. byteRange is the value of the Range header.
type getter func(ctx context.Context, byteRange string) (response, error)

// response is the part of an HTTP response that both platforms provide.
type response struct {
	code   int
	status string // the code, and its standard reason phrase if known
	header func(name string) string
	length int64 // the Content-Length; 0 or -1 if unknown
	body   io.ReadCloser
}

// readPart validates a 206 response against the request and the file's version, and returns its bytes.
func (f *File) readPart(header func(string) string, body io.Reader, offset, length int64) ([]byte, error) {
	var first, last, size int64
	_, err := fmt.Sscanf(strings.ToLower(header("Content-Range")), "bytes %d-%d/%d", &first, &last, &size)
	if err != nil || first != offset || last < first || size <= offset {
		return nil, permanentError{fmt.Errorf("the server answers a request from byte %d with the Content-Range %q; to a browser it must expose that header",
			offset, header("Content-Range"))}
	}
	if f.Size >= 0 && size != f.Size {
		return nil, errChanged
	}
	if err := f.checkVersion(versionOf(header)); err != nil {
		return nil, err
	}
	data := make([]byte, min(length, min(last, size-1)+1-offset))
	if _, err := io.ReadFull(body, data); err != nil {
		return nil, fmt.Errorf("the server broke off: %w", err)
	}
	if f.Size < 0 {
		f.Size = size
	}
	return data, nil
}

func (f *File) readWhole(length int64, body io.Reader) (err error) {
	var data []byte
	if length <= maxWholeBytes {
		data, err = io.ReadAll(io.LimitReader(body, maxWholeBytes+1))
		if err != nil {
			return fmt.Errorf("the server broke off: %w", err)
		}
	}
	if max(length, int64(len(data))) > maxWholeBytes {
		return permanentError{fmt.Errorf("the server ignores range requests, and the file is over %d MB; download it, or serve it with ranges", maxWholeBytes>>20)}
	}
	f.Whole, f.Size = data, int64(len(data))
	return nil
}

// timeoutReader restarts a timer on each read, so that the timer fires only when data stops arriving.
type timeoutReader struct {
	io.Reader
	timer   *time.Timer
	timeout time.Duration
}

func (w timeoutReader) Read(p []byte) (int, error) {
	w.timer.Reset(w.timeout)
	return w.Reader.Read(p)
}
