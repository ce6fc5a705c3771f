//go:build linux

package e2e

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// findChromium tries each name, since on Ubuntu one can be a stub that only says to install a snap.
func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && command(t, nil, path, "--version").Run() == nil {
			return path
		}
	}
	t.Fatal("there is no working chromium on the PATH")
	return ""
}

// tab is the one tab of a headless Chromium that has WebGPU on its software adapter.
type tab struct {
	t   testing.TB
	ctx context.Context
}

func newTab(t testing.TB) tab {
	t.Helper()
	ctx, stop := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it does not start otherwise
		chromedp.Flag("enable-unsafe-webgpu", true),
		chromedp.Flag("use-webgpu-adapter", "swiftshader"),
		// Without these three WebGPU works, but canvases stay blank.
		chromedp.Flag("enable-features", "Vulkan"),
		chromedp.Flag("use-vulkan", "swiftshader"),
		chromedp.Flag("use-angle", "swiftshader"),
		// The software adapter's compiler can look like a hung GPU on a busy machine.
		chromedp.Flag("disable-gpu-watchdog", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	})...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := tab{t, ctx}
	b.do()
	t.Cleanup(b.logCost)
	return b
}

// logCost logs the browser's CPU time, which unlike wall time does not grow on a busy machine.
func (b tab) logCost() { b.t.Logf("Chromium took %.0f s of CPU", b.cpuSeconds()) }

func (b tab) cpuSeconds() (seconds float64) {
	processes, err := chromedp.CallBrowser(b.ctx, systeminfo.GetProcessInfo, struct{}{})
	must(b.t, err)
	for _, process := range processes.ProcessInfo {
		seconds += process.CPUTime
	}
	return seconds
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, steps...))
}

func ask[T any](b tab, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	must(b.t, err)
	return value
}

// console starts to record the console. The returned function stops, and returns the text and whether it had a warning or an error.
func (b tab) console() func() (text string, hadErrors bool) {
	messages := chromedp.Console(b.ctx)
	return func() (_ string, hadErrors bool) {
		b.t.Helper()
		const end = "end of the recording"
		b.do(chromedp.Evaluate[chromedp.Void]("console.log('" + end + "')"))
		var text strings.Builder
		for message, err := range messages {
			must(b.t, err)
			if message.Text == end {
				break
			}
			text.WriteString(message.Text + "\n")
			hadErrors = hadErrors || message.Type == chromedp.ConsoleWarning || message.Type == chromedp.ConsoleError || message.IsException()
		}
		return text.String(), hadErrors
	}
}
