package remote

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"syscall/js"
)

// newGetter leaves redirects and cookies to the browser.
func newGetter(address string) getter {
	return func(ctx context.Context, byteRange string) (response, error) { return get(ctx, address, byteRange) }
}

// get calls the browser's fetch directly, because package net/http would add a megabyte to the WebAssembly download.
func get(ctx context.Context, address, byteRange string) (response, error) {
	controller := js.Global().Get("AbortController").New()
	context.AfterFunc(ctx, func() { controller.Call("abort") })
	r, err := await(js.Global().Call("fetch", address, map[string]any{
		"headers": map[string]any{"Range": byteRange}, "signal": controller.Get("signal"), "referrerPolicy": "no-referrer",
	}))
	if err != nil {
		return response{}, errors.New("the request failed; the server may be away, or not allow this page to read from it")
	}
	header := func(name string) string {
		if value := r.Get("headers").Call("get", name); value.Truthy() {
			return value.String()
		}
		return ""
	}
	code, body := r.Get("status").Int(), io.Reader(strings.NewReader(""))
	if r.Get("body").Truthy() {
		body = &stream{reader: r.Get("body").Call("getReader")}
	}
	length, _ := strconv.ParseInt(header("Content-Length"), 10, 64)
	// Closing the body is a no-op, because cancelling the context aborts the request.
	return response{code, strconv.Itoa(code), header, length, io.NopCloser(body)}, nil
}

// stream reads a ReadableStream.
type stream struct {
	reader js.Value
	left   []byte
}

func (s *stream) Read(p []byte) (int, error) {
	if len(s.left) == 0 {
		part, err := await(s.reader.Call("read"))
		if err != nil {
			return 0, err
		} else if part.Get("done").Bool() {
			return 0, io.EOF
		}
		s.left = make([]byte, part.Get("value").Length())
		js.CopyBytesToGo(s.left, part.Get("value"))
	}
	n := copy(p, s.left)
	s.left = s.left[n:]
	return n, nil
}

// await blocks until a JavaScript promise settles.
func await(promise js.Value) (js.Value, error) {
	settled := make(chan js.Value, 1)
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer f.Release()
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", f)
	outcome := <-settled
	if reason := outcome.Get("reason"); reason.Truthy() {
		return js.Value{}, errors.New(reason.Get("message").String())
	}
	return outcome.Get("value"), nil
}
