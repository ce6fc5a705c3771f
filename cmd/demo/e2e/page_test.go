//go:build linux

package e2e

import (
	"image"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// servePage builds and serves the page as `make web` does, and returns its address.
func servePage(t *testing.T) string {
	t.Helper()
	site := shared("site", func(path string) { run(t, nil, "scripts/build-web.sh", path) })
	return startServer(t, program(t, "./web/serve"), "-dir", site, "-port", "0")
}

// open loads the page, and returns its message of failure, or nothing once it has drawn.
func (b tab) open(address string) string {
	b.t.Helper()
	b.do(chromedp.Navigate(address), chromedp.Poll[chromedp.Void](`document.querySelector("#message:is([hidden], .failed)") != null`,
		chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(2*patience)))
	return b.failure()
}

func (b tab) failure() string {
	b.t.Helper()
	return ask(b, chromedp.Evaluate[string](`document.querySelector("#message.failed")?.textContent ?? ""`))
}

func (b tab) beforeScripts(source string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	must(b.t, err)
}

func (b tab) user() user {
	return user{
		screen: func() image.Image { return decode(b.t, ask(b, chromedp.CaptureScreenshot())) },
		press:  func(key string) { b.do(chromedp.KeyEvent(key)) },
		drag: func(x0, y0, x1, y1 int) {
			b.do(chromedp.DragAndDropXY(float64(x0), float64(y0), float64(x1), float64(y1), 1))
		},
		wheel: func(notches int) {
			b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, 100, 100,
				func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, float64(-100*notches) })) // a zero is not sent, and both are required
		},
	}
}

// view opens the page for the rest of a test that must leave no error behind, with its help out of the way.
func view(t *testing.T, query url.Values) tab {
	t.Helper()
	address := servePage(t)
	b := newTab(t)
	console := b.console()
	t.Cleanup(func() {
		if text, _ := console(); text != "" || b.failure() != "" {
			t.Errorf("the page says %q, and its console %q", b.failure(), text)
		}
	})
	b.do(chromedp.EmulateViewport(width, height))
	if b.open(address+"?"+query.Encode()) != "" {
		t.FailNow()
	}
	if help := ask(b, chromedp.TextContent(chromedp.CSS("#help:not([hidden])"))); !strings.Contains(help, "wireframe") {
		t.Errorf("the help reads %q", help)
	}
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector("#help").remove()`))
	return b
}

func TestPage(t *testing.T) {
	want := rendered(t, width, height)
	b := view(t, nil)
	u := b.user()
	u.tour(t, u.shows(t, "first frame", want))

	b.do(chromedp.EmulateViewport(width/2, height/2, chromedp.EmulateScale(2)))
	u.press("x")
	u.shows(t, "wireframe at double density", rendered(t, width, height, "--view", "wireframe"))
}

func TestPageReadsItsQuery(t *testing.T) {
	query := url.Values{
		"eye": {"900,2600,1500"}, "target": {"0,500,-200"}, "fov": {"30"}, "view": {"normal"},
		"set": {"material.relief=0", "terrain.height_scale=0.5"},
	}
	var flags []string
	for name, values := range query {
		for _, value := range values {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	want := rendered(t, width, height, flags...)
	view(t, query).user().shows(t, "first frame", want)
}

func TestPageShowsFailuresAsText(t *testing.T) {
	address := servePage(t)
	b := newTab(t)
	for _, test := range []struct{ script, query, want string }{
		{"", "?view=<b>bold</b>", "view=<b>bold</b>: the views are"},
		{"", "?set=no.such=1", "no.such"},
		{"navigator.gpu.requestAdapter = async () => null", "", "no WebGPU adapter"},
		{"delete Navigator.prototype.gpu", "", "no WebGPU here"},
	} {
		b.beforeScripts(test.script)
		if got := b.open(address + test.query); !strings.Contains(got, test.want) {
			t.Errorf("the page says %q, want %q", got, test.want)
		}
	}
}
