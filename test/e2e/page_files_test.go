//go:build linux

package e2e

import (
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// set types a number into the inspector, and waits for the page to show unsaved changes.
func (b tab) set(key, value string) {
	b.t.Helper()
	eval[bool](b, `Object.assign($("[type=number][name='%s']"), { value: %q }).dispatchEvent(new Event("change"))`, key, value)
	b.until(`!$("#edited").hidden && document.title.startsWith("• ")`)
}

func (b tab) asksBeforeLeaving() bool {
	b.t.Helper()
	return eval[bool](b, `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
}

// answer waits for the question about unsaved work, and answers it.
func (b tab) answer(choice string) {
	b.t.Helper()
	b.until(`$("#unsaved").open`)
	b.click("#unsaved [value='" + choice + "']")
}

// project makes a folder with a scene and its heights, which are always called ground.tif. Its texture set is not there yet.
func project(t *testing.T, heights string) (dir string) {
	t.Helper()
	const scene = "version = 1\n\n# Surveyed in May\n[terrain]\nsource = 'data/ground.tif'\n\n[material]\nsource = 'brick.zip'  # not moss\n"
	dir = filepath.Join(t.TempDir(), "project")
	must(t, os.MkdirAll(filepath.Join(dir, "data"), 0o755))
	must(t, os.Link(input(t, heights), filepath.Join(dir, "data", "ground.tif")))
	must(t, os.WriteFile(filepath.Join(dir, "ground.toml"), []byte(scene), 0o644))
	return dir
}

// checkUnsavedWork opens two folders that have the same names, with unsaved work in between.
func checkUnsavedWork(t *testing.T, b tab, _ image.Image) {
	u, first, second := b.user(), project(t, dunes), project(t, hills)
	flags := []string{input(t, dunes), "--set=material.source=" + input(t, brick), converged}
	b.spy("refuse") // so each scene is drawn on the device that has its shaders already
	if b.asksBeforeLeaving() {
		t.Error("leaving asks, though all is saved")
	}
	b.drop(first)
	b.until(`$("#notice.failed")?.textContent.includes("ground.toml needs brick.zip.")`)
	b.drop(input(t, brick))
	b.until(`$("#name").textContent == "ground"`)
	u.shows(t, "completed", rendered(t, pageWidth, pageHeight, flags...))

	b.set("terrain.exaggeration", "3")
	if !b.asksBeforeLeaving() {
		t.Error("leaving does not ask about unsaved work")
	}
	b.click("#examples [value=partitions]")
	b.answer("")
	b.pick(input(t, hills))
	b.answer("")
	edited := u.restsAt(t, "kept", rendered(t, pageWidth, pageHeight, append(flags, "--set=terrain.exaggeration=3")...))

	must(t, os.Link(input(t, brick), filepath.Join(second, brick)))
	b.drop(second)
	b.answer("discard")
	b.until(`$("#edited").hidden`)
	u.differsFrom(t, "the second folder", edited)
	b.click("#undo")
	u.until(t, "the first folder again", edited, same)

	if name := filepath.Base(b.save("png", t.TempDir())); name != "ground-screenshot.png" {
		t.Errorf("the screenshot is called %s", name)
	}
	text, err := os.ReadFile(b.save("toml", t.TempDir()))
	must(t, err)
	b.until(`$("#edited").hidden`)
	if !strings.Contains(string(text), "# Surveyed in May\n") || !strings.Contains(string(text), "'brick.zip'  # not moss\n") {
		t.Errorf("the saved scene has lost comments:\n%s", text)
	}
	must(t, os.WriteFile(filepath.Join(first, "ground.toml"), text, 0o644))
	must(t, os.Link(input(t, brick), filepath.Join(first, brick)))
	if d := compare(rendered(t, pageWidth, pageHeight, filepath.Join(first, "ground.toml"), converged), edited); !d.small() {
		t.Errorf("in its folder the saved scene differs by %v", d)
	}
}

func TestPageKeepsQueriesToItself(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	files := http.FileServer(http.Dir(hillsSite(t)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if strings.Contains(r.Referer(), "secret") {
			t.Errorf("the request for %s has the Referer %s", r.URL.Path, r.Referer())
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := newTab(t)
	console := b.console()
	b.beforeScripts(`Object.defineProperty(Element.prototype, "clientWidth", { value: 0 })`) // so that it draws nothing
	b.do(chromedp.Navigate(server.URL + "/?token=secret&set=terrain.source=" + server.URL + "/a.tif%3Ftoken=secret"))
	b.until(`$("#notice.failed")`)
	said := eval[[]string](b, `import("./scarp.js").then(async ({ Viewer }) => {
		const viewer = new Viewer(document.createElement("canvas")), said = new Set([$("#message").textContent]);
		viewer.addEventListener("change", () => said.add(viewer.state.busy).add(viewer.state.error));
		await viewer.ready;
		$("meta[name=referrer]").content = "unsafe-url"; // as on someone else's page
		said.add(await viewer.open("b.tif?token=secret").catch(String));
		said.add(await viewer.open("http://[/c.tif?token=secret").catch(String));
		$("meta[name=referrer]").content = "strict-origin";
		said.add(await viewer.set("terrain.source", location.origin + "/d.tif?token=secret&path=/secret").catch(String));
		return [...said];
	})`)
	logged, _ := console()
	text := strings.Join(said, "\n") + "\n" + logged
	for _, name := range []string{"a.tif", "b.tif", "c.tif", "d.tif"} {
		if !strings.Contains(text, name) {
			t.Errorf("no error names %s:\n%s", name, text)
		}
	}
	if strings.Contains(text, "secret") || requests.Load() < 10 {
		t.Errorf("after %d requests the page has said:\n%s", requests.Load(), text)
	}
}
