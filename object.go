package scarp

import (
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Object is a mesh in a scene. Between frames it can be moved, given other materials, added and removed.
// Objects that point to one mesh share it on the GPU, and all objects are drawn in one call.
type Object struct {
	// Mesh must not change once it has been drawn: make a new one instead.
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	// Materials are indexed by Face.Material. A face with any other index wears the last, and with none the object is plain.
	Materials []material.Material
}

func validateObjects(objects []*Object) error {
	for i, object := range objects {
		if object == nil || object.Mesh == nil {
			return fmt.Errorf("object %d has no mesh", i)
		}
		t := object.Transform
		for _, value := range t {
			if !(math.Abs(value) < 1e15) {
				return fmt.Errorf("object %d: its transform holds %g", i, value)
			}
		}
		if t[3] != 0 || t[7] != 0 || t[11] != 0 || t[15] != 1 {
			return fmt.Errorf("object %d: the last row of its transform must be 0 0 0 1; start from mesh.Identity()", i)
		}
	}
	return nil
}

// validateWorn checks each list of materials once, since a model's objects share theirs.
func validateWorn(objects []*Object) error {
	checked := map[*material.Material]int{}
	for i, object := range objects {
		if list := object.Materials; len(list) > 0 && checked[&list[0]] < len(list) {
			checked[&list[0]] = len(list)
			if err := validateMaterials(fmt.Sprint("object ", i), list); err != nil {
				return err
			}
		}
	}
	return nil
}

func validateMaterials(wearer string, materials []material.Material) error {
	for i := range materials {
		if err := settings.Validate("material", &materials[i]); err != nil {
			return fmt.Errorf("%s: %w", wearer, err)
		}
	}
	return nil
}

// portrait returns a camera in front of some objects, a little above and to the right, that has them all in view.
func portrait(objects []*Object) (Camera, error) {
	var model mesh.Model
	indexes := map[*mesh.Mesh]int{}
	for _, object := range objects {
		if _, known := indexes[object.Mesh]; !known {
			indexes[object.Mesh], model.Meshes = len(model.Meshes), append(model.Meshes, object.Mesh)
			if err := object.Mesh.Validate(); err != nil {
				return Camera{}, err
			}
		}
		model.Instances = append(model.Instances, mesh.Instance{Mesh: indexes[object.Mesh], Transform: object.Transform})
	}
	lo, hi := recentre.Bounds(&model)
	low, high := Vec3{X: lo[0], Y: lo[1], Z: lo[2]}, Vec3{X: hi[0], Y: hi[1], Z: hi[2]}
	const fov, bearing, dip = 35, -28, 22 // degrees
	target, radius := low.Add(high).Scale(0.5), 0.0
	for _, object := range objects {
		for _, v := range object.Mesh.Vertices {
			p := object.Transform.Apply([3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])})
			radius = max(radius, Vec3{X: p[0], Y: p[1], Z: p[2]}.Sub(target).Len())
		}
	}
	if radius = min(radius, high.Sub(low).Len()/2); radius < 1e-9 { // too small for a camera to stand apart from
		radius = 1
	}
	return Camera{Eye: target.Sub(vec.Bearing(bearing, -dip).Scale(1.15 * radius / math.Sin(vec.Radians(fov/2.0)))), Target: target, FOV: fov}, nil
}
