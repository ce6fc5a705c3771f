//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
)

// The renderer's kernels are held back, so all that happens before their release happens on the preview.
func TestPageIsUsableBeforeItsKernelsAreCompiled(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	b.beforeScripts(`Worker = class extends Worker { constructor(script, options) { super(script, { ...options, name: "held" }); } }`)
	b.do(chromedp.Navigate(address))
	b.until(`$("[data-state=preview]")`)
	u := b.user()
	first := u.until(t, "the preview", rendered(t, pageWidth, pageHeight, hillsScene(t)...), func(d difference) bool { return d.mean < 0.08 })
	u.drag(100, 25, 120, 35)
	u.differsFrom(t, "the preview after a drag", first)
	b.until(`location.search.includes("eye=")`)
	turned := u.screen()
	b.set("sun.azimuth", "90")
	u.differsFrom(t, "the preview after an edit", turned)
	b.until(`location.search.includes("sun.azimuth=90")`)
	search := eval[string](b, `location.search`)

	b.spy("release")
	b.until(`$("[data-state=ready]")`)
	query, err := url.ParseQuery(search[1:])
	must(t, err)
	u.shows(t, "the scene", rendered(t, pageWidth, pageHeight,
		hillsScene(t, "--eye="+query.Get("eye"), "--target="+query.Get("target"), "--set=sun.azimuth=90")...))
	if report := b.spy("wait"); report.BlockingKernels != 0 || report.Console != "" || b.failure() != "" {
		t.Errorf("the worker has seen %+v, and the page says %q", report, b.failure())
	}
}

var (
	startSite = flag.String("page.site", "", "the `folder` of the site that BenchmarkPageStart opens, from any version of scarp site; by default the built-in page")
	startSize = flag.String("page.size", "480x270", "the `size` of its window")
)

// BenchmarkPageStart measures the time from opening the page, in a new browser, to its first picture and to its full one.
// It also gives the browser's CPU time up to each, which other work on the machine disturbs far less.
func BenchmarkPageStart(b *testing.B) {
	var width, height int64
	_, err := fmt.Sscanf(*startSize, "%dx%d", &width, &height)
	must(b, err)
	site := *startSite
	if site == "" {
		site = shared("built-in-site", func(dir string) { run(b, nil, program(b, "./cmd/scarp"), "site", "-o", dir) })
	}
	address, totals := host(b, site), map[string]float64{}
	for b.Loop() {
		page := newTab(b)
		page.do(chromedp.EmulateViewport(width, height))
		// Each promise gives the time at which the page reached one of some states, so nothing has to poll.
		page.beforeScripts(`globalThis.reached = Object.fromEntries([["first", /preview|ready|stopped/], ["full", /ready|stopped/]].map(([name, states]) =>
			[name, new Promise((resolve) => new MutationObserver(() => states.test(document.body?.dataset.state) && resolve(performance.now()))
				.observe(document, { subtree: true, attributeFilter: ["data-state"] }))]))`)
		before := page.cpuSeconds()
		page.do(chromedp.Navigate(address + "?controls=off"))
		for _, picture := range []string{"first", "full"} {
			totals[picture+"-s"] += eval[float64](page, "reached.%s", picture) / 1000
			totals[picture+"-cpu-s"] += page.cpuSeconds() - before
		}
		if failure := page.failure(); failure != "" {
			b.Fatal(failure)
		}
		page.do(chromedp.Navigate("about:blank")) // so that it costs the next round nothing
	}
	b.ReportMetric(0, "ns/op")
	for unit, total := range totals {
		b.ReportMetric(total/float64(b.N), unit)
	}
}
