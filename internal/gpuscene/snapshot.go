package gpuscene

import (
	"slices"

	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/material"
)

// MaxBlendOrders is the most different draw orders among blended materials.
// Depth peeling keeps an order's rank in the top four bits of a depth.
const MaxBlendOrders = 15

// Features says what the scene's materials require of the passes.
type Features struct {
	Alpha                bool  // an object is cut out or blended
	ParallaxDepth        bool  // a material writes the depth of its parallax hit
	TerrainParallaxDepth bool  // one of the terrain's does
	BlendOrders          []int // the draw orders of the blended materials, ascending
}

// snapshot is a copy of a request's materials and objects. Users change a scene in place, so comparing it with a copy is the only way
// to tell what has changed. Package gputerrain tracks the rest of the terrain.
type snapshot struct {
	materials        []material.Material // the terrain's, and then the objects' without duplicates
	terrainMaterials int
	instances        []gpumesh.Instance // one for each object
	features         Features
	// programmableShape is set if users' WGSL displaces a surface or decides where it is cut out.
	programmableShape bool
}

func newSnapshot(r *Request) (s snapshot) {
	if r.Terrain != nil {
		s.materials = r.Terrain.Materials()
		s.terrainMaterials = len(s.materials)
	}
	for i := range s.materials {
		s.addFeatures(&s.materials[i], true)
	}
	// A model's objects share one long slice of materials, which is looked up only once.
	type sliceIdentity struct {
		first  *material.Material
		length int
	}
	indexes, resolved := map[material.Material]int{}, map[sliceIdentity][]int{}
	for _, object := range r.Objects {
		materials := object.materials()
		key := sliceIdentity{&materials[0], len(materials)}
		for _, m := range materials[len(resolved[key]):] {
			index, known := indexes[m]
			if !known {
				index, s.materials = len(s.materials), append(s.materials, m)
				indexes[m] = index
				s.addFeatures(&m, false)
			}
			resolved[key] = append(resolved[key], index)
		}
		s.instances = append(s.instances, gpumesh.Instance{Mesh: object.Mesh, Transform: object.Transform, Materials: resolved[key]})
	}
	return s
}

func (s *snapshot) addFeatures(m *material.Material, onTerrain bool) {
	f := &s.features
	if m.Parallax.Depth && m.Parallax.Mode != material.ParallaxOff {
		f.ParallaxDepth = true
		f.TerrainParallaxDepth = f.TerrainParallaxDepth || onTerrain
	}
	hasAlpha := !onTerrain && (m.Alpha.Mode == material.AlphaCutout || m.Alpha.Mode == material.AlphaBlend) // terrain is always opaque
	f.Alpha = f.Alpha || hasAlpha
	if i, known := slices.BinarySearch(f.BlendOrders, m.Order); hasAlpha && m.Alpha.Mode == material.AlphaBlend && !known {
		f.BlendOrders = slices.Insert(f.BlendOrders, i, m.Order)
	}
	s.programmableShape = s.programmableShape || m.Function != nil || hasAlpha && m.Surface != nil
}

// matches reports whether a request has the same contents, apart from the objects' transforms.
func (s *snapshot) matches(r *Request) bool {
	var terrainMaterials []material.Material
	if r.Terrain != nil {
		terrainMaterials = r.Terrain.Materials()
	}
	if len(r.Objects) != len(s.instances) || !slices.Equal(terrainMaterials, s.materials[:s.terrainMaterials]) {
		return false
	}
	var previous []material.Material
	for i := range r.Objects {
		materials, instance := r.Objects[i].materials(), &s.instances[i]
		if r.Objects[i].Mesh != instance.Mesh || len(materials) != len(instance.Materials) {
			return false
		}
		if i > 0 && sameSlice(materials, previous) && sameSlice(instance.Materials, s.instances[i-1].Materials) {
			continue // just compared
		}
		for j, index := range instance.Materials {
			if materials[j] != s.materials[index] {
				return false
			}
		}
		previous = materials
	}
	return true
}

// copyTransforms takes the transforms of a request that matches, and reports whether any differed.
func (s *snapshot) copyTransforms(r *Request) (moved bool) {
	for i := range r.Objects {
		if instance := &s.instances[i]; instance.Transform != r.Objects[i].Transform {
			instance.Transform, moved = r.Objects[i].Transform, true
		}
	}
	return moved
}

// sameSlice reports whether two slices that are not empty are the same memory.
func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && &a[0] == &b[0] }
