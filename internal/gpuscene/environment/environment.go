package environment

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/gpuutil/cache"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

const (
	tableWidth, tableHeight = 256, 128 // of the sky table, and of the smallest panorama
	maxPanoramaWidth        = 4096
	sunAngularRadius        = 0.0047 // radians
)

// The layers of Environment.tables.
const (
	skyTableLayer = iota
	dfgTableLayer
	tableLayers
)

// View is what the environment depends on besides its settings.
type View struct {
	ToSun vec.V3 // a unit vector. An image's own sun may replace it
	Eye   vec.V3

	// The terrain's range of altitudes and its diagonal, in metres. All are 0 without a terrain.
	MinAltitude, MaxAltitude, Diagonal float64
}

// Environment is the distant light on the GPU.
type Environment struct {
	uniform  *gpu.Buffer
	panorama *gpu.Texture
	tables   *gpu.Texture
	sampler  *gpu.Sampler

	// The textures' contents and the next two fields are computed together.
	light        cache.Memo[lightInputs]
	irradianceSH [shTerms]rgb
	sourceSun    directionalLight // of the atmosphere or the image, before it is rotated and tinted

	atmosphere cachedAtmosphere
	sun        directionalLight // as of the last update
}

type directionalLight struct {
	direction  vec.V3 // toward the light
	irradiance rgb
}

// New returns an environment whose panorama has the size for an image, which may be nil. Check the scope's error.
func New(scope *gpu.Scope, image *sky.Image) *Environment {
	width := panoramaWidth(image)
	e := &Environment{
		uniform:  scope.Buffer("environment", int(unsafe.Sizeof(environmentUniform{})), gpu.Uniform),
		panorama: scope.Texture(gpu.TextureSpec{Label: "panorama", Width: width, Height: width / 2, Mips: mipCount(width), Format: gpu.RGBA16F}),
		tables:   scope.Texture(gpu.TextureSpec{Label: "environment tables", Width: tableWidth, Height: tableHeight, Layers: tableLayers, Format: gpu.RGBA16F}),
		sampler:  scope.Sampler(gpu.SamplerSpec{Repeat: true}),
	}
	if scope.Err() == nil {
		scope.Fail(e.tables.Write(0, dfgTableLayer, dfgTable()))
	}
	return e
}

func panoramaWidth(image *sky.Image) int {
	if image == nil {
		return tableWidth
	}
	width, _ := image.Size()
	return min(max(width, tableWidth), maxPanoramaWidth)
}

// Fits reports whether the panorama has the size for an image, which may be nil. An image that does not fit is resampled.
func (e *Environment) Fits(image *sky.Image) bool {
	width, _ := e.panorama.Size()
	return width == panoramaWidth(image)
}

// Bindings returns the resources of wgsl/gpuscene/environment/resources.wgsl. They never change.
func (e *Environment) Bindings() bind.Set {
	return bind.Set{
		"environment": gpu.Constants(e.uniform), "sky_panorama": gpu.Sampled(e.panorama),
		"environment_tables": gpu.Sampled(e.tables), "sky_sampler": gpu.Filter(e.sampler),
	}
}

// Update applies some settings, which must be valid, to the whole of a recording. It fails the recording on an error.
func (e *Environment) Update(c *gpu.Commands, s sky.Settings, v View) {
	inputs := lightInputsOf(&s, v.ToSun)
	c.Fail(e.light.Update(inputs, func() error { return e.uploadLight(inputs) }))
	var azimuth float64
	e.sun, azimuth = orientSun(&s, v.ToSun, e.sourceSun)
	uniform := e.uniformFor(&s, v, azimuth)
	c.Fail(e.uniform.Write(0, gpu.BytesOf(&uniform)))
}

// Sun returns the direction toward the sun and its irradiance, as of the last update. They may come from an image,
// and the irradiance is zero at night.
func (e *Environment) Sun() (direction, irradiance vec.V3) { return e.sun.direction, e.sun.irradiance }

func (e *Environment) uploadLight(inputs lightInputs) error {
	width, _ := e.panorama.Size()
	light, err := e.filteredLight(inputs, width)
	if err != nil {
		return err
	}
	e.sourceSun, e.irradianceSH = light.sun, light.irradianceSH
	for mip, texels := range light.mips {
		if err := e.panorama.Write(mip, 0, texels); err != nil {
			return err
		}
	}
	return e.tables.Write(0, skyTableLayer, light.skyTable)
}
