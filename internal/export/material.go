package export

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// normalSource is where exported vertices get their normals. No slope is applied twice.
type normalSource int

const (
	baseNormals  normalSource = iota // as modelled, and the normal map adds the relief
	shapeNormals                     // from the displaced triangles, with no normal map
	flatNormals
)

// look is how the triangles of one of the scene's materials are exported.
type look struct {
	material int // of the model
	normals  normalSource
	mapped   bool // by UVs
	baked    bool // its textures are in the vertex colours
}

// wardrobe makes the model's materials as triangles ask for them.
type wardrobe struct {
	materials []mesh.Material
	looks     map[[2]uint32]look // by a point's material and flags
	byValue   map[lookKey]look   // the same across meshes, whose pieces number their materials anew
	images    map[imageKey]image.Image
}

type lookKey struct {
	material material.Material
	flags    uint32
}

func (w *wardrobe) add(m mesh.Material, l look) look {
	l.material, w.materials = len(w.materials), append(w.materials, m)
	return l
}

func (w *wardrobe) lookOf(p *Point, materials []material.Material) look {
	onTerrain := p.Flags&OnTerrain != 0
	key := [2]uint32{p.Material, p.Flags & (OnTerrain | Projected)}
	if onTerrain {
		key[0] = 0 // its layers blend, so they make one material
	}
	if known, ok := w.looks[key]; ok {
		return known
	}
	if w.looks == nil {
		w.looks, w.byValue = map[[2]uint32]look{}, map[lookKey]look{}
	}
	value := lookKey{materials[p.Material], key[1]}
	if _, known := w.byValue[value]; !known {
		w.byValue[value] = w.newLook(&materials[p.Material], onTerrain, key[1] == 0)
	}
	w.looks[key] = w.byValue[value]
	return w.looks[key]
}

func (w *wardrobe) newLook(m *material.Material, onTerrain, mapped bool) look {
	normals := baseNormals
	switch {
	case m.Normals == material.NormalsFlat:
		normals = flatNormals
	case onTerrain || displaces(m):
		normals = shapeNormals
	}
	out := mesh.DefaultMaterial()
	out.Metallic, out.Roughness, out.DoubleSided = m.Metallic, m.Roughness, m.Cull == material.CullNone
	out.Emission = m.Emission
	if !onTerrain {
		modes := map[material.AlphaMode]mesh.AlphaMode{material.AlphaCutout: mesh.AlphaMask, material.AlphaBlend: mesh.AlphaBlend}
		out.AlphaMode, out.AlphaCutoff, out.BaseColor[3] = modes[m.Alpha.Mode], m.Alpha.Cutoff, m.Alpha.Opacity
	}
	if mapped {
		copy(out.BaseColor[:], m.Color[:])
		w.giveMaps(&out, m, normals == baseNormals && m.Normals == material.NormalsAuto)
	} else if set := m.Textures; set != nil { // the vertices have the colour, and nothing has the other maps
		packed := packedPlanes(set)
		out.Roughness *= mean(packed[1])
		out.Metallic *= mean(packed[2])
		for i := range out.Emission {
			out.Emission[i] *= meanLight(set.Emission, plane.Red+i)
		}
	}
	return w.add(out, look{normals: normals, mapped: mapped, baked: onTerrain || (!mapped && (m.Textures != nil || m.Top != nil || m.Surface != nil))})
}

func (w *wardrobe) giveMaps(out *mesh.Material, m *material.Material, withNormals bool) {
	set := m.Textures
	if set == nil {
		return
	}
	wraps := map[material.Wrap]mesh.Wrap{material.Clamp: mesh.WrapClamp, material.Mirror: mesh.WrapMirror}
	texture := func(wanted bool, role role) *mesh.Texture {
		if !wanted {
			return nil
		}
		if w.images == nil {
			w.images = map[imageKey]image.Image{}
		}
		key := imageKey{set, role}
		if w.images[key] == nil {
			w.images[key] = key.image()
		}
		return &mesh.Texture{
			Image: w.images[key], Scale: m.UV.Scale, Offset: m.UV.Offset, Rotation: vec.Radians(m.UV.Rotation),
			WrapU: wraps[m.UV.WrapU], WrapV: wraps[m.UV.WrapV],
		}
	}
	out.AlbedoMap = texture(set.Albedo != nil && m.Alpha.Mode == material.AlphaOpaque, albedoImage)
	if m.Alpha.Mode != material.AlphaOpaque {
		out.AlbedoMap = texture(set.Albedo != nil || set.Opacity != nil, albedoAndAlphaImage)
	}
	out.EmissionMap = texture(set.Emission != nil, emissionImage)
	out.NormalScale, out.OcclusionStrength = m.NormalScale, m.OcclusionStrength
	out.NormalMap = texture(set.Normal != nil && withNormals, normalImage)
	out.OcclusionMap = texture(set.Occlusion != nil, packedImage)
	out.MetallicRoughnessMap = texture(set.Roughness != nil || set.Metallic != nil, packedImage)
}

// displaces reports whether a material moves vertices.
func displaces(m *material.Material) bool {
	hasHeights := func(s *material.Set) bool {
		return s != nil && (s.Height != nil || !slices.Contains(s.HeightCube[:], nil))
	}
	return m.Displace && m.Relief > 0 && (m.Function != nil || hasHeights(m.Textures) || hasHeights(m.Top))
}
