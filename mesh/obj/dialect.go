package obj

import (
	"bytes"
	"maps"

	"github.com/scarp3d/scarp/mesh/internal/text"
)

// isFromBlender reports whether a library starts with Blender's comment.
func isFromBlender(library []byte) bool {
	return bytes.HasPrefix(text.NewLines(library).Next(), []byte("# Blender"))
}

// blenderKeywords extends mapKeywords for libraries from Blender. Unless told to use the PBR extension, Blender writes its
// roughness map as map_Ns and its metallic map as map_refl.
var blenderKeywords = func() map[string]string {
	keywords := map[string]string{"map_ns": "map_pr", "map_refl": "map_pm", "refl": "map_pm"}
	maps.Copy(keywords, mapKeywords)
	return keywords
}()

// metallic returns the metallic factor, if the material has one. Blender writes it as Ka under the reflective illumination models,
// 3 and 6.
func (d *mtlMaterial) metallic() (factor float64, ok bool) {
	value, ok := d.values["pm"]
	if model := d.values["illum"][0]; !ok && d.fromBlender && d.maps["map_pm"].file == "" && (model == 3 || model == 6) {
		value, ok = d.values["ka"]
	}
	return value[0], ok
}

// opacity returns d, or else 1 - Tr. Tr 1 counts as opaque, because MeshLab writes that for opaque surfaces.
func (d *mtlMaterial) opacity() float64 {
	if opacity, ok := d.values["d"]; ok {
		return opacity[0]
	}
	if transparency := d.values["tr"][0]; transparency < 1 {
		return 1 - transparency
	}
	return 1
}
