package framing

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

// Objects returns a camera in front of some objects, a little above and to the right, that has their bounding sphere in view.
// It fails on a mesh that is not valid.
func Objects(objects []*gpuscene.Object) (camera.Settings, error) {
	const (
		fov, bearing, pitch = 35, -28, -22 // degrees
		margin              = 1.15
	)
	var model mesh.Model
	indexes := map[*mesh.Mesh]int{}
	for _, object := range objects {
		if _, known := indexes[object.Mesh]; !known {
			indexes[object.Mesh], model.Meshes = len(model.Meshes), append(model.Meshes, object.Mesh)
			if err := object.Mesh.Validate(); err != nil {
				return camera.Settings{}, err
			}
		}
		model.Instances = append(model.Instances, mesh.Instance{Mesh: indexes[object.Mesh], Transform: object.Transform})
	}
	low, high := recentre.Bounds(&model)
	box := vec.Box{Min: vec.Of(low), Max: vec.Of(high)}
	centre := box.Centre()
	radius := min(farthestVertex(&model, centre), box.Diagonal()/2)
	if radius < 1e-9 { // too small for the eye to be told from the target
		radius = 1
	}
	distance := margin * radius / math.Sin(vec.Radians(fov/2.0))
	return camera.Settings{Eye: centre.Sub(vec.Bearing(bearing, pitch).Scale(distance)), Target: centre, FOV: fov}, nil
}

// farthestVertex returns the greatest distance from a point to a vertex of any instance. One vertex of each gives most of it, and only
// the instances whose boxes reach farther are searched. Once that has taken too long, their boxes stand in for them.
func farthestVertex(model *mesh.Model, from vec.V3) (radius float64) {
	budget := 30_000_000 // vertices to transform, beyond those of the meshes
	boxes := make([]recentre.Box, len(model.Meshes))
	for i, m := range model.Meshes {
		boxes[i], budget = recentre.Empty(), budget+len(m.Vertices)
		for k := range m.Vertices {
			boxes[i].Grow(recentre.Widen(m.Vertices[k].Position))
		}
	}
	search := func(in *mesh.Instance, vertices []mesh.Vertex) {
		for k := range vertices {
			radius = max(radius, vec.Of(in.Transform.Apply(recentre.Widen(vertices[k].Position))).Sub(from).Len())
		}
	}
	for i := range model.Instances {
		vertices := model.Meshes[model.Instances[i].Mesh].Vertices
		search(&model.Instances[i], vertices[:min(len(vertices), 1)])
	}
	for i := range model.Instances {
		in := &model.Instances[i]
		vertices, placed := model.Meshes[in.Mesh].Vertices, boxes[in.Mesh].Transformed(in.Transform)
		switch reach := (vec.Box{Min: vec.Of(placed.Lo), Max: vec.Of(placed.Hi)}).Farthest(from); {
		case len(vertices) == 0 || reach <= radius:
		case budget < len(vertices):
			radius = reach
		default:
			budget -= len(vertices)
			search(in, vertices)
		}
	}
	return radius
}
