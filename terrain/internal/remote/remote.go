// Package remote reads a file on a web server by range requests.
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
	chunk     = 64 << 10 // small reads, such as of a header, are rounded up to this and kept
	mostWhole = 64 << 20 // that is downloaded from a server that ignores ranges
)

// File is a file on a server. It is safe for concurrent use.
type File struct {
	Size int64
	Path string // of its URL
	// Whole is all of the file, if the server ignores ranges.
	Whole []byte

	get      getter
	server   string // its host, for messages
	patience time.Duration
	chunks   raster.Cache[int64, []byte]

	mutex   sync.Mutex // guards the rest
	version version
	holdOff holdOff
}

// Open asks for the start of a file. A request fails when the server has been silent for as long as patience.
// No error holds the address.
func Open(ctx context.Context, address string, patience time.Duration) (*File, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("it is not a valid URL") // the cause may quote a password
	} else if parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, fmt.Errorf("only http and https URLs can be read, not %s", parsed.Scheme)
	}
	f := &File{Size: -1, Path: parsed.Path, get: newGetter(address), server: parsed.Host, patience: patience}
	f.chunks.Budget = 8 << 20
	if _, err = f.chunk(ctx, 0); err != nil {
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

// fetch returns a range, cut short only by the end of the file. A server may send less than it is asked for
// (RFC 9110, section 15.3.7), and is then asked for the rest.
func (f *File) fetch(ctx context.Context, offset, length int64) ([]byte, error) {
	data, err := f.requestWithRetries(ctx, offset, length)
	for err == nil && f.Whole == nil && int64(len(data)) < min(length, f.Size-offset) {
		var more []byte
		more, err = f.requestWithRetries(ctx, offset+int64(len(data)), length-int64(len(data)))
		data = append(data, more...)
	}
	return data, err
}

// request asks once for a range, and returns at least its first byte, unless the server sends the whole file.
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

	response, err := f.get(ctx, fmt.Sprintf("bytes=%d-%d", offset, offset+length-1))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.body.Close() }()
	body := watched{response.body, silence, f.patience}
	const ok, partialContent, requestTimeout, rangeNotSatisfiable, tooManyRequests = 200, 206, 408, 416, 429
	switch code := response.code; {
	case code == partialContent:
		return f.readPart(response.header, body, offset, length)
	case code == ok && f.Size < 0:
		return nil, f.keepWhole(response.length, body)
	case code == ok:
		return nil, errors.New("the server has stopped honouring range requests")
	case code == rangeNotSatisfiable && f.Size >= 0:
		return nil, errChanged
	case code >= 500 || code == tooManyRequests || code == requestTimeout:
		return nil, f.noteRefusal(response.header, fmt.Errorf("the server answers %s", response.status))
	}
	return nil, final{fmt.Errorf("the server answers %s", response.status)}
}

// getter requests a range of one file, given as the value of a Range header. Each platform has its own.
type getter func(ctx context.Context, span string) (response, error)

// response is a server's answer.
type response struct {
	code   int
	status string // the code, perhaps with its standard words
	header func(name string) string
	length int64 // of the body, or less if that is unknown
	body   io.ReadCloser
}

func (f *File) readPart(header func(string) string, body io.Reader, offset, length int64) ([]byte, error) {
	var first, last, size int64
	_, err := fmt.Sscanf(strings.ToLower(header("Content-Range")), "bytes %d-%d/%d", &first, &last, &size)
	if err != nil || first != offset || last < first || size <= offset {
		return nil, final{fmt.Errorf("the server answers a request from byte %d with the Content-Range %q; to a browser it must expose that header",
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
