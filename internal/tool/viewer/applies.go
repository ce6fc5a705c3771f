package viewer

import (
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/scenefile"
)

// context is what decides whether a setting applies.
type context struct {
	*built
	view   scarp.View
	values map[string]string // in force
}

func newContext(b *built, view scarp.View) *context {
	c := &context{b, view, map[string]string{}}
	for _, s := range b.Settings {
		c.values[s.Key] = s.Value
	}
	return c
}

// rule hides the keys that fit some patterns, unless a condition holds. A key that no rule names always shows.
type rule struct {
	patterns string
	holds    bool
}

func allow(key string, rules []rule) bool {
	return !slices.ContainsFunc(rules, func(r rule) bool { return !r.holds && matches(key, strings.Fields(r.patterns)...) })
}

// applies reports whether changing a setting could change the picture.
func (c *context) applies(key, name string, worn *scenefile.Worn) bool {
	if worn != nil {
		return allow(name, c.materialRules(worn))
	}
	is := func(key string, values ...string) bool { return slices.Contains(values, c.values[key]) }
	s, member := c.Scene, strings.TrimSuffix(key, name)
	t, image, source := s.Terrain, s.Sky.Image != nil, c.values["terrain.source"]
	read := t != nil && !strings.HasPrefix(source, "builtin:")
	return allow(key, []rule{
		{"terrain.* camera.view objects.*.on_ground", t != nil},
		{"terrain.nodata", read},
		{"terrain.encoding", read && !matches(extension(source), ".asc", ".hgt", ".raw", ".r16", ".r32", ".bil", ".flt", ".exr")},
		{"terrain.raw.*", read && matches(extension(source), ".raw", ".r8", ".r16", ".r32", ".f32", ".bin")},
		{"terrain.cache_mb", t != nil && t.Grid.Paged()},
		{"terrain.water.level terrain.water.color terrain.water.clarity", is("terrain.water.shown", "true")},
		{"terrain.contours.index terrain.contours.width terrain.contours.color", !is("terrain.contours.interval", "0")},
		{"terrain.tint.fade", t != nil && t.Overlay.Tint.Stops != nil},
		{"terrain.drape.fade", !is("terrain.drape.source", "")},
		{"terrain.splat.second", !is("terrain.splat.source", "")},
		{"tessellation.error_px", is("tessellation.mode", "error")},
		{"tessellation.edge_px", is("tessellation.mode", "edge")},
		{"tessellation.factor", is("tessellation.mode", "uniform")},
		{"tessellation.distance.*", is("tessellation.mode", "distance")},
		{"tessellation.smoothing render.blend_layers", len(s.Objects) > 0},
		{"sky.rotation sky.blur sun.from_image", image},
		{"sky.model", !image},
		{"sky.turbidity sky.ground", !image && is("sky.model", "atmosphere")},
		{"sun.azimuth sun.elevation", !image || is("sun.from_image", "false")},
		{"sky.background_color", is("sky.background", "color")},
		{"fog.color fog.level fog.height", !is("fog.density", "0")},
		{"camera.span", s.Camera.Orthographic},
		{"camera.fov", !s.Camera.Orthographic || s.Camera.Span == 0},
		{"camera.name", len(c.doc.Cameras()) > 0},
		{"wireframe.*", c.view == scarp.Wireframe},
		{"ambient_occlusion.radius", s.Occlusion.Strength > 0},
		{"*.material.name", c.values[key] != ""},
		{"objects.*.unit objects.*.up", !strings.HasPrefix(c.values[member+"source"], "shape:")},
		{"lights.*.angle lights.*.softness", is(member+"kind", "spot")},
		{"lights.*.target", !is(member+"kind", "point")},
		{"lights.*.range", !is(member+"kind", "directional")},
	})
}

func (c *context) materialRules(w *scenefile.Worn) []rule {
	m := w.Material
	set := m.Textures
	if set == nil {
		set = new(material.Set)
	}
	parallaxIs := func(modes ...string) bool { return slices.Contains(modes, c.values[w.Key+".parallax.mode"]) }
	heights := set.Height != nil || set.HeightCube[0] != nil || m.Function != nil || m.Top != nil
	textured, projected := m.Textures != nil || m.Top != nil, m.Mapping.Projected() || !w.UV
	return []rule{
		{"cull front_face cube_map function alpha.* order maps.opacity triplanar.space", !w.OnTerrain},
		{"mapping hex.* variation", textured},
		{"uv.*", !projected && textured},
		{"triplanar.*", projected && textured},
		{"top", projected},
		{"tile_size", projected && textured || m.Function != nil},
		{"relief height_channel", heights},
		{"midlevel displace parallax.*", heights && m.Relief > 0},
		{"parallax.steps parallax.shallow_steps", parallaxIs("steep", "occlusion", "relief")},
		{"parallax.search_steps", parallaxIs("relief")},
		{"parallax.bias", parallaxIs("offset")},
		{"parallax.depth parallax.shadows", !parallaxIs("off")},
		{"hex.size hex.rotation hex.sharpness", m.Hex.Enabled},
		{"detail.scale detail.albedo detail.normal_scale", set.DetailAlbedo != nil || set.DetailNormal != nil},
		{"normal_scale normal_convention", set.Normal != nil},
		{"occlusion_strength", set.Occlusion != nil},
		{"alpha.cutoff", m.Alpha.Mode == material.AlphaCutout},
		{"alpha.opacity", m.Alpha.Mode != material.AlphaOpaque},
		{"order", m.Alpha.Mode == material.AlphaBlend},
	}
}

// isAdvanced reports whether a setting belongs behind "more".
func isAdvanced(key, name string, ofMaterial bool) bool {
	if ofMaterial {
		return !matches(name, strings.Fields(`source mapping uv.scale tile_size relief midlevel displace color roughness metallic
			parallax.mode hex.enabled parameters.*`)...)
	}
	return matches(key, strings.Fields(`terrain.source terrain.height_offset terrain.interpolation terrain.cache_mb terrain.encoding terrain.raw.*
		terrain.nodata terrain.splat.* terrain.hillshade terrain.water.c* terrain.contours.index terrain.contours.width terrain.contours.color
		sky.model sky.color sky.ground fog.color sun.color culling.* tessellation.budget camera.near camera.eye camera.target
		render.path render.tile render.blend_layers render.transparent render.samples shadows.* lightmap.* ambient_occlusion.radius
		objects.*.name objects.*.source lights.*.range`)...)
}
