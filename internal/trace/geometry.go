package trace

import (
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/vec"
)

// These are what fit in a storage buffer of WebGPU's default maximum size. The texels also fit in one dispatch.
const (
	MaxTriangles = 2_000_000
	MaxTexels    = 4_000_000
)

// NoTexel marks an empty cell of the atlas.
const NoTexel = 1<<32 - 1

// Geometry is a scene as it is traced. The atlas is a grid of cells, and a texel is a cell that some triangle covers.
type Geometry struct {
	Origin    vec.V3 // the point of the world that positions are measured from
	Triangles []Triangle
	Texels    []Texel     // at least one
	Radiosity []Radiosity // one for each texel

	Width, Height int             // of the atlas
	Cells         []uint32        // row by row: the index of each cell's texel, or [NoTexel]
	Warp          storedbake.Warp // for the triangles that are [Warped]
}

// Triangle is a corner and two edges, and a place in the atlas. Its front is the side that AB × AC points to.
// This and the other types that the GPU reads match those of wgsl/trace/types.wgsl.
type Triangle struct {
	A            [3]float32
	Flags        uint32
	AB           [3]float32
	Chart        uint32
	AC           [3]float32
	BackOffset   uint32    // from the front's rectangle of the atlas to the back's, by [PackXY]
	AtlasCorners [3]uint32 // within the rectangle, in units of 1/storedbake.StepsPerTexel, by [PackXY]
	AtlasOrigin  uint32    // the first cell of the front's rectangle, by [PackXY]
}

// The flags of a [Triangle].
const (
	// TwoSided gives the back texels of its own. The back of any other triangle is black.
	TwoSided = 1 << iota
	// Solid says that a two-sided triangle's back is the inside of something, so a texel that sees it is hidden.
	Solid
	// HasAlpha lets rays through by the alpha of the triangle's texels.
	HasAlpha
	// Terrain lets rays through from below, since the coarse terrain that is traced can bury an object.
	Terrain
	// Warped applies Geometry.Warp to the triangle's atlas coordinates.
	Warped
)

// Texel is the point of the surface that a texel's rays start from.
type Texel struct {
	Position        [3]float32 // just above the surface
	Area            float32    // in square metres
	Normal          uint32     // the smooth one, by [PackDirection]
	GeometricNormal uint32     // its triangle's
	AtlasXY         uint32     // its cell, by [PackXY]
	Chart           uint32
}

// Radiosity is the diffuse radiance that leaves a texel, and the material that reflects it. Make one with [NewRadiosity].
type Radiosity struct {
	Source   [3]float32 // emission; on the GPU, reflected direct light is added
	PDF      float32    // the probability per square metre that next-event estimation picks this texel
	Indirect [3]float32 // all other reflected light
	Material uint32     // four 8-bit fractions: the square root of the reflectance, and the alpha
}

// NewRadiosity returns the radiosity of an unlit texel. The reflectance and the alpha are from 0 to 1.
func NewRadiosity(emission, reflectance [3]float32, alpha float32) Radiosity {
	r := Radiosity{Source: emission, Material: uint32(255*alpha+0.5) << 24}
	for k, value := range reflectance {
		r.Material |= uint32(255*math32.Sqrt(value)+0.5) << (8 * k)
	}
	return r
}

// emittedLuminance returns the luminance of the source, times the alpha.
func (r *Radiosity) emittedLuminance() float32 {
	return luminance(r.Source) * float32(r.Material>>24) / 255
}

// PackXY packs two numbers of 16 bits, signed or not.
func PackXY(x, y int) uint32 { return uint32(uint16(x)) | uint32(uint16(y))<<16 }

// UnpackXY undoes [PackXY] for unsigned numbers.
func UnpackXY(packed uint32) (x, y int) { return int(packed & 0xffff), int(packed >> 16) }

// PackDirection packs a unit vector as three signed 8-bit fractions.
func PackDirection(d vec.V3) uint32 {
	snorm := func(x float64) uint32 { return uint32(uint8(int8(math.Round(x * 127)))) }
	return snorm(d.X) | snorm(d.Y)<<8 | snorm(d.Z)<<16
}
