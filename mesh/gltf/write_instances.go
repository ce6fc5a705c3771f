package gltf

import (
	"cmp"
	"math"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/internal/flatten"
	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/export"
)

// minBatch is the fewest instances without colours that are worth an extension which not every reader has.
const minBatch = 64

// batchKey is what the instances of one node share. Their translations are single-precision offsets from its origin, and the node
// does their mirroring, since a GPU draws them all with one winding.
type batchKey struct {
	mesh     int
	origin   [3]float64
	mirrored bool
}

// addInstances adds a node for each instance, or for each batch of them.
func (w *writer) addInstances(m *mesh.Model) {
	counts, colored := make([]int, len(m.Meshes)), make([]bool, len(m.Meshes))
	for _, in := range m.Instances {
		counts[in.Mesh]++
		colored[in.Mesh] = colored[in.Mesh] || in.Color != nil
	}
	written, far := make([]*int, len(m.Meshes)), export.IsFar(m)
	var keys []batchKey
	batches := map[batchKey][]*mesh.Instance{}
	for i := range m.Instances {
		in := &m.Instances[i]
		part := m.Meshes[in.Mesh]
		if len(part.Faces) == 0 {
			continue
		}
		// Write translation, rotation and scale, not a matrix: validators test a matrix for shear with a tolerance that large
		// scales exceed.
		parts, ok := decompose(in.Transform)
		if !ok {
			node := &schema.Node{Name: part.Name}
			if far {
				node.Translation = recentre.BoxOf(part).Transformed(in.Transform).Origin()
			}
			node.Mesh = w.addMesh(flatten.Instance(part, mesh.Instance{Transform: recentre.From(node.Translation).Mul(in.Transform), Color: in.Color}))
			w.addNode(node)
			continue
		}
		if written[in.Mesh] == nil {
			written[in.Mesh] = w.addMesh(part)
		}
		if counts[in.Mesh] < minBatch && !colored[in.Mesh] {
			w.addNode(&schema.Node{Name: part.Name, Mesh: written[in.Mesh], Translation: parts.translation, Rotation: parts.rotation, Scale: parts.scale})
			continue
		}
		key := batchKey{mesh: in.Mesh, mirrored: parts.scale[0] < 0}
		for k, x := range parts.translation {
			key.origin[k] = math.Round(x/recentre.MillimetreRange)*recentre.MillimetreRange + 0 // adding 0 drops the sign of -0
		}
		if batches[key] == nil {
			keys = append(keys, key)
		}
		batches[key] = append(batches[key], in)
	}
	for _, key := range keys {
		w.addBatch(&schema.Node{Name: m.Meshes[key.mesh].Name, Mesh: written[key.mesh]}, key, batches[key])
	}
	if keys != nil {
		// A reader that skipped it would show one instance of each batch.
		w.doc.ExtensionsUsed = append(w.doc.ExtensionsUsed, extInstancing)
		w.doc.ExtensionsRequired = append(w.doc.ExtensionsRequired, extInstancing)
	}
}

func (w *writer) addNode(node *schema.Node) {
	w.doc.Scenes[0].Nodes = append(w.doc.Scenes[0].Nodes, len(w.doc.Nodes))
	w.doc.Nodes = append(w.doc.Nodes, node)
}

func (w *writer) addBatch(node *schema.Node, key batchKey, instances []*mesh.Instance) {
	node.Translation, node.Scale = key.origin, schema.DefaultScale
	if key.mirrored {
		node.Scale[0] = -1
	}
	toNode, locals := mesh.Scale(node.Scale[0], 1, 1).Mul(recentre.From(key.origin)), make([]trs, len(instances))
	for i, in := range instances {
		locals[i], _ = decompose(toNode.Mul(in.Transform)) // neither a move nor a mirror adds shear
	}
	attributes := map[string]int{}
	add := func(name string, kind schema.AccessorType, value func(i int) []float64) {
		view := w.addView(schema.TargetNone, 4*kind.Components()*len(instances), func(b []byte) []byte {
			for i := range instances {
				for _, x := range value(i) {
					b = export.AppendFloats(b, float32(x))
				}
			}
			return b
		})
		attributes[name] = w.addAccessor(&schema.Accessor{BufferView: view, Type: kind, Count: len(instances)})
	}
	add("TRANSLATION", schema.AccessorVec3, func(i int) []float64 { return locals[i].translation[:] })
	add("ROTATION", schema.AccessorVec4, func(i int) []float64 { return locals[i].rotation[:] })
	add("SCALE", schema.AccessorVec3, func(i int) []float64 { return locals[i].scale[:] })
	if slices.ContainsFunc(instances, func(in *mesh.Instance) bool { return in.Color != nil }) {
		white := &[3]float64{1, 1, 1}
		add(instanceColor, schema.AccessorVec3, func(i int) []float64 { return cmp.Or(instances[i].Color, white)[:] })
	}
	node.Extensions = schema.Extensions{extInstancing: instancing{attributes}}
	w.addNode(node)
}
