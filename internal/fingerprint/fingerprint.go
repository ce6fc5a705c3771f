// Package fingerprint hashes all of a scene that a bake depends on.
package fingerprint

import (
	"image"
	"math"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/lightdata"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
)

// Of returns a valid scene's fingerprint. It adds up the objects' hashes, so that their order does not matter.
func Of(scene *scarp.Scene) (f lightdata.Fingerprint) {
	d, keys := digest{}, lightdata.Keys{}
	looks, materials := map[*mesh.Mesh]uint64{}, map[material.Material]uint64{}
	for _, object := range scene.Objects {
		f.Geometry += keys.Object(object.Mesh, object.Transform)
		if _, known := looks[object.Mesh]; !known {
			looks[object.Mesh] = lookOf(object.Mesh)
		}
		h := lightdata.Hash(looks[object.Mesh])
		for _, m := range object.Materials {
			if _, known := materials[m]; !known {
				materials[m] = d.of(m)
			}
			h.Add(materials[m])
		}
		f.Materials += uint64(h)
	}
	if len(scene.Objects) > 0 {
		f.Geometry += d.of(scene.Tessellation.Smoothing)
	}
	if t := scene.Terrain; t != nil {
		f.Geometry += lightdata.TerrainKey(t) + d.of(t.Interpolation)
		f.Materials += d.of([]any{t.Layers, t.Overlay})
	}
	f.Light = d.of([]any{scene.Sun, scene.Sky, scene.Lights})
	return f
}

// lookOf hashes all of a mesh but its shape.
func lookOf(m *mesh.Mesh) uint64 {
	const coarsely = 1 << 10 // generated normals differ between platforms
	var h lightdata.Hash
	for i := range m.Vertices {
		v := &m.Vertices[i]
		for _, values := range [][]float32{v.Normal[:], v.UV[:], v.Color[:]} {
			for _, x := range values {
				h.AddRounded(coarsely, float64(x))
			}
		}
	}
	for _, face := range m.Faces {
		h.Add(uint64(face.Material))
	}
	return uint64(h)
}

// idle names the fields that play no part in a bake.
var idle = []string{
	"Files", "Notes", "Path", "Parallax", "Order",
	"Background", "BackgroundColor", "Blur", "Visibility", "Fog", "Exposure", "ToneMap",
}

// digest hashes settings by their exported fields, and remembers what pointers lead to.
// A field at zero counts for nothing, so that a new one does not make old bakes stale.
type digest map[any]uint64

func (d digest) of(value any) uint64 { return d.hash(reflect.ValueOf(value)) }

func (d digest) hash(v reflect.Value) uint64 {
	var h lightdata.Hash
	switch kind := v.Kind(); {
	case !v.IsValid() || v.IsZero():
	case kind == reflect.Pointer || kind == reflect.Interface:
		return d.follow(v)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !slices.Contains(idle, field.Name) && !value.IsZero() {
				h.Add(d.of(field.Name))
				h.Add(d.hash(value))
			}
		}
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.String:
		for i := range v.Len() {
			h.Add(d.hash(v.Index(i)))
		}
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			entry := lightdata.Hash(d.hash(key))
			entry.Add(d.hash(value))
			h += entry
		}
	case v.CanFloat():
		h.AddRounded(math.Abs(v.Float()), v.Float())
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	default: // true
		return 1
	}
	return uint64(h)
}

func (d digest) follow(v reflect.Value) uint64 {
	target := v.Interface()
	shared := reflect.TypeOf(target).Kind() == reflect.Pointer
	if shared && d[target] != 0 {
		return d[target]
	}
	var h lightdata.Hash
	switch picture := target.(type) {
	case image.Image:
		bounds := picture.Bounds()
		overLattice(&h, bounds.Dx(), bounds.Dy(), func(x, y int) {
			r, g, b, a := picture.At(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
			h.Add(uint64(r>>8<<24 | g>>8<<16 | b>>8<<8 | a>>8))
		})
	case *sky.Image:
		width, height := picture.Size()
		overLattice(&h, width, height, func(x, y int) {
			for _, channel := range picture.At(x, y) {
				h.Add(uint64(math.Float32bits(channel)))
			}
		})
	default:
		h = lightdata.Hash(d.hash(v.Elem()))
	}
	if shared {
		d[target] = uint64(h)
	}
	return uint64(h)
}

// overLattice hashes an image's size, and visits enough of its pixels to notice a change that a lightmap could show.
func overLattice(h *lightdata.Hash, width, height int, visit func(x, y int)) {
	const most = 256 // along a side
	h.Add(uint64(width)<<32 | uint64(height))
	for y := 0; y < height; y += (height + most - 1) / most {
		for x := 0; x < width; x += (width + most - 1) / most {
			visit(x, y)
		}
	}
}
