//go:build linux

package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

var forWasm = []string{"GOOS=js", "GOARCH=wasm"}

// testInChromium runs a package's tests, built for js/wasm. It reports
// whether the browser's console had a warning or an error.
func testInChromium(t *testing.T, pkg, flag string) (hadErrors bool) {
	t.Helper()
	binary := shared(filepath.Base(pkg)+".wasm", func(path string) { run(t, forWasm, "go", "test", "-c", "-o", path, pkg) })
	goroot := strings.TrimSpace(string(run(t, nil, "go", "env", "GOROOT")))
	files := map[string]string{
		"/":             filepath.Join("testdata", "runner.html"),
		"/wasm_exec.js": filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"),
		"/test.wasm":    binary,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, files[r.URL.Path]) }))
	t.Cleanup(server.Close)

	b := newTab(t)
	console := b.console()
	b.do(chromedp.Navigate(server.URL))
	status := ask(b, chromedp.Evaluate[int](`runTests("-test.v", "-test.timeout=10m", "`+flag+`")`, chromedp.EvalAwaitPromise))
	output, hadErrors := console()
	t.Log(output)
	if status != 0 || !strings.Contains(output, "--- PASS") || strings.Contains(output, "--- SKIP") {
		t.Errorf("the tests of %s did not all pass; their status is %d", pkg, status)
	}
	return hadErrors
}

// A browser compiles on one core, so two share the work.
func TestVariantsInChromium(t *testing.T) { testWeb(t, "-test.run=Variant") }
func TestLightingInChromium(t *testing.T) { testWeb(t, "-test.skip=Variant") }

func testWeb(t *testing.T, flag string) {
	t.Parallel()
	if testInChromium(t, "./web", flag) {
		t.Error("the browser complained on its console")
	}
}

func TestGPUInChromium(t *testing.T) {
	t.Parallel()
	testInChromium(t, "./gpu", "-test.run=.") // console errors are expected: some tests make mistakes on purpose
}

func TestGPUDriverInChromium(t *testing.T) {
	t.Parallel()
	testInChromium(t, "./gpu/internal/driver", "-test.run=.")
}

// Chromium's compiler is stricter than the native one. `make test` gives this the shaders of all other tests.
func TestEveryShaderCompilesInChromium(t *testing.T) {
	t.Parallel()
	folder := os.Getenv("SCARP_SHADERS")
	if folder == "" {
		t.Skip("SCARP_SHADERS names no folder of shaders")
	}
	paths, err := filepath.Glob(filepath.Join(folder, "*.wgsl"))
	must(t, err)
	if len(paths) == 0 {
		t.Fatalf("%s holds no shaders", folder)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	b := newTab(t)
	b.do(chromedp.Navigate(server.URL), chromedp.Evaluate[chromedp.Void](`
		const device = navigator.gpu.requestAdapter().then((adapter) => adapter.requestDevice());
		async function mistakesIn(name) {
			const code = await (await fetch(name)).text();
			const { messages } = await (await device).createShaderModule({ code }).getCompilationInfo();
			return messages.map((m) => m.type + ": " + m.message + " in " + code.split("\n")[m.lineNum - 1]).join("\n");
		}`))
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		if bytes.Contains(source, []byte("broadcast: atomic<u32>")) {
			continue // only native Metal gets this variant of wgsl/tess/broadcast.wgsl
		}
		if mistakes := ask(b, chromedp.Evaluate[string]("mistakesIn('"+filepath.Base(path)+"')", chromedp.EvalAwaitPromise)); mistakes != "" {
			t.Errorf("%s: %s", path, mistakes)
		}
	}
	t.Logf("%d shaders", len(paths))
}
