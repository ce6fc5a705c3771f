package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// Any number of primitives, accessors and images can share the same bytes, so a small file could take any time
// and memory. What is made of them may exceed the model's length in bytes by only this many triangles, sparse
// elements and bytes of images. With nothing shared, each of those takes a byte or more.
const maxRepeated = 1_000_000

// checkNodes counts a document's nodes before it is decoded, which takes a kilobyte for each.
func checkNodes(text []byte) error {
	if bytes.Count(text, []byte("{")) <= source.MaxInstances {
		return nil
	}
	var outline struct{ Nodes []struct{} }
	_ = json.Unmarshal(text, &outline) // Decoding reports what is wrong.
	return source.CheckCount("nodes", len(outline.Nodes), source.MaxInstances)
}

// measure finds the length of the model: that of its main file and its buffers' files.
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

// spend counts things against maxRepeated.
func (r *reader) spend(count int, things string) error {
	if r.spent += count; r.spent > r.length+maxRepeated {
		return fmt.Errorf("%d %s is over the limit of %d for a model of %d bytes; repeat a mesh with nodes, not with copies that share its data",
			r.spent, things, r.length+maxRepeated, r.length)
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
	if err := source.CheckCount("triangles in all instances", placed, source.MaxPlaced); err != nil {
		return err
	}
	return r.spend(stored, "triangles")
}
