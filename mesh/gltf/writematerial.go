package gltf

import (
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
)

// textureKey identifies a glTF texture. The UV transform is not part of it, because glTF stores that in the material.
type textureKey struct {
	image        int
	wrapU, wrapV mesh.Wrap
}

func (w *writer) addMaterial(m *mesh.Material) error {
	pbr := &schema.PBRMetallicRoughness{
		BaseColorFactor: new([4]float64),
		MetallicFactor:  new(attribute.Saturate(m.Metallic)),
		RoughnessFactor: new(attribute.Saturate(m.Roughness)),
	}
	for k, c := range m.BaseColor {
		pbr.BaseColorFactor[k] = attribute.Saturate(c)
	}
	j := &schema.Material{Name: m.Name, PBRMetallicRoughness: pbr, DoubleSided: m.DoubleSided, AlphaMode: keyOf(alphaModes, m.AlphaMode)}
	if m.AlphaMode == mesh.AlphaMask {
		j.AlphaCutoff = new(max(m.AlphaCutoff, 0))
	}
	strength := max(slices.Max(m.Emission[:]), 1)
	for k, c := range m.Emission {
		j.EmissiveFactor[k] = attribute.Saturate(c / strength)
	}
	if strength > 1 {
		j.Extensions = w.extend(extEmissiveStrength, emissiveStrength{strength})
	}

	var normal, occlusion *schema.TextureInfo
	textured := false
	for _, slot := range []struct {
		texture *mesh.Texture
		into    **schema.TextureInfo
	}{
		{m.AlbedoMap, &pbr.BaseColorTexture},
		{m.NormalMap, &normal},
		{m.MetallicRoughnessMap, &pbr.MetallicRoughnessTexture},
		{m.OcclusionMap, &occlusion},
		{m.EmissionMap, &j.EmissiveTexture},
	} {
		if slot.texture == nil {
			continue
		}
		info, err := w.addTexture(slot.texture)
		if err != nil {
			return err
		}
		*slot.into, textured = info, true
	}
	if normal != nil {
		j.NormalTexture = &schema.NormalTexture{Index: &normal.Index, Extensions: normal.Extensions, Scale: new(m.NormalScale)}
	}
	if occlusion != nil {
		j.OcclusionTexture = &schema.OcclusionTexture{
			Index: &occlusion.Index, Extensions: occlusion.Extensions, Strength: new(attribute.Saturate(m.OcclusionStrength)),
		}
	}
	w.doc.Materials, w.textured = append(w.doc.Materials, j), append(w.textured, textured)
	return nil
}

func (w *writer) addTexture(t *mesh.Texture) (*schema.TextureInfo, error) {
	img, err := w.images.Add(t)
	if err != nil {
		return nil, err
	}
	key := textureKey{img, t.WrapU, t.WrapV}
	index, ok := w.textures[key]
	if !ok {
		index = len(w.doc.Textures)
		w.textures[key] = index
		w.doc.Textures = append(w.doc.Textures, &schema.Texture{Source: &img, Sampler: new(len(w.doc.Samplers))})
		w.doc.Samplers = append(w.doc.Samplers, &schema.Sampler{WrapS: keyOf(wraps, t.WrapU), WrapT: keyOf(wraps, t.WrapV)})
	}
	info := &schema.TextureInfo{Index: index}
	transform := textureTransform{Offset: t.Offset, Rotation: t.Rotation, Scale: export.TextureScale(t)}
	if transform != (textureTransform{Scale: [2]float64{1, 1}}) {
		info.Extensions = w.extend(extTextureTransform, transform)
	}
	return info, nil
}

// extend declares that the file uses an extension, and returns one use of it.
func (w *writer) extend(name string, value any) schema.Extensions {
	if !slices.Contains(w.doc.ExtensionsUsed, name) {
		w.doc.ExtensionsUsed = append(w.doc.ExtensionsUsed, name)
	}
	return schema.Extensions{name: value}
}

// keyOf is the reverse lookup in a one-to-one map. An unknown value gives the zero key, which is glTF's default.
func keyOf[K, V comparable](table map[K]V, value V) (key K) {
	for k, v := range table {
		if v == value {
			return k
		}
	}
	return key
}
