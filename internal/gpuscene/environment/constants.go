package environment

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// constants is Environment in wgsl/gpuscene/environment/sky.wgsl.
type constants struct {
	Irradiance [9][4]float32
	ToSun      [3]float32
	Exposure   float32
	Sunlight   [3]float32
	ToneMap    uint32
	Tint       [3]float32
	Roughest   float32
	Backdrop   [3]float32
	ShowsTable float32
	Extinction [3]float32
	ShowsImage float32
	Thinning   [3]float32
	Blur       float32
	EyeHeight  [3]float32
	SkyHaze    float32
	FogColor   [3]float32
	ShowsSun   float32
	Turn       [2]float32
	Rows       float32
	Unused     float32
}

// toneMaps are in the order of the constants in wgsl/render/post/tone_curves.wgsl.
var toneMaps = []sky.ToneMap{sky.Vivid, sky.AgX, sky.Neutral, sky.Linear}

func (e *Environment) constantsFor(s sky.Settings, v View) constants {
	width, height := e.panorama.Size()
	tint := rgbOf(s.Color).Scale(s.Intensity)
	sin, cos := math.Sincos(e.placeSun(s, v.ToSun))
	c := constants{
		ToSun: e.sun.direction.Float32(), Sunlight: e.sun.irradiance.Float32(),
		Tint: tint.Float32(), Turn: [2]float32{float32(cos), float32(sin)}, Roughest: float32(mipCount(width) - 1),
		Exposure: float32(math.Exp2(s.Exposure)), ToneMap: uint32(slices.Index(toneMaps, s.ToneMap)),
		Rows: float32(height), Blur: float32(s.Blur), FogColor: rgbOf(s.Fog.Color).Float32(),
	}
	for i, factor := range e.irradiance {
		tinted := atmosphere.Times(factor, tint).Float32()
		copy(c.Irradiance[i][:], tinted[:])
	}
	switch {
	case s.Background == sky.ShowColor:
		c.Backdrop = rgbOf(s.BackgroundColor).Float32()
	case s.Image != nil:
		c.ShowsImage, c.ShowsSun = 1, float32(max(1-8*s.Blur, 0))
	default:
		c.ShowsTable, c.ShowsSun = 1, 1
	}
	c.setAir(s, v)
	return c
}

// placeSun settles the directional light, and returns the bearing of the textures' middle in radians.
func (e *Environment) placeSun(s sky.Settings, toSun vec.V3) (turn float64) {
	e.sun, turn = directional{toSun, e.ownSun.irradiance}, vec.Radians(s.Rotation)
	switch {
	case s.Image != nil && s.SunFromImage:
		sin, cos := math.Sincos(turn)
		d := e.ownSun.direction
		e.sun.direction = vec.V3{X: d.X*cos - d.Z*sin, Y: d.Y, Z: d.Z*cos + d.X*sin}
	case s.Image != nil, s.Model == sky.Uniform:
		e.sun.irradiance = atmosphere.Gray(math.Pi)
	default:
		turn = math.Atan2(toSun.X, -toSun.Z)
	}
	e.sun.irradiance = atmosphere.Times(e.sun.irradiance, rgbOf(s.SunColor)).Scale(s.SunIntensity)
	return turn
}

// setAir describes three layers that thin with height: clean air, haze and fog.
func (c *constants) setAir(s sky.Settings, v View) {
	const (
		contrastLimit = 3.912                   // the optical depth that leaves 2% of contrast, which defines visibility
		cleanAir      = 9e-6                    // extinction per metre in green; haze makes up the rest
		clearDay      = contrastLimit / 100_000 // the sky has this much haze in it already
		airHeight     = 8000.0                  // metres over which it thins by e
	)
	floor, hazeHeight := 0.0, 1200.0
	if v.Diagonal > 0 { // haze lies in the valleys, whatever the terrain's scale
		floor, hazeHeight = v.MinAltitude+0.2*(v.MaxAltitude-v.MinAltitude), max(1.2*(v.MaxAltitude-v.MinAltitude), 0.02*v.Diagonal)
	}
	total, fogThinning := contrastLimit/s.Visibility, 0.0
	if s.Fog.Height > 0 {
		fogThinning = 1 / max(s.Fog.Height, 1e-3)
	}
	c.Extinction = vec.V3{X: min(total, cleanAir), Y: max(total-cleanAir, 0), Z: s.Fog.Density}.Float32()
	c.Thinning = vec.V3{X: 1 / max(airHeight, hazeHeight), Y: 1 / hazeHeight, Z: fogThinning}.Float32()
	c.EyeHeight = vec.V3{X: v.Eye.Y - floor, Y: v.Eye.Y - floor, Z: v.Eye.Y - v.MinAltitude - s.Fog.Level}.Float32()
	c.SkyHaze = float32(max(total-clearDay, 0))
}
