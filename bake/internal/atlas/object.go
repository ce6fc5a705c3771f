package atlas

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/scarp3d/scarp/bake/internal/chart"
	"github.com/scarp3d/scarp/internal/gpuscene"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Shape is a mesh that has been cut into charts. Objects share one if they stretch the mesh in about the same proportions.
type Shape struct {
	Mesh   *mesh.Mesh // as gpumesh.Canonical gives it, with its quads first
	Quads  int
	Charts *chart.Set
}

// Object is an object's part of the atlas.
type Object struct {
	*gpuscene.Object
	Shape     *Shape
	FirstFace int       // in Layout.Faces
	Sides     int       // 2 if any of its faces has a two-sided material, and otherwise 1
	Origins   [2][2]int // of its rectangles, for the side that its normals point to and for the other; the same if Sides is 1
	TexelSize float64   // in metres; with a warp, the size of a unit of its linear coordinates
	Warp      *Warp     // or nil

	scale                 float64 // metres to a unit of its shape
	firstRoot, firstChart int
}

// area returns the area of one side, in square metres.
func (o *Object) area() float64 { return o.Shape.Charts.Area * o.scale * o.scale }

// Material returns the material of a face of the object's shape.
func (o *Object) Material(face int) *material.Material {
	if len(o.Materials) == 0 {
		return new(material.New(nil))
	}
	index := o.Shape.Mesh.Faces[face].Material
	if index < 0 || index >= len(o.Materials) {
		index = len(o.Materials) - 1
	}
	return &o.Materials[index]
}

// TerrainChart is the number of the terrain's chart. The objects' charts follow it.
const TerrainChart = 0

// Chart returns the number of a face's chart, which is unique in the scene.
func (o *Object) Chart(face int) int { return o.firstChart + int(o.Shape.Charts.OfFace[face]) }

// FaceOfRoot returns the face that one of the object's root patches belongs to. A quad has two.
func (o *Object) FaceOfRoot(root uint32) int {
	own := int(root) - o.firstRoot
	if own < 2*o.Shape.Quads {
		return own / 2
	}
	return own - o.Shape.Quads
}

// IsSolid reports whether the object is nearly closed, and too small to be a room. Modelling programs make
// such props two-sided by default, though nobody sees their inside or the floor under them.
func (o *Object) IsSolid() bool {
	const (
		maxOpenness = 0.3 // a cube with no bottom has 0.2
		minRoomArea = 30  // square metres
	)
	return o.Shape.Charts.Openness < maxOpenness && o.area() < minRoomArea
}

// ObjectOfRoot returns the index of the object that a root patch belongs to, or -1 for the terrain.
func (l *Layout) ObjectOfRoot(root uint32) int {
	return sort.Search(len(l.Objects), func(i int) bool { return l.Objects[i].firstRoot > int(root) }) - 1
}

// unwrapObjects gives each object a shape, and numbers its root patches and its charts.
func (l *Layout) unwrapObjects(ctx context.Context, objects []*gpuscene.Object, stage progress.Stage) error {
	if len(objects) > storedbake.MaxObjects {
		return fmt.Errorf("the scene has %d objects, and %d is the most that can be baked", len(objects), storedbake.MaxObjects)
	}
	type key struct {
		mesh   *mesh.Mesh
		ratios [3]float64
	}
	shapes := map[key]*Shape{}
	charts := TerrainChart + 1
	l.Roots = gputerrain.Roots
	for i, object := range objects {
		if err := stage.Report(ctx, float64(i)/float64(len(objects))); err != nil {
			return err
		}
		scale, ratios := proportions(object.Transform)
		k := key{object.Mesh, ratios}
		if shapes[k] == nil {
			m, positionIDs, err := gpumesh.Canonical(object.Mesh)
			if err != nil {
				return fmt.Errorf("object %d: %w", i, err)
			}
			shapes[k] = &Shape{Mesh: m, Quads: m.Triangles() - len(m.Faces), Charts: chart.Unwrap(m, positionIDs, ratios)}
		}
		o := Object{Object: object, Shape: shapes[k], Sides: 1, scale: scale, firstRoot: l.Roots, firstChart: charts}
		if o.hasTwoSidedFace() {
			o.Sides = 2
		}
		l.Objects = append(l.Objects, o)
		charts += o.Shape.Charts.Count()
		l.Roots += len(o.Shape.Mesh.Faces) + o.Shape.Quads
		if l.Roots > trace.MaxTriangles {
			return fmt.Errorf("the objects have more than %d triangles, which is the most that can be baked", trace.MaxTriangles)
		}
	}
	return nil
}

// hasTwoSidedFace looks at the faces, because the objects of a model share one list of materials and each uses only some.
func (o *Object) hasTwoSidedFace() bool {
	if !slices.ContainsFunc(o.Materials, func(m material.Material) bool { return m.Cull == material.CullNone }) {
		return false
	}
	for face := range o.Shape.Mesh.Faces {
		if o.Material(face).Cull == material.CullNone {
			return true
		}
	}
	return false
}

// proportions returns a transform's largest scale along an axis, and each axis's scale as a rounded fraction of that.
func proportions(t mesh.Transform) (scale float64, ratios [3]float64) {
	const ratiosPerOctave = 2
	for k := range ratios {
		ratios[k] = math.Hypot(math.Hypot(t[4*k], t[4*k+1]), t[4*k+2])
	}
	scale = max(ratios[0], ratios[1], ratios[2], 1e-30)
	for k := range ratios {
		ratios[k] = roundLogarithmically(max(ratios[k]/scale, 1e-6), ratiosPerOctave)
	}
	return scale, ratios
}

// roundLogarithmically rounds to the nearest of some values that divide each octave in equal ratios.
func roundLogarithmically(x, perOctave float64) float64 {
	return math.Exp2(math.Round(math.Log2(x)*perOctave) / perOctave)
}
