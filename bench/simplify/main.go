//go:build meshoptimizer

// Simplify compares Scarp's simplifier with meshoptimizer's at equal numbers of triangles, on generated meshes and any files named.
// It needs Debian's libmeshoptimizer-dev, and fails if Scarp's error is the greater on the whole. docs/clusters.md has the figures.
//
//	go run -tags meshoptimizer ./bench/simplify [FILE...]
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/cluster/simplify"
	"github.com/scarp3d/scarp/internal/testutil/hausdorff"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
)

const samples = 15_000 // on each surface

// tally is Scarp's errors over meshoptimizer's: the RMS, and the maximum.
type tally struct {
	logSum, worst [2]float64
	losses        [2]int
	cases         int
}

func main() {
	shapes := generatedShapes()
	for _, path := range os.Args[1:] {
		s, err := readShape(path)
		if err != nil {
			log.Fatal(err)
		}
		shapes = append(shapes, s)
	}
	fmt.Println("Scarp's error over meshoptimizer's. A cut of the hierarchy also pays for locked borders, and weighs normals.")
	fmt.Printf("%-28s %9s | %9s %5s %5s | %9s %5s %5s\n", "", "", "alone", "RMS", "max", "cut", "RMS", "max")
	var alone, cuts tally
	for _, s := range shapes {
		source, m := hausdorff.New(s.triangles(s.indices)), s.mesh()
		h, err := cluster.Of(context.Background(), m, nil)
		if err != nil {
			log.Fatal(err)
		}
		count := len(s.indices) / 3
		for _, divisor := range []int{2, 8, 32} {
			// Scarp never has more triangles: alone it aims at what meshoptimizer reached, and that aims at the size of a cut.
			theirs, cut := s.theirs(count/divisor), hausdorff.TrianglesOf(h.Cut(h.ToleranceFor(count/divisor+divisor), m))
			fmt.Printf("%-28s %9d", s.name, count)
			alone.compare(source, s.ours(len(theirs)), theirs)
			cuts.compare(source, cut, s.theirs(len(cut)+1))
			fmt.Println()
		}
	}
	alone.print("alone")
	cuts.print("cut")
	if max(alone.logSum[0], alone.logSum[1]) > 0 {
		os.Exit(1)
	}
}

func (t *tally) compare(source *hausdorff.Surface, ours, theirs []hausdorff.Triangle) {
	const exact = 1e-6 // of the diagonal: smaller errors are rounding
	a, b := hausdorff.Between(source, hausdorff.New(ours), samples), hausdorff.Between(source, hausdorff.New(theirs), samples)
	fmt.Printf(" | %9d", len(ours))
	for k, ratio := range [2]float64{max(a.RMS, exact) / max(b.RMS, exact), max(a.Max, exact) / max(b.Max, exact)} {
		fmt.Printf(" %5.2f", ratio)
		t.logSum[k], t.worst[k] = t.logSum[k]+math.Log(ratio), max(t.worst[k], ratio)
		if ratio > 1 {
			t.losses[k]++
		}
	}
	t.cases++
}

func (t *tally) print(name string) {
	for k, measure := range [2]string{"RMS", "max"} {
		fmt.Printf("%s, %s: geometric mean %.2f, worst %.2f, above 1 in %d of %d\n", name, measure, math.Exp(t.logSum[k]/float64(t.cases)), t.worst[k], t.losses[k], t.cases)
	}
}

func (s *shape) mesh() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, p := range s.points {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p})
	}
	for i := 0; i < len(s.indices); i += 3 {
		m.Faces = append(m.Faces, mesh.Face{Corners: [4]uint32{s.indices[i], s.indices[i+1], s.indices[i+2]}, Sides: 3})
	}
	return m
}

// ours simplifies the whole shape at once, to at most a number of triangles.
func (s *shape) ours(target int) []hausdorff.Triangle {
	m := simplify.Mesh{Parts: []simplify.Part{{Budget: math.MaxInt32, Freedom: simplify.ChangeTopology}}} // as meshoptimizer may
	for i, p := range s.points {
		m.Points, m.Wedges = append(m.Points, simplify.Point{Position: vec.Of(p)}), append(m.Wedges, simplify.Wedge{Point: int32(i)})
	}
	for i := 0; i < len(s.indices); i += 3 {
		m.Triangles = append(m.Triangles, simplify.Triangle{Wedges: [3]int32{int32(s.indices[i]), int32(s.indices[i+1]), int32(s.indices[i+2])}})
	}
	var simplifier simplify.Simplifier
	simplifier.Start(&m)
	for simplifier.Triangles() > target {
		if !simplifier.Step() {
			log.Fatalf("%s is stuck at %d triangles", s.name, simplifier.Triangles())
		}
	}
	var indices []uint32
	for _, t := range m.Triangles {
		if !t.Removed {
			indices = append(indices, uint32(m.Wedges[t.Wedges[0]].Point), uint32(m.Wedges[t.Wedges[1]].Point), uint32(m.Wedges[t.Wedges[2]].Point))
		}
	}
	return s.triangles(indices)
}
