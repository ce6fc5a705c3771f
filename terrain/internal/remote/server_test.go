//go:build !js

package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/scarp3d/scarp/internal/fetch/serverwait"
)

var content = func() []byte {
	data := make([]byte, 3*chunkBytes+17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

func serveContent(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// serve starts a server whose handler is told the number of each request, from 1.
func serve(t *testing.T, handle func(w http.ResponseWriter, r *http.Request, number int64)) string {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, requests.Add(1)) }))
	t.Cleanup(server.Close)
	return server.URL
}

// readAll opens and reads a URL. If that succeeds, it checks the bytes against content.
func readAll(t *testing.T, address string) error {
	t.Helper()
	f, err := Open(t.Context(), address, time.Minute)
	if err != nil {
		return err
	}
	got := make([]byte, f.Size)
	_, err = f.ReadAtContext(t.Context(), got, 0)
	if err == nil && !bytes.Equal(got, content) {
		t.Error("the bytes are not the file's")
	}
	return err
}

func TestAQueryWithASpaceIsSentWholeAndNotEchoed(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request, _ int64) {
		if r.URL.Query().Get("name") == "a b" {
			serveContent(w, r)
		} else if socket, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = fmt.Fprintf(socket, "HTTP/1.1 400 Cannot read %s\r\nContent-Length: 0\r\n\r\n", r.URL.RawQuery)
			_ = socket.Close()
		}
	})
	if err := readAll(t, address+"?name=a b"); err != nil {
		t.Error(err)
	}
	if err := readAll(t, address+"?token=secret"); err == nil || !strings.HasSuffix(err.Error(), "400 Bad Request") {
		t.Errorf("got %v", err)
	}
}

func TestValidators(t *testing.T) {
	const monday, alsoMonday, tuesday = "Mon, 05 Jan 2026 10:00:00 GMT", "Mon Jan  5 10:00:00 2026", "Tue, 06 Jan 2026 10:00:00 GMT"
	for name, c := range map[string]struct {
		tags, dates [2]string // of the first response, and of the rest
		changed     bool
	}{
		"none":                      {},
		"turns weak":                {tags: [2]string{`"a"`, `W/"a"`}},
		"mirrors' own tags":         {tags: [2]string{`"a"`, `"b"`}, dates: [2]string{monday, alsoMonday}},
		"a mirror without a tag":    {tags: [2]string{`"a"`, ""}, dates: [2]string{monday, monday}},
		"mirrors' own dates":        {tags: [2]string{`"a"`, `"a"`}, dates: [2]string{monday, tuesday}},
		"a new tag, and no date":    {tags: [2]string{`"a"`, `"b"`}, changed: true},
		"a new tag and date":        {tags: [2]string{`"a"`, `"b"`}, dates: [2]string{monday, tuesday}, changed: true},
		"a new date, and no tag":    {dates: [2]string{monday, tuesday}, changed: true},
		"a new date and a weak tag": {tags: [2]string{`W/"a"`, `W/"a"`}, dates: [2]string{monday, tuesday}, changed: true},
	} {
		err := readAll(t, serve(t, func(w http.ResponseWriter, r *http.Request, n int64) {
			w.Header().Set("ETag", c.tags[min(n-1, 1)])
			w.Header().Set("Last-Modified", c.dates[min(n-1, 1)])
			serveContent(w, r)
		}))
		if errors.Is(err, errChanged) != c.changed || err != nil && !c.changed {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAFileThatChangesSize(t *testing.T) {
	for _, size := range []int{10, len(content) - 1} {
		err := readAll(t, serve(t, func(w http.ResponseWriter, r *http.Request, n int64) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader([][]byte{content, content[:size]}[min(n-1, 1)]))
		}))
		if !errors.Is(err, errChanged) {
			t.Errorf("cut to %d bytes: got %v", size, err)
		}
	}
}

func TestShortParts(t *testing.T) {
	for _, changesAt := range []int64{2, 1000} {
		err := readAll(t, serve(t, func(w http.ResponseWriter, r *http.Request, n int64) {
			var first, last int
			_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-%d", &first, &last)
			r.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", first, min(last, first+9999)))
			w.Header().Set("ETag", fmt.Sprintf(`"%t"`, n >= changesAt))
			serveContent(w, r)
		}))
		if (changesAt == 2) != errors.Is(err, errChanged) || changesAt > 2 && err != nil {
			t.Errorf("with a change at request %d: got %v", changesAt, err)
		}
	}
}

func TestRedirects(t *testing.T) {
	mirror := serve(t, func(w http.ResponseWriter, r *http.Request, _ int64) {
		if told := fmt.Sprint(r.URL, r.Header); r.Referer() != "" || strings.Contains(told, "secret") || r.Header.Get("Authorization") != "" {
			t.Errorf("the mirror was told %s", told)
		}
		serveContent(w, r)
	})
	origin := serve(t, func(w http.ResponseWriter, r *http.Request, _ int64) {
		target := map[string]string{"/loop": "/loop?token=secret", "/broken": "/%zz?token=secret", "/ftp": "ftp://127.0.0.1/?token=secret"}[r.URL.Path]
		if _, err := r.Cookie("session"); target == "" && err != nil {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "1"})
			target = r.URL.String()
		} else if target == "" {
			target = mirror
		}
		w.Header().Set("Location", target)
		w.WriteHeader(http.StatusFound)
	})
	origin = strings.Replace(origin, "//", "//me:secret@", 1)
	if err := readAll(t, origin+"/dem.tif?token=secret"); err != nil {
		t.Error(err)
	}
	for _, path := range []string{"/loop", "/broken", "/ftp", "/%zz"} {
		if err := readAll(t, origin+path+"?token=secret"); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

// busyFile returns a file whose server refuses its first requests. It has no socket, so that it can run on a fake clock.
func busyFile(refusals int64, code int, header map[string]string) (f *File, requests *atomic.Int64) {
	requests = new(atomic.Int64)
	return &File{Size: int64(len(content)), server: "mirror", timeout: time.Second, get: func(ctx context.Context, byteRange string) (response, error) {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
		r.Header.Set("Range", byteRange)
		if requests.Add(1) > refusals {
			serveContent(w, r)
		} else {
			for name, value := range header {
				w.Header().Set(name, value)
			}
			w.WriteHeader(code)
		}
		result := w.Result()
		return response{result.StatusCode, result.Status, result.Header.Get, result.ContentLength, result.Body}, nil
	}}, requests
}

func TestRetryAfter(t *testing.T) {
	for _, c := range []struct {
		refusals    int64
		code        int
		after, date string
		takes       time.Duration
		cause       string
	}{
		{1, 429, "60", "", time.Minute, ""},
		{8, 503, "2", "", 16 * time.Second, ""},
		{1, 503, "Sat, 01 Jan 2000 00:00:07 GMT", "", 7 * time.Second, ""}, // the fake clock starts on that day
		{1, 429, "Monday, 05-Jan-26 10:00:09 GMT", "Mon, 05 Jan 2026 10:00:00 GMT", 9 * time.Second, ""},
		{1, 503, "soon", "", firstRetryDelay, ""},
		{9, 503, "0", "", 15 * firstRetryDelay, "5 tries"},
		{1, 429, "3600", "", 0, "429 Too Many Requests, and asks for a wait of 1h0m0s"},
		{1, 429, "99999999999999999999", "", 0, "over a minute"},
		{9, 503, "25", "", 50 * time.Second, "add up to over a minute"},
	} {
		synctest.Test(t, func(t *testing.T) {
			f, _ := busyFile(c.refusals, c.code, map[string]string{"Retry-After": c.after, "Date": c.date})
			start := time.Now()
			_, err := f.ReadAtContext(t.Context(), make([]byte, 1), 0)
			if took := time.Since(start); took != c.takes || (err == nil) != (c.cause == "") || !strings.Contains(fmt.Sprint(err), c.cause) {
				t.Errorf("%+v: after %v, got %v", c, took, err)
			}
		})
	}
}

func TestAWaitIsShownSharedAndCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mutex sync.Mutex
		var shown []string
		defer serverwait.Watch(func() {
			mutex.Lock()
			defer mutex.Unlock()
			shown = slices.Compact(append(shown, serverwait.Status()))
		})()
		f, requests := busyFile(1, 429, map[string]string{"Retry-After": "30"})
		ctx, cancel := context.WithTimeout(t.Context(), 1500*time.Millisecond)
		defer cancel()
		var readers sync.WaitGroup
		for i := range int64(3) {
			readers.Go(func() {
				if _, err := f.ReadAtContext(ctx, make([]byte, 1), i*chunkBytes); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			})
			synctest.Wait()
		}
		readers.Wait()
		if want := []string{"mirror is busy; trying again in 30 s", "mirror is busy; trying again in 29 s", ""}; !slices.Equal(shown, want) || requests.Load() != 1 {
			t.Errorf("after %d requests, the user saw %q", requests.Load(), shown)
		}
	})
}
