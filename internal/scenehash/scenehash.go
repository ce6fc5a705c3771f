// Package scenehash hashes everything in a scene that a bake depends on. A bake stores the hash, and is stale when
// the scene's differs.
//
// Settings are hashed by reflection, with the names of their fields. Renaming an exported field of a material, a light,
// the sun or the sky therefore makes every stored bake stale, as does any change to this package's results.
package scenehash

import (
	"image"
	"math"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

// Of returns the hash of a valid scene. The objects' hashes are summed, so that their order does not matter.
func Of(scene *scarp.Scene) (sum storedbake.SceneHash) {
	values, keys := valueHasher{}, storedbake.ObjectKeys{}
	attributes, materials := map[*mesh.Mesh]uint64{}, map[material.Material]uint64{}
	for _, object := range scene.Objects {
		sum.Geometry += keys.Of(object.Mesh, object.Transform)
		if _, known := attributes[object.Mesh]; !known {
			attributes[object.Mesh] = attributeHash(object.Mesh)
		}
		h := storedbake.Hash(attributes[object.Mesh])
		for _, m := range object.Materials {
			if _, known := materials[m]; !known {
				materials[m] = values.of(m)
			}
			h.Add(materials[m])
		}
		if object.Color != nil {
			h.Add(values.of(*object.Color))
		}
		sum.Materials += uint64(h)
	}
	if len(scene.Objects) > 0 {
		sum.Geometry += values.of(scene.Tessellation.Smoothing)
	}
	if t := scene.Terrain; t != nil {
		sum.Geometry += storedbake.TerrainKey(t) + values.of(t.Interpolation)
		sum.Materials += values.of([]any{t.Layers, t.Overlay})
	}
	sum.Light = values.of([]any{scene.Sun, scene.Sky, scene.Lights})
	return sum
}

// attributeHash hashes a mesh's normals, UVs, colours and material indices.
func attributeHash(m *mesh.Mesh) uint64 {
	const magnitude = 1 << 10 // rounds to about a thousandth, because generated normals differ between platforms
	var h storedbake.Hash
	for i := range m.Vertices {
		v := &m.Vertices[i]
		for _, values := range [][]float32{v.Normal[:], v.UV[:], v.Color[:]} {
			for _, x := range values {
				h.AddRounded(magnitude, float64(x))
			}
		}
	}
	for _, face := range m.Faces {
		h.Add(uint64(face.Material))
	}
	return uint64(h)
}

// ignoredFields names the fields, of any struct, that do not affect a bake.
var ignoredFields = []string{
	"Files", "Notes", "Path", "Parallax", "Order",
	"Background", "BackgroundColor", "Blur", "Visibility", "Fog", "Exposure", "ToneMap",
}

// valueHasher hashes settings by their exported fields, and caches the hash of each pointer's target.
// It skips fields that are zero, so that adding a field does not make stored bakes stale.
type valueHasher map[any]uint64

func (vh valueHasher) of(value any) uint64 { return vh.hash(reflect.ValueOf(value)) }

func (vh valueHasher) hash(v reflect.Value) uint64 {
	var h storedbake.Hash
	switch kind := v.Kind(); {
	case !v.IsValid() || v.IsZero():
	case kind == reflect.Pointer || kind == reflect.Interface:
		return vh.hashTarget(v)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !slices.Contains(ignoredFields, field.Name) && !value.IsZero() {
				h.Add(vh.of(field.Name))
				h.Add(vh.hash(value))
			}
		}
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.String:
		for i := range v.Len() {
			h.Add(vh.hash(v.Index(i)))
		}
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			entry := storedbake.Hash(vh.hash(key))
			entry.Add(vh.hash(value))
			h += entry
		}
	case v.CanFloat():
		h.AddRounded(math.Abs(v.Float()), v.Float())
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	default: // a bool that is true
		return 1
	}
	return uint64(h)
}

// hashTarget hashes what a pointer or an interface refers to. An image is hashed by its pixels.
func (vh valueHasher) hashTarget(v reflect.Value) uint64 {
	target := v.Interface()
	isPointer := reflect.TypeOf(target).Kind() == reflect.Pointer
	if isPointer && vh[target] != 0 {
		return vh[target]
	}
	var h storedbake.Hash
	switch img := target.(type) {
	case image.Image:
		bounds := img.Bounds()
		samplePixels(&h, bounds.Dx(), bounds.Dy(), func(x, y int) {
			r, g, b, a := img.At(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
			h.Add(uint64(r>>8<<24 | g>>8<<16 | b>>8<<8 | a>>8))
		})
	case *sky.Image:
		width, height := img.Size()
		samplePixels(&h, width, height, func(x, y int) {
			for _, channel := range img.At(x, y) {
				h.Add(uint64(math.Float32bits(channel)))
			}
		})
	default:
		h = storedbake.Hash(vh.hash(v.Elem()))
	}
	if isPointer {
		vh[target] = uint64(h)
	}
	return uint64(h)
}

// samplePixels hashes an image's size, and visits a grid of its pixels that is fine enough to catch a change that a lightmap could show.
func samplePixels(h *storedbake.Hash, width, height int, visit func(x, y int)) {
	const maxSamples = 256 // along a side
	h.Add(uint64(width)<<32 | uint64(height))
	for y := 0; y < height; y += (height + maxSamples - 1) / maxSamples {
		for x := 0; x < width; x += (width + maxSamples - 1) / maxSamples {
			visit(x, y)
		}
	}
}
