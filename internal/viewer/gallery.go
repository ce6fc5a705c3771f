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
	v.start(plan{input: "builtin:" + e.Name + " scene", make: func() (*step, error) {
		return openStep(&origin{input: e.input, name: e.Name, example: e}, sets)
	}})
}

var gallery = []Example{{
	Name: "landscape", Title: "Landscape",
	Text: "Eight kilometres of mountains, with only the triangles that this view needs. Press X to see them, and raise the error to see them go. Press G to walk.",
	try:  []string{"sun.azimuth", "sun.elevation", "tessellation.error_px", "haze.visibility"},
}, {
	Name: "partitions", Title: "Partitions",
	Text:  "One patch, diced as a fixed-function tessellator would. Drag the factor: under a fractional partition new vertices grow out of old ones, and under integer and pow2 they jump in.",
	input: "shape:plane", view: scarp.Wireframe,
	sets: strings.Fields(`tessellation.mode=uniform tessellation.factor=4.6 material.color=0.62,0.5,0.36 material.roughness=1
		wireframe.thickness=1.6 camera.eye=0,3.5,1.3 camera.target=0,0,0.05 sun.elevation=55
		sky.background=color sky.background_color=0.03,0.035,0.045`),
	try: []string{"tessellation.factor", "tessellation.partition"},
}, {
	Name: "parallax", Title: "Parallax modes",
	Text:  "Six flat squares. From the left, the far row has no parallax, offset-limited and steep, and the near row occlusion, relief and exact. Orbit low to see where each breaks down.",
	input: "shape:plane", sets: parallaxSets(),
	try: []string{"material.relief", "material.parallax.steps", "material.parallax.shadows", "sun.elevation"},
}, {
	Name: "triplanar", Title: "Triplanar blending",
	Text:  "These shapes use no UVs: each map is projected along X, Y and Z, and the three are blended by the normal. The weights view shows the blend, which the sliders narrow.",
	input: "shape:sphere",
	sets: strings.Fields(`material.source=builtin:rock material.top=builtin:grass material.mapping=triplanar material.tile_size=2.5 material.relief=0.1
		objects.0.position=-1.2,0,0 objects.1.source=shape:torus objects.1.position=1.2,0,0 objects.1.rotation=55,-20,0
		camera.eye=0.4,1.7,6.2 camera.target=0,0,0`),
	try: []string{"material.triplanar.offset", "material.triplanar.exponent", "material.triplanar.height_strength", "material.mapping"},
}, {
	Name: "seams", Title: "Seam-free displacement",
	Text:  "A box has split normals at its edges, and a sphere's UVs have a seam and two poles. Displacing them would tear both open, but here neighbours share each vertex. Raise the relief and look for a crack.",
	input: "shape:box",
	sets: strings.Fields(`material.source=builtin:stones material.relief=0.22
		objects.0.position=-1.35,0,0 objects.0.rotation=0,35,0 objects.0.scale=0.8 objects.1.source=shape:sphere objects.1.position=1.35,0,0
		camera.eye=0.2,2.3,6.6 camera.target=0,0,0`),
	try: []string{"material.relief", "material.midlevel", "material.displace", "tessellation.error_px"},
}, {
	Name: "culling", Title: "Culling from outside",
	Text: "The level-of-detail camera is frozen down in the valley, and you look at its work from above: only the patches in its view exist, and they grow with distance. Press L to let it go.",
	view: scarp.Patches, outside: &[2]scarp.Vec3{{X: -4200, Y: 6200, Z: 7200}, {X: 0, Y: 200, Z: 400}},
	try: []string{"culling.frustum", "tessellation.error_px"},
}}

func parallaxSets() []string {
	sets := strings.Fields(`material.source=builtin:stones material.displace=false material.relief=0.16 material.midlevel=1
		sun.elevation=32 camera.eye=0,3.3,6.6 camera.target=0,-0.3,0.2 camera.fov=38`)
	for i, mode := range []string{"off", "offset-limited", "steep", "occlusion", "relief", "exact"} {
		sets = append(sets, strings.Fields(fmt.Sprintf(
			"objects.%[1]d.source=shape:plane objects.%[1]d.name=%[2]s objects.%[1]d.material.parallax.mode=%[2]s objects.%[1]d.position=%.2[3]f,0,%.2[4]f",
			i, mode, 2.1*float64(i%3-1), 2.1*(float64(i/3)-0.5)))...)
	}
	return sets
}
