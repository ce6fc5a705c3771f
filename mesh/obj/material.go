package obj

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/source"
)

// maxShininess is the Ns of a mirror. Roughness is 1 - sqrt(Ns/maxShininess), as in Blender.
const maxShininess = 1000

// readMaterials returns a material for each name.
func readMaterials(f *source.File, libraries, names []string) ([]mesh.Material, error) {
	definitions, err := readLibraries(f, libraries)
	if err != nil {
		return nil, err
	}
	c := converter{file: f, packed: map[[4]channel]image.Image{}, opaque: map[image.Image]bool{}}
	var materials []mesh.Material
	for _, name := range names {
		m := mesh.DefaultMaterial()
		m.Name = name
		if d, ok := definitions[name]; ok {
			c.setColours(d, &m)
			c.setAlpha(d, &m)
			c.setMetallicRoughness(d, &m)
			c.setHeightAndNormal(d, &m)
		} else {
			f.Notef("material %.80q is not defined; using white", name)
		}
		materials = append(materials, m)
	}
	return materials, nil
}

// converter translates MTL materials to the metallic-roughness model.
type converter struct {
	file   *source.File
	packed map[[4]channel]image.Image
	opaque map[image.Image]bool // A cache: the test reads every pixel, and many materials may share an image.
}

func (c *converter) isOpaque(img image.Image) bool {
	if _, known := c.opaque[img]; !known {
		c.opaque[img] = isOpaque(img)
	}
	return c.opaque[img]
}

func (c *converter) texture(d *mtlMaterial, keyword string) *mesh.Texture {
	s, ok := d.maps[keyword]
	if !ok {
		return nil
	}
	t := c.file.TextureFile(d.library, s.file)
	if t != nil {
		s.applyTo(t)
	}
	return t
}

// pack returns a texture with t's UV transform and wrapping, and an image made of the given channels.
func (c *converter) pack(t *mesh.Texture, channels [4]channel) *mesh.Texture {
	img, ok := c.packed[channels]
	if !ok {
		size := packedSize(channels)
		if err := c.file.ReservePixels(size.X, size.Y); err != nil {
			c.file.Notef("map skipped: %v", err)
			return nil
		}
		img = pack(channels)
		c.packed[channels] = img
	}
	packed := *t
	packed.Image, packed.Encoded, packed.MIME = img, nil, ""
	return &packed
}

func (c *converter) setColours(d *mtlMaterial, m *mesh.Material) {
	m.AlbedoMap, m.EmissionMap, m.OcclusionMap = c.texture(d, "map_kd"), c.texture(d, "map_ke"), c.texture(d, "map_ao")
	// Exporters that mean a map to replace its colour often leave that colour black.
	if kd, ok := d.values["kd"]; ok && kd == [3]float64{} && m.AlbedoMap != nil {
		c.file.Notef("material %.80q: black Kd taken as white, so that its map shows", m.Name)
	} else if ok {
		copy(m.BaseColor[:], kd[:])
	}
	m.Emission = d.values["ke"]
	if m.Emission == [3]float64{} && m.EmissionMap != nil {
		m.Emission = [3]float64{1, 1, 1}
	}
}

func (c *converter) setAlpha(d *mtlMaterial, m *mesh.Material) {
	m.BaseColor[3] = attribute.Saturate(d.opacity())
	if mask := c.texture(d, "map_d"); mask != nil {
		m.AlphaMode = mesh.AlphaMask
		opacity := channelOf(mask, d.maps["map_d"].channel)
		isAlbedo := m.AlbedoMap != nil && m.AlbedoMap.Image == mask.Image
		if d.maps["map_d"].channel == "" && (isAlbedo || !c.isOpaque(mask.Image)) {
			opacity.index = alpha
		}
		if albedo := m.AlbedoMap; albedo == nil {
			m.AlbedoMap = c.pack(mask, [4]channel{alpha: opacity})
		} else if opacity != (channel{albedo.Image, alpha}) {
			m.AlbedoMap = c.pack(albedo, [4]channel{{albedo.Image, red}, {albedo.Image, green}, {albedo.Image, blue}, opacity})
		}
	}
	if m.BaseColor[3] < 1 {
		m.AlphaMode = mesh.AlphaBlend
	}
}

func (c *converter) setMetallicRoughness(d *mtlMaterial, m *mesh.Material) {
	m.Roughness = 1 - math.Sqrt(attribute.Saturate(d.values["ns"][0]/maxShininess))
	var channels [4]channel
	var placed *mesh.Texture
	if t := c.texture(d, "map_pm"); t != nil {
		placed, channels[blue], m.Metallic = t, channelOf(t, d.maps["map_pm"].channel), 1
	}
	if t := c.texture(d, "map_pr"); t != nil {
		placed, channels[green], m.Roughness = t, channelOf(t, d.maps["map_pr"].channel), 1
	}
	if placed != nil {
		m.MetallicRoughnessMap = c.pack(placed, channels)
	}
	if pr, ok := d.values["pr"]; ok {
		m.Roughness = attribute.Saturate(pr[0])
	}
	if pm, ok := d.metallic(); ok {
		m.Metallic = attribute.Saturate(pm)
	}
}

// setHeightAndNormal classifies maps as height or normal maps by their pixels, because exporters put normal maps under each of
// these keywords. Later keywords in the list win.
func (c *converter) setHeightAndNormal(d *mtlMaterial, m *mesh.Material) {
	for _, keyword := range []string{"bump", "disp", "norm"} {
		t, s := c.texture(d, keyword), d.maps[keyword]
		switch {
		case t == nil:
		case keyword == "norm":
			m.NormalMap, m.NormalScale = t, s.strength
		case s.channel == "" && isNormalMap(t.Image):
			c.file.Notef("%s map %.200q holds normals, and is used as a normal map", keyword, s.file)
			m.NormalMap, m.NormalScale = t, s.strength
		default:
			if height := channelOf(t, s.channel); height.index != red {
				t = c.pack(t, [4]channel{height, height, height})
			}
			m.HeightMap = t
			if keyword == "disp" {
				m.DisplacementBase, m.DisplacementGain = s.remap[0], s.remap[1]
			}
		}
	}
}
