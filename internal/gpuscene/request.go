package gpuscene

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Object has the fields of scarp.Object, which documents them, so that one converts to the other.
type Object struct {
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	Materials []material.Material
	Color     *[3]float64
}

// Validate checks that an object, which may be nil, has a mesh and an affine transform. The index is for the error's message.
func (o *Object) Validate(index int) error {
	if o == nil || o.Mesh == nil {
		return fmt.Errorf("object %d has no mesh", index)
	}
	t := &o.Transform
	for _, value := range t {
		if !(math.Abs(value) < 1e15) {
			return fmt.Errorf("object %d: its transform holds %g", index, value)
		}
	}
	if t[3] != 0 || t[7] != 0 || t[11] != 0 || t[15] != 1 {
		return fmt.Errorf("object %d: the last row of its transform must be 0 0 0 1; start from mesh.Identity()", index)
	}
	if c := o.Color; c != nil && !(min(c[0], c[1], c[2]) >= 0 && max(c[0], c[1], c[2]) <= maxColor) {
		return fmt.Errorf("object %d: its colour is %g, and must be from 0 to %d", index, *c, maxColor)
	}
	return nil
}

const maxColor = 16

// setInstance copies what can change of an object without a new snapshot.
func (o *Object) setInstance(to *gpumesh.Instance) {
	to.Transform, to.Tint, to.IsTinted = o.Transform, [3]float32{}, o.Color != nil
	if to.IsTinted {
		to.Tint = vec.Of(*o.Color).Float32()
	}
}

var defaultMaterials = []material.Material{material.New(nil)}

func (o *Object) materials() []material.Material { return materialsOrDefault(o.Materials) }

func materialsOrDefault(materials []material.Material) []material.Material {
	if len(materials) == 0 {
		return defaultMaterials
	}
	return materials
}

// Wind is what bends the objects that sway.
type Wind struct {
	Velocity [2]float64 // in x and z, in metres a second
	Time     float64    // in seconds
}

// FullWind is the speed at which the top of an object moves by its sway, in metres a second.
const FullWind = 10

// Request is a scene's contents, and the detail that they are wanted at.
type Request struct {
	Terrain  *terrain.Terrain // or nil
	Objects  []*Object
	Scatter  []*Scatter         // over the terrain
	Lightmap *lightmap.Lightmap // or nil
	Wind     Wind
	// Whole has the tessellator take all objects as they are, with no clusters and no scatter. They must be within its limits.
	Whole bool
	// Pieces, unless it is zero, narrows that to a range of the finest groups of the one object's hierarchy.
	Pieces [2]int
	// GeometryMB is about the most memory for clusters.
	GeometryMB int
	// InFlight says that the view is one of a moving sequence, and is not final. Streamed terrain may then show pages before the view needs them.
	InFlight bool
	// TextureMB is the memory for the materials' maps, in MiB; 0 for the default. AnyMips says that the mips that they have will do.
	TextureMB int
	AnyMips   bool
	Detail
}

// Detail is everything besides the contents that the tessellator's triangles depend on.
type Detail struct {
	Camera       camera.Camera
	Tessellation tess.Settings
	Culling      tess.Culling
	// Tolerance, if above 0, is the error allowed at any distance, in metres. It replaces the error in pixels.
	Tolerance float64
	// Still asks for a complete and repeatable result: it waits for terrain pages, and uses no guess from earlier frames.
	Still bool
}

// TessView returns the tessellator's view of the whole picture, ignoring crop and jitter.
func (d *Detail) TessView() tess.View {
	whole := d.Camera.Whole()
	view := whole.TessView()
	view.Tolerance = d.Tolerance
	return view
}
