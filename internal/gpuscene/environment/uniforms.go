package environment

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// environmentUniform is Environment in wgsl/gpuscene/environment/resources.wgsl, which documents its fields.
type environmentUniform struct {
	IrradianceSH        [shTerms][4]float32
	ToSun               [3]float32
	Exposure            float32
	SunIrradiance       [3]float32
	ToneMap             uint32
	Tint                [3]float32
	MaxMip              float32
	BackgroundColor     [3]float32
	TableWeight         float32
	Extinction          [3]float32
	PanoramaWeight      float32
	Falloff             [3]float32
	BackgroundRoughness float32
	EyeHeight           [3]float32
	SkyHaze             float32
	FogColor            [3]float32
	SunDiscWeight       float32
	Rotation            [2]float32
	PanoramaHeight      float32
	Unused              float32
	GroundIrradiance    [3]float32
	Cloudiness          float32
	AirSkylight         [3]float32
	CloudReflectance    float32
	AirSunlight         [3]float32
	AirExtinction       float32
}

// uniformFor takes the azimuth of the textures' middle, in radians.
func (e *Environment) uniformFor(s *sky.Settings, v View, azimuth float64) environmentUniform {
	const discFadePerBlur = 8 // the sun's disc is not blurred with an image, so it fades out by a blur of 1/8
	width, height := e.panorama.Size()
	tint := vec.Of(s.Color).Scale(s.Intensity)
	sin, cos := math.Sincos(azimuth)
	u := environmentUniform{
		ToSun: e.sun.direction.Float32(), SunIrradiance: e.sun.irradiance.Float32(),
		Tint: tint.Float32(), Rotation: [2]float32{float32(cos), float32(sin)},
		MaxMip: float32(mipCount(width) - 1), PanoramaHeight: float32(height), BackgroundRoughness: float32(s.Blur),
		Exposure: float32(math.Exp2(s.Exposure)), ToneMap: uint32(slices.Index(toneMaps, s.ToneMap)),
	}
	for i, coefficient := range e.irradianceSH {
		tinted := atmosphere.Mul(coefficient, tint).Float32()
		copy(u.IrradianceSH[i][:], tinted[:])
	}
	switch {
	case s.Background == sky.ShowColor:
		u.BackgroundColor = vec.Of(s.BackgroundColor).Float32()
	case s.Image != nil:
		u.PanoramaWeight, u.SunDiscWeight = 1, float32(max(1-discFadePerBlur*s.Blur, 0))
	default:
		u.TableWeight, u.SunDiscWeight = 1, 1
	}
	u.setMedia(s, v)
	u.setAirLight(e.sun)
	return u
}

// setAirLight sets the light that the media scatter. The harmonics and the media must be set. The constants are empirical.
func (u *environmentUniform) setAirLight(sun directionalLight) {
	const (
		// A low sun leaves most of the air in the shadow of hills, so the lit fraction rises with the sine of its elevation.
		sunlitAtSunset, sunlitPerSine = 0.3, 2
		cloudAlbedo                   = 0.5 // the fraction of the sunlight on a cloud that multiple scattering returns diffusely
		maxCloudiness                 = 0.7 // of the thickest haze
	)
	sine, sh := float32(min(max(sun.direction.Y, 0), 1)), &u.IrradianceSH
	for c := range u.AirSkylight {
		// Only these terms of sky_irradiance remain for a vertical normal.
		even, odd := sh[0][c]+2*sh[8][c], sh[2][c]
		u.GroundIrradiance[c] = max(even-odd, 0)
		// Under a high sun the air is lit from all directions. Hills hide a low sun's glow from the valleys, which leaves the light from above.
		u.AirSkylight[c] = sine*sh[0][c] + (1-sine)*max(even+odd, 0)
	}
	u.AirSunlight = sun.irradiance.Scale(min(max(sunlitAtSunset+sunlitPerSine*sun.direction.Y, 0), 1)).Float32()
	u.CloudReflectance = cloudAlbedo * sine / math.Pi
	u.AirExtinction = u.Extinction[0] + u.Extinction[1]
	u.Cloudiness = maxCloudiness * u.SkyHaze / u.AirExtinction
}

// orientSun returns the sun that lights the scene, and the azimuth of the textures' middle in radians.
// `source` is the sun of the atmosphere or of the image.
func orientSun(s *sky.Settings, toSun vec.V3, source directionalLight) (sun directionalLight, azimuth float64) {
	sun, azimuth = directionalLight{toSun, source.irradiance}, vec.Radians(s.Rotation)
	switch {
	case s.Image != nil && s.SunFromImage:
		sin, cos := math.Sincos(azimuth)
		d := source.direction
		sun.direction = vec.V3{X: d.X*cos - d.Z*sin, Y: d.Y, Z: d.Z*cos + d.X*sin}
	case s.Image != nil, s.Model == sky.Uniform:
		sun.irradiance = atmosphere.Gray(math.Pi) // a white surface that faces it has a radiance of 1
	default: // the atmosphere's textures have the sun in their middle
		azimuth = math.Atan2(toSun.X, -toSun.Z)
	}
	sun.irradiance = atmosphere.Mul(sun.irradiance, vec.Of(s.SunColor)).Scale(s.SunIntensity)
	return sun, azimuth
}

// setMedia describes clean air, haze and fog. Lengths are in metres.
func (u *environmentUniform) setMedia(s *sky.Settings, v View) {
	const (
		visibilityDepth    = 3.912                     // the optical depth that leaves 2% of the contrast (Koschmieder 1924)
		cleanAirExtinction = 9e-6                      // in green; haze makes up the rest
		clearDayExtinction = visibilityDepth / 100_000 // the sky's textures have this much in them already
		airScaleHeight     = 8000.0
		minFogHeight       = 1e-3

		// Over a terrain, haze lies in the valleys, whatever the terrain's scale. These fractions are empirical.
		hazeLevelPerRange     = 0.2
		hazeHeightPerRange    = 1.2
		hazeHeightPerDiagonal = 0.02 // at least, for a flat terrain
	)
	hazeLevel, hazeScaleHeight := 0.0, 1200.0 // without a terrain, as on Earth
	if v.Diagonal > 0 {
		altitudeRange := v.MaxAltitude - v.MinAltitude
		hazeLevel = v.MinAltitude + hazeLevelPerRange*altitudeRange
		hazeScaleHeight = max(hazeHeightPerRange*altitudeRange, hazeHeightPerDiagonal*v.Diagonal)
	}
	extinction, fogFalloff := visibilityDepth/s.Visibility, 0.0
	if s.Fog.Height > 0 {
		fogFalloff = 1 / max(s.Fog.Height, minFogHeight)
	}
	u.Extinction = vec.V3{X: min(extinction, cleanAirExtinction), Y: max(extinction-cleanAirExtinction, 0), Z: s.Fog.Density}.Float32()
	u.Falloff = vec.V3{X: 1 / max(airScaleHeight, hazeScaleHeight), Y: 1 / hazeScaleHeight, Z: fogFalloff}.Float32()
	u.EyeHeight = vec.V3{X: v.Eye.Y - hazeLevel, Y: v.Eye.Y - hazeLevel, Z: v.Eye.Y - v.MinAltitude - s.Fog.Level}.Float32()
	u.SkyHaze = float32(max(extinction-clearDayExtinction, 0))
	u.FogColor = vec.Of(s.Fog.Color).Float32()
}
