package tess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/wgsl"
)

// prismSource is a closed prism of two triangles and three quads, repeated. Some neighbours run along their shared edge
// in the same direction, and some in opposite directions. A corner's coordinates are 0 or 1, so a point's are sums of its exact
// (u, v); their halves of 15 bits go to position and data, where a difference of one unit shows.
// Face 5, the first of the second prism, is not visible.
const prismSource = `#import tess/view

fn prism_corners(face: u32) -> vec4u {
    var corners = array(vec4u(0u, 2u, 1u, 0u), vec4u(4u, 5u, 6u, 0u), vec4u(0u, 1u, 5u, 4u), vec4u(2u, 6u, 5u, 1u), vec4u(4u, 6u, 2u, 0u));
    return corners[face % 5u];
}

fn prism_corner(number: u32) -> vec3u {
    return (vec3u(number) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
}

fn source_face(index: u32) -> Face {
    return Face(index, select(4u, 3u, index % 5u < 2u), vec2u(7u, 9u), vec2u(PRISM_SIZE), index != 5u);
}

fn source_point(root: u32, at: vec2u) -> Point {
    let c = prism_corners(root);
    let a = prism_corner(c.x);
    let across = prism_corner(select(c.w, c.z, root % 5u < 2u));
    let exact = a * PRISM_SIZE + (prism_corner(c.y) - a) * (at.x - 7u) + (across - a) * (at.y - 9u);
    return Point(vec3f(exact / 32768u), vec3f(exact % 32768u));
}

fn source_root(index: u32) -> Patch { return Patch(); }
fn source_edge(p: Patch) -> Edge { return Edge(); }
fn source_keeps(p: Patch) -> bool { return true; }
fn source_shows(root: Patch) -> bool { return true; }
fn source_facing(root: u32) -> u32 { return FACING_FRONT; }
`

func prisms(count, size int) Source {
	return Source{
		Program: wgsl.Program{
			Imports: []string{"prism"}, Constants: map[string]any{"PRISM_SIZE": size},
			Files: map[string]wgsl.File{"prism": {Path: "prism", Text: prismSource}},
		},
		Faces: 5 * count, Quads: 3 * count,
	}
}

func newPrisms(t *testing.T, count, size, budget int) *Tessellator {
	t.Helper()
	tessellator, err := New(gputest.Scope(t), prisms(count, size), budget)
	if err != nil {
		t.Fatal(err)
	}
	return tessellator
}

func runUniformMode(t *testing.T, tessellator *Tessellator, partition Partition, factor float64, budget int) Stats {
	t.Helper()
	s := DefaultSettings()
	s.Mode, s.Partition, s.Factor, s.Budget = ModeUniform, partition, factor, budget
	c := gputest.Device(t).Begin()
	tessellator.Run(c, View{Width: 64, Height: 64, Near: 0.1, PixelAngle: 0.01, AsModelled: true}, s, Culling{})
	if err := c.Submit(); err != nil {
		t.Fatal(err)
	}
	stats, err := tessellator.Stats()
	if err != nil {
		t.Fatal(err)
	}
	return stats
}

func readOutput(t *testing.T, tessellator *Tessellator) ([]Vertex, []uint32) {
	t.Helper()
	vertices, indices, err := tessellator.Read()
	if err != nil {
		t.Fatal(err)
	}
	return vertices, indices
}

// exactPosition joins the two halves in which prismSource stores a point.
func exactPosition(v Vertex) (point [3]int) {
	for axis := range point {
		point[axis] = int(v.Position[axis])<<15 + int(v.Data[axis])
	}
	return point
}

// checkPrismIsClosed welds by exact position, and requires each side of a triangle once in each direction.
// It also checks the volume, which shows that the shape is the prism and that it faces outward.
func checkPrismIsClosed(vertices []Vertex, indices []uint32, size int) error {
	numbers, welded := map[[3]int]uint64{}, make([]uint64, len(vertices))
	for i, v := range vertices {
		point := exactPosition(v)
		if numbers[point] == 0 {
			numbers[point] = uint64(len(numbers) + 1)
		}
		welded[i] = numbers[point]
	}
	var forward, backward []uint64
	volume := 0.0
	for triangle := range slices.Chunk(indices, 3) {
		var p [3][3]float64
		for i, corner := range triangle {
			start, end := welded[corner], welded[triangle[(i+1)%3]]
			if start < end {
				forward = append(forward, start<<32|end)
			} else {
				backward = append(backward, end<<32|start)
			}
			for axis, x := range exactPosition(vertices[corner]) {
				p[i][axis] = float64(x) / float64(size)
			}
		}
		volume += ((p[1][0]-p[0][0])*(p[2][1]-p[0][1]) - (p[2][0]-p[0][0])*(p[1][1]-p[0][1])) / 2 * p[0][2]
	}
	slices.Sort(forward)
	slices.Sort(backward)
	if !slices.Equal(forward, backward) || len(slices.Compact(forward)) != len(backward) {
		return fmt.Errorf("of %d sides, some are open or used twice", len(indices))
	}
	if math.Abs(volume-0.5) > 1e-9 {
		return fmt.Errorf("the volume is %g, want 0.5", volume)
	}
	return nil
}

// wantPrism returns one prism's patches and triangles at a factor.
func wantPrism(partition Partition, factor float64) (patches, triangles int) {
	tiles := 1
	for ; factor > float64(wantSegments(partition, math.Inf(1))); factor /= 2 {
		tiles *= 4
	}
	same := func() float64 { return factor }
	_, inTri := wantCounts(specWith(Tri, partition, same))
	_, inQuad := wantCounts(specWith(Quad, partition, same))
	return 5 * tiles, (2*inTri + 3*inQuad) * tiles
}

func TestUniformModeIsWatertight(t *testing.T) {
	const budget = 600_000
	// The second size is not a power of two, so scaling a pattern to it rounds.
	for size, factors := range map[int][]float64{domainOne: {1, 2.5, 7, 12, 64, 65, 200.3}, 2 * 38_888_889: {7, 70.5}} {
		tessellator := newPrisms(t, 1, size, budget)
		for _, partition := range partitions {
			for _, factor := range factors {
				stats := runUniformMode(t, tessellator, partition, factor, budget)
				patches, triangles := wantPrism(partition, factor)
				if want := (Stats{Patches: patches, Emitted: triangles, Drawn: triangles, Scale: 1}); stats != want {
					t.Errorf("%s at %g: %+v, want %+v", partition, factor, stats, want)
				}
				vertices, indices := readOutput(t, tessellator)
				if err := checkPrismIsClosed(vertices, indices, size); err != nil {
					t.Errorf("%s at %g, size %d: %v", partition, factor, size, err)
				}
				hashes := map[uint32]bool{}
				for _, v := range vertices {
					hashes[v.Patch] = true
				}
				if len(hashes) != patches {
					t.Errorf("%s at %g: %d hashes for %d patches", partition, factor, len(hashes), patches)
				}
			}
		}
	}
}

func TestUniformModeGivesThePatternOfDicePatch(t *testing.T) {
	const budget = 100_000
	tessellator, dice := newPrisms(t, 1, domainOne, budget), patternDicer(t)
	for _, partition := range partitions {
		for _, factor := range []float64{1, 4.6, 37.2, 63} {
			runUniformMode(t, tessellator, partition, factor, budget)
			vertices, indices := readOutput(t, tessellator)
			// Face 1 has u along x and v along y, and face 2 has u along x and v along z.
			for face, domain := range map[uint32]Domain{1: Tri, 2: Quad} {
				var corners [][3][2]float64
				for triangle := range slices.Chunk(indices, 3) {
					if vertices[triangle[0]].Root != face {
						continue
					}
					var uv [3][2]float64
					for i, corner := range triangle {
						point := exactPosition(vertices[corner])
						uv[i] = [2]float64{float64(point[0]) / domainOne, float64(point[face]) / domainOne}
					}
					corners = append(corners, uv)
				}
				got, want := weld(corners), dice(t, specWith(domain, partition, func() float64 { return factor }))[0]
				if !slices.Equal(got.points, want.points) || !slices.Equal(got.triangles, want.triangles) {
					t.Errorf("%s, %s at %g: the face differs from the patch", domain, partition, factor)
				}
			}
		}
	}
}

func TestUniformModeLowersTheFactorToKeepTheBudget(t *testing.T) {
	const asked, faces = 65536, 8 // the prism's triangles, undiced
	tessellator := newPrisms(t, 1, domainOne, 100_000)
	for _, partition := range partitions {
		for _, budget := range []int{1, 20, 1000, 33_000, 100_000} {
			stats := runUniformMode(t, tessellator, partition, asked, budget)
			used := asked / stats.Scale
			_, atUsed := wantPrism(partition, used*0.9999)
			_, atNext := wantPrism(partition, used*1.0001)
			if atUsed > budget && used == 1 {
				atUsed = faces
			}
			if stats.Drawn != atUsed || stats.Drawn > max(budget, faces) || atNext <= budget {
				t.Errorf("%s, budget %d: %d triangles at factor %g, which should give %d; the next step has %d",
					partition, budget, stats.Drawn, used, atUsed, atNext)
			}
			vertices, indices := readOutput(t, tessellator)
			if err := checkPrismIsClosed(vertices, indices, domainOne); err != nil {
				t.Errorf("%s, budget %d: %v", partition, budget, err)
			}
		}
	}
}

func TestUniformModeDrawsEveryVisibleFaceOfMany(t *testing.T) {
	const count = 135_000 // prisms, of nearly MaxRoots triangles
	stats := runUniformMode(t, newPrisms(t, count, domainOne, 1), FractionalEven, 4, 1)
	if want := (Stats{Patches: 5*count - 1, Emitted: 8*count - 1, Drawn: 8*count - 1, Scale: 4}); stats != want {
		t.Errorf("%+v, want %+v", stats, want)
	}
}

// The plan relies on patternSizeFor to keep the buffers from overflowing.
func TestUniformPlanPredictsWhatTheGPUEmits(t *testing.T) {
	dicer, err := newPatchDicer(gputest.Scope(t), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, domain := range []Domain{Tri, Quad} {
		for n := 1; n <= 64; n++ {
			_, errDice := dicer.dice([]PatchSpec{specWith(domain, Integer, func() float64 { return float64(n) })})
			state, errRead := gpu.ReadAs[stateCounters](dicer.state, 1)
			if err := cmp.Or(errDice, errRead); err != nil {
				t.Fatal(err)
			}
			got := patternSize{int(state[0].Triangles), int(state[0].Vertices), int(state[0].Patches)}
			if want := patternSizeFor(domain.sides(), n); got != want {
				t.Errorf("%s of %d segments: the GPU emits %+v, and the plan expects %+v", domain, n, got, want)
			}
		}
	}
}

func TestUniformModeLowersTheFactorToFitItsBuffers(t *testing.T) {
	const budget = 100_000
	tessellator := newPrisms(t, 1, domainOne, budget)
	ample := tessellator.capacity
	for _, shrink := range []func(*capacity){
		func(c *capacity) { c.vertices = 5000 }, func(c *capacity) { c.triangles = 5000 }, func(c *capacity) { c.patches = 100 },
	} {
		tessellator.capacity = ample
		shrink(&tessellator.capacity)
		stats := runUniformMode(t, tessellator, Integer, 64, budget)
		vertices, indices := readOutput(t, tessellator)
		if err := checkPrismIsClosed(vertices, indices, domainOne); err != nil || stats.Scale <= 1 || stats.Drawn < 2000 {
			t.Errorf("with %+v: %+v, %v", tessellator.capacity, stats, err)
		}
	}
}
