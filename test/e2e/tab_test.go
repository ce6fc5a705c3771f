//go:build linux

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	devices "github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A software adapter takes half a second for a frame even of this size.
const pageWidth, pageHeight = 160, 90

// newCheckedTab returns a tab whose console must stay empty.
func newCheckedTab(t *testing.T) tab {
	t.Helper()
	b := newTab(t)
	console := b.console()
	t.Cleanup(func() {
		if text, _ := console(); text != "" {
			t.Errorf("the console has %q", text)
		}
	})
	b.do(chromedp.EmulateViewport(pageWidth, pageHeight))
	return b
}

// in returns the same tab for a subtest.
func (b tab) in(t *testing.T) tab { return tab{t, b.ctx} }

// eval returns the value of an expression, in which $ is querySelector, once that has settled.
func eval[T any](b tab, format string, args ...any) T {
	b.t.Helper()
	return ask(b, chromedp.Evaluate[T]("(async ($) => ("+fmt.Sprintf(format, args...)+"))(document.querySelector.bind(document))", chromedp.EvalAwaitPromise))
}

func (b tab) until(format string, args ...any) {
	b.t.Helper()
	for deadline := time.Now().Add(waitLimit); !eval[bool](b, "Boolean("+format+")", args...); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s stays false; the page says %q", fmt.Sprintf(format, args...), b.failure())
		}
	}
}

// open loads the page, and returns its message of failure, or nothing once it has drawn.
func (b tab) open(address string) string {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.until(`$("[data-state=ready], #notice.failed")`)
	return b.failure()
}

func (b tab) failure() string {
	b.t.Helper()
	return eval[string](b, `$("#notice.failed #message")?.textContent ?? ""`)
}

func (b tab) beforeScripts(source string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	must(b.t, err)
}

// click clicks an element without moving the pointer, so that the controls can stay out of the picture.
func (b tab) click(selector string) {
	b.t.Helper()
	b.until(`!$(%q).disabled`, selector)
	eval[bool](b, `$(%q).click(), true`, selector)
}

func (b tab) pick(paths ...string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths))
}

// drop drops files as a file manager would.
func (b tab) drop(paths ...string) {
	b.t.Helper()
	for _, step := range []devices.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, devices.DispatchDragEvent, devices.DispatchDragEventParams{
			Type: step, X: 50, Y: 50, Data: &devices.DragData{Items: []*devices.DragDataItem{}, Files: paths, DragOperationsMask: 1},
		})
		must(b.t, err)
	}
}

// pinch spreads two fingers.
func (b tab) pinch() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	must(b.t, err)
	for i, step := range []devices.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"} {
		points := []*devices.TouchPoint{{X: 65 - 20*float64(i), Y: 50, ID: new(1.0)}, {X: 95 + 20*float64(i), Y: 50, ID: new(2.0)}}
		if step == "touchEnd" {
			points = points[:0]
		}
		_, err := chromedp.Call(b.ctx, devices.DispatchTouchEvent, devices.DispatchTouchEventParams{Type: step, TouchPoints: points})
		must(b.t, err)
	}
}

// save has the page save a file into a folder, and returns its path.
func (b tab) save(format, dir string) string {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	must(b.t, err)
	b.click("#save-menu [value=" + format + "]")
	for deadline := time.Now().Add(waitLimit); time.Now().Before(deadline) && b.failure() == ""; time.Sleep(50 * time.Millisecond) {
		entries, err := os.ReadDir(dir)
		must(b.t, err)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && info.Size() > 0 && strings.HasSuffix(entry.Name(), "."+format) {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	b.t.Fatalf("no .%s file is saved; the page says %q", format, b.failure())
	return ""
}

// workerReport is what testdata/spy.js has seen in the worker.
type workerReport struct {
	Submits         int    `json:"submits"`
	AnimationFrames int    `json:"animationFrames"`
	Devices         int    `json:"devices"`
	BlockingKernels int    `json:"blockingKernels"` // that were not compiled in the background
	Console         string `json:"console"`
}

// spy waits for the GPU, or has it "lose" its device, "refuse" further ones, or "release" its kernels.
func (b tab) spy(order string) workerReport {
	b.t.Helper()
	return eval[workerReport](b, `new Promise((resolve) => {
		const channel = globalThis.spy ??= new BroadcastChannel("spy");
		channel.onmessage = ({ data }) => resolve(data);
		channel.postMessage(%q);
	})`, order)
}

// user hides everything but the canvas, and returns a user of that.
func (b tab) user() user {
	eval[bool](b, `$("body").style.visibility = "hidden", $("canvas").style.visibility = "visible", $("canvas").focus(), true`)
	return user{
		screen: func() image.Image {
			b.spy("wait")
			b.until(`!$("#still")?.getAnimations().length`) // it fades out over the canvas
			return decode(b.t, ask(b, chromedp.CaptureScreenshot()))
		},
		submissions: func() int { return b.spy("wait").Submits },
		press:       func(key string) { b.do(chromedp.KeyEvent(key)) },
		drag: func(x0, y0, x1, y1 int) {
			b.do(chromedp.DragAndDropXY(float64(x0), float64(y0), float64(x1), float64(y1), 1))
		},
		wheel: func(notches int) {
			b.do(chromedp.MouseEvent(devices.DispatchMouseEventTypeMouseWheel, 50, 50,
				func(p *devices.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, float64(-100*notches) })) // a zero is not sent, and both are required
		},
	}
}
