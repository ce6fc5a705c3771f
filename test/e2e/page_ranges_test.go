//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/scarp3d/scarp/web"
)

// The host sends three bytes at a time, and misbehaves as the file's name says.
func TestThePageReadsLargeFilesFromOddHosts(t *testing.T) {
	t.Parallel()
	var asked sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, again := asked.LoadOrStore(r.URL.Path, true)
		content, modified := "0123456789", time.Unix(1e9, 0)
		var first int
		_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d", &first)
		r.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", first, first+2))
		w.Header().Set("Cache-Control", "no-store")
		switch name := r.URL.Path[1:]; {
		case name == "":
			_, _ = w.Write([]byte("<!doctype html>"))
			return
		case name == "ranges.js":
			r.Header.Del("Range")
			http.ServeFileFS(w, r, web.Files, name)
			return
		case name == "busy" && !again, name == "closed":
			w.Header().Set("Retry-After", map[string]string{"busy": "1", "closed": "3600"}[name])
			w.WriteHeader(http.StatusTooManyRequests)
			return
		case name == "mirrors":
			w.Header().Set("ETag", fmt.Sprintf(`"%d"`, first))
		case name == "whole":
			r.Header.Del("Range")
		case name == "newer" && again:
			modified = modified.Add(time.Hour)
		case name == "longer":
			content += "0"
		}
		http.ServeContent(w, r, "", modified, strings.NewReader(content))
	}))
	defer server.Close()
	b := newTab(t)
	b.do(chromedp.Navigate(server.URL))
	const changed = "the file has changed on the server"
	for _, c := range [][2]string{
		{"mirrors", "12345678"}, {"whole", "12345678"}, {"newer", changed}, {"longer", changed},
		{"busy", server.Listener.Addr().String() + " is busy; trying again in 1 s12345678"}, {"closed", "the server asks for a wait of over a minute"},
	} {
		got := eval[string](b, `import("./ranges.js").then(async ({ readRange, waiting }) => {
			let said = "";
			waiting.addEventListener("change", () => { said += waiting.text; });
			return readRange({ url: %q, size: 10 }, 1, 9).then((bytes) => said + new TextDecoder().decode(bytes), (error) => error.message);
		})`, c[0])
		if got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}
