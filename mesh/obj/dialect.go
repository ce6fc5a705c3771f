package obj

import (
	"bytes"
	"maps"

	"github.com/scarp3d/scarp/mesh/internal/text"
)

// isBlenders reports whether a library starts with Blender's comment.
func isBlenders(library []byte) bool {
	return bytes.HasPrefix(text.NewLines(library).Next(), []byte("# Blender"))
}

// blenderKeywords are the mapKeywords of a library from Blender, which unless told to write the PBR extension puts
// its roughness map where shininess belongs, and its metallic map where a reflection does.
var blenderKeywords = func() map[string]string {
	keywords := map[string]string{"map_ns": "map_pr", "map_refl": "map_pm", "refl": "map_pm"}
	maps.Copy(keywords, mapKeywords)
	return keywords
}()

// metallic returns the factor, if the definition has one. Blender writes it as the ambient colour of
// the illumination models that reflect.
func (d *definition) metallic() (factor float64, ok bool) {
	value, ok := d.values["pm"]
	if model := d.values["illum"][0]; !ok && d.blenders && d.maps["map_pm"].file == "" && (model == 3 || model == 6) {
		value, ok = d.values["ka"]
	}
	return value[0], ok
}

// opacity returns d, or else 1 - Tr. MeshLab writes Tr 1 for an opaque surface, and nobody means by it one that is never seen.
func (d *definition) opacity() float64 {
	if opacity, ok := d.values["d"]; ok {
		return opacity[0]
	}
	if transparency := d.values["tr"][0]; transparency < 1 {
		return 1 - transparency
	}
	return 1
}
