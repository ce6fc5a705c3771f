package terrain

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
)

// overlay is a terrain's look on the GPU: where its layers lie, and what is drawn over them.
type overlay struct {
	constants lookConstants
	pictures  *pictures
	buffer    *gpu.Buffer
}

// The fields of noise: one for each layer's patches, and then these.
const (
	borderNoise = MaxLayers + iota
	rippleNoise
	noiseFields
)

// lookConstants is Look in wgsl/gpuscene/terrain/look.wgsl.
type lookConstants struct {
	Ranges          [MaxLayers][4]float32
	Patches         [MaxLayers][4]float32
	NoiseAxes       [noiseFields][4]float32
	NoiseCells      [noiseFields][4]uint32
	Stops           [MaxStops][4]float32
	DrapeWindow     [4]float32
	SplatWindow     [4]float32
	Bounds          [4]float32
	ContourColor    [3]float32
	ContourInterval float32
	WaterColor      [3]float32
	WaterLevel      float32
	ContourPhase    float32
	ContourIndex    float32
	ContourWidth    float32
	Clarity         float32
	LeastDepth      float32
	DrapeOpacity    float32
	TintOpacity     float32
	Hillshade       float32
	Ruggedness      float32
	LayerCount      uint32
	BorderOctaves   uint32
	SplatCount      uint32
	DrapeCount      uint32
	StopCount       uint32
	WaterCount      uint32
	ContourCount    uint32
}

// newOverlay returns an overlay and its bindings, which are @group(1) from @binding(6) on.
func newOverlay(scope *gpu.Scope, t *Terrain) (*overlay, []gpu.Binding) {
	o := &overlay{pictures: newPictures(scope, t), buffer: scope.Buffer("terrain look", int(unsafe.Sizeof(lookConstants{})), gpu.Uniform)}
	return o, []gpu.Binding{gpu.Constants(o.buffer), gpu.Sampled(o.pictures.texture)}
}

// holds reports whether the bindings still suit a terrain. If not, the source makes a new overlay.
func (o *overlay) holds(t *Terrain) bool { return o.pictures.of == picturedIn(t) }

// update is called for every frame.
func (o *overlay) update(t *Terrain, eye vec.V3) error {
	c := &o.constants
	*c = lookConstants{}
	c.setLayers(t, eye)
	c.setWater(t, eye)

	over, tall := &t.Overlay, t.exaggeration()
	c.Hillshade = float32(cmp.Or(over.Hillshade, 1))
	c.DrapeWindow, c.SplatWindow = o.pictures.drape.from(t, eye), o.pictures.splat.from(t, eye)
	c.DrapeCount, c.SplatCount = uint32(o.pictures.drapes), uint32(o.pictures.splats)
	c.DrapeOpacity, c.TintOpacity = float32(1-over.Drape.Fade), float32(1-over.Tint.Fade)
	c.StopCount = uint32(len(over.Tint.Stops))
	for i, stop := range over.Tint.Stops {
		color := single(stop.Color)
		c.Stops[i] = [4]float32{color[0], color[1], color[2], float32(stop.Height*tall - eye.Y)}
	}
	if lines := over.Contours; lines.Interval > 0 {
		index := float64(cmp.Or(lines.Index, 5))
		c.ContourCount, c.ContourColor, c.ContourWidth = 1, single(lines.Color), float32(cmp.Or(lines.Width, 1))
		c.ContourInterval, c.ContourIndex = float32(lines.Interval*tall), float32(index)
		c.ContourPhase = float32(math.Mod(eye.Y, lines.Interval*tall*index))
	}
	return o.buffer.Write(0, gpu.BytesOf(c))
}

func single(v [3]float64) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

func (c *lookConstants) setLayers(t *Terrain, eye vec.V3) {
	// Borders wander by a share of the terrain's heights, but no more than they do in the Alps.
	const alpine = 3000
	low, high := t.Altitudes()
	c.Ruggedness = float32(min(max(high-low, 1), alpine*t.exaggeration()))

	// Their noise runs from a thirtieth of the terrain down to a few metres, or as far as the octaves reach.
	const finest, mostOctaves = 6, 8
	broadest := max(max(t.Extent())/30, 4*finest)
	c.BorderOctaves = uint32(min(math.Round(math.Log(broadest/finest)/math.Log(math.Sqrt(5)))+1, mostOctaves))
	c.setNoise(borderNoise, broadest, eye)

	layers := t.layers(new([MaxLayers]Layer))
	c.LayerCount = uint32(len(layers))
	for i, layer := range layers {
		c.Ranges[i] = layer.ranges(t.exaggeration())
		c.Patches[i] = [4]float32{float32(max(1-layer.Sharpness, 0.01))}
		if cover := layer.Noise.Cover; cover > 0 && cover < 1 {
			const deviation, octaves = 0.53, 5 // of the noise, which is about normal
			c.Patches[i][1], c.Patches[i][2] = float32(deviation*math.Sqrt2*math.Erfinv(1-2*cover)), octaves
			c.setNoise(i, cmp.Or(layer.Noise.Size, broadest), eye)
		}
	}
}

// setNoise finds the eye in a field's lattice, whose cells have some size, so that the noise is steady anywhere in the world.
func (c *lookConstants) setNoise(field int, size float64, eye vec.V3) {
	const leanX, leanZ = 0.6, 0.45 // as in wgsl/gpuscene/terrain/look.wgsl
	sin, cos := math.Sincos(0.5 + float64(field))
	x, z := (eye.X+leanX*eye.Y)/size, (eye.Z+leanZ*eye.Y)/size
	u, v := cos*x+sin*z, cos*z-sin*x
	c.NoiseAxes[field] = [4]float32{float32(cos / size), float32(sin / size), float32(u - math.Floor(u)), float32(v - math.Floor(v))}
	c.NoiseCells[field] = [4]uint32{uint32(int64(math.Floor(u)) + 1000*int64(field)), uint32(int64(math.Floor(v)))}
}

var deepWater = [3]float64{0.008, 0.04, 0.075}

func (c *lookConstants) setWater(t *Terrain, eye vec.V3) {
	water, tall := t.Overlay.Water, t.exaggeration()
	width, depth := t.Extent()
	c.Bounds = [4]float32{float32(-width/2 - eye.X), float32(-depth/2 - eye.Z), float32(width/2 - eye.X), float32(depth/2 - eye.Z)}
	if !water.Shown {
		if water.Level = 0; !t.Overlay.Sea {
			return
		}
	}
	const longestRipple = 9 // metres
	level := water.Level * tall
	c.setNoise(rippleNoise, longestRipple, eye)
	c.WaterCount, c.WaterLevel, c.WaterColor = 1, float32(level-eye.Y), single(cmp.Or(water.Color, deepWater))
	low, _ := t.Altitudes()
	c.Clarity = float32(cmp.Or(water.Clarity*tall, max((level-low)/25, 1.5*tall)))

	// Most surveys see the top of a sea or a lake, not its bed. Ground that lies flat at the level is deep water.
	if t.liesFlatAt(level) {
		c.LeastDepth = 3 * c.Clarity
	}
}

// liesFlatAt reports whether much of the ground is at one height, and far more than at the next that occurs:
// heights in whole metres put a good share of a plain at each.
func (t *Terrain) liesFlatAt(level float64) bool {
	const survey = 0.01 // metres
	var at, above int
	next := math.Inf(1)
	for _, value := range t.Grid.ranked {
		switch rise := (t.metres(value) - level) / t.exaggeration(); {
		case math.Abs(rise) <= survey:
			at++
		case rise > 0 && rise < next:
			next, above = rise, 1
		case rise == next:
			above++
		}
	}
	return 100*at >= len(t.Grid.ranked) && at > 3*above
}
