package scarp

import (
	"fmt"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Object is a mesh in a scene. Between frames it can be moved, given other materials, added and removed.
// Objects that point to one mesh share it on the GPU, and all objects are drawn in one call.
type Object struct {
	// Mesh must not change once it has been drawn: make a new one instead.
	Mesh      *mesh.Mesh
	Transform mesh.Transform
	// Materials are indexed by Face.Material. A face with any other index gets the last, and with none the object gets the default material.
	Materials []material.Material
	// Color, if not nil, is linear red, green and blue that multiply the albedo of this object alone.
	Color *[3]float64
}

func validateObjects(objects []*Object) error {
	for i, object := range objects {
		if err := (*gpuscene.Object)(object).Validate(i); err != nil {
			return err
		}
	}
	return nil
}

// validateObjectMaterials checks each list of materials once, since a model's objects share theirs.
func validateObjectMaterials(objects []*Object) error {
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

func validateMaterials(owner string, materials []material.Material) error {
	for i := range materials {
		if err := settings.Validate("material", &materials[i]); err != nil {
			return fmt.Errorf("%s: %w", owner, err)
		}
	}
	return nil
}
