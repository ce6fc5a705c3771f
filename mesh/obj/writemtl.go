package obj

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/export"
)

// WriteWithMaterials is [Write] with a material library and its images, if the model has materials.
//
// Those files are named after name, the OBJ file's own: "rock.obj" gets "rock.mtl", "rock_1.png"
// and so on. create must make them in the same folder, and is given names with no folder in them.
// MTL cannot express a texture's rotation or mirrored wrapping, so they are lost.
func WriteWithMaterials(w io.Writer, m *mesh.Model, name string, create func(name string) (io.WriteCloser, error)) error {
	if len(m.Materials) == 0 {
		return Write(w, m)
	}
	if err := export.CheckFlattened(m); err != nil {
		return err
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	l := library{stem: oneWord(strings.TrimSuffix(name, path.Ext(name)), "model")}
	names := materialNames(m.Materials)
	for i := range m.Materials {
		if err := l.addMaterial(names[i], &m.Materials[i]); err != nil {
			return fmt.Errorf("material %q: %w", names[i], err)
		}
	}
	save := func(name string, data []byte) error {
		file, err := create(name)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return errors.Join(err, file.Close())
	}
	for i, img := range l.images.List {
		if err := save(l.imageName(i), img.Data); err != nil {
			return err
		}
	}
	if err := save(l.stem+".mtl", l.text); err != nil {
		return err
	}
	return writeGeometry(w, m, l.stem+".mtl", names)
}

// materialNames returns a unique name for each material, since OBJ identifies materials only by name.
func materialNames(materials []mesh.Material) []string {
	names := make([]string, len(materials))
	taken := map[string]bool{noMaterial: true}
	for i, m := range materials {
		name := oneWord(m.Name, "material")
		for taken[name] {
			name = fmt.Sprintf("%s_%d", name, i)
		}
		names[i], taken[name] = name, true
	}
	return names
}

// library is an MTL file and its images, in memory.
type library struct {
	stem   string
	text   []byte
	images export.Images
}

func (l *library) printf(format string, args ...any) { l.text = fmt.Appendf(l.text, format, args...) }

func (l *library) imageName(i int) string {
	extension := "png"
	if l.images.List[i].MIME == "image/jpeg" {
		extension = "jpg"
	}
	return fmt.Sprintf("%s_%d.%s", l.stem, i+1, extension)
}

func (l *library) addMaterial(name string, m *mesh.Material) error {
	opacity, gloss := m.BaseColor[3], 1-attribute.Saturate(m.Roughness)
	if m.AlphaMode != mesh.AlphaBlend {
		opacity = 1
	}
	l.printf("newmtl %s\nKd %v %v %v\nd %v\n", name, m.BaseColor[0], m.BaseColor[1], m.BaseColor[2], opacity)
	l.printf("Ke %v %v %v\n", m.Emission[0], m.Emission[1], m.Emission[2])
	l.printf("Ns %.6g\nPr %v\nPm %v\n", maxShininess*gloss*gloss, m.Roughness, m.Metallic)

	var mask, emission *mesh.Texture
	if m.AlphaMode != mesh.AlphaOpaque {
		mask = greyTexture(m.AlbedoMap, alpha)
	}
	// Beside a black Ke, the map would be read as replacing it.
	if m.Emission != [3]float64{} {
		emission = m.EmissionMap
	}
	disp := "disp"
	if m.DisplacementBase != 0 || m.DisplacementGain != 0 {
		disp = fmt.Sprintf("disp -mm %v %v", m.DisplacementBase, m.DisplacementGain)
	}
	for _, entry := range []struct {
		start   string
		texture *mesh.Texture
	}{
		{"map_Kd", m.AlbedoMap},
		{"map_d", mask},
		{"map_Ke", emission},
		{"map_Pr", greyTexture(m.MetallicRoughnessMap, green)},
		{"map_Pm", greyTexture(m.MetallicRoughnessMap, blue)},
		{"map_ao", m.OcclusionMap},
		// Blender takes normals from map_Bump, and programs with the PBR extension from norm.
		{fmt.Sprint("map_Bump -bm ", m.NormalScale), m.NormalMap},
		{fmt.Sprint("norm -bm ", m.NormalScale), m.NormalMap},
		{disp, m.HeightMap},
	} {
		if entry.texture != nil {
			if err := l.addMap(entry.start, entry.texture); err != nil {
				return err
			}
		}
	}
	l.printf("\n")
	return nil
}

func (l *library) addMap(start string, t *mesh.Texture) error {
	i, err := l.images.Add(t)
	if err != nil {
		return err
	}
	l.printf("%s", start)
	if scale := export.TextureScale(t); scale != [2]float64{1, 1} || t.Offset != [2]float64{} {
		l.printf(" -o %v %v 0 -s %v %v 1", t.Offset[0], flipOffset(t.Offset[1], scale[1]), scale[0], scale[1])
	}
	if t.WrapU == mesh.WrapClamp && t.WrapV == mesh.WrapClamp {
		l.printf(" -clamp on")
	}
	l.printf(" %s\n", l.imageName(i))
	return nil
}

// greyTexture returns one channel of a texture as a texture, because few programs heed -imfchan.
func greyTexture(t *mesh.Texture, index int) *mesh.Texture {
	if t == nil {
		return nil
	}
	grey := *t
	grey.Encoded, grey.MIME = nil, ""
	if t.Image != nil {
		grey.Image = extract(channel{t.Image, index})
	}
	return &grey
}
