package meshfile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/internal/meshtest"
	"github.com/scarp3d/scarp/mesh/meshfile"
)

// BenchmarkFormats times each format at two sizes, to show that cost grows in step with size.
func BenchmarkFormats(b *testing.B) {
	for _, rings := range []int{50, 500} {
		all := &mesh.Mesh{HasUV: true}
		for i := range rings {
			ring, first := mesh.Torus(float64(3+i), 0.4), uint32(len(all.Vertices))
			for _, f := range ring.Faces {
				for k := range f.Corners {
					f.Corners[k] += first
				}
				all.Faces = append(all.Faces, f)
			}
			all.Vertices = append(all.Vertices, ring.Vertices...)
		}
		m := mesh.NewModel(all)
		for _, name := range outputs {
			b.Run(fmt.Sprintf("write/%s/%d", name, m.Triangles()), func(b *testing.B) {
				for b.Loop() {
					if err := meshfile.Write(io.Discard, name, m, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
			b.Run(fmt.Sprintf("read/%s/%d", name, m.Triangles()), func(b *testing.B) {
				fsys := meshtest.Files(name, write(b, name, m))
				for b.Loop() {
					if _, err := meshfile.Read(fsys, name); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkParts reads models of many small parts, each a group with its own material or a node of its own.
func BenchmarkParts(b *testing.B) {
	for _, parts := range []int{10_000, 100_000} {
		var obj, mtl strings.Builder
		model := &mesh.Model{Meshes: []*mesh.Mesh{mesh.Torus(1, 0.4)}}
		for i := range parts {
			fmt.Fprintf(&obj, "o %d\nusemtl %[1]d\nv %[1]d 0 0\nv %[1]d 1 0\nv %[1]d 0 1\nf -3 -2 -1\n", i)
			fmt.Fprintf(&mtl, "newmtl %d\nKd 1 0 0\n", i)
			model.Instances = append(model.Instances, mesh.Instance{Transform: mesh.Translate(float64(i%317), float64(i%101), float64(i%53))})
		}
		fsys := meshtest.Files("a.obj", "mtllib a.mtl\n"+obj.String(), "a.mtl", mtl.String(), "a.glb", write(b, "a.glb", model))
		for _, name := range []string{"a.obj", "a.glb"} {
			b.Run(fmt.Sprintf("%s/%d", name, parts), func(b *testing.B) {
				for b.Loop() {
					m, err := meshfile.Read(fsys, name)
					if err != nil {
						b.Fatal(err)
					}
					m.Bounds()
				}
			})
		}
	}
}
