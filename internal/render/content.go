package render

import (
	"image"
	"slices"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/terraingpu"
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

var plain = []material.Material{material.New(nil)}

func (o *Object) worn() []material.Material {
	if len(o.Materials) == 0 {
		return plain
	}
	return o.Materials
}

// content is a copy of what a frame shows, with each material listed once, the terrain's first.
type content struct {
	materials []material.Material
	ofTerrain int // how many of those
	layers    []terrain.Layer
	splats    [2]image.Image
	instances []gpumesh.Instance

	// What the passes must allow for.
	seeThrough        bool  // an object is cut out or blended
	deep, deepTerrain bool  // parallax writes depth: anywhere, and on the terrain
	orders            []int // of the blended materials, rising

	asked []material.Material // room for the terrain's, as a frame has them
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
		c.splats, c.ofTerrain = f.Terrain.Overlay.Splats, len(c.materials)
	}
	for i := range c.materials {
		c.note(&c.materials[i], true)
	}
	type list struct {
		first  *material.Material
		length int
	}
	indexes, lists := map[material.Material]int{}, map[list][]int{} // a model's objects share one long list
	for _, object := range f.Objects {
		materials := object.worn()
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
		c.instances = append(c.instances, gpumesh.Instance{Mesh: object.Mesh, Transform: object.Transform, Materials: lists[key]})
	}
	return c
}

// follow reports whether a frame shows this content, but for where its objects are. If so it moves them, and reports whether it had to.
func (c *content) follow(f *Frame) (same, moved bool) {
	var layers []terrain.Layer
	var splats [2]image.Image
	if c.asked = c.asked[:0]; f.Terrain != nil {
		c.asked, layers, splats = terraingpu.AppendMaterials(c.asked, f.Terrain), f.Terrain.Layers, f.Terrain.Overlay.Splats
	}
	if len(f.Objects) != len(c.instances) || !slices.Equal(c.asked, c.materials[:c.ofTerrain]) || !slices.Equal(layers, c.layers) || splats != c.splats {
		return false, false
	}
	var checked []material.Material // neighbours often share one list
	for i := range f.Objects {
		object, instance := &f.Objects[i], &c.instances[i]
		worn := object.worn()
		if object.Mesh != instance.Mesh || len(worn) != len(instance.Materials) {
			return false, false
		}
		if i == 0 || !oneList(worn, checked) || !oneList(instance.Materials, c.instances[i-1].Materials) {
			for j, index := range instance.Materials {
				if worn[j] != c.materials[index] {
					return false, false
				}
			}
		}
		if checked = worn; instance.Transform != object.Transform {
			instance.Transform, moved = object.Transform, true
		}
	}
	return true, moved
}

// oneList reports whether two slices that are not empty are the same memory.
func oneList[T any](a, b []T) bool { return len(a) == len(b) && &a[0] == &b[0] }
