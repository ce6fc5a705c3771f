package scarp

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// ObjectsOf returns an object for each instance of a valid model. Objects share the model's meshes, and
// may share one slice of materials, so clone it before changing a single object's.
//
// A material has one placement for all its maps, which is that of the albedo, or else of the first map.
// A height map that comes with no scale gets a relief of a hundredth of the model's longest side.
func ObjectsOf(model *mesh.Model) []*Object {
	lo, hi := recentre.Bounds(model)
	size := max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])
	sources := model.Materials
	if slices.ContainsFunc(model.Meshes, hasFaceWithoutMaterial) {
		sources = append(slices.Clip(sources), mesh.DefaultMaterial()) // such faces get the last
	}
	scaled := slices.ContainsFunc(sources, func(m mesh.Material) bool { return m.DisplacementGain != 0 })

	sets, byScale := textureSets{}, map[float64][]material.Material{}
	objects := make([]*Object, len(model.Instances))
	for i, instance := range model.Instances {
		scale := 1.0 // a file gives displacement in the mesh's units, and relief is in metres
		if scaled {
			scale = math.Cbrt(math.Abs(instance.Transform.Determinant()))
		}
		if byScale[scale] == nil {
			for j := range sources {
				byScale[scale] = append(byScale[scale], materialOf(&sources[j], sets.of(&sources[j]), size, scale))
			}
		}
		objects[i] = &Object{Mesh: model.Meshes[instance.Mesh], Transform: instance.Transform, Materials: byScale[scale]}
		if c := instance.Color; c != nil {
			objects[i].Color = &[3]float64{min(max(c[0], 0), maxColor), min(max(c[1], 0), maxColor), min(max(c[2], 0), maxColor)}
		}
	}
	return objects
}

// maxColor is the greatest factor of an albedo.
const maxColor = 16

func hasFaceWithoutMaterial(m *mesh.Mesh) bool {
	return slices.ContainsFunc(m.Faces, func(f mesh.Face) bool { return f.Material < 0 })
}

func materialOf(source *mesh.Material, set *material.Set, size, scale float64) material.Material {
	unit := func(x float64) float64 { return min(max(x, 0), 1) }
	m := material.New(set)
	m.Color = [3]float64{unit(source.BaseColor[0]), unit(source.BaseColor[1]), unit(source.BaseColor[2])}
	m.Metallic, m.Roughness = unit(source.Metallic), unit(source.Roughness)
	m.TileSize = min(max(size, 0.001), 1e6) // for a mesh that has maps and no UVs
	m.Variation = 0                         // the maps were made for this model, and do not repeat
	for i, radiance := range source.Emission {
		m.Emission[i] = min(max(radiance, 0), 1e6)
	}
	m.NormalScale, m.OcclusionStrength = min(max(source.NormalScale, -16), 16), unit(source.OcclusionStrength)
	modes := map[mesh.AlphaMode]material.AlphaMode{mesh.AlphaMask: material.AlphaCutout, mesh.AlphaBlend: material.AlphaBlend}
	m.Alpha = material.Alpha{Mode: cmp.Or(modes[source.AlphaMode], material.AlphaOpaque), Cutoff: unit(source.AlphaCutoff), Opacity: unit(source.BaseColor[3])}
	if source.DoubleSided {
		m.Cull = material.CullNone
	}
	if first := cmp.Or(source.AlbedoMap, source.NormalMap, source.HeightMap, source.MetallicRoughnessMap, source.OcclusionMap, source.EmissionMap); first != nil {
		m.UV = placementOf(first)
	}
	switch base, gain := source.DisplacementBase, source.DisplacementGain; {
	case source.HeightMap != nil && gain > 0:
		m.Relief, m.Midlevel = gain*scale, unit(-base/gain)
	case source.HeightMap != nil && gain == 0 && base == 0:
		m.Relief = min(size/100, 1e4)
	default:
		m.Relief = 0
	}
	return m
}

func placementOf(t *mesh.Texture) material.Placement {
	wraps := map[mesh.Wrap]material.Wrap{mesh.WrapRepeat: material.Repeat, mesh.WrapClamp: material.Clamp, mesh.WrapMirror: material.Mirror}
	return material.Placement{
		Scale: cmp.Or(t.Scale, [2]float64{1, 1}), Offset: t.Offset, Rotation: math.Mod(t.Rotation*180/math.Pi, 360),
		WrapU: wraps[t.WrapU], WrapV: wraps[t.WrapV],
	}
}

// textureSets gives materials that have the same images one set, so that they are uploaded once.
type textureSets map[[6]image.Image]*material.Set

func (s textureSets) of(m *mesh.Material) *material.Set {
	var images [6]image.Image
	for i, t := range []*mesh.Texture{m.AlbedoMap, m.NormalMap, m.HeightMap, m.OcclusionMap, m.MetallicRoughnessMap, m.EmissionMap} {
		if t != nil {
			images[i] = t.Image
		}
	}
	if s[images] == nil && images != [6]image.Image{} {
		s[images] = &material.Set{
			Albedo: images[0], Normal: images[1], Height: images[2], HeightChannel: material.ChannelRed,
			Occlusion: images[3], Roughness: images[4], Metallic: images[4], Emission: images[5],
		}
	}
	return s[images]
}
