package gpuscene

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/cluster"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	gpumaterial "github.com/scarp3d/scarp/internal/gpuscene/material"
	gpumesh "github.com/scarp3d/scarp/internal/gpuscene/mesh"
	"github.com/scarp3d/scarp/internal/impostor"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// smallSceneFaces is the most faces of a scene that the tessellator takes whole. Clusters would save it nothing.
const smallSceneFaces = 8192

// kinds is what a snapshot with clusters adds: each different pair of a mesh and its materials.
type kinds struct {
	all       []kind
	ofObject  []int32 // or noKind, for a mesh without triangles
	ofScatter []int32
	meshes    map[*mesh.Mesh]*clusteredMesh
	pooled    []*gpucluster.Mesh
}

const noKind = -1

type kind struct {
	gpumesh.Kind
	pooled       *gpucluster.Mesh
	of           *clusteredMesh // nil for an impostor
	copies       int
	largestScale float64 // of those
}

func (k *kind) leastTriangles() int {
	if k.Impostor != 0 {
		return 2
	}
	return k.pooled.LeastTriangles
}

// clusteredMesh is what has been made of a mesh. Later snapshots take it over.
type clusteredMesh struct {
	pooled *gpucluster.Mesh
	// twist bounds how far a quad's own surface is from that of its two triangles.
	twist     float64
	impostors []*bakedImpostor
}

type bakedImpostor struct {
	of       []material.Material
	quads    *mesh.Mesh
	material material.Material
	pooled   *gpucluster.Mesh
}

// needsClusters reports whether a request is too large for the tessellator alone, or has something that only clusters can do.
func (s *snapshot) needsClusters() bool {
	faces := 0
	for i := 0; i < len(s.instances) && faces <= smallSceneFaces; i++ {
		faces += len(s.instances[i].Mesh.Faces)
	}
	return faces > smallSceneFaces || len(s.scatter) > 0 || s.features.Sways
}

// addKinds builds the meshes' hierarchies, unless an earlier snapshot has them, and sorts the objects and scatters into kinds.
func (s *snapshot) addKinds(earlier *kinds, known map[material.Material]int) error {
	k := &kinds{}
	if err := k.addMeshes(s, earlier); err != nil {
		return err
	}
	type listKey struct {
		mesh *mesh.Mesh
		list int32
	}
	type contentKey struct {
		mesh      *mesh.Mesh
		materials string
		scattered bool
	}
	byList, byContent := map[listKey]int32{}, map[contentKey]int32{}
	find := func(instance *gpumesh.Instance, scattered bool) int32 {
		of := k.meshes[instance.Mesh]
		if len(of.pooled.Hierarchy.Groups) == 0 {
			return noKind
		}
		used := make([]int, len(of.pooled.Hierarchy.Materials))
		for slot, value := range of.pooled.Hierarchy.Materials {
			used[slot] = instance.Material(value)
		}
		key := contentKey{instance.Mesh, string(gpu.Bytes(used)), scattered}
		if _, ok := byContent[key]; !ok {
			byContent[key], k.all = int32(len(k.all)), append(k.all, s.newKind(instance, of, used, scattered, known))
		}
		return byContent[key]
	}
	for i := range s.instances {
		key := listKey{s.instances[i].Mesh, s.listOf[i]}
		index, ok := byList[key]
		if !ok {
			index = find(&s.instances[i], false)
			byList[key] = index
		}
		k.ofObject = append(k.ofObject, index)
		k.count(index, 1, gpumesh.MaxScale(&s.instances[i].Transform))
	}
	for i := range s.scatter {
		k.ofScatter = append(k.ofScatter, find(&s.scatter[i].instance, true))
		k.count(k.ofScatter[i], math.MaxInt32, s.scatter[i].Size[1])
	}
	k.addImpostors(s, known)
	if len(k.all) > 0 {
		s.kinds = k
	}
	return nil
}

func (k *kinds) count(index int32, copies int, scale float64) {
	if index != noKind {
		k.all[index].copies += copies
		k.all[index].largestScale = max(k.all[index].largestScale, scale)
	}
}

// newKind takes the displacement out of the materials of a kind that never reaches the tessellator. Parallax then shows their relief.
func (s *snapshot) newKind(instance *gpumesh.Instance, of *clusteredMesh, used []int, scattered bool, known map[material.Material]int) kind {
	k := kind{Kind: gpumesh.Kind{Mesh: instance.Mesh, Hierarchy: of.pooled.Hierarchy, Materials: instance.Materials}, pooled: of.pooled, of: of}
	for _, index := range used {
		k.Sway = max(k.Sway, s.materials[index].Sway)
	}
	if scattered || k.Sway > 0 {
		flat := s.materialsOf(instance.Materials)
		for i := range flat {
			flat[i].Displace = flat[i].Displace && flat[i].Relief == 0
		}
		k.Materials = s.addMaterials(flat, known)
	}
	return k
}

func (s *snapshot) materialsOf(indexes []int) (materials []material.Material) {
	for _, index := range indexes {
		materials = append(materials, s.materials[index])
	}
	return materials
}

func (k *kinds) addMeshes(s *snapshot, earlier *kinds) error {
	k.meshes = map[*mesh.Mesh]*clusteredMesh{}
	var all []*mesh.Mesh
	var owners []string
	add := func(m *mesh.Mesh, owner string, index int) {
		if _, ok := k.meshes[m]; !ok {
			k.meshes[m], all, owners = nil, append(all, m), append(owners, fmt.Sprint(owner, " ", index))
		}
	}
	for i := range s.instances {
		add(s.instances[i].Mesh, "object", i)
	}
	for i := range s.scatter {
		add(s.scatter[i].Mesh, "scatter", i)
	}
	made, errs := make([]*clusteredMesh, len(all)), make([]error, len(all))
	parallel.For(len(all), func(i int) {
		if earlier != nil && earlier.meshes[all[i]] != nil {
			made[i] = earlier.meshes[all[i]]
		} else {
			made[i], errs[i] = newClusteredMesh(all[i])
		}
	})
	for i, m := range all {
		if errs[i] != nil {
			return fmt.Errorf("%s: %w", owners[i], errs[i])
		}
		k.meshes[m] = made[i]
		if len(made[i].pooled.Hierarchy.Groups) > 0 {
			k.pooled = append(k.pooled, made[i].pooled)
		}
	}
	return nil
}

func newClusteredMesh(m *mesh.Mesh) (*clusteredMesh, error) {
	h, err := cluster.Of(context.Background(), m, nil)
	if err != nil {
		return nil, err
	}
	if len(h.Materials) > gpumaterial.MaxMeshMaterials {
		return nil, fmt.Errorf("the mesh has more than %d materials", gpumaterial.MaxMeshMaterials)
	}
	c := &clusteredMesh{pooled: gpucluster.NewMesh(m, h)}
	for i := 0; i < len(m.Faces) && len(m.Faces) <= maxWholeFaces; i++ {
		if f := &m.Faces[i]; f.Sides == 4 {
			at := func(k int) vec.V3 { return vec.Of(m.Vertices[f.Corners[k]].Position) }
			c.twist = max(c.twist, at(0).Add(at(2)).Sub(at(1)).Sub(at(3)).Len()/4)
		}
	}
	return c, nil
}

// addImpostors gives one to each kind of foliage that has many copies. Simplification thins foliage only so far, and its last
// few leaves would not look like the whole.
func (k *kinds) addImpostors(s *snapshot, known map[material.Material]int) {
	const leastCopies, leastTriangles, leastLooseShare, maxImpostors = 16, 32, 0.3, 48
	earlier := map[*clusteredMesh][]*bakedImpostor{}
	for _, m := range k.meshes {
		if len(m.impostors) > 0 {
			earlier[m], m.impostors = m.impostors, nil
		}
	}
	own := len(k.all)
	for i := 0; i < own && len(k.all)-own < maxImpostors; i++ {
		source := k.all[i]
		if source.copies < leastCopies || source.Mesh.Triangles() < leastTriangles || source.Hierarchy.LooseShare < leastLooseShare {
			continue
		}
		materials := s.materialsOf(source.Materials)
		isLeaf := func(m material.Material) bool {
			return m.Alpha.Mode == material.AlphaCutout || m.Cull == material.CullNone
		}
		// The baker runs no WGSL, and an impostor is neither blended nor lit by itself.
		isUnfit := func(m material.Material) bool {
			return m.Alpha.Mode == material.AlphaBlend || m.Surface != nil || m.Emission != [3]float64{}
		}
		if !slices.ContainsFunc(materials, isLeaf) || slices.ContainsFunc(materials, isUnfit) {
			continue
		}
		baked := findOrBake(earlier[source.of], &source, materials)
		source.of.impostors = append(source.of.impostors, baked)
		if !slices.Contains(k.pooled, baked.pooled) {
			k.pooled = append(k.pooled, baked.pooled)
		}
		k.all[i].Impostor = len(k.all)
		k.all = append(k.all, kind{pooled: baked.pooled, Kind: gpumesh.Kind{
			Mesh: baked.quads, Hierarchy: baked.pooled.Hierarchy, Materials: s.addMaterials([]material.Material{baked.material}, known),
		}})
	}
}

func findOrBake(earlier []*bakedImpostor, source *kind, materials []material.Material) *bakedImpostor {
	for _, baked := range earlier {
		if slices.Equal(baked.of, materials) {
			return baked
		}
	}
	const maxTriangles = 50_000 // far more than its texels can show
	m, h := source.Mesh, source.Hierarchy
	if len(m.Faces) > maxTriangles {
		m = h.Cut(h.ToleranceFor(maxTriangles), m)
	}
	baked := &bakedImpostor{of: materials}
	baked.quads, baked.material = impostor.Bake(m, materials, vec.Of(h.Min).Add(vec.Of(h.Max)).Scale(0.5))
	baked.pooled = gpucluster.NewBareMesh(baked.quads, h)
	return baked
}
