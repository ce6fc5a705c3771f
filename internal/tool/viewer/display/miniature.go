package display

import (
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/standin"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
)

// miniature returns a scene that needs the same pipelines as another, but has next to no data to prepare: its grid has
// a few samples, its images have one texel, and its large meshes a few faces. A pipeline that it misses is only compiled later.
func miniature(scene *scarp.Scene) *scarp.Scene {
	small, s := *scene, shrinker{map[*material.Set]*material.Set{}, standin.Texel(128, 128, 128)}
	if small.Sky.Image != nil {
		small.Sky.Image, small.Sky.Model = nil, sky.Uniform
	}
	if scene.Terrain != nil {
		small.Terrain = s.terrain(*scene.Terrain)
	}
	const maxObjects = 64
	small.Objects = nil
	for _, object := range scene.Objects[:min(len(scene.Objects), maxObjects)] {
		o := scarp.Object{Mesh: fewFaces(object.Mesh), Transform: object.Transform, Materials: s.materials(object.Materials), Color: object.Color}
		small.Objects = append(small.Objects, &o)
	}
	small.Scatter = nil
	for _, scatter := range scene.Scatter {
		few := *scatter
		few.Mesh, few.Materials = fewFaces(few.Mesh), s.materials(few.Materials)
		s.images(&few.Mask)
		small.Scatter = append(small.Scatter, &few)
	}
	return &small
}

type shrinker struct {
	sets  map[*material.Set]*material.Set
	texel image.Image
}

func (s shrinker) images(images ...*image.Image) {
	for _, img := range images {
		if *img != nil {
			*img = s.texel
		}
	}
}

func (s shrinker) material(m *material.Material) {
	m.Textures, m.Top = s.set(m.Textures), s.set(m.Top)
}

func (s shrinker) materials(full []material.Material) []material.Material {
	list := slices.Clone(full)
	for i := range list {
		s.material(&list[i])
	}
	return list
}

func (s shrinker) set(full *material.Set) *material.Set {
	if full != nil && s.sets[full] == nil {
		set := *full
		s.images(&set.Albedo, &set.Emission, &set.Normal, &set.Height, &set.Occlusion, &set.Roughness, &set.Metallic, &set.Opacity,
			&set.DetailAlbedo, &set.DetailNormal, &set.DetailMask)
		s.sets[full] = &set
	}
	return s.sets[full]
}

func (s shrinker) terrain(t terrain.Terrain) *terrain.Terrain {
	t.Layers, t.Overlay.Drape.Georeference = slices.Clone(t.Layers), nil
	for i := range t.Layers {
		s.material(&t.Layers[i].Material)
	}
	s.images(&t.Overlay.Drape.Image, &t.Overlay.Splats[0], &t.Overlay.Splats[1])
	if t.Grid.Paged() { // its pages are prepared as they are needed
		return &t
	}
	const side = 9
	low, high, _ := t.Grid.Summary()
	values := slices.Repeat([]float32{float32(low)}, side*side)
	values[1] = float32(high)
	if (*heightfield.Grid)(t.Grid).MayHaveHoles() {
		values[0] = float32(math.NaN())
	}
	width, depth := t.Extent()
	t.Grid, _ = terrain.NewGrid(side, side, values) // the values are a valid grid's
	const maxCell = 1e6                             // metres: the top of terrain.cell_size's range
	t.CellSize = [2]float64{min(width/(side-1), maxCell), min(depth/(side-1), maxCell)}
	return &t
}

// fewFaces returns a mesh, or if it is large, some of its faces from all over it.
func fewFaces(m *mesh.Mesh) *mesh.Mesh {
	const count = 64
	if len(m.Faces) <= count {
		return m
	}
	few := *m
	few.Vertices, few.Faces = nil, nil
	for i := range count {
		face := m.Faces[i*len(m.Faces)/count]
		for k, corner := range face.Corners[:face.Sides] {
			face.Corners[k], few.Vertices = uint32(len(few.Vertices)), append(few.Vertices, m.Vertices[corner])
		}
		few.Faces = append(few.Faces, face)
	}
	return &few
}
