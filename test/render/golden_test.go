package render_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/scenefile"
)

var updateGolden = flag.Bool("golden.update", false, "write the golden images anew, in place of comparing with them")

const goldenFolder = "testdata/golden"

// goldenScenes between them use every pass. Each has a picture NAME.png in goldenFolder.
var goldenScenes = []struct {
	name, file string
	view       scarp.View
	sets       string
	change     func(*scarp.Scene) // for what a scene file cannot say
}{
	{name: "landscape", file: "landscape.toml"},
	{name: "map", file: "map.toml"},
	{name: "streamed", file: "landscape.toml", change: streamTerrain},
	{name: "ground", file: "ground.toml"},
	{name: "lights", file: "lights.toml"},
	{name: "glass", file: "glass.toml"},
	{name: "glass-forward", file: "glass.toml", sets: "render.path=forward render.transparent=true"},
	{name: "cutout", file: "cutout.toml"},
	{name: "parallax", file: "parallax.toml"},
	{name: "wireframe", file: "sphere.toml", view: scarp.Wireframe},
	{name: "normal", file: "sphere.toml", view: scarp.Normal},
	{name: "position", file: "landscape.toml", view: scarp.Position},
	{name: "baked", file: "../../../../lightmap/testdata/v1/scene.toml", sets: "camera.eye=9,3,3 camera.target=4,1,-3 render.exposure=-1"},
}

// streamTerrain swaps in a terrain that is large enough to be read page by page.
func streamTerrain(s *scarp.Scene) {
	s.Terrain = pagedOf(rastertest.New(4096, 4096, func(x, y float64) float64 {
		return 900 + 600*math.Sin(x/170)*math.Cos(y/230) + 60*math.Sin(x/21+y/37)
	}, 2, 4))
	s.Camera = scarp.Camera{Eye: v3(100, 1900, 300), Target: v3(900, 900, -2500), FOV: 45}
}

// A golden image shows only that nothing has changed; the other tests say what is right. After a change that is meant
// to show, look at the new pictures and commit them:
//
//	go test ./test/render -run Golden -golden.update
func TestGoldenScenes(t *testing.T) {
	const width, height = 192, 108
	// The limits, in steps of 255, leave room for another adapter's rounding, texture filtering and ties at edges.
	limits := []struct{ share, difference float64 }{{0.5, 1}, {0.95, 4}, {0.995, 24}}
	r := newRenderer(t)
	for _, g := range goldenScenes {
		t.Run(g.name, func(t *testing.T) {
			scene, _, err := scenefile.Load(filepath.Join(goldenFolder, g.file), strings.Fields(g.sets))
			if err != nil {
				t.Fatal(err)
			}
			if g.change != nil {
				g.change(scene)
			}
			var encoded bytes.Buffer
			must(0, png.Encode(&encoded, must(r.Image(scene, cmp.Or(g.view, scarp.Shaded), width, height))))
			path := filepath.Join(goldenFolder, g.name+".png")
			if *updateGolden {
				must(0, os.WriteFile(path, encoded.Bytes(), 0o644))
			}

			differences := pixelDifferences(decodePNG(encoded.Bytes()), decodePNG(must(os.ReadFile(path))))
			for _, limit := range limits {
				got := percentile(differences, limit.share)
				t.Logf("%g%% of pixels are within %g", 100*limit.share, got)
				if got > limit.difference {
					t.Errorf("that is more than %g", limit.difference)
				}
			}
			if t.Failed() {
				actual := filepath.Join(t.ArtifactDir(), g.name+".png")
				must(0, os.WriteFile(actual, encoded.Bytes(), 0o644))
				t.Logf("`go test -artifacts` keeps the picture, as %s", actual)
			}
		})
	}
}

func decodePNG(data []byte) *image.RGBA {
	decoded := must(png.Decode(bytes.NewReader(data)))
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return rgba
}

// pixelDifferences returns, for each pixel, the largest difference of a channel.
func pixelDifferences(a, b *image.RGBA) []float64 {
	differences := make([]float64, len(a.Pix)/4)
	for i := range a.Pix {
		differences[i/4] = max(differences[i/4], math.Abs(float64(a.Pix[i])-float64(b.Pix[i])))
	}
	return differences
}
