package gputerrain

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/geo"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hills(x, z float64) float64 {
	return 40*math.Sin(x/23)*math.Cos(z/31+1) + 3*math.Sin(x/2.1+z/1.7)
}

func TestAnUploadStaysValidAfterAllButDrasticEdits(t *testing.T) {
	ground := must(terrain.FromFunc(40, 40, 1, hills))
	for _, c := range []struct {
		value float32
		valid bool
	}{{60, true}, {5000, false}, {heightfield.NoData, false}, {heightfield.NoData, true}} {
		uploaded := must(New(gputest.Scope(t), ground, Options{}))
		if err := ground.Grid.Edit(image.Rect(9, 9, 10, 10), []float32{c.value}); err != nil || uploaded.IsValidFor(ground, Options{}) != c.valid {
			t.Errorf("after an edit to %g: valid is %v; %v", c.value, !c.valid, err)
		}
	}
}

// No change here alters the list of materials, so the terrain alone must notice those that move the displaced surface.
func TestRevisionFollowsTheDisplacedSurface(t *testing.T) {
	atLatitude := func(degrees float64) *geo.Reference {
		return &geo.Reference{System: geo.Coded(4326), Transform: geo.Transform{0, 0.001, 0, degrees, 0, -0.001}}
	}
	scope, plain := gputest.Scope(t), slices.Repeat([]material.Material{material.New(nil)}, terrain.MaxLayers)
	table := must(gpumaterial.New(scope, plain))
	if err := table.Update(plain, vec.V3{}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name           string
		natural, moves bool
		change         func(*terrain.Terrain)
	}{
		{"nothing", true, false, func(*terrain.Terrain) {}},
		{"water", false, false, func(g *terrain.Terrain) { g.Overlay.Water = terrain.Water{Shown: true, Level: 2000} }},
		{"sea", true, false, func(g *terrain.Terrain) { g.Overlay.Sea = true }},
		{"tint", false, false, func(g *terrain.Terrain) { g.Overlay.Tint.Stops = g.AtlasTint() }},
		{"an edit", false, true, func(g *terrain.Terrain) { must(0, g.Grid.Edit(image.Rect(0, 0, 1, 1), []float32{0})) }},
		{"a layer's slope", false, true, func(g *terrain.Terrain) { g.Layers[1].Slope[0] = 20 }},
		{"a layer's patches", false, true, func(g *terrain.Terrain) { g.Layers[1].Noise.Size = 20 }},
		{"a splat map", false, true, func(g *terrain.Terrain) { g.Overlay.Splats[1] = image.NewGray(image.Rect(0, 0, 1, 1)) }},
		{"the latitude, which moves the snow line", true, true, func(g *terrain.Terrain) { g.Georeference = atLatitude(50) }},
		{"scale traded for exaggeration, which moves the layers' altitudes", false, true, func(g *terrain.Terrain) {
			g.HeightScale, g.HeightOffset, g.Exaggeration = g.HeightScale/2, g.HeightOffset/2, 2
		}},
	} {
		ground := must(terrain.FromFunc(40, 40, 4, hills))
		ground.HeightScale, ground.HeightOffset, ground.Georeference = 50, 2500, atLatitude(45)
		if !c.natural {
			ground.Layers = []terrain.Layer{{Material: plain[0]}, {Material: plain[0], Altitude: [2]float64{2000, 3000}, Noise: terrain.Noise{Cover: 0.5}}}
		}
		uploaded := must(New(scope, ground, Options{}))
		update := func() Revision { return must(uploaded, uploaded.Update(ground, table, vec.V3{})).Revision() }
		before, materials := update(), ground.Materials()
		c.change(ground)
		if !slices.Equal(materials, ground.Materials()) {
			t.Errorf("%s changes the materials", c.name)
		}
		if moved := !uploaded.IsValidFor(ground, Options{}) || update() != before; moved != c.moves {
			t.Errorf("%s: a new revision is %v", c.name, moved)
		}
	}
}

func TestTablesFitTheLayersAndWasteLittle(t *testing.T) {
	for _, length := range []int{1027 * 1027, 1 << 25, 1<<25 + 1, 8195 * 8195, 1 << 28} {
		perLayer := tableWidth << tableRowBits(length)
		if layers := (length + perLayer - 1) / perLayer; layers > 256 || layers*perLayer > length+length/8 {
			t.Errorf("%d elements take %d layers of %d", length, layers, perLayer)
		}
	}
}

func TestTableWritesCrossRowsAndLayers(t *testing.T) {
	tableRows := 1 << tableRowBits(1)
	values := make([]float32, tableWidth*(tableRows+2)+5)
	for i := range values {
		values[i] = float32(i)
	}
	scope := gputest.Scope(t)
	table := newTable(scope, "table", gpu.R32F, values)
	from, to := tableWidth*(tableRows-3)+7, len(values)-1
	for i := from; i < to; i++ {
		values[i] = -values[i]
	}
	scope.Fail(writeTable(table, values, from, to))
	if err := scope.Err(); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(must(table.Read()), gpu.Bytes(values[:tableWidth*tableRows])) {
		t.Error("the first layer differs")
	}
}
