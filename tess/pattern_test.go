package tess

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/realdata"
	"pgregory.net/rapid"
)

func TestPatternsMatchDirect3DCounts(t *testing.T) {
	text, err := os.ReadFile(realdata.Path(t, "tessellator-counts.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	type measured struct {
		PatchSpec
		Segments  []int
		Triangles int
	}
	var lines []measured
	var specs []PatchSpec
	for line := range bytes.Lines(text) {
		var m measured
		if err := json.Unmarshal(line, &m); err != nil {
			t.Fatal(err)
		}
		lines, specs = append(lines, m), append(specs, m.PatchSpec)
	}
	if len(lines) == 0 {
		t.Fatal("the file has no patches")
	}
	got, direct3D := 0, 0
	for i, diced := range patternDicer(t)(t, specs...) {
		if err := checkPattern(specs[i], diced, lines[i].Segments, lines[i].Triangles); err != nil {
			t.Errorf("line %d, %v: %v", i+1, specs[i], err)
		}
		got, direct3D = got+len(diced.triangles), direct3D+lines[i].Triangles
	}
	t.Logf("%d patches have %d triangles, and %d in Direct3D", len(lines), got, direct3D)
}

// specWith makes a spec whose edge factors, and then inside factors, come from calls of next.
func specWith(domain Domain, partition Partition, next func() float64) PatchSpec {
	factors := make([]float64, 2*domain.sides()-2)
	for i := range factors {
		factors[i] = float64(float32(next()))
	}
	return PatchSpec{domain, partition, factors[:domain.sides()], factors[domain.sides():]}
}

func TestPatternsFollowTheFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 64))
	edgeCases := []float64{1, 1, 2, 3, 63, 64, 0.3, 1e-42, 1.0000001, 3.0000002, 61.000004, 62.000004, math.Inf(1), 0, -2, math.NaN(), math.Inf(-1)}
	var specs []PatchSpec
	for _, domain := range []Domain{Tri, Quad} {
		for _, partition := range partitions {
			for _, factor := range edgeCases {
				specs = append(specs, specWith(domain, partition, func() float64 { return factor }))
			}
			for range 60 {
				specs = append(specs,
					specWith(domain, partition, func() float64 { return math.Pow(80, random.Float64()) - 0.5 }),
					specWith(domain, partition, func() float64 { return float64(1 + random.IntN(3)) }),
					specWith(domain, partition, func() float64 { return edgeCases[random.IntN(len(edgeCases))] }))
			}
		}
	}
	for i, diced := range patternDicer(t)(t, specs...) {
		segments, triangles := wantCounts(specs[i])
		if err := checkPattern(specs[i], diced, segments, triangles); err != nil {
			t.Errorf("%v: %v", specs[i], err)
		}
	}
}

// checkSeeded runs a property on the same cases every time.
func checkSeeded(t *testing.T, cases int, property func(*rapid.T)) {
	random := rand.NewChaCha8([32]byte{})
	for range cases {
		choices := make([]byte, 4096)
		_, _ = random.Read(choices) // it never fails
		rapid.MakeFuzz(property)(t, choices)
	}
}

// drawSpec draws a random spec with one of some partitions.
func drawSpec(t *rapid.T, among ...Partition) PatchSpec {
	return specWith(rapid.SampledFrom([]Domain{Tri, Quad}).Draw(t, "domain"), rapid.SampledFrom(among).Draw(t, "partition"),
		func() float64 { return rapid.Float64Range(1, 66).Draw(t, "factor") })
}

func TestPatternEdgesAreMirroredAndDependOnTheirFactorAlone(t *testing.T) {
	dice := patternDicer(t)
	checkSeeded(t, 150, func(t *rapid.T) {
		a := drawSpec(t, partitions...)
		b := drawSpec(t, a.Partition)
		edgeA, edgeB := rapid.IntRange(0, len(a.Edges)-1).Draw(t, "edge"), rapid.IntRange(0, len(b.Edges)-1).Draw(t, "other edge")
		b.Edges[edgeB] = a.Edges[edgeA]
		diced := dice(t, a, b)
		positions := edgePoints(a.Domain, edgeA, diced[0])
		if others := edgePoints(b.Domain, edgeB, diced[1]); !slices.Equal(positions, others) {
			t.Fatalf("one factor gave %v and %v", positions, others)
		}
		n := len(positions) - 1
		full := 1 / float64(n)
		if a.Partition == FractionalOdd || a.Partition == FractionalEven {
			full = max(full, 1/max(a.Edges[edgeA], float64(wantSegments(a.Partition, 1))))
		}
		unequal := 0
		for i := range n {
			if positions[i] != 1-positions[n-i] {
				t.Fatalf("%v is not its own mirror image", positions)
			}
			const rounding = 1e-4 // of a factor with 16 fractional bits
			if size := (positions[i+1] - positions[i]) / full; size > 1+rounding {
				t.Fatalf("segment %d of %v is longer than %g", i, positions, full)
			} else if size < 1-rounding {
				unequal++
			}
		}
		if unequal > 2 {
			t.Fatalf("%v has %d short segments", positions, unequal)
		}
	})
}

// Swapping two edges' factors reflects the pattern. Only cells on a middle line may differ, by their diagonals.
func TestPatternsReflectWithTheirFactors(t *testing.T) {
	dice := patternDicer(t)
	checkSeeded(t, 100, func(t *rapid.T) {
		spec := drawSpec(t, partitions...)
		swapped := spec
		swapped.Edges = slices.Clone(spec.Edges)
		swapped.Edges[0], swapped.Edges[2] = spec.Edges[2], spec.Edges[0]
		diced := dice(t, spec, swapped)
		if len(diced[0].points) != len(diced[1].points) {
			t.Fatalf("%d points, and %d when reflected", len(diced[0].points), len(diced[1].points))
		}
		const rounding = 8.0 / domainOne // of a triangle's thirds
		images := make([]int, len(diced[0].points))
		for i, point := range diced[0].points {
			u, v := 1-point[0], point[1]
			if spec.Domain == Tri {
				u -= v
			}
			images[i] = slices.IndexFunc(diced[1].points, func(q [2]float64) bool { return math.Abs(q[1]-v) <= rounding && math.Abs(q[0]-u) <= rounding })
			if images[i] < 0 {
				t.Fatalf("%v has no mirror image", point)
			}
		}
		reflected := map[[3]int]bool{}
		for _, triangle := range diced[1].triangles {
			slices.Sort(triangle[:])
			reflected[triangle] = true
		}
		differing := 0
		for _, triangle := range diced[0].triangles {
			image := [3]int{images[triangle[0]], images[triangle[1]], images[triangle[2]]}
			slices.Sort(image[:])
			if !reflected[image] {
				differing++
			}
		}
		// Each strip with an odd inner row has one middle cell, of two triangles.
		minInside := wantSegments(spec.Partition, 2)
		ku, kv := max(wantSegments(spec.Partition, spec.Inside[0]), minInside), max(wantSegments(spec.Partition, spec.Inside[len(spec.Inside)-1]), minInside)
		allowed := 2 * (ku%2*kv + kv%2*2)
		if spec.Domain == Tri {
			allowed = 2 * (ku % 2) * 3 * (ku / 2)
		}
		if differing > allowed {
			t.Fatalf("%d triangles have no mirror image", differing)
		}
	})
}

func TestDicePatchDefaultsToTheMeanInside(t *testing.T) {
	for _, spec := range []PatchSpec{
		{Tri, Integer, []float64{2, 4, 9}, []float64{5}},
		{Quad, Integer, []float64{2, 8, 4, 12}, []float64{10, 3}},
	} {
		points, triangles, err := DicePatch(gputest.Device(t), PatchSpec{spec.Domain, spec.Partition, spec.Edges, nil})
		if err != nil {
			t.Fatal(err)
		}
		if want := patternDicer(t)(t, spec)[0]; !reflect.DeepEqual(dicedPatch{points, triangles}, want) {
			t.Errorf("%v: the default differs from these inside factors", spec)
		}
	}
}

func TestPatternInsideFactorsRunAlongUThenV(t *testing.T) {
	diced := patternDicer(t)(t, PatchSpec{Quad, Integer, []float64{1, 1, 1, 1}, []float64{4, 2}})[0]
	if want := [][2]float64{{0, 0}, {1, 0}, {0.25, 0.5}, {0.5, 0.5}, {0.75, 0.5}, {0, 1}, {1, 1}}; !slices.Equal(diced.points, want) {
		t.Errorf("points %v, want %v", diced.points, want)
	}
}
