package scenefile

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

// applyStyle gives suitable layers to a terrain that has none, and adds a note for each guess. No guess changes the terrain's shape.
// The thresholds in this file are heuristics.
func (l *loader) applyStyle(t *terrain.Terrain, realHeights bool) {
	values := terrainSettings.of(l)
	style, bare := values.Style, t.Layers == nil
	free := bare && values.Drape == "" && values.Splat == "" // free to guess, since the user has not set the appearance
	var ground []sample
	if bare {
		ground = samplesOf(t)
	}
	const continent, lowRelief = 1_500_000, 300 // metres
	switch {
	case style != "auto" || !free:
	case t.Georeference != nil && max(t.Extent()) > continent:
		style = "atlas"
		l.notef("the terrain is as large as a continent; using terrain.style=atlas")
	case isCanyon(t, ground):
		style = "desert"
		l.notef("the terrain is shaped like a canyon; using terrain.style=desert")
	case realHeights && t.Georeference != nil && values.Tint == "" && len(ground) > 0 && ground[len(ground)-1].height-ground[0].height < lowRelief:
		style = "lowland"
		l.notef("the terrain is too low for rock or snow to show its shape; using terrain.style=lowland")
	}

	switch {
	case !bare:
	case style == "desert":
		t.Layers = t.DesertLayers()
	case style == "atlas":
		t.Layers = []terrain.Layer{{Material: material.New(nil)}}
	default:
		t.Layers = t.NaturalLayers()
	}
	if style == "lowland" {
		t.Overlay.Tint.Stops = lowlandTint(t)
		if !l.given.has("terrain.tint.fade") {
			t.Overlay.Tint.Fade = 0.25
		}
	}
	if style == "atlas" {
		t.Overlay.Tint.Stops = t.AtlasTint()
	} else if free && realHeights && values.Tint == "" && !l.given.has("terrain.sea", "terrain.water.level", "terrain.water.shown") && hasSea(t, ground) {
		t.Overlay.Sea = true
		l.notef("the ground at and below height 0 looks like the sea; using terrain.sea=true")
	}
	boost := twoDigits(hillshadeFor(ground) / cmp.Or(t.Exaggeration, 1))
	if bare && boost >= 1.5 && (style == "atlas" || free && t.Georeference != nil) && !l.given.has("terrain.hillshade") {
		t.Overlay.Hillshade = boost
		l.notef("the ground is too flat for light to show it; using terrain.hillshade=%g", boost)
	}
}

// lowlandTint runs from damp meadow through straw to dry earth.
func lowlandTint(t *terrain.Terrain) (stops []terrain.Stop) {
	low, high := t.Altitudes()
	for i, color := range [][3]float64{{0.06, 0.13, 0.05}, {0.15, 0.21, 0.065}, {0.29, 0.28, 0.1}, {0.38, 0.3, 0.14}, {0.4, 0.29, 0.18}} {
		stops = append(stops, terrain.Stop{Height: (low + (high-low)*float64(i)/4) / cmp.Or(t.Exaggeration, 1), Color: color})
	}
	return stops
}

// sample is a point of a terrain: its height in metres and its slope as rise over run, both before exaggeration.
type sample struct{ height, slope float64 }

// samplesOf returns points from all over a terrain, sorted by height.
func samplesOf(t *terrain.Terrain) (samples []sample) {
	const across = 96
	width, height := t.Grid.Size()
	reach := min(max(max(width, height)/1024, 1), width-1, height-1) // cells to measure slopes over; a large grid has only an overview in memory
	at := func(column, row int) float64 { return float64(t.Grid.At(column, row))*t.HeightScale + t.HeightOffset }
	for i := range across * across {
		column, row := i%across*(width-reach)/across, i/across*(height-reach)/across
		here := at(column, row)
		slope := math.Hypot((at(column+reach, row)-here)/t.CellSize[0], (at(column, row+reach)-here)/t.CellSize[1]) / float64(reach)
		if !math.IsNaN(slope) {
			samples = append(samples, sample{here, slope})
		}
	}
	sort.Slice(samples, func(i, j int) bool { return samples[i].height < samples[j].height })
	return samples
}

// meanSlope returns the mean slope of the samples between two quantiles of height.
func meanSlope(ground []sample, from, to float64) (mean float64) {
	part := ground[int(from*float64(len(ground))):int(to*float64(len(ground)))]
	for _, s := range part {
		mean += s.slope / float64(len(part))
	}
	return mean
}

// isCanyon reports whether a terrain is a plateau that is deeply cut, at a latitude that has deserts.
// Mountains grow steeper toward their tops, and a canyon's top is flat.
func isCanyon(t *terrain.Terrain, ground []sample) bool {
	const deep, steep = 300, 0.25 // metres, and rise over run
	if t.Georeference != nil {
		width, height := t.Grid.Size()
		if latitude, known := t.Georeference.Latitude(float64(width)/2, float64(height)/2); known && (math.Abs(latitude) < 12 || math.Abs(latitude) > 41) {
			return false
		}
	}
	// The walls are the lowest 70% of the ground, and the plateau the highest 12%, which must be clearly flatter. These are rules of thumb.
	walls := meanSlope(ground, 0, 0.7)
	return walls > steep && ground[len(ground)-1].height-ground[0].height > deep && meanSlope(ground, 0.88, 1) < 0.8*walls
}

// hasSea reports whether a hundredth of a terrain lies flat at height 0, or some of it lies lower than dry land does.
// Ground that is wholly below 0 is bathymetry, which water would only hide.
func hasSea(t *terrain.Terrain, ground []sample) bool {
	const lowestLand = -140 // metres, except for the shores of two salt lakes
	flat := 0
	for _, s := range ground {
		if s.height == 0 && s.slope == 0 {
			flat++
		}
	}
	return t.Georeference != nil && len(ground) > 0 && ground[len(ground)-1].height > 0 && (100*flat >= len(ground) || ground[0].height < lowestLand)
}

// hillshadeFor returns the factor that gives the ground the mean slope of hills.
func hillshadeFor(ground []sample) float64 {
	const hills, maxFactor = 0.16, 40
	slope := meanSlope(slices.DeleteFunc(slices.Clone(ground), func(s sample) bool { return s.slope == 0 }), 0, 1) // lakes do not count
	if slope == 0 {
		return 1
	}
	return min(hills/slope, maxFactor)
}

// twoDigits rounds a guess, so that it is easy to read and to type again.
func twoDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return rounded
}
