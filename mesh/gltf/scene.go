package gltf

import (
	"errors"
	"fmt"
	"math"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/source"
)

// placement is a node that draws a mesh, once or through EXT_mesh_gpu_instancing.
type placement struct {
	mesh, count                  int
	world                        mesh.Transform
	translation, rotation, scale *accessor // By instance. Any may be nil.
	color                        *accessor // Likewise. Its alpha is ignored.
}

// weldLimit returns the WeldLimit, in the mesh's units, for a mesh that the node places in survey coordinates. Otherwise it
// returns 0.
func (p *placement) weldLimit() float64 {
	scale := math.Cbrt(math.Abs(p.world.Determinant()))
	if recentre.Reach([3]float64(p.world[12:15])) < recentre.Remote || !(scale > 0) {
		return 0
	}
	return recentre.WeldLimit / scale
}

func (p *placement) addInstances(m *mesh.Model, index int) {
	for i := range p.count {
		local := trs{rotation: schema.DefaultRotation, scale: schema.DefaultScale}
		if p.translation != nil {
			element := p.translation.at(i)
			copy(local.translation[:], element[:])
		}
		if p.rotation != nil {
			local.rotation = p.rotation.at(i)
		}
		if p.scale != nil {
			element := p.scale.at(i)
			copy(local.scale[:], element[:])
		}
		in := mesh.Instance{Mesh: index, Transform: p.world.Mul(local.transform())}
		if p.color != nil {
			element := p.color.at(i)
			in.Color = new([3]float64(element[:3]))
		}
		m.Instances = append(m.Instances, in)
	}
}

// placements walks the default scene.
func (r *reader) placements() ([]placement, error) {
	if len(r.doc.Nodes) == 0 && len(r.doc.Meshes) > 0 {
		r.file.Notef("no nodes; showing each mesh once")
		all := make([]placement, len(r.doc.Meshes))
		for i := range all {
			all[i] = placement{mesh: i, count: 1, world: mesh.Identity()}
		}
		return all, nil
	}
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	w := walker{reader: r, visited: make([]bool, len(r.doc.Nodes))}
	for _, root := range roots {
		if err := w.visit(root, mesh.Identity(), 1); err != nil {
			return nil, err
		}
	}
	return w.found, nil
}

func (r *reader) roots() ([]int, error) {
	if r.doc.Scene != nil || len(r.doc.Scenes) > 0 {
		index := 0
		if r.doc.Scene != nil {
			index = *r.doc.Scene
		}
		scene, err := item(r.doc.Scenes, index, "scene")
		if err != nil {
			return nil, err
		}
		if len(r.doc.Scenes) > 1 {
			r.file.Notef("showing scene %d of %d", index, len(r.doc.Scenes))
		}
		return scene.Nodes, nil
	}
	r.file.Notef("no scene; showing every node")
	isChild := map[int]bool{}
	for _, n := range r.doc.Nodes {
		if n != nil {
			for _, child := range n.Children {
				isChild[child] = true
			}
		}
	}
	var roots []int
	for i := range r.doc.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	if len(roots) == 0 && len(r.doc.Nodes) > 0 {
		return nil, errors.New("the nodes form a cycle")
	}
	return roots, nil
}

type walker struct {
	*reader
	visited []bool
	found   []placement
}

func (w *walker) visit(i int, parent mesh.Transform, depth int) error {
	n, err := item(w.doc.Nodes, i, "node")
	if err != nil {
		return err
	}
	if w.visited[i] {
		return fmt.Errorf("node %d is in a cycle or has two parents", i)
	}
	w.visited[i] = true
	if err := source.CheckCount("levels of nodes", depth, source.MaxNodeDepth); err != nil {
		return err
	}
	local := mesh.Transform(n.Matrix)
	if local == mesh.Identity() {
		local = trs{n.Translation, n.Rotation, n.Scale}.transform()
	}
	// Exporters that invert matrices leave rounding in the last row.
	local[3], local[7], local[11], local[15] = 0, 0, 0, 1
	world := parent.Mul(local)
	if n.Mesh != nil {
		p, err := w.place(n, world)
		if err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
		w.found = append(w.found, p)
	}
	for _, child := range n.Children {
		if err := w.visit(child, world, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) place(n *schema.Node, world mesh.Transform) (placement, error) {
	var batch instancing
	if err := extension(n.Extensions, extInstancing, &batch); err != nil {
		return placement{}, err
	}
	set := r.attributeSet(batch.Attributes)
	p := placement{
		mesh: *n.Mesh, count: 1, world: world,
		translation: set.open("TRANSLATION", schema.AccessorVec3),
		rotation:    set.open("ROTATION", schema.AccessorVec4),
		scale:       set.open("SCALE", schema.AccessorVec3),
		color:       set.open(instanceColor, schema.AccessorVec3, schema.AccessorVec4),
	}
	if set.count >= 0 {
		p.count = set.count
	}
	return p, set.err
}
