package render

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/cage"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// Object is a mesh in the world. A face whose material is not in the list wears the last.
type Object struct {
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	Materials []material.Material
}

// content is a copy of what a frame shows, with each material listed once, the terrain's first.
type content struct {
	materials []material.Material
	layers    []terrain.Layer
	splats    [2]image.Image
	instances []cage.Instance

	// What the passes must allow for.
	seeThrough        bool  // an object is cut out or blended
	deep, deepTerrain bool  // parallax writes depth: anywhere, and on the terrain
	orders            []int // of the blended materials, rising
}

// maxOrders is what fits beside a depth in wgsl/render/geometry.wgsl.
const maxOrders = 15

func (c *content) note(m *material.Material, onTerrain bool) {
	if m.Parallax.Depth && m.Parallax.Mode != material.ParallaxOff {
		c.deep, c.deepTerrain = true, c.deepTerrain || onTerrain
	}
	if !onTerrain && (m.Alpha.Mode == material.AlphaCutout || m.Alpha.Mode == material.AlphaBlend) {
		c.seeThrough = true
		if i, known := slices.BinarySearch(c.orders, m.Order); m.Alpha.Mode == material.AlphaBlend && !known {
			c.orders = slices.Insert(c.orders, i, m.Order)
		}
	}
}

func contentOf(f *Frame) (c content) {
	if f.Terrain != nil {
		c.materials, c.layers = f.Terrain.Materials(), slices.Clone(f.Terrain.Layers)
		c.splats = f.Terrain.Overlay.Splats
	}
	for i := range c.materials {
		c.note(&c.materials[i], true)
	}
	type list struct {
		first  *material.Material
		length int
	}
	indexes, lists := map[material.Material]int{}, map[list][]int{} // a model's objects share one long list
	plain := []material.Material{material.New(nil)}
	for _, object := range f.Objects {
		materials := object.Materials
		if len(materials) == 0 {
			materials = plain
		}
		key := list{&materials[0], len(materials)}
		for _, m := range materials[len(lists[key]):] {
			index, known := indexes[m]
			if !known {
				index, c.materials = len(c.materials), append(c.materials, m)
				indexes[m] = index
				c.note(&m, false)
			}
			lists[key] = append(lists[key], index)
		}
		c.instances = append(c.instances, cage.Instance{Mesh: object.Mesh, Transform: object.Transform, Materials: lists[key]})
	}
	return c
}

func (c content) equal(other content) bool {
	return slices.Equal(c.materials, other.materials) && slices.Equal(c.layers, other.layers) && c.splats == other.splats &&
		slices.EqualFunc(c.instances, other.instances, func(a, b cage.Instance) bool {
			return a.Mesh == b.Mesh && a.Transform == b.Transform && slices.Equal(a.Materials, b.Materials)
		})
}
