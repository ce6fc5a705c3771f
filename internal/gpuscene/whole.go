package gpuscene

import (
	"context"
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/cluster"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	gputerrain "github.com/scarp3d/scarp/internal/gpuscene/terrain"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
)

// FitWhole returns how many of some valid objects, from the first, one request for the whole can have.
func FitWhole(objects []*Object, smoothing tess.Smoothing) int {
	triangles, roots, words := map[*mesh.Mesh]int{}, gputerrain.Roots, 0
	for i, object := range objects {
		m := object.Mesh
		if _, known := triangles[m]; !known {
			vertices := len(m.Vertices)
			if vertices > 0 && m.Vertices[0].Normal == [3]float32{} { // hard edges will add some
				vertices = max(vertices, 3*len(m.Faces))
			}
			triangles[m], words = m.Triangles(), words+gpumesh.Words(len(m.Faces), vertices, smoothing)
		}
		roots += triangles[m]
		if roots > tess.MaxRoots || words > gpumesh.MaxWords || !gpumesh.RecordsFit(i+1, i+1) {
			return i
		}
	}
	return len(objects)
}

// Simplifier replaces objects' meshes by cuts of their hierarchies. The zero value is ready to use.
type Simplifier struct {
	triangles map[cutKey]int
	cuts      map[cutKey]*mesh.Mesh
}

// cutKey has a tolerance in the mesh's units, rounded down to a half octave so that objects of about one size share a cut.
type cutKey struct {
	mesh      *mesh.Mesh
	tolerance float64
}

func cutKeyOf(o *Object, tolerance float64) cutKey {
	return cutKey{o.Mesh, math.Exp2(math.Floor(2*math.Log2(tolerance/max(gpumesh.MaxScale(&o.Transform), 1e-30))) / 2)}
}

// Triangles returns how many some objects have in all, if each is simplified to a tolerance in metres. A tolerance of 0 leaves one as it is.
func (s *Simplifier) Triangles(ctx context.Context, objects []*Object, toleranceOf func(i int) float64) (sum int, err error) {
	if s.triangles == nil {
		s.triangles, s.cuts = map[cutKey]int{}, map[cutKey]*mesh.Mesh{}
	}
	for i, object := range objects {
		key := cutKeyOf(object, toleranceOf(i))
		count, known := s.triangles[key]
		if !known && key.tolerance == 0 {
			count = object.Mesh.Triangles()
		} else if !known {
			h, err := cluster.Of(ctx, object.Mesh, nil)
			if err != nil {
				return 0, fmt.Errorf("object %d: %w", i, err)
			}
			count = h.TrianglesAt(key.tolerance)
		}
		s.triangles[key], sum = count, sum+count
	}
	return sum, nil
}

// Simplified returns those objects. One that would lose no triangle keeps its mesh.
func (s *Simplifier) Simplified(ctx context.Context, objects []*Object, toleranceOf func(i int) float64) ([]*Object, error) {
	if _, err := s.Triangles(ctx, objects, toleranceOf); err != nil {
		return nil, err
	}
	out := make([]*Object, len(objects))
	for i, object := range objects {
		key := cutKeyOf(object, toleranceOf(i))
		if s.cuts[key] == nil && s.triangles[key] == object.Mesh.Triangles() {
			s.cuts[key] = object.Mesh
		} else if s.cuts[key] == nil {
			h, err := cluster.Of(ctx, object.Mesh, nil)
			if err != nil {
				return nil, err
			}
			s.cuts[key] = h.Cut(key.tolerance, object.Mesh)
		}
		own := *object
		own.Mesh, out[i] = s.cuts[key], &own
	}
	return out, nil
}

// Within simplifies some objects to tolerances that are all raised by one factor, from 1, until they have at most some triangles
// or can lose no more. It returns them and that factor.
func (s *Simplifier) Within(ctx context.Context, objects []*Object, triangles int, toleranceOf func(i int) float64) (_ []*Object, factor float64, err error) {
	const hugeFactor = 1e30
	raised := func(i int) float64 { return factor * toleranceOf(i) }
	factor = hugeFactor
	least, err := s.Triangles(ctx, objects, raised)
	for factor = 1; err == nil; factor *= math.Sqrt2 {
		var count int
		count, err = s.Triangles(ctx, objects, raised)
		if count <= max(triangles, least) {
			break
		}
	}
	if err != nil {
		return nil, 0, err
	}
	objects, err = s.Simplified(ctx, objects, raised)
	return objects, factor, err
}
