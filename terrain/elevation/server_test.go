package elevation

import (
	"bytes"
	"context"
	"errors"
	"image"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
	"github.com/scarp3d/scarp/terrain/internal/format/geotiff"
	"github.com/scarp3d/scarp/terrain/internal/remote"
)

func cogOf(side int) []byte {
	return cogtest.File(side, 512, 10, func(column, row float64) float32 { return float32(hills(int(column), int(row))) })
}

// serve serves a file by ranges. It first passes each request and its number, from 1, to fault, which returns true if it has
// answered.
func serve(t *testing.T, file []byte, fault func(w http.ResponseWriter, r *http.Request, number int64) bool) (address string, requests *atomic.Int64) {
	requests = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if number := requests.Add(1); fault == nil || !fault(w, r, number) {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/dem.tif", requests
}

func TestUnreliableServers(t *testing.T) {
	file := cogOf(512)
	status := func(w http.ResponseWriter, code int) bool { w.WriteHeader(code); return true }
	for name, c := range map[string]struct {
		fault func(w http.ResponseWriter, r *http.Request, number int64) bool
		cause string // text of the expected error, or empty for success
	}{
		"sound":          {nil, ""},
		"slow":           {func(http.ResponseWriter, *http.Request, int64) bool { time.Sleep(30 * time.Millisecond); return false }, ""},
		"ignores ranges": {func(_ http.ResponseWriter, r *http.Request, _ int64) bool { r.Header.Del("Range"); return false }, ""},
		"often busy":     {func(w http.ResponseWriter, _ *http.Request, n int64) bool { return n%2 == 1 && n < 8 && status(w, 503) }, ""},
		"breaks off": {func(w http.ResponseWriter, _ *http.Request, n int64) bool {
			if n <= 2 {
				w.Header().Set("Content-Range", "bytes 0-65535/99999")
				w.Header().Set("Content-Length", "65536")
			}
			return n <= 2 && status(w, 206)
		}, ""},
		"down":    {func(w http.ResponseWriter, _ *http.Request, n int64) bool { return n > 1 && status(w, 500) }, "500 Internal Server Error (5 tries)"},
		"missing": {func(w http.ResponseWriter, _ *http.Request, _ int64) bool { return status(w, 404) }, "404"},
		"changed": {func(w http.ResponseWriter, _ *http.Request, n int64) bool {
			w.Header().Set("ETag", strings.Repeat(`"a"`, int(min(n, 2))))
			return false
		}, "has changed"},
		"another range": {func(_ http.ResponseWriter, r *http.Request, _ int64) bool {
			r.Header.Set("Range", "bytes=1-99")
			return false
		}, "Content-Range"},
		"large without ranges": {func(w http.ResponseWriter, _ *http.Request, _ int64) bool {
			w.Header().Set("Content-Length", "4000000000")
			return status(w, 200)
		}, "ignores range requests"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, _ := serve(t, file, c.fault)
			d, err := Open(t.Context(), address+"?signature=secret", Options{})
			if c.cause != "" {
				wantError(t, err, address, c.cause)
				return
			}
			wantHeights(t, must(d, err), 512, 512, hills, 0)
		})
	}
}

func TestSilentServer(t *testing.T) {
	address, _ := serve(t, nil, func(_ http.ResponseWriter, r *http.Request, _ int64) bool { <-r.Context().Done(); return true })
	if _, err := remote.Open(t.Context(), address, 20*time.Millisecond); err == nil || !strings.Contains(err.Error(), "timed out after 20ms (2 tries)") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Open(ctx, address, Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a deadline gives %v", err)
	}
}

func TestLargeFileIsReadOnlyWhereAsked(t *testing.T) {
	address, requests := serve(t, cogOf(32768), nil)
	in := must(openInput(t.Context(), address))
	m := must(geotiff.Decode(t.Context(), in.file(Options{})))
	area, values := image.Rect(20470, 30200, 20490, 30220), make([]float32, 400) // across four tiles
	must(0, m.Read(t.Context(), 0, area, values))
	for i, got := range values {
		if want := hills((area.Min.X+i%20)%512, (area.Min.Y+i/20)%512); float64(got) != want {
			t.Fatalf("sample %d is %g, want %g", i, got, want)
		}
	}
	first := requests.Load()
	must(0, m.Read(t.Context(), 0, area.Add(image.Pt(3, 3)), values))
	if len(m.Levels()) != 8 || first > 12 || requests.Load() != first {
		t.Errorf("%d levels; %d requests, and then %d", len(m.Levels()), first, requests.Load())
	}
}

func TestStatisticsOfAHugeFileAreEstimated(t *testing.T) {
	exact := must(opened(t, "small.tif", cogOf(512), Options{}).Statistics(t.Context()))
	got := must(opened(t, "huge.tif", cogOf(16384), Options{}).Statistics(t.Context())) // the same heights, repeated
	if exact.Estimated || !got.Estimated || got.Min < exact.Min || got.Max > exact.Max || !near(got.Mean, exact.Mean, 0.01) {
		t.Errorf("got %+v, where all the samples give %+v", got, exact)
	}
}
