package export

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// normalSource is where exported vertices get their normals. Relief goes into either the normals or a normal map, never both.
type normalSource int

const (
	baseNormals  normalSource = iota // as modelled, and the normal map adds the relief
	shapeNormals                     // from the displaced triangles, with no normal map
	flatNormals                      // each triangle's own, with no normal map
)

// vertexFormat says how the vertices of one of the scene's materials are exported.
type vertexFormat struct {
	material int // an index into the model's materials
	normals  normalSource
	mapped   bool // the material is mapped by UVs, so the vertices keep theirs
	baked    bool // its textures are baked into the vertex colours
}

// materialConverter makes the model's materials from the scene's, each when a triangle first uses it.
type materialConverter struct {
	converted []mesh.Material
	byIndex   map[[2]uint32]vertexFormat   // by a point's material and flags; valid for one batch
	byValue   map[materialKey]vertexFormat // valid across meshes
	images    map[imageKey]image.Image
}

type materialKey struct {
	material material.Material
	flags    uint32
}

// add appends a material to the model, and returns the format with its index.
func (c *materialConverter) add(m mesh.Material, format vertexFormat) vertexFormat {
	format.material, c.converted = len(c.converted), append(c.converted, m)
	return format
}

// convert returns the format for a point's material, given its piece's materials.
func (c *materialConverter) convert(p *point, materials []material.Material) vertexFormat {
	onTerrain := p.Flags&pointOnTerrain != 0
	key := [2]uint32{p.Material, p.Flags & (pointOnTerrain | pointProjected)}
	if onTerrain {
		key[0] = 0 // its layers blend, so they make one material
	}
	if known, ok := c.byIndex[key]; ok {
		return known
	}
	if c.byIndex == nil {
		c.byIndex, c.byValue = map[[2]uint32]vertexFormat{}, map[materialKey]vertexFormat{}
	}
	value := materialKey{materials[p.Material], key[1]}
	if _, known := c.byValue[value]; !known {
		c.byValue[value] = c.addConverted(&materials[p.Material], onTerrain, key[1] == 0)
	}
	c.byIndex[key] = c.byValue[value]
	return c.byIndex[key]
}

func (c *materialConverter) addConverted(m *material.Material, onTerrain, mapped bool) vertexFormat {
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
		c.setMaps(&out, m, normals == baseNormals && m.Normals == material.NormalsAuto)
	} else if set := m.Textures; set != nil { // the albedo is in the vertex colours, and the other maps are reduced to their means
		packed := packedPlanes(set)
		out.Roughness *= mean(packed[1])
		out.Metallic *= mean(packed[2])
		for i := range out.Emission {
			out.Emission[i] *= meanLinear(set.Emission, plane.Red+i)
		}
	}
	return c.add(out, vertexFormat{normals: normals, mapped: mapped, baked: onTerrain || (!mapped && (m.Textures != nil || m.Top != nil || m.Surface != nil))})
}

// setMaps gives a converted material the textures of a UV-mapped one.
func (c *materialConverter) setMaps(out *mesh.Material, m *material.Material, withNormals bool) {
	set := m.Textures
	if set == nil {
		return
	}
	wraps := map[material.Wrap]mesh.Wrap{material.Clamp: mesh.WrapClamp, material.Mirror: mesh.WrapMirror}
	texture := func(wanted bool, kind imageKind) *mesh.Texture {
		if !wanted {
			return nil
		}
		if c.images == nil {
			c.images = map[imageKey]image.Image{}
		}
		key := imageKey{set, kind}
		if c.images[key] == nil {
			c.images[key] = key.image()
		}
		return &mesh.Texture{
			Image: c.images[key], Scale: m.UV.Scale, Offset: m.UV.Offset, Rotation: vec.Radians(m.UV.Rotation),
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
