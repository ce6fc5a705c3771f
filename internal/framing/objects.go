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
	centre, radius := box.Centre(), 0.0
	for _, object := range objects {
		for _, v := range object.Mesh.Vertices {
			p := object.Transform.Apply([3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])})
			radius = max(radius, vec.Of(p).Sub(centre).Len())
		}
	}
	radius = min(radius, box.Diagonal()/2)
	if radius < 1e-9 { // too small for the eye to be told from the target
		radius = 1
	}
	distance := margin * radius / math.Sin(vec.Radians(fov/2.0))
	return camera.Settings{Eye: centre.Sub(vec.Bearing(bearing, pitch).Scale(distance)), Target: centre, FOV: fov}, nil
}
