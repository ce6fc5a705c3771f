package gltf

import (
	"cmp"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/mesh"
)

var (
	wraps = map[schema.WrappingMode]mesh.Wrap{
		schema.WrapRepeat: mesh.WrapRepeat, schema.WrapClampToEdge: mesh.WrapClamp, schema.WrapMirroredRepeat: mesh.WrapMirror,
	}
	alphaModes = map[schema.AlphaMode]mesh.AlphaMode{
		schema.AlphaOpaque: mesh.AlphaOpaque, schema.AlphaMask: mesh.AlphaMask, schema.AlphaBlend: mesh.AlphaBlend,
	}
)

// materialUse is what a primitive needs to know of its material.
type materialUse struct {
	index int // An index into the model's materials.
	uvSet int // The TEXCOORD set of the material's first map, which becomes Vertex.UV.
}

// material adds the file's material i to the model, the first time that it is used.
func (r *reader) material(i *int) (materialUse, error) {
	if i == nil {
		return materialUse{index: -1}, nil
	}
	if use, ok := r.materials[*i]; ok {
		return use, nil
	}
	j, err := item(r.doc.Materials, *i, "material")
	if err != nil {
		return materialUse{}, err
	}
	m, err := factors(j)
	use := materialUse{index: len(r.model.Materials)}
	if err == nil {
		use.uvSet, err = r.addMaps(&m, j)
	}
	if err != nil {
		return materialUse{}, fmt.Errorf("material %d: %w", *i, err)
	}
	r.model.Materials, r.materials[*i] = append(r.model.Materials, m), use
	return use, nil
}

// factors returns a material without its maps.
func factors(j *schema.Material) (mesh.Material, error) {
	pbr := cmp.Or(j.PBRMetallicRoughness, &schema.PBRMetallicRoughness{})
	m := mesh.Material{
		Name:              j.Name,
		BaseColor:         pbr.BaseColorFactorOrDefault(),
		Metallic:          pbr.MetallicFactorOrDefault(),
		Roughness:         pbr.RoughnessFactorOrDefault(),
		NormalScale:       cmp.Or(j.NormalTexture, &schema.NormalTexture{}).ScaleOrDefault(),
		OcclusionStrength: cmp.Or(j.OcclusionTexture, &schema.OcclusionTexture{}).StrengthOrDefault(),
		DoubleSided:       j.DoubleSided,
		AlphaMode:         alphaModes[j.AlphaMode],
		AlphaCutoff:       j.AlphaCutoffOrDefault(),
	}
	emissive := emissiveStrength{Strength: 1}
	err := extension(j.Extensions, extEmissiveStrength, &emissive)
	for k, c := range j.EmissiveFactor {
		m.Emission[k] = c * emissive.Strength
	}
	return m, err
}

// addMaps gives a material its maps, and returns the set of UVs that they use.
func (r *reader) addMaps(m *mesh.Material, j *schema.Material) (uvSet int, err error) {
	pbr := cmp.Or(j.PBRMetallicRoughness, &schema.PBRMetallicRoughness{})
	var normal, occlusion *schema.TextureInfo
	if t := j.NormalTexture; t != nil && t.Index != nil {
		normal = &schema.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
	}
	if t := j.OcclusionTexture; t != nil && t.Index != nil {
		occlusion = &schema.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
	}
	first := true
	for _, slot := range []struct {
		role string
		info *schema.TextureInfo
		into **mesh.Texture
	}{
		{"base colour", pbr.BaseColorTexture, &m.AlbedoMap},
		{"normal", normal, &m.NormalMap},
		{"metallic-roughness", pbr.MetallicRoughnessTexture, &m.MetallicRoughnessMap},
		{"emissive", j.EmissiveTexture, &m.EmissionMap},
		{"occlusion", occlusion, &m.OcclusionMap},
	} {
		if slot.info == nil {
			continue
		}
		transform := textureTransform{Scale: [2]float64{1, 1}}
		if err := extension(slot.info.Extensions, extTextureTransform, &transform); err != nil {
			return 0, err
		}
		set := *cmp.Or(transform.TexCoord, &slot.info.TexCoord)
		if first {
			uvSet, first = set, false
		}
		if set != uvSet {
			r.file.Notef("material %.80q: %s map skipped: it needs a second set of UVs", m.Name, slot.role)
			continue
		}
		t, err := r.texture(slot.info.Index)
		if err != nil {
			return 0, err
		}
		if t != nil {
			t.Offset, t.Scale, t.Rotation = transform.Offset, transform.Scale, transform.Rotation
		}
		*slot.into = t
	}
	return uvSet, nil
}

// texture returns texture i, or nil with a note if its image cannot be loaded.
func (r *reader) texture(i int) (*mesh.Texture, error) {
	j, err := item(r.doc.Textures, i, "texture")
	if err != nil {
		return nil, err
	}
	var webp struct {
		Source *int `json:"source"`
	}
	if err := extension(j.Extensions, extWebP, &webp); err != nil {
		return nil, err
	}
	index := cmp.Or(j.Source, webp.Source)
	if index == nil {
		r.file.Notef("texture %d skipped: it has no image in a supported format", i)
		return nil, nil
	}
	img, err := item(r.doc.Images, *index, "image")
	if err != nil {
		return nil, err
	}
	t := r.image(*index, img)
	if t != nil && j.Sampler != nil {
		sampler, err := item(r.doc.Samplers, *j.Sampler, "sampler")
		if err != nil {
			return nil, err
		}
		t.WrapU, t.WrapV = wraps[sampler.WrapS], wraps[sampler.WrapT]
	}
	return t, nil
}

// image returns an untransformed texture of image i, or nil with a note.
func (r *reader) image(i int, img *schema.Image) *mesh.Texture {
	if img.BufferView == nil && !isData(img.URI) {
		if name, err := r.fileOf(img.URI); err == nil {
			return r.file.TextureIn(name, label(i, img.URI))
		}
	}
	return r.file.Texture(label(i, img.URI), func() ([]byte, error) {
		if img.BufferView == nil {
			return r.load(img.URI)
		}
		data, _, err := r.view(*img.BufferView)
		if err == nil {
			err = r.chargeWork(len(data), "triangles and bytes of images")
		}
		return data, err
	})
}
