// Package environment keeps on the GPU what the modules under wgsl/light read: the light from the sun and the
// sky, the air, and the exposure.
//
// Its tables are small, so they are made on the CPU, where the sun's colour and the sky's irradiance are needed
// too. They depend on neither the camera nor the sun's azimuth.
package environment

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment/atmosphere"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

const (
	tableWidth, tableHeight = 256, 128 // SKY_TABLE_SIZE in wgsl/gpuscene/environment/sky.wgsl
	widestPanorama          = 4096
	sunRadius               = 0.0047 // radians
)

// View is what the light depends on besides its settings.
type View struct {
	ToSun vec.V3 // a unit vector toward it, as the scene has it
	Eye   vec.V3

	// The terrain's lowest and highest altitudes and its diagonal, in metres. All are 0 without one.
	MinAltitude, MaxAltitude, Diagonal float64
}

// Environment is the light from afar, on the GPU.
type Environment struct {
	constants *gpu.Buffer
	panorama  *gpu.Texture // with mips for ever rougher surfaces
	tables    *gpu.Texture // the sky's, and the reflectance's
	sampler   *gpu.Sampler

	filled     bool
	recipe     recipe
	air        *atmosphere.Atmosphere // of that recipe
	irradiance [9]rgb
	ownSun     directional // of the surroundings
	sun        directional
}

type directional struct {
	direction  vec.V3
	irradiance rgb
}

// New returns an environment with room for an image, which may be nil. Check the scope's error.
func New(scope *gpu.Scope, image *sky.Image) *Environment {
	width := panoramaWidth(image)
	e := &Environment{
		constants: scope.Buffer("environment", int(unsafe.Sizeof(constants{})), gpu.Uniform),
		panorama:  scope.Texture(gpu.TextureSpec{Label: "panorama", Width: width, Height: width / 2, Mips: mipCount(width), Format: gpu.RGBA16F}),
		tables:    scope.Texture(gpu.TextureSpec{Label: "light tables", Width: tableWidth, Height: tableHeight, Layers: 2, Format: gpu.RGBA16F}),
		sampler:   scope.Sampler(gpu.SamplerSpec{Repeat: true}),
	}
	if scope.Err() == nil {
		scope.Fail(e.tables.Write(0, 1, reflectanceTable()))
	}
	return e
}

func panoramaWidth(image *sky.Image) int {
	if image == nil {
		return tableWidth
	}
	width, _ := image.Size()
	return min(max(width, tableWidth), widestPanorama)
}

// Fits reports whether the textures have the size that suits an image, which may be nil.
// If not, the image is resampled to theirs.
func (e *Environment) Fits(image *sky.Image) bool {
	width, _ := e.panorama.Size()
	return width == panoramaWidth(image)
}

// Bindings returns the resources of wgsl/gpuscene/environment. They stay the same.
func (e *Environment) Bindings() bind.Set {
	return bind.Set{
		"environment": gpu.Constants(e.constants), "sky_panorama": gpu.Sampled(e.panorama),
		"light_tables": gpu.Sampled(e.tables), "sky_filter": gpu.Filter(e.sampler),
	}
}

// Update takes effect for all of a recording, and fails it on an error. The settings are valid.
func (e *Environment) Update(c *gpu.Commands, s sky.Settings, v View) {
	if r := recipeOf(s, v.ToSun); !e.filled || r != e.recipe {
		err := e.fill(r)
		e.recipe, e.filled = r, err == nil
		c.Fail(err)
	}
	values := e.constantsFor(s, v)
	c.Fail(e.constants.Write(0, gpu.BytesOf(&values)))
}

// Sun returns the direction toward the sun and its irradiance, as of the last update. They may be an image's,
// and the irradiance is zero at night.
func (e *Environment) Sun() (direction, irradiance vec.V3) { return e.sun.direction, e.sun.irradiance }

func (e *Environment) fill(r recipe) error {
	s, err := e.surroundings(r)
	if err != nil {
		return err
	}
	width, _ := e.panorama.Size()
	if s.panorama.width != width {
		s.panorama = resample(s.panorama, width)
	}
	chain := averages(s.panorama)
	e.ownSun, e.irradiance = directional{s.toSun, s.sun}, chain[mipCount(width)-3].irradiance()
	for mip := range mipCount(width) {
		if err := e.panorama.Write(mip, 0, reflection(chain, mip).halves()); err != nil {
			return err
		}
	}
	return e.tables.Write(0, 0, s.table.halves())
}
