package meshfile_test

import (
	"fmt"
	"io"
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
