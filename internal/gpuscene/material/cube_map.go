package gpumaterial

import (
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/plane"
)

// cubeToOctahedral resamples a cube map as an octahedral map (Cigolle et al. 2014) with +Y in the middle,
// so that it can be a layer of the array of heights.
func cubeToOctahedral(faces [6]plane.Plane, size image.Point) plane.Plane {
	out := plane.New(size.X, size.Y)
	for i := range out.Values {
		x, z := (float64(i%size.X)+0.5)/float64(size.X)*2-1, (float64(i/size.X)+0.5)/float64(size.Y)*2-1
		y := 1 - math.Abs(x) - math.Abs(z)
		if y < 0 {
			x, z = math.Copysign(1-math.Abs(z), x), math.Copysign(1-math.Abs(x), z)
		}
		out.Values[i] = float32(sampleCube(faces, x, y, z))
	}
	return out
}

// sampleCube samples a cube map in a direction, with the face orientations that Vulkan, Direct3D and OpenGL share.
func sampleCube(faces [6]plane.Plane, x, y, z float64) float64 {
	along := [6]float64{x, -x, y, -y, z, -z}
	face := slices.Index(along[:], slices.Max(along[:]))
	s, t := [6]float64{-z, z, x, x, x, -x}[face], [6]float64{-y, -y, z, -z, -y, -y}[face]
	toClampedUV := func(coordinate float64, texels int) float64 {
		return min(max((coordinate/along[face]+1)/2, 0.5/float64(texels)), 1-0.5/float64(texels))
	}
	return faces[face].At(toClampedUV(s, faces[face].Width), toClampedUV(t, faces[face].Height))
}
