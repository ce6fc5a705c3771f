// Package gallery holds the viewer's built-in example scenes, as plain data.
package gallery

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

	Input     string         `json:"-"` // as the command line takes it
	Sets      []string       `json:"-"` // settings on top, as key=value
	Try       []string       `json:"-"` // keys that the inspector lists first, under "Try this"
	View      scarp.View     `json:"-"` // empty for the shaded view
	Observer  *[2]scarp.Vec3 `json:"-"` // if not nil, the eye and target to look from while the scene's own camera is frozen
	Labels    []Label        `json:"-"`
	MinAspect float64        `json:"-"` // width over height of the narrowest picture that shows the whole scene, or 0
}

// Label is text to draw at a point in world space.
type Label struct {
	Text string
	At   scarp.Vec3
}

// Default names the example that opens when there is no input.
const Default = "landscape"

// Examples lists the gallery.
func Examples() []Example { return slices.Clone(examples) }

// Find returns the example with a name.
func Find(name string) (Example, error) {
	var names []string
	for _, example := range examples {
		if example.Name == name {
			return example, nil
		}
		names = append(names, example.Name)
	}
	return Example{}, fmt.Errorf("there is no example %q; the gallery has %s", name, strings.Join(names, ", "))
}

// studio is a dark backdrop, on which a small scene stands out.
const studio = "sky.background=color sky.background_color=0.014,0.017,0.023 "

var examples = []Example{{
	Name: Default, Title: "Landscape",
	Text: "Eight kilometres of mountains, with only the triangles that this view needs. Press X to see them, and raise the error to see them go. Press G to walk.",
	Try:  []string{"sun.azimuth", "sun.elevation", "tessellation.error_px", "haze.visibility"},
}, {
	Name: "partitions", Title: "Partitions",
	Text:  "One patch, diced as a fixed-function tessellator would. Drag the factor: under a fractional partition new vertices grow out of old ones, and under integer and pow2 they jump in.",
	Input: "shape:plane", View: scarp.Wireframe, MinAspect: 1.1,
	Sets: strings.Fields(studio + `tessellation.mode=uniform tessellation.factor=5.6 material.color=0.02,0.03,0.05 material.roughness=1
		wireframe.color=1.6,0.62,0.1 wireframe.thickness=1.4 camera.eye=0,5.2,1.5 camera.target=0,0,0.03 camera.fov=26 sun.elevation=55`),
	Try: []string{"tessellation.factor", "tessellation.partition"},
}, parallaxExample(), {
	Name: "triplanar", Title: "Triplanar blending",
	Text:  "These shapes use no UVs: each map is projected along X, Y and Z, and the three are blended by the normal, with grass on top. Raise the offset or the exponent to narrow the blend. The weights view shows it.",
	Input: "shape:sphere", MinAspect: 1.4,
	Sets: strings.Fields(studio + `material.source=builtin:rock material.top=builtin:grass material.mapping=triplanar material.tile_size=2.5 material.relief=0.1
		objects.0.name=sphere objects.0.position=-1.15,0,0 objects.1.name=torus objects.1.source=shape:torus objects.1.position=1.15,0,0 objects.1.rotation=40,-20,0
		camera.eye=0.4,3.6,7.4 camera.target=0,0,0 camera.fov=26 sun.azimuth=225 sun.elevation=38`),
	Try: []string{"material.triplanar.offset", "material.triplanar.exponent", "material.triplanar.height_strength", "material.mapping"},
}, {
	Name: "seams", Title: "Seam-free displacement",
	Text:  "A box has split normals at its edges, and a sphere's UVs have a seam and two poles. Displacing them would tear both open, but here neighbours share each vertex. Raise the relief and look for a crack.",
	Input: "shape:box", MinAspect: 1.4,
	Sets: strings.Fields(studio + `material.source=builtin:stones material.relief=0.2
		objects.0.name=box objects.0.position=-1.25,0,0 objects.0.rotation=0,32,0 objects.0.scale=0.72 objects.0.material.uv.scale=0.3
		objects.1.name=sphere objects.1.source=shape:sphere objects.1.position=1.25,0,0 objects.1.material.uv.scale=1.2,0.6
		camera.eye=0.2,4,8.4 camera.target=0,0,0 camera.fov=26 sun.azimuth=215 sun.elevation=38`),
	Try: []string{"material.relief", "material.midlevel", "material.displace", "tessellation.error_px"},
}, {
	Name: "culling", Title: "Culling from outside",
	Text: "The level-of-detail camera is frozen down in the valley, and you see its work from above: only the patches in its view exist, larger where the ground is far or smooth. Press L to let it go, and again to freeze it anywhere.",
	View: scarp.Patches, Observer: &[2]scarp.Vec3{{X: -4400, Y: 10200, Z: 6400}, {X: -100, Y: 300, Z: 200}}, MinAspect: 1.1,
	Sets: strings.Fields(studio + `haze.visibility=1e9 tessellation.error_px=3 terrain.exaggeration=0.5 sun.azimuth=120 sun.elevation=28
		camera.eye=-1700,330,3400 camera.target=450,260,-900 camera.fov=38`),
	Try: []string{"culling.frustum", "tessellation.error_px"},
}}

// parallaxExample lays out a square for each parallax mode, and one of real triangles. A narrow field of view shows them all at about one angle.
func parallaxExample() Example {
	e := Example{
		Name: "parallax", Title: "Parallax modes",
		Text: "Seven flat squares fake their depth in the pixel shader, and the last has real triangles. Orbit low and zoom in: " +
			"the offset modes smear, steep shows its layers, and exact stays true.",
		Input: "shape:plane", MinAspect: 1.35,
		Sets: strings.Fields(studio + `material.source=builtin:stones material.uv.scale=0.25 material.relief=0.3 material.midlevel=1
			sun.azimuth=235 sun.elevation=42 camera.eye=0,13.3,15.6 camera.target=0,0,0.55 camera.fov=17`),
		Try: []string{"material.relief", "material.parallax.steps", "material.parallax.shadows", "sun.elevation"},
	}
	const across, gap = 3, 2.3
	for i, name := range []string{"off", "offset", "offset-limited", "steep", "occlusion", "relief", "exact", "triangles"} {
		x, z := gap*(float64(i%across-1)+0.5*float64(i/(2*across))), 1.1*gap*float64(i/across-1)
		own := []string{"source=shape:plane", "name=" + name, fmt.Sprintf("position=%v,0,%v", x, z)}
		below := scarp.Vec3{X: x, Y: -0.2, Z: z + 1.2}
		if name != "triangles" {
			own, below.Y = append(own, "material.displace=false", "material.parallax.mode="+name), 0
		}
		for _, set := range own {
			e.Sets = append(e.Sets, fmt.Sprintf("objects.%d.%s", i, set))
		}
		e.Labels = append(e.Labels, Label{name, below})
	}
	return e
}
