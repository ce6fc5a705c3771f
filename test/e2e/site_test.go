//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/cogtest"
)

// Names of the files in inputs.
const (
	hills   = "hills.tif"
	dunes   = "<img src=x onerror=console.error(1)>.tif"
	moss    = "moss.zip"
	brick   = "brick.zip"
	damaged = "<b>damaged.tif"
)

func textureZip(t *testing.T, tint color.NRGBA) []byte {
	t.Helper()
	const side = 16
	albedo, heights := image.NewNRGBA(image.Rect(0, 0, side, side)), image.NewGray(image.Rect(0, 0, side, side))
	for i := range side * side {
		albedo.SetNRGBA(i%side, i/side, tint)
		heights.Pix[i] = uint8(128 + 100*math.Sin(2*math.Pi*float64(i%side)/side))
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, img := range map[string]image.Image{"set_color.png": albedo, "set_height.png": heights} {
		w, err := archive.Create(name)
		must(t, err)
		must(t, png.Encode(w, img))
	}
	must(t, archive.Close())
	return file.Bytes()
}

// input returns the path of a small file to open. All the scenes made of them share their shaders, which are slow to compile.
func input(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(shared("inputs", func(dir string) {
		waves := func(across, down float64) []byte {
			return cogtest.File(cogtest.Tile, cogtest.Tile, 4, func(column, row float64) float32 {
				return float32(500 + 90*math.Sin(column/across)*math.Cos(row/down))
			})
		}
		must(t, os.Mkdir(dir, 0o755))
		for name, data := range map[string][]byte{
			hills: waves(35, 28), dunes: waves(20, 90), damaged: waves(9, 9)[:300],
			moss: textureZip(t, color.NRGBA{90, 130, 60, 255}), brick: textureZip(t, color.NRGBA{190, 90, 60, 255}),
		} {
			must(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
		}
	}), name)
}

// smallBudget keeps the tessellator's buffers small, for the software adapter.
const smallBudget = "--set=tessellation.budget=20000"

// hillsScene is the arguments for the scene that is published.
func hillsScene(t *testing.T, more ...string) []string {
	t.Helper()
	return slices.Concat([]string{input(t, hills), "--set=material.source=" + input(t, moss), smallBudget}, more)
}

// hillsSite returns a site, for which scarp has had to build the viewer.
func hillsSite(t *testing.T) string {
	t.Helper()
	return shared("hills-site", func(dir string) {
		run(t, nil, program(t, "./cmd/scarp"), append([]string{"site"}, hillsScene(t, "--title", "<i>Hills</i>", "--size", "320x180", "-o", dir)...)...)
	})
}

// host serves a site below the root, as the plainest of hosts would, and returns its address. A request for anything
// else fails the test, and the content security policy makes the browser log any request to another origin.
func host(t testing.TB, site string) string {
	t.Helper()
	const prefix = "/maps/hills/"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, prefix)
		if name == "" {
			name = "index.html"
		}
		data, err := os.ReadFile(filepath.Join(site, name))
		switch name {
		case "/embed.html":
			data, err = os.ReadFile("testdata/embed.html")
		case "worker.js":
			var spy []byte
			spy, err = os.ReadFile("testdata/spy.js")
			data = append(data, spy...)
		}
		if err != nil {
			t.Errorf("the page asks for %s: %v", r.URL, err)
		}
		types := map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
		w.Header().Set("Content-Type", types[path.Ext(name)])
		w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'")
		_, _ = w.Write(data) // the browser may have left
	}))
	t.Cleanup(server.Close)
	return server.URL + prefix
}

// The total includes the still at its default size. It leaves out the gallery's pictures, which load only when the gallery is opened.
func TestTheBuiltInPageIsUnder4MB(t *testing.T) {
	t.Parallel()
	site := t.TempDir()
	run(t, withoutGo, filepath.Join(unpacked(t), "scarp"), "site", "-o", site)
	entries, err := fs.ReadDir(os.DirFS(site), ".")
	must(t, err)
	var packed bytes.Buffer
	for _, entry := range slices.DeleteFunc(entries, fs.DirEntry.IsDir) {
		data, err := os.ReadFile(filepath.Join(site, entry.Name()))
		must(t, err)
		w := gzip.NewWriter(&packed)
		_, err = w.Write(data)
		must(t, err)
		must(t, w.Close())
	}
	t.Logf("%d bytes", packed.Len())
	if packed.Len() >= 4_000_000 {
		t.Errorf("the page is %d bytes gzipped", packed.Len())
	}
}
