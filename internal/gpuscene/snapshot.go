package gpuscene

import (
	"slices"

	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/material"
)

// MaxBlendOrders is the most different draw orders among blended materials.
// Depth peeling keeps an order's rank in the top four bits of a depth.
const MaxBlendOrders = 15

// Features says what the scene's materials require of the passes.
type Features struct {
	Alpha                    bool  // an object is cut out or blended
	PlainCutouts, OtherAlpha bool  // in the two ways that wgsl/gpuscene/roots.wgsl tells apart
	Sways                    bool  // the wind can bend an object
	ParallaxDepth            bool  // a material writes the depth of its parallax hit
	TerrainParallaxDepth     bool  // one of the terrain's does
	FlatParallax             bool  // a material has parallax and no displacement, so its hits can lie far from its triangles
	BlendOrders              []int // the draw orders of the blended materials, ascending
}

// snapshot is a copy of a request's materials and objects. Users change a scene in place, so comparing it with a copy is the only way
// to tell what has changed. Package gputerrain tracks the rest of the terrain.
type snapshot struct {
	materials        []material.Material // the terrain's, and then the objects' without duplicates
	terrainMaterials int
	instances        []gpumesh.Instance // one for each object
	lists            []materialList     // the objects' different slices of materials
	listOf           []int32            // each object's index among those
	scatter          []scatterCopy
	scatterReach     float64 // the most that a copy reaches from its origin, in metres
	// kinds is nil unless the scene has clusters. It would have them if wantsClusters is set, but for a request for the whole.
	kinds                *kinds
	wantsClusters, whole bool
	features             Features
	// programmableShape is set if users' WGSL displaces a surface or decides where it is cut out.
	programmableShape bool
}

// materialList is a slice of materials that any number of objects share.
type materialList struct {
	indexes  []int // in snapshot.materials
	hasAlpha bool
	first    int // of those objects
	// equal is a slice that the current comparison has found to be the same.
	equal []material.Material
}

// newSnapshot takes over what it can of an earlier one's kinds, which may be nil.
func newSnapshot(r *Request, earlier *kinds) (s snapshot, err error) {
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
	indexes, lists := map[material.Material]int{}, map[sliceIdentity]int32{}
	s.instances, s.listOf = make([]gpumesh.Instance, len(r.Objects)), make([]int32, len(r.Objects))
	for i, object := range r.Objects {
		materials := object.materials()
		key := sliceIdentity{&materials[0], len(materials)}
		list, known := lists[key]
		if !known {
			list, s.lists = int32(len(s.lists)), append(s.lists, materialList{indexes: s.addMaterials(materials, indexes), first: i})
			lists[key], s.lists[list].hasAlpha = list, s.anyHasAlpha(s.lists[list].indexes)
		}
		s.instances[i], s.listOf[i] = gpumesh.Instance{Mesh: object.Mesh, Materials: s.lists[list].indexes}, list
		object.setInstance(&s.instances[i])
		s.features.OtherAlpha = s.features.OtherAlpha || s.lists[list].hasAlpha && !object.Mesh.HasUV
	}
	for i, scatter := range r.scatter() {
		if err := s.addScatter(i, scatter, indexes); err != nil {
			return s, err
		}
	}
	s.wantsClusters, s.whole = s.needsClusters(), r.Whole
	if s.wantsClusters && !s.whole {
		err = s.addKinds(earlier, indexes)
	}
	return s, err
}

// scatter returns the scatters that can be drawn.
func (r *Request) scatter() []*Scatter {
	if r.Terrain == nil || r.Whole {
		return nil
	}
	return r.Scatter
}

func (s *snapshot) anyHasAlpha(indexes []int) bool {
	return slices.ContainsFunc(indexes, func(i int) bool { return s.materials[i].Alpha.Mode != material.AlphaOpaque })
}

// addMaterials returns the indexes of an object's materials, and adds those that are not yet known.
func (s *snapshot) addMaterials(materials []material.Material, known map[material.Material]int) (indexes []int) {
	for _, m := range materials {
		index, found := known[m]
		if !found {
			index, s.materials = len(s.materials), append(s.materials, m)
			known[m] = index
			s.addFeatures(&m, false)
		}
		indexes = append(indexes, index)
	}
	return indexes
}

func (s *snapshot) addFeatures(m *material.Material, onTerrain bool) {
	f := &s.features
	if m.Parallax.Depth && m.Parallax.Mode != material.ParallaxOff {
		f.ParallaxDepth = true
		f.TerrainParallaxDepth = f.TerrainParallaxDepth || onTerrain
	}
	f.FlatParallax = f.FlatParallax || !m.Displace && m.Parallax.Mode != material.ParallaxOff && m.Textures != nil && m.Textures.Height != nil
	hasAlpha := !onTerrain && (m.Alpha.Mode == material.AlphaCutout || m.Alpha.Mode == material.AlphaBlend) // terrain is always opaque
	isPlain := hasAlpha && gpumaterial.IsPlainCutout(m)
	f.Alpha, f.PlainCutouts, f.OtherAlpha = f.Alpha || hasAlpha, f.PlainCutouts || isPlain, f.OtherAlpha || hasAlpha && !isPlain
	f.Sways = f.Sways || !onTerrain && m.Sway > 0
	if i, known := slices.BinarySearch(f.BlendOrders, m.Order); hasAlpha && m.Alpha.Mode == material.AlphaBlend && !known {
		f.BlendOrders = slices.Insert(f.BlendOrders, i, m.Order)
	}
	s.programmableShape = s.programmableShape || m.Function != nil || hasAlpha && m.Surface != nil
}
