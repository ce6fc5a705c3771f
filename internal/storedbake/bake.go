// Package storedbake is the stored form of a bake: the contents of a lightmap.Lightmap. The baker fills a [Bake],
// package lightmap writes and reads it, and the renderer uploads it.
//
// A bake finds its surfaces in a scene by hashes of their shape and position: see [ObjectKeys] and [TerrainKey].
// The order and types of the fields of [Terrain], [Object], [Warp] and [SceneHash] are the file format, which
// docs/baking.md describes. Neither they nor the hashes may change without a new lightmap.Version.
package storedbake

import (
	"errors"
	"fmt"
	"math"
)

const (
	// MaxSide is the maximum width and height of the atlas, in texels.
	MaxSide = 4096
	// StepsPerTexel is the fixed-point scale of a [Corner], which lets 16 bits span [MaxSide] texels.
	StepsPerTexel = 16
	// MaxFaces is the maximum length of Bake.Faces.
	MaxFaces = 6 << 20
	// MaxObjects is the maximum length of Bake.Objects.
	MaxObjects = 1 << 20
)

// Bake is the baked light of a scene, in one atlas. The terrain and each side of each object have a rectangle of it.
type Bake struct {
	Width, Height int
	// Radiance is the cosine-weighted mean radiance that reaches each texel, which is irradiance over pi.
	// Gradient is its relative change with the shading normal, as a vector in world space.
	// Both are half floats, row by row, with the fourth component unused.
	Radiance, Gradient [][4]uint16

	Terrain Terrain
	Objects []Object
	// Faces holds the lightmap coordinates of each face's corners. An object's faces are consecutive,
	// in the order of gpumesh.Canonical.
	Faces [][4]Corner
	// Warp is applied to the lightmap coordinates of the surface that WarpTarget names, before its rectangle's origin is added.
	Warp       Warp
	WarpTarget uint32

	Scene SceneHash
}

// Corner is a position within an object's rectangle of the atlas, in units of 1/[StepsPerTexel] of a texel.
type Corner [2]uint16

// Terrain places the terrain in the atlas. A point's position within its rectangle is the world's (x, z) times Scale, plus Offset.
type Terrain struct {
	Key           uint64 // see [TerrainKey]; 0 if there was no terrain
	Scale, Offset [2]float32
	Origin        [2]uint16 // the first texel of its rectangle
}

// Object places an object in the atlas. Objects of one mesh and about one size share a range of Bake.Faces.
type Object struct {
	Key          uint64 // see [ObjectKeys.Of]
	First, Faces uint32 // the start and length of its range of Bake.Faces
	// Front and Back are the first texels of its rectangles: for the side that its normals point to, and for the other side.
	Front, Back [2]uint16
}

// SceneHash identifies the scene that was baked. Package scenehash computes it.
type SceneHash struct{ Geometry, Materials, Light uint64 }

// Validate returns an error if a shader could not use the bake.
func (b *Bake) Validate() error {
	if min(b.Width, b.Height) < 1 || len(b.Radiance) != b.Width*b.Height || len(b.Gradient) != len(b.Radiance) {
		return errors.New("it has no texels")
	}
	const exponent = 0x7c00 // the exponent of a half float, which is all ones in an infinity or a NaN
	for i, radiance := range b.Radiance {
		for k := range radiance {
			if radiance[k] >= exponent || b.Gradient[i][k]&exponent == exponent { // the sign is a higher bit
				return fmt.Errorf("texel %d is negative or not finite", i)
			}
		}
	}
	w := &b.Warp
	for _, pair := range [][2]float32{b.Terrain.Scale, b.Terrain.Offset, w.Offset, w.Scale, w.Amplitude, w.Centre, w.Sharpness} {
		if !(math.Hypot(float64(pair[0]), float64(pair[1])) <= math.MaxFloat32) {
			return errors.New("the ground's place in the atlas is not finite")
		}
	}
	if uint64(b.WarpTarget) >= uint64(WarpFirstObject+len(b.Objects)) {
		return errors.New("its lens is for an object that is not there")
	}
	for i, object := range b.Objects {
		if uint64(object.First)+uint64(object.Faces) > uint64(len(b.Faces)) {
			return fmt.Errorf("object %d has faces that are not there", i)
		}
	}
	return nil
}

// Opaque is the underlying type of lightmap.Lightmap. It keeps a bake's fields out of the public API.
type Opaque struct{ bake Bake }

// Wrap hides a valid bake, which must not change afterwards.
func Wrap(b Bake) *Opaque { return &Opaque{b} }

// Unwrap returns the bake.
func (o *Opaque) Unwrap() *Bake { return &o.bake }
