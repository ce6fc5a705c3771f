//go:build linux

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// layoutFaults lists what is wrong with the controls within an element. Each is scrolled to, and must then be what a finger would hit.
const layoutFaults = `[...$(%q).querySelectorAll("input, select, button, summary")].flatMap((e) => {
	const name = e.name || e.id || e.value || e.textContent;
	if (!e.checkVisibility()) return [];
	if (!(e.labels?.length || e.ariaLabel || e.textContent.trim() && e.tagName != "SELECT")) return "no label: " + name;
	e.scrollIntoView({ block: "nearest" });
	const box = e.getBoundingClientRect();
	if (box.left < 0 || box.right > innerWidth || box.top < 0 || box.bottom > innerHeight + 1) return "off the screen: " + name;
	if (box.height < 18 || box.width < (e.tagName == "SELECT" ? 60 : 24)) return "too small: " + name;
	return e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) ? [] : "covered: " + name;
}).concat([...document.querySelectorAll("html, header, .bar, .menu, dialog, #scroller, #notice p")].flatMap((e) => {
	const box = e.getBoundingClientRect(), fits = box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight;
	return !e.checkVisibility() || fits && e.scrollWidth <= e.clientWidth ? [] : "does not fit: " + (e.id || e.tagName);
}))`

// checkPhoneLayout goes through all that the page can show, on a 320 px phone in both orientations. The screenshots are its artifacts.
func checkPhoneLayout(t *testing.T, b tab, _ image.Image) {
	_, err := chromedp.Call(b.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	must(t, err)
	eval[bool](b, `$("body").style.visibility = "", Object.assign($("canvas").style, { width: "%dpx", height: "%dpx" }), true`, pageWidth, pageHeight) // a small canvas is quick to draw
	for shape, size := range map[string][2]int64{"upright": {320, 480}, "sideways": {480, 320}} {
		b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
		check := func(name, within string) {
			t.Helper()
			must(t, os.WriteFile(filepath.Join(t.ArtifactDir(), shape+" "+name+".png"), ask(b, chromedp.CaptureScreenshot()), 0o644))
			if faults := eval[[]string](b, layoutFaults, within); len(faults) > 0 {
				t.Errorf("%s, %s: %q", shape, name, faults)
			}
		}
		b.click("#measure")
		b.drop(input(t, damaged))
		b.until(`$("#notice.failed") && !$("#figures").hidden && $("#busy").hidden`)
		check("bars", "body")
		b.click("#settings")
		b.search(".")
		check("settings", "body")
		if !eval[bool](b, `$("#figures").getBoundingClientRect().bottom <= $("#notice").getBoundingClientRect().top`) {
			t.Errorf("%s: the notice covers the figures", shape)
		}
		if rows := eval[int](b, `document.querySelectorAll(".row").length`); rows < 50 {
			t.Errorf("there are %d rows", rows)
		}
		b.search("")
		for _, menu := range []string{"open", "save"} {
			b.click("#" + menu)
			check(menu, "#"+menu+"-menu")
			eval[bool](b, `$("#%s-menu").hidePopover(), true`, menu)
		}
		b.click("#settings")
		b.click("#measure")
		for _, dialog := range []string{"gallery", "help", "unsaved"} {
			eval[bool](b, `$("#%s").showModal(), true`, dialog)
			check(dialog, "#"+dialog)
			eval[bool](b, `$("#%s").close(), true`, dialog)
		}
		b.until(`$("#figures").hidden`)
	}
	b.do(chromedp.EmulateViewport(pageWidth, pageHeight))
	eval[bool](b, `Object.assign($("canvas").style, { width: "", height: "" }), true`)
}
