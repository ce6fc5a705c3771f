package terrain

import (
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/standin"
	"github.com/scarp3d/scarp/material"
)

// The slopes, heights, colours and sizes of patches in this file are artistic choices, not measurements.

// pregenerate returns a function that generates some built-in materials in parallel. Package material caches them.
func pregenerate(generators ...func() material.Material) func() {
	return sync.OnceFunc(func() { parallel.For(len(generators), func(i int) { generators[i]() }) })
}

var (
	generateLand      = pregenerate(material.Grass, material.Stones, material.Rock)
	generateSnowyLand = pregenerate(material.Grass, material.Stones, material.Rock, material.Snow)
)

// palette is the materials that styles are made of.
type palette struct{ grass, stones, rock, snow func() material.Material }

// naturalMaterials returns the built-in materials, or a draft's stand-ins for them.
func (t *Terrain) naturalMaterials(snowy bool) palette {
	switch {
	case t.Draft:
		return palette{standin.Grass, standin.Stones, standin.Rock, standin.Snow}
	case snowy:
		generateSnowyLand()
	default:
		generateLand()
	}
	return palette{material.Grass, material.Stones, material.Rock, material.Snow}
}

// NaturalLayers returns generated turf, scree, rock and snow, placed to suit the terrain. Where its latitude is known,
// the tree line and the snow line are near their real heights. Otherwise only mountains have snow, on their highest ground.
func (t *Terrain) NaturalLayers() []Layer {
	// Every frame calls this. It is small enough to be inlined, which puts the slice on the caller's stack.
	return t.appendNatural(make([]Layer, 0, MaxLayers))
}

func (t *Terrain) appendNatural(layers []Layer) []Layer {
	low, high := t.heightQuantile(0), t.heightQuantile(1)
	// Each line is above a share of the range of heights and above a share of the area, so that a high plateau is not all snow.
	above := func(ofRange, ofArea float64) float64 { return max(low+ofRange*(high-low), t.heightQuantile(ofArea)) }
	bare, snow, deepSnow := above(0.46, 0.72), above(0.54, 0.88), above(0.64, 0.96)
	const minMountainRelief, minMountainSummit = 900, 1100 // metres
	if line, known := t.snowLine(); known {
		// Each line may lie this far above its usual height, so that a high range keeps some green. An ice cap keeps none.
		maxRise := 600.0
		if line < low {
			maxRise = 0
		}
		near := func(height, usual float64) float64 { return min(max(height, usual), usual+maxRise) }
		bare, snow, deepSnow = near(bare, line-300), near(snow, line), near(deepSnow, line+300)
	} else if high-low < minMountainRelief || high < minMountainSummit {
		bare, snow = unbounded, unbounded
	}
	m := t.naturalMaterials(snow < high)

	layers = append(layers, Layer{Material: m.grass()})
	// Pasture and woods add variety, which only a whole region or low ground needs.
	const minRegion = 10_000 // metres across
	if extent := max(t.Extent()); extent > minRegion || bare > high {
		layers = append(layers,
			Layer{Material: tinted(m.grass(), 1.4, 1.25, 1.3), Slope: [2]float64{0, t.drawnSlope(16)}, Noise: Noise{Cover: 0.6, Size: extent / 31}},
			Layer{
				Material: tinted(m.grass(), 0.66, 0.76, 0.74), Slope: [2]float64{t.drawnSlope(11), 90},
				Altitude: [2]float64{-unbounded, bare - 350}, Noise: Noise{Cover: 0.8, Size: extent / 53},
			})
	}
	layers = append(layers, Layer{Material: m.stones(), Slope: [2]float64{t.drawnSlope(30), 90}})
	if bare < high {
		layers = append(layers, Layer{Material: m.stones(), Altitude: [2]float64{bare, unbounded}})
	} else {
		layers[len(layers)-1].Slope[0] = t.drawnSlope(34)
	}
	layers = append(layers, Layer{Material: m.rock(), Slope: [2]float64{t.drawnSlope(39), 90}})
	if snow < high {
		// Higher up, snow stays on steeper ground.
		layers = append(layers,
			Layer{Material: m.snow(), Slope: [2]float64{0, t.drawnSlope(42)}, Altitude: [2]float64{snow, unbounded}},
			Layer{Material: m.snow(), Slope: [2]float64{0, t.drawnSlope(61)}, Altitude: [2]float64{deepSnow, unbounded}})
	}
	return layers
}

// DesertLayers returns generated red soil, scrub and strata of rock, as in a canyon.
func (t *Terrain) DesertLayers() []Layer {
	m := t.naturalMaterials(false)
	low, high := t.heightQuantile(0), t.heightQuantile(0.97)
	between := func(from, to float64) [2]float64 { return [2]float64{low + from*(high-low), low + to*(high-low)} }
	steep := [2]float64{t.drawnSlope(27), 90}
	return []Layer{
		{Material: tinted(m.stones(), 1.4, 0.98, 0.66)},
		{Material: tinted(m.grass(), 1.75, 1.15, 2.1), Slope: [2]float64{0, t.drawnSlope(13)}, Noise: Noise{Cover: 0.45}},
		{Material: tinted(m.rock(), 1.6, 0.85, 0.55), Slope: steep},
		{Material: tinted(m.rock(), 1.0, 0.72, 0.6), Slope: steep, Altitude: between(-1, 0.17), Sharpness: 0.7},
		{Material: tinted(m.rock(), 1.9, 1.3, 0.9), Slope: steep, Altitude: between(0.36, 0.44), Sharpness: 0.85},
		{Material: tinted(m.stones(), 1.35, 0.68, 0.44), Slope: [2]float64{t.drawnSlope(14), 90}, Altitude: between(0.58, 0.7), Sharpness: 0.8},
		{Material: tinted(m.rock(), 2.1, 1.65, 1.15), Slope: steep, Altitude: between(0.76, 2), Sharpness: 0.8},
		{Material: tinted(m.grass(), 0.95, 0.8, 1.2), Slope: [2]float64{0, t.drawnSlope(15)}, Altitude: between(0.85, 2), Noise: Noise{Cover: 0.7}},
	}
}

// AtlasTint returns the colours of a school atlas, spread over the terrain's heights:
// green from the shore up, brown uplands and white summits, and blues for any ground far below 0.
func (t *Terrain) AtlasTint() []Stop {
	low, high := t.heightQuantile(0), t.heightQuantile(1)
	var stops []Stop
	shares := []float64{0, 0.18, 0.38, 0.58, 0.76, 0.9, 1}
	const lowestLand = -100 // metres: a terrain that goes lower is taken to include the sea floor
	if low < lowestLand {
		stops = []Stop{
			{low, [3]float64{0.004, 0.015, 0.07}}, {0.55 * low, [3]float64{0.012, 0.055, 0.17}}, {0.25 * low, [3]float64{0.04, 0.14, 0.3}},
			{0.03 * low, [3]float64{0.11, 0.28, 0.42}}, {0, [3]float64{0.2, 0.4, 0.5}},
		}
		// Most of a continent is low, so the colours change at lower heights.
		low, high, shares = 0, max(high, 1), []float64{0, 0.05, 0.13, 0.25, 0.38, 0.5, 0.65}
	} else if water := t.Overlay.Water; water.Shown && water.Level < high {
		low = max(low, water.Level)
	}
	for i, color := range [][3]float64{
		{0.06, 0.17, 0.055}, {0.16, 0.26, 0.08}, {0.42, 0.38, 0.14}, {0.37, 0.22, 0.085}, {0.27, 0.17, 0.11}, {0.42, 0.38, 0.35}, {0.75, 0.75, 0.77},
	} {
		stops = append(stops, Stop{low + shares[i]*(high-low), color})
	}
	return stops
}

func tinted(m material.Material, red, green, blue float64) material.Material {
	m.Color = [3]float64{m.Color[0] * red, m.Color[1] * green, m.Color[2] * blue}
	return m
}

// heightQuantile returns the true height, before exaggeration, below which a share of the ground lies.
func (t *Terrain) heightQuantile(share float64) float64 {
	low, high := t.Altitudes()
	switch {
	case share == 0:
		return low / t.exaggeration()
	case share == 1:
		return high / t.exaggeration()
	case t.HeightScale < 0:
		share = 1 - share
	}
	values := t.Grid.data().Quantiles()
	return t.metres(values[int(share*float64(len(values)-1))]) / t.exaggeration()
}

// drawnSlope returns how steep a real slope appears on this terrain, in degrees. Exaggeration steepens it, and cells over 30 m smooth it.
func (t *Terrain) drawnSlope(degrees float64) float64 {
	coarseness := min(max(math.Sqrt(t.CellSize[0]*t.CellSize[1])/30, 1), 30)
	return math.Atan(math.Tan(degrees*math.Pi/180)*t.exaggeration()*math.Pow(coarseness, -0.08)) * 180 / math.Pi
}

// snowLine returns roughly the height above which snow lies in early summer, at the terrain's latitude.
func (t *Terrain) snowLine() (height float64, known bool) {
	if t.Georeference == nil {
		return 0, false
	}
	columns, rows := t.Grid.Size()
	latitude, known := t.Georeference.Latitude(float64(columns)/2, float64(rows)/2)
	lines := [...]float64{4700, 4800, 5100, 4800, 3300, 1900, 1300, 700, 100, 0, 0} // metres, at every ten degrees from the equator
	if !(math.Abs(latitude) <= 90) {
		return 0, false
	}
	step, fraction := math.Modf(math.Abs(latitude) / 10)
	return lines[int(step)]*(1-fraction) + lines[int(step)+1]*fraction, known
}
