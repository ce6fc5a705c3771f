package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// maxAmplification bounds the work that a small file can cause. Any number of primitives, accessors and images can share the same
// bytes. Without sharing, each triangle, sparse element and image byte takes at least a byte of the model, so their total may
// exceed the model's size in bytes by only this much.
const maxAmplification = 1_000_000

// checkNodes limits the number of nodes before the document is decoded, because decoding takes a kilobyte for each.
func checkNodes(text []byte) error {
	if bytes.Count(text, []byte("{")) <= source.MaxInstances {
		return nil
	}
	var outline struct{ Nodes []struct{} }
	_ = json.Unmarshal(text, &outline) // Decoding reports what is wrong.
	return source.CheckCount("nodes", len(outline.Nodes), source.MaxInstances)
}

// measure sets r.length to the total size of the main file and its external buffers.
func (r *reader) measure() {
	r.length = r.file.Size
	counted := map[string]bool{r.file.Name: true}
	for _, b := range r.doc.Buffers {
		if b == nil || b.URI == "" || isData(b.URI) {
			continue
		}
		// A buffer's faults are reported if it is used.
		if name, err := r.fileOf(b.URI); err == nil && !counted[name] {
			size, _ := r.file.SizeOf(name)
			r.length, counted[name] = r.length+size, true
		}
	}
}

// chargeWork adds to the work done, and fails if that exceeds the model's size by more than maxAmplification.
func (r *reader) chargeWork(count int, things string) error {
	r.work += count
	if r.work > r.length+maxAmplification {
		return fmt.Errorf("%d %s is over the limit of %d for a model of %d bytes; repeat a mesh with nodes, not with copies that share its data",
			r.work, things, r.length+maxAmplification, r.length)
	}
	return nil
}

// checkSize applies the limits before any geometry is made.
func (r *reader) checkSize(placements []placement) error {
	instances, stored, placed := 0, 0, 0
	triangles := map[int]int{} // By mesh.
	for _, p := range placements {
		instances += p.count
		if err := source.CheckCount("instances", instances, source.MaxInstances); err != nil {
			return err
		}
		if _, counted := triangles[p.mesh]; !counted {
			m, err := item(r.doc.Meshes, p.mesh, "mesh")
			if err != nil {
				return err
			}
			before := stored
			for i := range m.Primitives {
				stored += r.triangleCount(&m.Primitives[i])
				if err := source.CheckCount("triangles", stored, source.MaxTriangles); err != nil {
					return err
				}
			}
			triangles[p.mesh] = stored - before
		}
		placed += p.count * triangles[p.mesh]
	}
	if err := source.CheckCount("triangles in all instances", placed, source.MaxInstancedTriangles); err != nil {
		return err
	}
	return r.chargeWork(stored, "triangles")
}
