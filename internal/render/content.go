package render

import (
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
	instances []cage.Instance
}

func contentOf(f *Frame) (c content) {
	if f.Terrain != nil {
		c.materials, c.layers = f.Terrain.Materials(), slices.Clone(f.Terrain.Layers)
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
			}
			lists[key] = append(lists[key], index)
		}
		c.instances = append(c.instances, cage.Instance{Mesh: object.Mesh, Transform: object.Transform, Materials: lists[key]})
	}
	return c
}

func (c content) equal(other content) bool {
	return slices.Equal(c.materials, other.materials) && slices.Equal(c.layers, other.layers) &&
		slices.EqualFunc(c.instances, other.instances, func(a, b cage.Instance) bool {
			return a.Mesh == b.Mesh && a.Transform == b.Transform && slices.Equal(a.Materials, b.Materials)
		})
}
