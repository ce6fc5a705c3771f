package scenefile

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// writeGrid writes a grid of 64x64 heights, as a function of its columns and rows from 0 to 1, at a latitude.
func writeGrid(t *testing.T, latitude, degrees float64, height func(u, v float64) float64) string {
	text := fmt.Appendf(nil, "ncols 64\nnrows 64\nxllcorner -60\nyllcorner %g\ncellsize %g\n", latitude-degrees/2, degrees/64)
	for i := range 64 * 64 {
		text = fmt.Appendf(text, "%.0f ", height(float64(i%64)/63, float64(i/64)/63))
	}
	return writeFile(t, filepath.Join(t.TempDir(), "survey.asc"), text)
}

func TestStyleSuitsTheTerrain(t *testing.T) {
	peak := func(low, high float64) func(u, v float64) float64 {
		return func(u, v float64) float64 { return low + (high-low)*math.Exp(-5*math.Hypot(u-0.5, v-0.5)) }
	}
	canyon := func(u, _ float64) float64 { return 700 + 1500*min(3*math.Abs(u-0.5), 1) }
	coast := func(u, _ float64) float64 { return max(900*(u-0.3), 0) }
	for name, c := range map[string]struct {
		input     string
		sets      []string
		snow, sea bool
		note      string
	}{
		"alps":           {input: writeGrid(t, 46, 0.1, peak(800, 4000)), snow: true},
		"tropical peak":  {input: writeGrid(t, 5, 0.1, peak(800, 4000))},
		"arctic fell":    {input: writeGrid(t, 75, 0.1, peak(10, 900)), snow: true},
		"plain":          {input: writeGrid(t, 46, 0.1, peak(10, 90)), note: "terrain.style=lowland\nthe ground is too flat for light to show it; using terrain.hillshade="},
		"canyon":         {input: writeGrid(t, 36, 0.1, canyon), note: "terrain.style=desert"},
		"fjord":          {input: writeGrid(t, 61, 0.1, canyon), snow: true},
		"coast":          {input: writeGrid(t, 20, 0.05, coast), sea: true, note: "terrain.sea=true"},
		"coast, dry":     {input: writeGrid(t, 20, 0.05, coast), sets: []string{"terrain.sea=false"}},
		"coast, own set": {input: writeGrid(t, 20, 0.05, coast), sets: []string{"material.source=builtin:rock"}},
		"planet":         {input: writeGrid(t, 0, 100, peak(-6000, 5000)), note: "terrain.style=atlas"},
	} {
		scene, notes := load(t, c.input, c.sets...)
		ground := scene.Terrain
		snow := slices.ContainsFunc(ground.Layers, func(l terrain.Layer) bool { return l.Material.Textures == material.Snow().Textures })
		if snow != c.snow || ground.Overlay.Sea != c.sea || ground.Overlay.Water.Shown || !strings.Contains(notes, c.note) ||
			strings.Contains(notes, "style=") != strings.Contains(c.note, "style=") || (len(ground.Overlay.Tint.Stops) > 0) != (name == "planet" || name == "plain") {
			t.Errorf("%s: snow is %v, the overlay %+v and the notes %q", name, snow, ground.Overlay, notes)
		}
		if eye := scene.Camera.Eye; !(eye.Y > ground.HeightAt(eye.X, eye.Z)) {
			t.Errorf("%s: the eye is at %v", name, eye)
		}
	}
}

func TestOverlaySettings(t *testing.T) {
	input := writeGrid(t, 46, 0.1, func(u, _ float64) float64 { return 100 + 200*u })
	dir := textureSet(t, "here", "away", "loose")
	image := func(name string) string { return filepath.Join(dir, name+".png") }
	writeFile(t, filepath.Join(dir, "here.pgw"), []byte("0.01\n0\n0\n-0.01\n-59.99\n46.03\n"))
	writeFile(t, filepath.Join(dir, "away.pgw"), []byte("0.01\n0\n0\n-0.01\n10\n10\n"))
	const plain = "terrain.style=atlas" // which generates no textures

	scene, _ := load(t, input, plain, "terrain.tint.colors=#000000,150:bc0000,#ffffff", "terrain.water.level=120",
		"terrain.drape.source="+image("here"), "terrain.splat.second="+image("loose"))
	over := scene.Terrain.Overlay
	if stops := over.Tint.Stops; len(stops) != 3 || stops[0].Height != 100 || stops[1].Height != 150 || stops[2] != (terrain.Stop{Height: 300, Color: [3]float64{1, 1, 1}}) ||
		math.Abs(stops[1].Color[0]-0.5) > 0.01 || !over.Water.Shown || over.Drape.Georeference == nil || over.Splats[0] != nil || over.Splats[1] == nil {
		t.Errorf("got %+v", over)
	}
	if _, notes := load(t, input, plain, "terrain.drape.source="+image("loose")); !strings.Contains(notes, "stretching") {
		t.Errorf("the notes are %q", notes)
	}
	for _, c := range []struct {
		set, want string
		setting   bool
	}{
		{"terrain.drape.source=" + image("away"), "away.png: the draped image: its georeference puts it off the terrain", false},
		{"terrain.splat.source=gone.png", "gone.png", false},
		{"terrain.tint.colors=0:red", `"0:red"`, true},
		{"terrain.tint.colors=9:#000000,5:#ffffff", "must rise", true},
		{"terrain.nodata=low", "terrain.nodata", true},
	} {
		if _, _, err := Load(input, []string{plain, c.set}); !strings.Contains(fmt.Sprint(err), c.want) || errors.As(err, new(SettingError)) != c.setting {
			t.Errorf("%s: got %#v, want %q", c.set, err, c.want)
		}
	}
}

func FuzzTint(f *testing.F) {
	for _, seed := range []string{"atlas", "none", "#000000, 150:bc0000,#ffffff", "-1e3:#4a7a3c,800:#d8c890", "nan:#000000"} {
		f.Add(seed)
	}
	ground, err := terrain.FromFunc(3, 3, 10, func(x, z float64) float64 { return x + z })
	if err != nil {
		f.Fatal(err)
	}
	ground.Layers = []terrain.Layer{{Material: material.New(nil)}}
	f.Fuzz(func(t *testing.T, text string) {
		stops, err := parseTint(text, ground)
		ground.Overlay.Tint.Stops = stops
		if err != nil || ground.Validate() != nil {
			return
		}
		for i, stop := range stops {
			if !(stop.Height >= stops[max(i-1, 0)].Height && slices.Min(stop.Color[:]) >= 0 && slices.Max(stop.Color[:]) <= 1) {
				t.Fatalf("%q gives %v", text, stops)
			}
		}
	})
}
