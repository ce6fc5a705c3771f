// Package lightdata is the inside of a lightmap, which the baker fills and the renderer reads.
package lightdata

import (
	"errors"
	"fmt"
	"math"
)

const (
	// MaxSide is the most texels along a side of the atlas.
	MaxSide = 4096
	// Steps is the number of units of a [Corner] to a texel.
	Steps = 16
	// MaxFaces is the most faces in all layouts together.
	MaxFaces = 6 << 20
	// MaxObjects is the most objects.
	MaxObjects = 1 << 20
)

// Bake is the light on a scene, in one atlas.
type Bake struct {
	Width, Height int
	// Light is the mean radiance that reaches each texel, weighted by the cosine. Slope is its relative
	// change with the shading normal, as a vector in the world. Both are half floats; the fourth is unused.
	Light, Slope [][4]uint16

	Terrain Terrain
	Objects []Object
	// Faces holds layouts one after another, each with its faces in the order of cage.Faces.
	Faces [][4]Corner
	// Lens bends the coordinates of what Focus names, before the start of its rectangle is added.
	Lens  Lens
	Focus uint32

	Scene Fingerprint
}

// Corner is a place within an object's rectangle of the atlas, in [Steps].
type Corner [2]uint16

// Terrain places the terrain in the atlas. A point's place in its rectangle is its x and z times Scale, plus Offset.
type Terrain struct {
	Key           uint64 // see [TerrainKey]; 0 if there was no terrain
	Scale, Offset [2]float32
	Start         [2]uint16 // of its rectangle
}

// Object places an object in the atlas. Objects of one mesh and about one size share a layout.
type Object struct {
	Key          uint64 // see [Keys.Object]
	First, Faces uint32 // its layout
	// The texel at which its rectangle starts, for the side that its normals point to and for the other.
	Front, Back [2]uint16
}

// Fingerprint tells whether a scene is the one that was baked.
type Fingerprint struct{ Geometry, Materials, Light uint64 }

// Validate returns an error if a shader could not use the bake.
func (b *Bake) Validate() error {
	if min(b.Width, b.Height) < 1 || len(b.Light) != b.Width*b.Height || len(b.Slope) != len(b.Light) {
		return errors.New("it has no texels")
	}
	const exponent = 0x7c00 // all ones in an infinity or a NaN
	for i, light := range b.Light {
		for k := range light {
			if light[k] >= exponent || b.Slope[i][k]&exponent == exponent {
				return fmt.Errorf("texel %d is negative or not finite", i)
			}
		}
	}
	l := &b.Lens
	for _, pair := range [][2]float32{b.Terrain.Scale, b.Terrain.Offset, l.Offset, l.Gain, l.Bulge, l.Centre, l.Sharpness} {
		if !(math.Hypot(float64(pair[0]), float64(pair[1])) <= math.MaxFloat32) {
			return errors.New("the ground's place in the atlas is not finite")
		}
	}
	if uint64(b.Focus) >= uint64(FocusObject+len(b.Objects)) {
		return errors.New("its lens is for an object that is not there")
	}
	for i, object := range b.Objects {
		if uint64(object.First)+uint64(object.Faces) > uint64(len(b.Faces)) {
			return fmt.Errorf("object %d has faces that are not there", i)
		}
	}
	return nil
}

// Sealed is the underlying type of lightmap.Lightmap, which keeps a bake out of the exported API.
type Sealed struct{ bake Bake }

// Seal wraps a valid bake, which must not change afterwards.
func Seal(b Bake) *Sealed { return &Sealed{b} }

// Open returns the bake.
func (s *Sealed) Open() *Bake { return &s.bake }
