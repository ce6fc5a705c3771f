//go:build linux

package e2e

import (
	"image"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

func same(d difference) bool { return d.mean == 0 }

// ungoverned is the query with which a picture always converges, however slow the machine.
const ungoverned = "?governor=off"

// One page load covers as much as it can, since each load compiles the shaders again. Each step but the last two leaves the scene as it was.
func TestPage(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	if failure := b.open(address + ungoverned); failure != "" {
		t.Fatal(failure)
	}
	first := b.user().restsAt(t, "first frame", rendered(t, pageWidth, pageHeight, hillsScene(t, converged)...))
	for _, step := range []struct {
		name string
		take func(t *testing.T, b tab, first image.Image)
	}{
		{"camera", checkCamera}, {"idle", checkIdle}, {"controls", checkControls}, {"phone", checkPhoneLayout}, {"bad file", checkBadFile},
		{"files", checkEditAndSave}, {"folders", checkUnsavedWork},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.take(t, b.in(t), first) }) {
			return
		}
	}
	if console := b.spy("wait").Console; console != "" || b.failure() != "" {
		t.Errorf("the page says %q, and its worker %q", b.failure(), console)
	}
}

func checkCamera(t *testing.T, b tab, first image.Image) {
	u := b.user()
	for _, step := range []struct {
		name string
		act  func()
	}{{"drag", func() { u.drag(100, 25, 120, 35) }}, {"wheel", func() { u.wheel(2) }}, {"pinch", b.pinch}} {
		step.act()
		u.differsFrom(t, step.name, first)
		b.until(`location.search.includes("eye=")`)
		u.press("r")
		u.until(t, "reset after "+step.name, first, same)
		b.until(`location.search == %q`, ungoverned)
	}
}

func checkIdle(t *testing.T, b tab, _ image.Image) {
	before := b.user().waitUntilIdle(t)
	b.do(chromedp.MouseEvent("mouseMoved", 60, 60))
	b.user().press("h")
	b.until(`$("#help").open && $("#help").textContent.includes("Wireframe")`)
	b.click("#help button")
	time.Sleep(time.Second)
	if after := b.spy("wait").Submits; before == 0 || after != before {
		t.Errorf("the GPU's work goes from %d submissions to %d while the picture stays", before, after)
	}
}

func checkControls(t *testing.T, b tab, _ image.Image) {
	b.click("#measure")
	b.until(`/Triangles drawn[1-9]/.test($("#figures").textContent)`)
	b.click("#measure")
	if title := eval[string](b, `$("#name").textContent + document.title`); title != "<i>Hills</i><i>Hills</i>" {
		t.Errorf("the titles are %q", title)
	}
	if maps := eval[[]string](b, `[...document.querySelectorAll(".maps figcaption")].map((e) => e.textContent)`); !slices.Equal(maps, []string{"albedo", "height"}) {
		t.Errorf("the thumbnails are of %q", maps)
	}
	b.click("#browse")
	b.until(`[...document.querySelectorAll("#examples img")].every((e) => (e.loading = "eager", e.naturalWidth > 0))`)
	b.click("#gallery button")

	b.search("tessellation")
	if !eval[bool](b, `$("[name='tessellation.budget']") != null && $("[name='tessellation.factor']") == null`) {
		t.Error("the search misses a setting, or shows one of uniform mode in error mode")
	}
	b.search("")
}

func checkBadFile(t *testing.T, b tab, first image.Image) {
	b.drop(input(t, damaged))
	b.until(`$("#notice.failed")`)
	if text := b.failure(); !strings.HasPrefix(text, damaged+": ") {
		t.Errorf("the page says %q", text)
	}
	b.user().until(t, "after a bad file", first, same)
	b.click("#dismiss")
	b.until(`$("#notice").hidden`)
}

func (b tab) search(text string) {
	b.t.Helper()
	eval[bool](b, `$("#search").value = %q, $("#search").dispatchEvent(new Event("input"))`, text)
}

// slide moves a slider from the keyboard, and returns its new value. The panel floats, so that the canvas keeps its size.
func (b tab) slide(key, press string) string {
	b.t.Helper()
	eval[bool](b, `$("#panel").style.cssText = "visibility: visible; position: fixed", true`)
	b.click("#settings")
	eval[bool](b, `$("[type=range][name='%s']").focus(), true`, key)
	b.do(chromedp.KeyEvent(press))
	b.click("#settings")
	return eval[string](b, `$("[type=number][name='%s']").value`, key)
}

func checkEditAndSave(t *testing.T, b tab, _ image.Image) {
	u, dir := b.user(), t.TempDir()
	b.pick(input(t, dunes), input(t, brick))
	b.until(`$("#name").textContent == %q`, strings.TrimSuffix(dunes, ".tif"))
	flags := []string{input(t, dunes), "--set=material.source=" + input(t, brick), converged}
	opened := u.restsAt(t, "opened", rendered(t, pageWidth, pageHeight, flags...))

	value := b.slide("terrain.exaggeration", kb.PageUp)
	slid := rendered(t, pageWidth, pageHeight, append(flags, "--set=terrain.exaggeration="+value)...)
	if d := compare(slid, opened); d.small() {
		t.Fatalf("an exaggeration of %s changes the picture by only %v", value, d)
	}
	u.shows(t, "slid", slid)
	b.click("#undo")
	u.until(t, "undone", opened, same)
	b.click("#redo")
	u.shows(t, "redone", slid)
	b.search("camera")
	eye := eval[string](b, `$("[name='camera.eye']").value`)
	u.drag(100, 25, 120, 30)
	b.until(`$("[name='camera.eye']").value != %q`, eye)
	b.search("")

	for _, name := range []string{dunes, brick} {
		must(t, os.Link(input(t, name), filepath.Join(dir, name)))
	}
	b.until(`$("[name='terrain.exaggeration']").closest(".row").querySelector(".reset:not([hidden])")`)
	screenshot, err := os.ReadFile(b.save("png", dir))
	must(t, err)
	saved := b.save("toml", dir)
	want := rendered(t, pageWidth, pageHeight, saved)
	u.shows(t, "the saved scene", rendered(t, pageWidth, pageHeight, saved, converged))
	if d := compare(decode(t, screenshot), want); !d.small() || compare(want, opened).small() {
		t.Errorf("the screenshot differs from the saved scene by %v, and that from the unedited one by %v", d, compare(want, opened))
	}
	model, err := meshfile.Read(os.DirFS(dir), filepath.Base(b.save("stl", dir)))
	must(t, err)
	if vertices := len(model.Meshes[0].Vertices); vertices < 100 {
		t.Errorf("the mesh has %d vertices", vertices)
	}
}

// The address is one that the page writes, so it must also stay as it is.
func TestPageKeepsItsViewAndItsDevice(t *testing.T) {
	t.Parallel()
	const query = "?eye=300,1500,900&target=0,500,-100&view=normal&set=terrain.exaggeration=2&set=camera.fov=30"
	values, err := url.ParseQuery(query[1:])
	must(t, err)
	var flags []string
	for _, name := range []string{"eye", "target", "view", "set"} {
		for _, value := range values[name] {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	if failure := b.open(address + query + "&fov=30"); failure != "" {
		t.Fatal(failure)
	}
	u := b.user()
	u.shows(t, "first frame", rendered(t, pageWidth, pageHeight, hillsScene(t, flags...)...))
	b.until(`location.search == %q`, query)

	b.set("terrain.exaggeration", "0.5")
	devices := b.spy("lose").Devices + 1
	for deadline := time.Now().Add(waitLimit); b.spy("wait").Devices < devices && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	b.click("#undo")
	b.do(chromedp.EmulateViewport(63, 50, chromedp.EmulateScale(2)))
	u.shows(t, "undone on a new device, at double density", rendered(t, 126, 100, hillsScene(t, flags...)...))
	if workerReport := b.spy("wait"); workerReport.Devices != devices || workerReport.Console != "" || b.failure() != "" {
		t.Errorf("the worker has seen %+v, and the page says %q", workerReport, b.failure())
	}
}

func TestAGovernedPageComesToRest(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	if failure := b.open(address); failure != "" {
		t.Fatal(failure)
	}
	u := b.user()
	u.waitUntilIdle(t)
	first := u.screen()
	b.do(chromedp.DragAndDropXY(100, 25, 120, 35, 40))
	u.differsFrom(t, "dragged", first)
	u.press("r")
	u.shows(t, "reset", first)
	u.waitUntilIdle(t)
	before := b.spy("wait")
	time.Sleep(2 * time.Second)
	if after := b.spy("wait"); after != before || before.AnimationFrames == 0 || after.Console != "" || b.failure() != "" {
		t.Errorf("at rest the worker goes from %+v to %+v, and the page says %q", before, after, b.failure())
	}
}

func TestAnotherPageEmbedsTheViewer(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	b.do(chromedp.Navigate(address + "../../embed.html"))
	shares := eval[[]float64](b, `import("./maps/hills/scarp.js").then(async ({ Viewer }) => {
		const shares = new Set();
		globalThis.viewer = new Viewer($("canvas"), { view: "normal", settings: { "terrain.exaggeration": 2 } });
		viewer.addEventListener("change", () => shares.add(viewer.state.downloaded));
		await viewer.look({ eye: [300, 1500, 900], target: [0, 500, -100] });
		await viewer.set("camera.fov", 30);
		return [...shares];
	})`)
	if len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("the download goes %v", shares)
	}
	eval[bool](b, `$("body").style.margin = 0, $("canvas").style.display = "block", true`)
	b.user().shows(t, "embedded", rendered(t, pageWidth, pageHeight,
		hillsScene(t, "--eye=300,1500,900", "--target=0,500,-100", "--view=normal", "--set=terrain.exaggeration=2", "--set=camera.fov=30")...))
	for _, call := range [][2]string{
		{`viewer.save("toml").then((file) => file.text())`, "fov = 30"},
		{`viewer.undo().then(() => viewer.save("toml")).then((file) => file.text()).then((text) => "fov: " + text.includes("fov"))`, "fov: false"},
		{`viewer.set("sun.elevation", "high").catch(String)`, "sun.elevation"},
		{`viewer.open("maps/hills/icon.svg").catch(String)`, "icon.svg: "},
		{`viewer.close(), viewer.undo().catch(String)`, "closed"},
	} {
		if got := eval[string](b, "%s", call[0]); !strings.Contains(got, call[1]) {
			t.Errorf("%s gives %q, want %q", call[0], got, call[1])
		}
	}
}

func TestPageShowsFailuresAsText(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	b := newCheckedTab(t)
	b.beforeScripts(`Object.defineProperty(Element.prototype, "clientWidth", { value: 0 })`) // so that it draws nothing
	for _, test := range []struct{ script, query, want string }{
		{"", "?view=<b>bold</b>", `no view "<b>bold</b>"`},
		{"", "?set=no.such=1", "no.such"},
		{"", "?eye=1,2", "give x,y,z"},
		{"", "?set=terrain.source=" + address + "scene/files/" + hills, "cannot make this page read from a URL"},
		{"navigator.gpu.requestAdapter = async () => null", "", "no WebGPU adapter"},
		{"delete Navigator.prototype.gpu", "", "has no WebGPU"},
	} {
		b.beforeScripts(test.script)
		if got := b.open(address + test.query); !strings.Contains(got, test.want) {
			t.Errorf("the page says %q, want %q", got, test.want)
		}
	}
	if !eval[bool](b, `$("#instead").checkVisibility()`) {
		t.Error("the page does not say that it shows a still")
	}
	b.do(chromedp.EmulateViewport(width, height))
	eval[bool](b, `$("header").hidden = $("footer").hidden = true`)
	if d := compare(decode(t, ask(b, chromedp.CaptureScreenshot())), rendered(t, width, height, hillsScene(t)...)); !d.small() {
		t.Errorf("the still differs from the scene by %v", d)
	}
}
