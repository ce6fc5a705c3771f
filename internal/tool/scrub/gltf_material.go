package scrub

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/scarp3d/scarp/mesh"
)

// maps returns a material's map slots, in the order in which package gltf searches them for the UV set.
func (m *gltfMaterial) maps() []**gltfMap {
	return []**gltfMap{&m.PBR.BaseColorMap, &m.NormalMap, &m.PBR.MetallicRoughnessMap, &m.EmissionMap, &m.OcclusionMap}
}

// uvSet returns the index of the TEXCOORD set that the material's first map uses.
func (m *gltfMaterial) uvSet() int {
	for _, slot := range m.maps() {
		if t := *slot; t != nil && t.Index != nil {
			return *cmp.Or(t.Extensions.Transform.TexCoord, &t.TexCoord)
		}
	}
	return 0
}

// material copies a material with the maps that were read. The model lists its materials in the order of first use, as the copy does.
func (g *gltfCopy) material(index int) *int {
	return copyOnce(&g.materials, &g.out.Materials, index, func() gltfMaterial {
		n := len(g.out.Materials)
		if !g.drawn[n] {
			return gltfMaterial{Name: g.names[n]}
		}
		m, read := g.in.Materials[index], g.model.Materials[n]
		m.Name = g.names[n]
		for i, decoded := range []*mesh.Texture{read.AlbedoMap, read.NormalMap, read.MetallicRoughnessMap, read.EmissionMap, read.OcclusionMap} {
			slot := m.maps()[i]
			if decoded == nil {
				*slot = nil
				continue
			}
			t := **slot
			t.Index, t.TexCoord, t.Extensions.Transform.TexCoord = g.texture(*cmp.Or(t.Index, new(0)), decoded), 0, nil
			*slot = &t
		}
		return m
	})
}

func (g *gltfCopy) texture(index int, decoded *mesh.Texture) *int {
	return copyOnce(&g.textures, &g.out.Textures, index, func() gltfTexture {
		t := g.in.Textures[index]
		if webp := &t.Extensions.WebP.Source; t.Source != nil {
			t.Source, *webp = g.image(*t.Source, decoded), nil
		} else {
			*webp = g.image(**webp, decoded)
		}
		if sampler := t.Sampler; sampler != nil {
			t.Sampler = copyOnce(&g.samplers, &g.out.Samplers, *sampler, func() gltfSampler { return g.in.Samplers[*sampler] })
		}
		return t
	})
}

// image keeps a file as a file, and puts any other image in the buffer.
func (g *gltfCopy) image(index int, decoded *mesh.Texture) *int {
	return copyOnce(&g.images, &g.out.Images, index, func() gltfImage {
		if img := g.in.Images[index]; img.View == nil && !strings.HasPrefix(img.URI, "data:") {
			name, err := g.addImage(g.name, fileOf(img.URI))
			g.fail(err)
			return gltfImage{URI: uriOf(name)}
		}
		data, err := scrubTexture(decoded.Encoded)
		g.fail(err)
		return gltfImage{MIME: decoded.MIME, View: g.addView(data, 0)}
	})
}

func uriOf(name string) string { return (&url.URL{Path: name}).EscapedPath() }
