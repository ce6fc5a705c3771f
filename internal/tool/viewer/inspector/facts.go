package inspector

import (
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
)

// sceneFacts are what a `when` tag can ask as $name about the scene. Add one only for what no setting tells.
var sceneFacts = map[string]func(s subject) bool{
	"terrain":          func(s subject) bool { return s.Scene.Terrain != nil },
	"streamed_terrain": func(s subject) bool { return s.Scene.Terrain != nil && s.Scene.Terrain.Grid.Paged() },
	"tint":             func(s subject) bool { return s.Scene.Terrain != nil && s.Scene.Terrain.Overlay.Tint.Stops != nil },
	"elevation_file": func(s subject) bool {
		return s.Scene.Terrain != nil && !strings.HasPrefix(s.Value("terrain.source"), "builtin:")
	},
	"image_heights": func(s subject) bool { // the file may be an image that encodes heights as colours
		if format := dem.ByExtension(s.Value("terrain.source")); format != nil {
			return format.UsesEncoding
		}
		return !matches(document.Extension(s.Value("terrain.source")), ".bil", ".flt") // these open only as raw files
	},
	"raw_heights": func(s subject) bool {
		if format := dem.ByExtension(s.Value("terrain.source")); format != nil {
			return format.UsesRawLayout
		}
		return matches(document.Extension(s.Value("terrain.source")), ".f32", ".bin") // other common names for raw files
	},
	"objects":        func(s subject) bool { return len(s.Scene.Objects)+len(s.Scene.Scatter) > 0 },
	"sway":           func(s subject) bool { return s.Sways() },
	"mesh_file":      func(s subject) bool { return !document.IsBuiltIn(s.Value(s.member + "source")) }, // of the setting's object
	"sky_image":      func(s subject) bool { return s.Scene.Sky.Image != nil },
	"saved_cameras":  func(s subject) bool { return len(s.Doc.Cameras()) > 0 },
	"wireframe_view": func(s subject) bool { return s.view == scarp.Wireframe },
}

// materialFacts are the same about the material that a setting belongs to. For any other setting they are false.
var materialFacts = map[string]func(m *scenefile.Worn, maps *material.Set) bool{
	"mesh":      func(m *scenefile.Worn, _ *material.Set) bool { return !m.OnTerrain },
	"projected": func(m *scenefile.Worn, _ *material.Set) bool { return m.Material.Mapping.Projected() || !m.UV },
	"textures": func(m *scenefile.Worn, _ *material.Set) bool {
		return m.Material.Textures != nil || m.Material.Top != nil
	},
	"height_function": func(m *scenefile.Worn, _ *material.Set) bool { return m.Material.Function != nil },
	"heights": func(m *scenefile.Worn, maps *material.Set) bool {
		return maps.Height != nil || maps.HeightCube[0] != nil || m.Material.Function != nil || m.Material.Top != nil
	},
	"normal_map":    func(_ *scenefile.Worn, maps *material.Set) bool { return maps.Normal != nil },
	"occlusion_map": func(_ *scenefile.Worn, maps *material.Set) bool { return maps.Occlusion != nil },
	"detail_maps": func(_ *scenefile.Worn, maps *material.Set) bool {
		return maps.DetailAlbedo != nil || maps.DetailNormal != nil
	},
}

// subject is what the `when` tag of one setting is evaluated against.
type subject struct {
	*inspection
	member   string          // key prefix of the setting's group, such as "objects.0."
	material *scenefile.Worn // nil unless it is a material's setting
}

func (s subject) Value(key string) string { return s.values[key] }

func (s subject) Fact(name string) bool {
	if fact, ok := sceneFacts[name]; ok {
		return fact(s)
	}
	if s.material == nil {
		return false
	}
	maps := s.material.Material.Textures
	if maps == nil {
		maps = new(material.Set)
	}
	return materialFacts[name](s.material, maps)
}
