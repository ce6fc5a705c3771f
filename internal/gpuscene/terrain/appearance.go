package gputerrain

import (
	"cmp"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
)

// The fields of noise are numbered: first one for each layer's patches, and then these.
const (
	borderNoise = terrain.MaxLayers + iota
	rippleNoise
	noiseFields
)

const (
	maxNoiseOctaves = 8
	// The noise is two-dimensional, and would streak down cliffs. So its lattice is sheared by this much for each metre of height.
	noiseShearX, noiseShearZ = 0.6, 0.45
)

// appearance is Appearance in wgsl/gpuscene/terrain/appearance.wgsl, which describes the fields.
// It is computed afresh for every frame, since most of it is relative to the eye.
type appearance struct {
	LayerRanges     [terrain.MaxLayers][4]float32
	LayerNoise      [terrain.MaxLayers][4]float32
	NoiseAxes       [noiseFields][4]float32
	NoiseCells      [noiseFields][4]uint32
	Stops           [terrain.MaxStops][4]float32
	DrapeTransform  [4]float32
	SplatTransform  [4]float32
	Bounds          [4]float32
	ContourColor    [3]float32
	ContourInterval float32
	WaterColor      [3]float32
	WaterLevel      float32
	ContourPhase    float32
	ContourIndex    float32
	ContourWidth    float32
	WaterClarity    float32
	WaterMinDepth   float32
	DrapeOpacity    float32
	TintOpacity     float32
	Hillshade       float32
	AltitudeUnit    float32
	LayerCount      uint32
	BorderOctaves   uint32
	SplatCount      uint32
	DrapeCount      uint32
	StopCount       uint32
	WaterCount      uint32
	ContourCount    uint32
}

func (a *appearance) set(t *terrain.Terrain, rules *layerRules, images *images, eye vec.V3) {
	*a = appearance{}
	a.setLayers(rules, eye)
	a.setWater(t, eye)

	o, exaggeration := &t.Overlay, exaggeration(t)
	a.Hillshade = float32(cmp.Or(o.Hillshade, 1))
	a.DrapeTransform, a.SplatTransform = uvTransform(images.drapeWindow, t, eye), uvTransform(images.splatWindow, t, eye)
	a.DrapeCount, a.SplatCount = uint32(images.drapes), uint32(images.splats)
	a.DrapeOpacity, a.TintOpacity = float32(1-o.Drape.Fade), float32(1-o.Tint.Fade)
	a.StopCount = uint32(len(o.Tint.Stops))
	for i, stop := range o.Tint.Stops {
		color := toFloat32(stop.Color)
		a.Stops[i] = [4]float32{color[0], color[1], color[2], float32(stop.Height*exaggeration - eye.Y)}
	}
	if lines := o.Contours; lines.Interval > 0 {
		index := float64(cmp.Or(lines.Index, 5))
		a.ContourCount, a.ContourColor, a.ContourWidth = 1, toFloat32(lines.Color), float32(cmp.Or(lines.Width, 1))
		a.ContourInterval, a.ContourIndex = float32(lines.Interval*exaggeration), float32(index)
		a.ContourPhase = float32(math.Mod(eye.Y, lines.Interval*exaggeration*index))
	}
}

func toFloat32(v [3]float64) [3]float32 {
	return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
}

func (a *appearance) setLayers(r *layerRules, eye vec.V3) {
	a.LayerCount, a.LayerRanges, a.LayerNoise = uint32(r.count), r.ranges, r.noise
	a.BorderOctaves, a.AltitudeUnit = r.borderOctaves, r.altitudeUnit
	a.setNoise(borderNoise, r.borderSize, eye)
	for layer, size := range r.noiseSizes {
		if size > 0 {
			a.setNoise(layer, size, eye)
		}
	}
}

// setNoise locates the eye in the lattice of a field of noise, in double precision, so that the noise is stable anywhere in the world.
// Each field has its own rotation and offset, so that no two are alike.
func (a *appearance) setNoise(field int, cellSize float64, eye vec.V3) {
	sin, cos := math.Sincos(0.5 + float64(field))
	x, z := (eye.X+noiseShearX*eye.Y)/cellSize, (eye.Z+noiseShearZ*eye.Y)/cellSize
	u, v := cos*x+sin*z, cos*z-sin*x
	a.NoiseAxes[field] = [4]float32{float32(cos / cellSize), float32(sin / cellSize), float32(u - math.Floor(u)), float32(v - math.Floor(v))}
	a.NoiseCells[field] = [4]uint32{uint32(int64(math.Floor(u)) + 1000*int64(field)), uint32(int64(math.Floor(v)))}
}

var defaultWaterColor = [3]float64{0.008, 0.04, 0.075}

// setWater sets the water plane, or else the sea, which is shaded as water at height 0 but has no plane.
func (a *appearance) setWater(t *terrain.Terrain, eye vec.V3) {
	water, exaggeration := t.Overlay.Water, exaggeration(t)
	width, depth := t.Extent()
	a.Bounds = [4]float32{float32(-width/2 - eye.X), float32(-depth/2 - eye.Z), float32(width/2 - eye.X), float32(depth/2 - eye.Z)}
	if !water.Shown && !t.Overlay.Sea {
		return
	}
	level := 0.0
	if water.Shown {
		level = water.Level * exaggeration
	}
	const longestRipple = 9 // metres
	a.setNoise(rippleNoise, longestRipple, eye)
	a.WaterCount, a.WaterLevel, a.WaterColor = 1, float32(level-eye.Y), toFloat32(cmp.Or(water.Color, defaultWaterColor))
	// By default the bed fades at a small share of the greatest depth, so that shallows show at any scale.
	const depthOverClarity, minClarity = 25, 1.5
	low, _ := t.Altitudes()
	a.WaterClarity = float32(cmp.Or(water.Clarity*exaggeration, max((level-low)/depthOverClarity, minClarity*exaggeration)))

	// Most elevation data records the surface of a sea or a lake, not its bed. So ground that is flat at the level counts as deep water.
	if isFlatAt(t, level) {
		a.WaterMinDepth = 3 * a.WaterClarity
	}
}

// isFlatAt reports whether at least 1% of the ground is at one height in the world, and over three times as much as at the next
// height up. The second condition rules out a plain whose heights are whole metres, which has a large share at each.
func isFlatAt(t *terrain.Terrain, level float64) bool {
	const tolerance = 0.01 // metres
	values, exaggeration := (*heightfield.Grid)(t.Grid).Quantiles(), exaggeration(t)
	var atLevel, atNext int
	next := math.Inf(1)
	for _, value := range values {
		height := (float64(value)*t.HeightScale + t.HeightOffset) * exaggeration
		switch rise := (height - level) / exaggeration; {
		case math.Abs(rise) <= tolerance:
			atLevel++
		case rise > 0 && rise < next:
			next, atNext = rise, 1
		case rise == next:
			atNext++
		}
	}
	return 100*atLevel >= len(values) && atLevel > 3*atNext
}
