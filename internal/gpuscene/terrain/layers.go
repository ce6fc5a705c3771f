package gputerrain

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/terrain"
)

// layerRules is everything that the layers' weights depend on, besides the ground's shape and the splat maps.
// The weights blend the layers' displacements, so a change to it changes the displaced surface.
// Where a field has a namesake in wgsl/gpuscene/terrain/appearance.wgsl, that describes it.
type layerRules struct {
	count         int
	ranges        [terrain.MaxLayers][4]float32
	noise         [terrain.MaxLayers][4]float32
	noiseSizes    [terrain.MaxLayers]float64 // in metres; 0 for a layer without patches
	borderSize    float64                    // of the first octave of the borders' noise, in metres
	borderOctaves uint32
	altitudeUnit  float32
}

func layerRulesOf(t *terrain.Terrain) (r layerRules) {
	// Noise moves a border by a share of the terrain's range of heights, but by no more than it would in the Alps.
	const alpineRelief = 3000 // metres
	low, high := t.Altitudes()
	r.altitudeUnit = float32(min(max(high-low, 1), alpineRelief*exaggeration(t)))

	// That noise runs from a thirtieth of the terrain down to a few metres, or as far as the octaves reach. Each is sqrt(5) times finer.
	const finestSize = 6 // metres
	r.borderSize = max(max(t.Extent())/30, 4*finestSize)
	r.borderOctaves = uint32(min(math.Round(math.Log(r.borderSize/finestSize)/math.Log(math.Sqrt(5)))+1, maxNoiseOctaves))

	layers := t.Layers
	if len(layers) == 0 {
		layers = t.NaturalLayers()
	}
	r.count = len(layers)
	for i := range layers {
		layer := &layers[i]
		r.ranges[i] = layerRanges(layer, exaggeration(t))
		const minSoftness = 0.01 // the shader divides by it
		r.noise[i] = [4]float32{float32(max(1-layer.Sharpness, minSoftness))}
		if cover := layer.Noise.Cover; cover > 0 && cover < 1 {
			// The sum of these octaves is roughly normal, so the threshold that a share of it exceeds is a normal quantile.
			const octaves, standardDeviation = 5, 0.53
			r.noise[i][1], r.noise[i][2] = float32(standardDeviation*math.Sqrt2*math.Erfinv(1-2*cover)), octaves
			r.noiseSizes[i] = cmp.Or(layer.Noise.Size, r.borderSize)
		}
	}
	return r
}

// layerRanges returns a layer's range of slopes and its range of altitudes in the world.
// An end that means "no limit" is moved so far out that its soft border has no effect.
func layerRanges(l *terrain.Layer, exaggeration float64) [4]float32 {
	const noLimit = 1e30
	r := [4]float32{float32(l.Slope[0]), float32(l.Slope[1]), float32(l.Altitude[0] * exaggeration), float32(l.Altitude[1] * exaggeration)}
	if l.Slope[0] == 0 {
		r[0] = -noLimit
	}
	if l.Slope[1] == 0 || l.Slope[1] == 90 {
		r[1] = noLimit
	}
	if l.Altitude == [2]float64{} {
		r[2], r[3] = -noLimit, noLimit
	}
	return r
}
