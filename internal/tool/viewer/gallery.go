package viewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
)

// Example is a built-in scene that teaches one thing.
type Example struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Text  string `json:"text"`

	input   string
	sets    []string
	try     []string       // the keys that make its point
	view    scarp.View     // if not the user's
	outside *[2]scarp.Vec3 // the eye and target to look from, with the scene's own camera frozen
	labels  []label
	aspect  float64 // of the narrowest picture that its camera shows it all in, or 0
}

// label names a place in an example.
type label struct {
	text string
	at   scarp.Vec3
}

// Examples lists the gallery.
func Examples() []Example { return slices.Clone(gallery) }

// OpenExample replaces the scene with one of the gallery, with settings on top.
func (v *Viewer) OpenExample(name string, sets ...string) {
	var names []string
	for _, example := range gallery {
		if example.Name == name {
			v.openExample(example, sets)
			return
		}
		names = append(names, example.Name)
	}
	v.Fail(fmt.Errorf("there is no example %q; the gallery has %s", name, strings.Join(names, ", ")))
}

func (v *Viewer) openExample(e Example, sets []string) {
	v.start(plan{input: "builtin:" + e.Name + " scene", make: func(*step) (*step, error) {
		return openStep(&origin{input: e.input, name: e.Name, example: e}, sets)
	}})
}

// studio is a dark backdrop, on which a small scene stands out.
const studio = "sky.background=color sky.background_color=0.014,0.017,0.023 "

var gallery = []Example{{
	Name: "landscape", Title: "Landscape",
	Text: "Eight kilometres of mountains, with only the triangles that this view needs. Press X to see them, and raise the error to see them go. Press G to walk.",
	try:  []string{"sun.azimuth", "sun.elevation", "tessellation.error_px", "haze.visibility"},
}, {
	Name: "partitions", Title: "Partitions",
	Text:  "One patch, diced as a fixed-function tessellator would. Drag the factor: under a fractional partition new vertices grow out of old ones, and under integer and pow2 they jump in.",
	input: "shape:plane", view: scarp.Wireframe, aspect: 1.1,
	sets: strings.Fields(studio + `tessellation.mode=uniform tessellation.factor=5.6 material.color=0.02,0.03,0.05 material.roughness=1
		wireframe.color=1.6,0.62,0.1 wireframe.thickness=1.4 camera.eye=0,5.2,1.5 camera.target=0,0,0.03 camera.fov=26 sun.elevation=55`),
	try: []string{"tessellation.factor", "tessellation.partition"},
}, parallaxExample(), {
	Name: "triplanar", Title: "Triplanar blending",
	Text:  "These shapes use no UVs: each map is projected along X, Y and Z, and the three are blended by the normal, with grass on top. Raise the offset or the exponent to narrow the blend. The weights view shows it.",
	input: sphere, aspect: 1.4,
	sets: strings.Fields(studio + `material.source=builtin:rock material.top=builtin:grass material.mapping=triplanar material.tile_size=2.5 material.relief=0.1
		objects.0.name=sphere objects.0.position=-1.15,0,0 objects.1.name=torus objects.1.source=shape:torus objects.1.position=1.15,0,0 objects.1.rotation=40,-20,0
		camera.eye=0.4,3.6,7.4 camera.target=0,0,0 camera.fov=26 sun.azimuth=225 sun.elevation=38`),
	try: []string{"material.triplanar.offset", "material.triplanar.exponent", "material.triplanar.height_strength", "material.mapping"},
}, {
	Name: "seams", Title: "Seam-free displacement",
	Text:  "A box has split normals at its edges, and a sphere's UVs have a seam and two poles. Displacing them would tear both open, but here neighbours share each vertex. Raise the relief and look for a crack.",
	input: "shape:box", aspect: 1.4,
	sets: strings.Fields(studio + `material.source=builtin:stones material.relief=0.2
		objects.0.name=box objects.0.position=-1.25,0,0 objects.0.rotation=0,32,0 objects.0.scale=0.72 objects.0.material.uv.scale=0.3
		objects.1.name=sphere objects.1.source=shape:sphere objects.1.position=1.25,0,0 objects.1.material.uv.scale=1.2,0.6
		camera.eye=0.2,4,8.4 camera.target=0,0,0 camera.fov=26 sun.azimuth=215 sun.elevation=38`),
	try: []string{"material.relief", "material.midlevel", "material.displace", "tessellation.error_px"},
}, {
	Name: "culling", Title: "Culling from outside",
	Text: "The level-of-detail camera is frozen down in the valley, and you see its work from above: only the patches in its view exist, larger where the ground is far or smooth. Press L to let it go, and again to freeze it anywhere.",
	view: scarp.Patches, outside: &[2]scarp.Vec3{{X: -4400, Y: 10200, Z: 6400}, {X: -100, Y: 300, Z: 200}}, aspect: 1.1,
	sets: strings.Fields(studio + `haze.visibility=1e9 tessellation.error_px=3 terrain.exaggeration=0.5 sun.azimuth=120 sun.elevation=28
		camera.eye=-1700,330,3400 camera.target=450,260,-900 camera.fov=38`),
	try: []string{"culling.frustum", "tessellation.error_px"},
}}

// parallaxExample lays a square for each mode, and one of real triangles. A long lens sees them all at about one angle.
func parallaxExample() Example {
	e := Example{
		Name: "parallax", Title: "Parallax modes",
		Text: "Seven flat squares fake their depth in the pixel shader, and the last has real triangles. Orbit low and zoom in: " +
			"the offset modes smear, steep shows its layers, and exact stays true.",
		input: "shape:plane", aspect: 1.35,
		sets: strings.Fields(studio + `material.source=builtin:stones material.uv.scale=0.25 material.relief=0.3 material.midlevel=1
			sun.azimuth=235 sun.elevation=42 camera.eye=0,13.3,15.6 camera.target=0,0,0.55 camera.fov=17`),
		try: []string{"material.relief", "material.parallax.steps", "material.parallax.shadows", "sun.elevation"},
	}
	const across, gap = 3, 2.3
	for i, name := range []string{"off", "offset", "offset-limited", "steep", "occlusion", "relief", "exact", "triangles"} {
		x, z := gap*(float64(i%across-1)+0.5*float64(i/(2*across))), 1.1*gap*float64(i/across-1)
		own := []string{"source=shape:plane", "name=" + name, "position=" + join(x, 0, z)}
		below := scarp.Vec3{X: x, Y: -0.2, Z: z + 1.2}
		if name != "triangles" {
			own, below.Y = append(own, "material.displace=false", "material.parallax.mode="+name), 0
		}
		for _, set := range own {
			e.sets = append(e.sets, fmt.Sprintf("objects.%d.%s", i, set))
		}
		e.labels = append(e.labels, label{name, below})
	}
	return e
}
